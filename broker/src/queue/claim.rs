//! Claiming an allow just before acting, and reporting what came of it.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::transition::current;
use super::{Queue, notice, review, text};
use crate::approval::{Approval, EventKind, Fingerprint, Json, Kind, Name, NoGrant, Outcome, Reference, Report};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::policy::{Call, Matches};
use crate::store::{Tx, Write};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ClaimBody {
    /// Random, and of the claimer's own making.
    claim_id: Name,
    tool_name: Name,
    args: Json,
}

impl ClaimBody {
    pub fn new(tool_name: Name, args: Json) -> Self {
        Self { claim_id: Name::new(crate::secret::random()), tool_name, args }
    }
}

/// A claim that is ready for the writer.
#[derive(Debug)]
pub struct Presented {
    claim_id: Name,
    args_hash: Fingerprint,
    matches: Matches,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ResultBody {
    claim_id: Name,
    outcome: Outcome,
    result_id: Option<String>,
    summary: Option<String>,
}

impl Queue {
    /// The folder that a request was asked in, if policy needs it to judge the claim.
    pub async fn folder_of(&self, reference: &Reference) -> Result<Option<Arc<str>>> {
        let row = if self.policy().has_conditions() { self.store.approval(reference).await? } else { None };
        Ok(row.and_then(|row| row.cwd.clone()))
    }

    /// All of a claim that takes time in proportion to its size.
    pub fn prepare_claim(&self, body: &ClaimBody, cwd: Option<&str>) -> Presented {
        let call = Call { tool_name: &body.tool_name, args: &body.args, cwd, server: None };
        let args_hash = self.store.key().call(call.tool_name, call.args);
        Presented { claim_id: body.claim_id.clone(), args_hash, matches: self.policy().matches(&call) }
    }

    pub async fn claim(&self, caller: &Caller, reference: Reference, presented: Presented) -> Result<Arc<Approval>> {
        self.store.write(Claim { grant: self.grant(caller, reference, &presented.claim_id), presented }).await
    }

    pub async fn report(&self, caller: &Caller, reference: Reference, body: ResultBody) -> Result<Arc<Approval>> {
        let report = Report {
            outcome: body.outcome,
            result_id: text::remark("resultId", body.result_id.as_deref())?,
            summary: text::remark("summary", body.summary.as_deref())?,
            at: 0,
        };
        self.store.write(Conclude { grant: self.grant(caller, reference, &body.claim_id), report }).await
    }

    fn grant(&self, caller: &Caller, reference: Reference, claim_id: &str) -> Grant {
        let claim_id = self.store.key().digest(&["claim", claim_id], []);
        Grant { queue: self.clone(), caller: caller.clone(), reference, claim_id }
    }
}

/// An allow, as its claimer names it.
struct Grant {
    queue: Queue,
    caller: Caller,
    reference: Reference,
    claim_id: Fingerprint,
}

impl Grant {
    async fn row(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        self.caller.confirm(tx).await?;
        let row = current(tx, &self.caller.sight, &self.reference).await?;
        if row.token_id.as_ref() == Some(&self.caller.token.id) { Ok(row) } else { Err(NoGrant::NotAsker.into()) }
    }
}

struct Claim {
    grant: Grant,
    presented: Presented,
}

impl Write for Claim {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        let row = self.grant.row(tx).await?;
        let Some(state) = row.claimed(&self.grant.claim_id, &self.presented.args_hash, tx.now())? else {
            return Ok(row);
        };
        review::check_allow(tx, &row, &self.presented.matches.assess(row.agent_id.as_deref())).await??;
        Ok(tx.update(&row, row.with_state(state), EventKind::Claimed, self.grant.caller.actor()))
    }
}

struct Conclude {
    grant: Grant,
    report: Report,
}

impl Write for Conclude {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        let row = self.grant.row(tx).await?;
        let report = Report { at: tx.now(), ..self.report.clone() };
        let Some(state) = row.reported(&self.grant.claim_id, report)? else { return Ok(row) };
        let row = tx.update(&row, row.with_state(state), EventKind::Reported, self.grant.caller.actor());
        if self.report.outcome == Outcome::Failed && !(row.kind == Kind::Tool && row.is_command()) {
            notice::tool_failed(tx, &self.grant.queue, &row, self.report.summary.as_deref()).await?;
        }
        Ok(row)
    }
}
