//! Withdrawing requests.

use std::sync::Arc;

use super::transition::{current, end, waiting};
use super::{Queue, rules};
use crate::approval::{Actor, Approval, Ending, Reference, TokenId};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::store::{Tx, Write};

impl Queue {
    /// Withdraws the caller's own ask. One that has ended is given as it is.
    pub async fn cancel(&self, caller: &Caller, reference: Reference) -> Result<Arc<Approval>> {
        self.store.write(Cancel { caller: caller.clone(), reference, on_request: true }).await
    }

    /// The same for a caller that has gone, whose secret may have ended meanwhile.
    pub(super) async fn abandon(&self, caller: &Caller, reference: Reference) -> Result<Arc<Approval>> {
        self.store.write(Cancel { caller: caller.clone(), reference, on_request: false }).await
    }
}

struct Cancel {
    caller: Caller,
    reference: Reference,
    on_request: bool,
}

impl Write for Cancel {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        if self.on_request {
            self.caller.confirm(tx).await?;
        }
        let row = current(tx, &self.caller.sight, &self.reference).await?;
        if row.token_id.as_ref() != Some(&self.caller.token.id) {
            return Err(Error::forbidden("Only the token that asked may cancel."));
        }
        Ok(end(tx, &row, Ending::cancelled("withdrawn", tx.now()), self.caller.actor()))
    }
}

/// Ends what a revoked token leaves behind: its pending asks, the rules that it asked for and, if
/// `minted_too`, those that it minted.
pub async fn wind_up_token(tx: &mut Tx<'_>, token: &TokenId, minted_too: bool, actor: &Actor) -> Result<()> {
    for row in waiting(tx, |row| row.token_id.as_ref() == Some(token)) {
        end(tx, &row, Ending::cancelled("token-revoked", tx.now()), actor.clone());
    }
    for rule in tx.rules_of(token).await? {
        if minted_too || rule.token_id == *token {
            rules::delete(tx, &rule, actor.clone()).await?;
        }
    }
    Ok(())
}
