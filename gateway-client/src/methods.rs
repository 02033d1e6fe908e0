//! The Gateway's methods that bear on approvals, typed.

use std::time::Instant;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    ApprovalKind, ApprovalRecord, ApprovalRequest, CallError, Client, Decision, ExecApprovals, HistoryPage, Host,
    Posture, Resolution, StandingGrant, Terms,
};

/// One of the Gateway's agents.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Agent {
    /// The `agentId` on its requests.
    pub id: String,
    /// Its name, if it was given one.
    pub name: Option<String>,
}

impl Client {
    /// The waiting requests of one kind. An entry with no id is left out, and hides no other.
    pub async fn pending(&self, kind: ApprovalKind) -> Result<Vec<ApprovalRequest>, CallError> {
        let asked_at = Instant::now();
        let listed: Vec<Value> = self.call(&kind.list_method(), json!({})).await?;
        let requests: Vec<_> =
            listed.into_iter().filter_map(|envelope| ApprovalRequest::read(kind, envelope)).collect();
        self.heard.listed(kind, &requests, asked_at);
        Ok(requests)
    }

    /// The terms of a request that is waiting, by the events and lists of this connection. It makes no call, so it
    /// serves while the Gateway is [draining](crate::Drain).
    pub fn last_heard(&self, id: &str) -> Option<Terms> {
        self.heard.waiting(id)
    }

    /// The record of a request, or `None` if the Gateway has none.
    pub async fn approval(&self, id: &str) -> Result<Option<ApprovalRecord>, CallError> {
        match self.call::<Value>("approval.get", json!({ "id": id })).await {
            Ok(reply) => Ok(Some(self.heard.complete(ApprovalRecord::deserialize(&reply["approval"])?))),
            Err(CallError::Rejected(rejection)) if rejection.detail() == Some("APPROVAL_NOT_FOUND") => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Answers a request. A wrong `kind`, or a decision that it does not [offer](ApprovalRequest::offers), denies
    /// it for good, so believe the reply's record and not what was sent.
    ///
    /// `grant_days` ends the grant that Always gives a scheduled job, in place of the
    /// [operator's own figure](Terms::grant_days). With neither, it lasts for ever.
    pub async fn resolve(
        &self,
        id: &str,
        kind: ApprovalKind,
        decision: Decision,
        grant_days: Option<u64>,
    ) -> Result<Resolution, CallError> {
        let mut params = json!({ "id": id, "kind": kind, "decision": decision });
        if let (ApprovalKind::Exec, Decision::AllowAlways, Some(days)) = (kind, decision, grant_days) {
            params["grantExpiresInDays"] = days.into();
        }
        let Resolution { applied, approval } = self.call("approval.resolve", params).await?;
        Ok(Resolution { applied, approval: self.heard.complete(approval) })
    }

    /// A page of up to 100 endings.
    pub async fn history(&self, cursor: Option<&str>) -> Result<HistoryPage, CallError> {
        let params = cursor.map_or(json!({ "limit": 100 }), |cursor| json!({ "limit": 100, "cursor": cursor }));
        let page: Value = self.call("approval.history", params).await?;
        Ok(HistoryPage {
            items: readable(&page["items"])?.into_iter().map(|record| self.heard.complete(record)).collect(),
            next_cursor: page["nextCursor"].as_str().map(str::to_owned),
        })
    }

    /// The Gateway's agents.
    pub async fn agents(&self) -> Result<Vec<Agent>, CallError> {
        let reply: Value = self.call("agents.list", json!({})).await?;
        let read = |agent: &Value| {
            let name = agent["name"].as_str().or(agent["identity"]["name"].as_str()).map(str::to_owned);
            Some(Agent { id: agent["id"].as_str()?.to_owned(), name })
        };
        Ok(readable::<Value>(&reply["agents"])?.iter().filter_map(read).collect())
    }

    /// When the Gateway asks before a command, and what it does if nobody answers.
    pub async fn posture(&self) -> Result<Posture, CallError> {
        let (config, approvals) =
            tokio::try_join!(self.call::<Value>("config.get", json!({})), self.exec_approvals(&Host::Gateway))?;
        Ok(Posture::new(&config["config"], &approvals.file))
    }

    /// The approvals document of the Gateway or of one of its nodes.
    pub async fn exec_approvals(&self, host: &Host) -> Result<ExecApprovals, CallError> {
        let (method, params) = host.address("get", json!({}));
        self.call(&method, params).await
    }

    /// Reads an approvals document, lets `edit` change it, and writes it back, starting again if someone else
    /// wrote in between. `edit` returns whether it changed anything, and so does this.
    pub async fn edit_exec_approvals(
        &self,
        host: &Host,
        edit: impl Fn(&mut ExecApprovals) -> bool,
    ) -> Result<bool, CallError> {
        let mut document = self.exec_approvals(host).await?;
        let mut tries_left = 5;
        while edit(&mut document) {
            let (method, params) = host.address("set", json!({ "file": document.file, "baseHash": document.hash }));
            let Err(error) = self.call::<Value>(&method, params).await else { return Ok(true) };
            // A stale hash is refused with no code of its own, so look at whether the hash moved.
            let current = self.exec_approvals(host).await?;
            tries_left -= 1;
            if current.hash == document.hash || tries_left == 0 || !matches!(error, CallError::Rejected(_)) {
                return Err(error);
            }
            document = current;
        }
        Ok(false)
    }

    /// The newest 500 grants that Always gave to scheduled jobs, ended ones included.
    pub async fn standing_grants(&self) -> Result<Vec<StandingGrant>, CallError> {
        readable(&self.call::<Value>("exec.approval.grants.list", json!({ "limit": 500 })).await?["grants"])
    }

    /// Revokes a scheduled job's grant. False if it was unknown or already revoked.
    pub async fn revoke_standing_grant(&self, grant_id: &str) -> Result<bool, CallError> {
        let reply: Value = self.call("exec.approval.grants.revoke", json!({ "grantId": grant_id })).await?;
        Ok(reply["outcome"] == "revoked")
    }
}

/// The items of a list that can be read. Only a list that is not one is an error.
fn readable<T: DeserializeOwned>(list: &Value) -> Result<Vec<T>, CallError> {
    Ok(Vec::<Value>::deserialize(list)?.into_iter().filter_map(|item| serde_json::from_value(item).ok()).collect())
}
