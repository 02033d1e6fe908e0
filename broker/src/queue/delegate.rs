//! A delegation from end to end: ask, wait and claim, for a caller that makes one call.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Ask, ClaimBody, Queue};
use crate::approval::{AgentId, Json, Kind, Name, NoGrant, Reference, Status};
use crate::caller::Caller;
use crate::clock::DAY;
use crate::error::{Error, Result};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Delegation {
    leader_agent_id: AgentId,
    /// The tool's name is `delegate:<kind>`. The default is `code`.
    kind: Option<Name>,
    target_agent_name: Option<String>,
    task: Option<String>,
    task_id: Option<Name>,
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
    /// Withdraws the request if `abandoned` comes before it ends.
    pub async fn delegate(
        &self,
        caller: &Caller,
        Delegation { leader_agent_id, kind, target_agent_name, task, task_id }: Delegation,
        abandoned: impl Future<Output = ()>,
    ) -> Result<DelegationOutcome> {
        let tool_name = Name::new(format!("delegate:{}", kind.as_deref().unwrap_or("code")));
        let args = [("targetAgentName", target_agent_name), ("task", task)];
        let args: Value = args.into_iter().filter_map(|(key, text)| Some((key, text?))).collect();
        let (kind, agent_id) = (Some(Kind::Delegation), Some(leader_agent_id));
        let ask = Ask { kind, agent_id, task_id, ..Ask::new(tool_name.clone(), args.clone()) };
        let card = Reference::Num(self.ask(caller, ask, None).await?.num);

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
        match self.claim(caller, card, ClaimBody::new(tool_name, Json(args))).await {
            Ok(_) => Ok(allowed),
            Err(Error::NoGrant(NoGrant::Blocked)) => Ok(DelegationOutcome::Deny),
            Err(Error::NoGrant(_)) => Ok(DelegationOutcome::Timeout),
            Err(error) => Err(error),
        }
    }
}
