//! A delegation from end to end: ask, wait and claim, for a caller that makes one call.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::admit::Admit;
use super::claim::Presented;
use super::{Ask, ClaimBody, Queue};
use crate::approval::{AgentId, Json, Kind, Name, NoGrant, Reference, Status};
use crate::caller::Caller;
use crate::clock::DAY;
use crate::error::{Error, Result};

/// Any other member is shown on the card, as one of the delegation's arguments.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Delegation {
    leader_agent_id: AgentId,
    /// The tool's name is `delegate:<kind>`. The default is `code`.
    kind: Option<Name>,
    #[serde(rename = "targetAgentName")]
    _target_agent_name: Option<String>,
    #[serde(rename = "task")]
    _task: Option<String>,
    task_id: Option<Name>,
    project_id: Option<Name>,
    run_id: Option<Name>,
    untrusted: Option<bool>,
    remember: Option<bool>,
}

/// The members that say who asks and how, and not what for.
const ABOUT_THE_ASK: &[&str] = &["leaderAgentId", "kind", "taskId", "projectId", "runId", "untrusted", "remember"];

/// A delegation that is ready for the writer.
#[derive(Debug)]
pub struct Prepared {
    ask: Admit,
    claim: Presented,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DelegationOutcome {
    AllowOnce,
    AllowAlways,
    Deny,
    Expired,
    Timeout,
}

impl Queue {
    /// `body` is the same document as `delegation`, with all of its members.
    pub fn prepare_delegation(
        &self,
        caller: &Caller,
        delegation: Delegation,
        Json(mut body): Json,
    ) -> Result<Prepared> {
        let Delegation { leader_agent_id, kind, task_id, project_id, run_id, untrusted, remember, .. } = delegation;
        let tool_name = Name::new(format!("delegate:{}", kind.as_deref().unwrap_or("code")));
        if let Value::Object(members) = &mut body {
            members.retain(|key, value| !value.is_null() && !ABOUT_THE_ASK.contains(&key.as_str()));
        }
        let claim = self.prepare_claim(&ClaimBody::new(tool_name.clone(), Json(body.clone())), None);
        let (kind, agent_id) = (Some(Kind::Delegation), Some(leader_agent_id));
        let ask = Ask { kind, agent_id, task_id, project_id, run_id, untrusted, remember, ..Ask::new(tool_name, body) };
        Ok(Prepared { ask: self.prepare(caller, ask, None)?, claim })
    }

    /// Withdraws the request if `abandoned` comes before it ends.
    pub async fn delegate(
        &self,
        caller: &Caller,
        Prepared { ask, claim }: Prepared,
        abandoned: impl Future<Output = ()>,
    ) -> Result<DelegationOutcome> {
        let card = Reference::Num(self.admit(ask).await?.num);

        let past_any_deadline = Duration::from_millis(DAY.cast_unsigned());
        let waited = tokio::select! {
            biased;
            () = abandoned => Ok(None),
            row = self.wait(&caller.sight, &card, past_any_deadline) => row.map(|row| Some(row.status())),
        };
        let allowed = match waited {
            Ok(Some(Status::AllowOnce)) => DelegationOutcome::AllowOnce,
            Ok(Some(Status::AllowAlways)) => DelegationOutcome::AllowAlways,
            Ok(Some(Status::Deny | Status::Blocked)) => return Ok(DelegationOutcome::Deny),
            Ok(Some(Status::Expired)) => return Ok(DelegationOutcome::Expired),
            Ok(Some(Status::Cancelled | Status::Pending) | None) | Err(_) => {
                return self.abandon(caller, card).await.map(|_| DelegationOutcome::Timeout);
            }
        };
        match self.claim(caller, card, claim).await {
            Ok(_) => Ok(allowed),
            Err(Error::NoGrant(NoGrant::Blocked)) => Ok(DelegationOutcome::Deny),
            Err(Error::NoGrant(_)) => Ok(DelegationOutcome::Timeout),
            Err(error) => Err(error),
        }
    }
}
