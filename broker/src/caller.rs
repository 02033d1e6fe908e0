//! Who is calling, once their secret has been checked.

use std::ops;
use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use crate::approval::{Actor, ActorType, AgentId, Role, Sight};
use crate::clock::{Clock, Millis};
use crate::error::{Error, Result};
use crate::store::{Token, Tx};

#[derive(Debug)]
pub struct Credential {
    pub token: Token,
    pub sight: Sight,
    /// The hash of the secret that was shown.
    pub secret_hash: String,
    /// Whether that secret is a session's and not the token's own.
    pub is_session: bool,
    /// When the token or the session lapses, whichever is first.
    pub expires_at: Option<Millis>,
    withdrawn: CancellationToken,
}

#[derive(Debug, Clone)]
pub struct Caller(Arc<Credential>);

impl Caller {
    pub fn new(token: Token, secret_hash: String, session_ends: Option<Millis>) -> Self {
        let is_agent = token.role == Role::Agent;
        let sight = Sight {
            tenant: token.tenant_id.clone(),
            agent_id: token.agent_id.clone(),
            team_id: token.team_id.clone(),
            token_id: (is_agent && token.agent_id.is_none()).then(|| token.id.clone()),
            mirrored: !is_agent,
        };
        let (is_session, withdrawn) = (session_ends.is_some(), CancellationToken::new());
        let expires_at = token.expires_at.into_iter().chain(session_ends).min();
        Self(Arc::new(Credential { token, sight, secret_hash, is_session, expires_at, withdrawn }))
    }

    pub fn actor(&self) -> Actor {
        let kind = if self.token.role == Role::Agent { ActorType::Agent } else { ActorType::Person };
        Actor { kind, name: self.token.name.clone() }
    }

    /// The agent that an ask is from: the one that the token is bound to, or the one that a tool host names.
    pub fn acting_as(&self, named: Option<AgentId>) -> Result<Option<AgentId>> {
        match (&self.token.agent_id, named) {
            (Some(bound), Some(named)) if *bound != named => {
                Err(Error::forbidden(format!("This token may act only as the agent {:?}.", &**bound)))
            }
            (bound, named) => Ok(bound.clone().or(named)),
        }
    }

    /// The hash of its session's secret, if it has one.
    pub fn session(&self) -> Option<&str> {
        self.is_session.then_some(&self.secret_hash)
    }

    /// Refuses a secret that was revoked, rotated, signed out or has lapsed since it was checked, on any replica.
    pub async fn confirm(&self, tx: &mut Tx<'_>) -> Result<()> {
        let in_time = self.expires_at.is_none_or(|moment| tx.now() < moment);
        let in_force = in_time && tx.is_in_force(&self.token.id, &self.secret_hash, self.is_session).await?;
        if in_force { Ok(()) } else { Err(Error::REVOKED) }
    }

    /// Ends every wait and socket that this credential opened.
    pub fn withdraw(&self) {
        self.withdrawn.cancel();
    }

    /// Returns when the credential is withdrawn or lapses.
    pub async fn ended(&self, clock: &Clock) {
        match self.expires_at {
            Some(moment) => {
                Box::pin(tokio::time::timeout(clock.until(moment), self.withdrawn.cancelled())).await.unwrap_or(())
            }
            None => self.withdrawn.cancelled().await,
        }
    }
}

impl ops::Deref for Caller {
    type Target = Credential;

    fn deref(&self) -> &Credential {
        &self.0
    }
}
