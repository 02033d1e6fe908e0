//! A decision that was made elsewhere, written into history. It authorises nothing.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::transition::{Proposal, keep_whole, row_for};
use super::{Queue, refuse_secrets};
use crate::approval::{AgentId, Approval, ApprovalId, Decision, Ending, EventKind, Json, Kind, Name};
use crate::caller::Caller;
use crate::card::{Draft, Subject};
use crate::error::{Error, Result};
use crate::store::{Tx, Write};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RecordBody {
    agent_id: AgentId,
    action: Decision,
    tool_name: Name,
    /// Any JSON value, or JSON text.
    details: Option<Json>,
}

impl Queue {
    pub async fn record(&self, caller: &Caller, body: RecordBody) -> Result<Arc<Approval>> {
        refuse_secrets([("agentId", Some(&*body.agent_id)), ("toolName", Some(&*body.tool_name))])?;
        let details = match body.details {
            Some(Json(Value::String(text))) => Json::parse(text.as_bytes()).map_or(Value::String(text), |json| json.0),
            details => details.map_or_else(|| json!({}), |json| json.0),
        };
        let subject = Subject { agent_id: Some(&body.agent_id), ..Subject::new(Kind::Tool, &body.tool_name, &details) };
        let proposal = Proposal {
            id: ApprovalId::fresh(),
            tenant: caller.token.tenant_id.clone(),
            kind: Kind::Tool,
            args_hash: self.store.key().call(&body.tool_name, &details),
            draft: Draft::new(&subject),
            tool_name: body.tool_name,
            agent_id: Some(body.agent_id),
        };
        self.store.write(Record { queue: self.clone(), caller: caller.clone(), proposal, decision: body.action }).await
    }
}

struct Record {
    queue: Queue,
    caller: Caller,
    proposal: Proposal,
    decision: Decision,
}

impl Write for Record {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        self.caller.confirm(tx).await?;
        // With no asker and no time to claim in, nobody can take this row for a grant.
        let request = self.queue.request(tx, &self.proposal, None).await?;
        let row = row_for(tx, request).await?;
        if !self.caller.sight.sees(&row) {
            return Err(Error::forbidden("This token may not record decisions for that agent."));
        }
        keep_whole(tx, &row, &self.proposal.draft).await?;
        let ending = Ending::decided(self.decision.into(), self.caller.actor(), tx.now());
        let state = row.ended(Ending { reason: Some(Name::new("recorded")), ..ending }, row.num).unwrap_or_default();
        Ok(tx.insert(row.with_state(state), EventKind::Recorded, self.caller.actor()))
    }
}
