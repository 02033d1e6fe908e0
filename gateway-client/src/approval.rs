//! Requests for approval, and the Gateway's records of them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a request is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ApprovalKind {
    /// A shell command.
    Exec,
    /// Something that a plugin wants to do.
    Plugin,
    /// A change to OpenClaw itself.
    SystemAgent,
}

impl ApprovalKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Exec, Self::Plugin, Self::SystemAgent];

    /// The method that lists the waiting requests of this kind.
    pub fn list_method(self) -> String {
        format!("{}.list", self.prefix())
    }

    /// How the names of its events and methods begin.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Exec => "exec.approval",
            Self::Plugin => "plugin.approval",
            Self::SystemAgent => "openclaw.approval",
        }
    }
}

/// An answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    /// Allow it this time.
    AllowOnce,
    /// Allow it, and have the Gateway remember.
    AllowAlways,
    /// Refuse it.
    Deny,
}

impl Decision {
    fn is_in(self, list: &Value) -> bool {
        list.as_array()
            .is_some_and(|list| list.iter().any(|word| Self::deserialize(word).is_ok_and(|word| word == self)))
    }
}

/// A request that waits for an answer. Only its id is certain; the rest comes from an agent.
#[derive(Debug, Clone, PartialEq)]
pub struct ApprovalRequest {
    /// What it is for.
    pub kind: ApprovalKind,
    /// The Gateway's id for it. A caller may choose this, so it is not unique for ever.
    pub id: String,
    /// When it was raised, in Unix milliseconds.
    pub created_at_ms: Option<i64>,
    /// Its deadline, in Unix milliseconds.
    pub expires_at_ms: Option<i64>,
    /// `command`, `cwd`, `title` and so on. `commandArgv` and `systemRunPlan` hold secrets unmasked.
    pub request: Value,
}

impl ApprovalRequest {
    pub(crate) fn read(kind: ApprovalKind, mut envelope: Value) -> Option<Self> {
        let time = |key| envelope[key].as_f64().map(|ms| ms as i64);
        Some(Self {
            kind,
            id: envelope["id"].as_str().filter(|id| !id.is_empty())?.to_owned(),
            created_at_ms: time("createdAtMs"),
            expires_at_ms: time("expiresAtMs"),
            request: envelope["request"].take(),
        })
    }

    /// A member of the request, if it is a string with something in it.
    pub fn text(&self, member: &str) -> Option<&str> {
        self.request[member].as_str().filter(|text| !text.is_empty())
    }

    /// The agent that is asking, if the request or its session names one.
    pub fn agent_id(&self) -> Option<&str> {
        self.text("agentId").or_else(|| self.text("sessionKey")?.strip_prefix("agent:")?.split(':').next())
    }

    /// What an answer must respect.
    pub fn terms(&self) -> Terms {
        let answers = [Decision::AllowOnce, Decision::AllowAlways, Decision::Deny];
        Terms {
            kind: self.kind,
            created_at_ms: self.created_at_ms,
            decisions: answers.into_iter().filter(|answer| self.offers(*answer)).collect(),
            grant_days: self.request["scope"]["expiresInDays"].as_u64().filter(|days| *days > 0),
        }
    }

    /// Whether the request offers this answer. Sending one that it does not **denies it for good**.
    pub fn offers(&self, decision: Decision) -> bool {
        let listed = &self.request["allowedDecisions"];
        let allowed = listed.is_null() || decision.is_in(listed);
        match decision {
            Decision::Deny => true,
            Decision::AllowOnce => allowed,
            Decision::AllowAlways => {
                allowed
                    && self.kind != ApprovalKind::SystemAgent
                    && self.text("ask") != Some("always")
                    && !decision.is_in(&self.request["unavailableDecisions"])
            }
        }
    }
}

/// What it takes to answer a request safely.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terms {
    /// What it is for.
    pub kind: ApprovalKind,
    /// When it was raised, which tells it from another request with the same id.
    pub created_at_ms: Option<i64>,
    /// The answers that it [offers](ApprovalRequest::offers).
    pub decisions: Vec<Decision>,
    /// For how many days the operator lets a scheduled job's grant last (`tools.exec.grantExpiryDays`), if set.
    pub grant_days: Option<u64>,
}

/// The Gateway's durable record of a request, which is the truth about how it ended.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ApprovalRecord {
    /// The request's id.
    pub id: String,
    /// When it was raised.
    pub created_at_ms: Option<i64>,
    /// Its deadline.
    pub expires_at_ms: Option<i64>,
    /// When it ended.
    pub resolved_at_ms: Option<i64>,
    /// The display name of the client that answered. Only the `.resolved` event has it, so it is known if this
    /// link heard that event.
    #[serde(skip)]
    pub resolved_by: Option<String>,
    status: String,
    reason: Option<String>,
    #[serde(default)]
    decision: Value,
    #[serde(default)]
    presentation: Value,
    #[serde(default)]
    resolver: Value,
}

/// How a request ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    /// Someone answered.
    Decided(Decision),
    /// Its deadline passed.
    Expired,
    /// It ended with no answer, for the Gateway's reason: `no-route`, `run-aborted`, `gateway-restart`,
    /// `malformed-verdict` or `storage-corrupt`.
    Cancelled(String),
}

impl ApprovalRecord {
    /// `None` while it is pending. The Gateway says `denied` for failures of its own too; here only a person's
    /// denial is a [`Decision::Deny`].
    pub fn ending(&self) -> Option<Ending> {
        Some(match (self.status.as_str(), self.reason.as_deref(), Decision::deserialize(&self.decision)) {
            ("pending", ..) => return None,
            ("allowed", _, Ok(allow @ (Decision::AllowOnce | Decision::AllowAlways))) => Ending::Decided(allow),
            ("denied", Some("user"), _) => Ending::Decided(Decision::Deny),
            ("expired", ..) => Ending::Expired,
            (status, reason, _) => Ending::Cancelled(reason.unwrap_or(status).to_owned()),
        })
    }

    /// The id of the device or channel that answered.
    pub fn resolver(&self) -> Option<&str> {
        self.resolver["id"].as_str()
    }

    /// The request, as far as the record keeps it: a command has no `cwd`. `None` for a kind that is new to us.
    pub fn request(&self) -> Option<ApprovalRequest> {
        let mut members = self.presentation.as_object()?.clone();
        let kind = serde_json::from_value(members.remove("kind")?).ok()?;
        if let Some(command) = members.remove("commandText") {
            members.insert("command".to_owned(), command);
        }
        let Self { created_at_ms, expires_at_ms, .. } = *self;
        Some(ApprovalRequest { kind, id: self.id.clone(), created_at_ms, expires_at_ms, request: members.into() })
    }
}

/// The reply to an answer.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Resolution {
    /// False if the request had already ended. True does not mean that the answer was taken as given.
    pub applied: bool,
    /// How it ended.
    pub approval: ApprovalRecord,
}

/// Some of the last 30 days' endings, newest first.
#[derive(Debug, Clone, PartialEq)]
pub struct HistoryPage {
    /// The records that could be read.
    pub items: Vec<ApprovalRecord>,
    /// Where the next page begins, if there is one.
    pub next_cursor: Option<String>,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_persons_denial_is_a_denial() {
        let cancelled = |reason: &str| Some(Ending::Cancelled(reason.to_owned()));
        for (status, reason, decision, ending) in [
            ("pending", None, None, None),
            ("allowed", Some("user"), Some("allow-always"), Some(Ending::Decided(Decision::AllowAlways))),
            ("denied", Some("user"), Some("deny"), Some(Ending::Decided(Decision::Deny))),
            ("denied", Some("no-route"), Some("deny"), cancelled("no-route")),
            ("denied", Some("malformed-verdict"), Some("deny"), cancelled("malformed-verdict")),
            ("expired", Some("timeout"), None, Some(Ending::Expired)),
            ("cancelled", Some("run-aborted"), None, cancelled("run-aborted")),
            ("escalated", None, Some("allow-once"), cancelled("escalated")),
        ] {
            let record = json!({ "id": "a", "status": status, "reason": reason, "decision": decision });
            assert_eq!(ApprovalRecord::deserialize(record).unwrap().ending(), ending);
        }
    }

    #[test]
    fn always_is_offered_only_when_nothing_withholds_it() {
        let offers = |kind, request| {
            ApprovalRequest::read(kind, json!({ "id": "a", "request": request })).unwrap().offers(Decision::AllowAlways)
        };
        assert!(offers(ApprovalKind::Exec, json!({ "ask": "on-miss", "allowedDecisions": ["allow-always"] })));
        assert!(offers(ApprovalKind::Plugin, json!({})));
        assert!(!offers(ApprovalKind::SystemAgent, json!({})));
        assert!(!offers(ApprovalKind::Exec, json!({ "ask": "always" })));
        assert!(!offers(ApprovalKind::Exec, json!({ "unavailableDecisions": ["allow-always"] })));
        assert!(!offers(ApprovalKind::Plugin, json!({ "allowedDecisions": ["allow-once", "deny"] })));
    }
}
