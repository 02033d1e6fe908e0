//! From what a Gateway says to what the queue stores. No I/O.
//!
//! Every member of a request comes from an agent. None of them can keep the request from getting a row.

use std::str::FromStr;

use needsyou_gateway_client::{self as gateway, ApprovalKind, ApprovalRecord, ApprovalRequest, Posture, Terms};
use serde_json::Value;

use super::settings::Target;
use crate::approval::{
    Actor, ActorType, Approval, ApprovalId, Code, Decision, Ending, Fingerprint, FingerprintKey, Kind, Name,
};
use crate::card::{self, Always, Draft, Subject};
use crate::clock::{DAY, MINUTE, Millis};
use crate::policy::Withheld;
use crate::queue::{Proposal, Sighting, Verdict};

/// The longest that a scheduled job's Always lasts. The Gateway's default is for ever.
const MOST_GRANT_DAYS: u64 = 30;
/// The agent whose settings a Gateway applies to a request that names none.
pub(super) const DEFAULT_AGENT: &str = "main";
const DEFAULT_HOLD: Millis = 30 * MINUTE;
const LONGEST_HOLD: Millis = 30 * DAY;
/// A Gateway's request cannot be refused for its size, so a larger one is trimmed and its card says so.
const MOST_BYTES: usize = 1 << 20;

/// Reads one Gateway's requests at one moment.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reader<'a> {
    pub target: &'a Target,
    pub key: &'a FingerprintKey,
    pub posture: Option<&'a Posture>,
    pub now: Millis,
}

impl Reader<'_> {
    /// Whoever raises a request may choose its id, so it takes the time as well to tell one from another.
    pub fn key(&self, id: &str, created_at: Option<Millis>) -> Fingerprint {
        let source = &self.target.source;
        self.key.digest(&["mirror", &source.tenant, &source.name, id], [&Value::from(created_at)])
    }

    pub fn sighting(&self, mut request: ApprovalRequest, verdict: Option<Verdict>) -> Sighting {
        let source = &self.target.source;
        let (kind, tool_name) = match request.kind {
            ApprovalKind::Exec => (Kind::Exec, None),
            ApprovalKind::Plugin => {
                (Kind::Plugin, storable(request.text("toolName")).or(storable(request.text("pluginId"))))
            }
            ApprovalKind::SystemAgent => (Kind::System, None),
        };
        let tool_name = tool_name.unwrap_or_else(|| Name::new(<&str>::from(kind)));
        let args_hash = self.key.call(&tool_name, &request.request);
        drop_overridden_term(&mut request);
        let is_whole = trim(&mut request.request);
        let mut draft = Draft::new(&Subject {
            agent_id: request.agent_id(),
            run_id: request.text("runId"),
            remote_gateway: (!self.target.endpoint.is_loopback()).then_some(&source.name),
            ..Subject::new(kind, &tool_name, &request.request)
        });
        draft.confident &= is_whole;
        if !is_whole {
            draft.warn(
                "too_large",
                "This request is larger than 1 MiB, and its largest parts are left out of this card.",
            );
        }
        let agent = request.agent_id().unwrap_or(DEFAULT_AGENT);
        if kind == Kind::Exec && self.posture.is_some_and(|posture| posture.runs_on_timeout(agent)) {
            draft.warn("runs_on_timeout", "If no one answers in time, the Gateway is set to run this command anyway.");
        }
        if !request.offers(gateway::Decision::AllowOnce) {
            draft.warn("once_not_offered", "The Gateway does not let this request be allowed just once.");
        }
        let created_at = request.created_at_ms.unwrap_or(self.now).clamp(0, self.now);
        Sighting {
            gateway: source.name.clone(),
            request_id: request.id.replace('\0', "\u{FFFD}").into(),
            key: self.key(&request.id, request.created_at_ms),
            always: always(&request, draft.confident),
            run_id: storable(request.text("runId")),
            created_at,
            expires_at: request
                .expires_at_ms
                .unwrap_or(self.now + DEFAULT_HOLD)
                .clamp(created_at, self.now + LONGEST_HOLD),
            verdict,
            proposal: Proposal {
                id: row_id(&request.id),
                tenant: source.tenant.clone(),
                kind,
                tool_name,
                agent_id: storable(request.agent_id()),
                args_hash,
                draft,
            },
        }
    }

    /// How a record says that its request ended; `None` while it is pending.
    pub fn verdict(&self, record: &ApprovalRecord) -> Option<Verdict> {
        let at = record.resolved_at_ms.unwrap_or(self.now).clamp(0, self.now);
        let ending = match record.ending()? {
            gateway::Ending::Decided(decision) => {
                let name = record.resolved_by.as_deref().and_then(|name| quote(name).parse().ok());
                let name = name.unwrap_or_else(|| Name::new("another client"));
                Ending::decided(Decision::from(decision).into(), Actor { kind: ActorType::Gateway, name }, at)
            }
            gateway::Ending::Expired => Ending::expired("timeout", at),
            gateway::Ending::Cancelled(reason) => Ending::cancelled(&quote(&reason), at),
        };
        Some(Verdict { device_id: record.resolver().map(str::to_owned), ..ending.into() })
    }

    /// The same, given the Gateway's reply when asked for a row's id: it may have no record, or another request's.
    pub fn verdict_on(&self, row: &Approval, record: Option<&ApprovalRecord>) -> Option<Verdict> {
        match record.filter(|record| self.is_about(row, &record.id, record.created_at_ms)) {
            Some(record) => self.verdict(record),
            None => Some(Ending::cancelled("not-found", self.now).into()),
        }
    }

    /// Whether the request that now has a row's id is still that row's.
    pub fn is_about(&self, row: &Approval, id: &str, created_at: Option<Millis>) -> bool {
        created_at.is_none() || key_of(row) == Some(&self.key(id, created_at))
    }
}

pub(super) fn key_of(row: &Approval) -> Option<&Fingerprint> {
    row.idempotency.as_ref().map(|(key, _)| key)
}

/// The Gateway's id, unless a route could not carry it or would read it as another row's code.
fn row_id(id: &str) -> ApprovalId {
    let is_plain = id.chars().all(|c| c.is_ascii_alphanumeric() || "._:-".contains(c)) && !matches!(id, "." | "..");
    storable(Some(id).filter(|id| is_plain && id.len() <= 256 && Code::parse(id).is_none()))
        .unwrap_or_else(ApprovalId::fresh)
}

/// An id is stored as it is, so one that is malformed or holds a secret is left to the card, which masks it.
pub(super) fn storable<T: FromStr>(text: Option<&str>) -> Option<T> {
    text.and_then(|text| text.parse().ok().filter(|_| !card::holds_secret(text)))
}

/// A Gateway's own words, short and safe to store, show and log.
pub(super) fn quote(text: &str) -> String {
    let text = card::readable(text).replace(['\n', '\t'], " ");
    text[..text.floor_char_boundary(300)].to_owned()
}

/// Drops the largest members of a request that is too large, and says whether it was left whole.
fn trim(request: &mut Value) -> bool {
    if request.to_string().len() <= MOST_BYTES {
        return true;
    }
    let members = request.as_object_mut().map(std::mem::take).unwrap_or_default();
    let mut sized: Vec<_> =
        members.into_iter().map(|(key, value)| (key.len() + value.to_string().len(), key, value)).collect();
    sized.sort_by_key(|(size, ..)| *size);
    let mut total = 0;
    let fitting = sized.into_iter().take_while(|(size, ..)| {
        total += size;
        total <= MOST_BYTES
    });
    *request = Value::Object(fitting.map(|(_, key, value)| (key, value)).collect());
    false
}

/// How long a scheduled job's grant lasts when Always is pressed here.
pub(super) fn grant_days(terms: &Terms) -> u64 {
    terms.grant_days.map_or(MOST_GRANT_DAYS, |days| days.min(MOST_GRANT_DAYS))
}

/// A card gives one figure for a grant, so the Gateway's own is left out where ours replaces it.
fn drop_overridden_term(request: &mut ApprovalRequest) {
    if request.terms().grant_days > Some(MOST_GRANT_DAYS)
        && let Some(scope) = request.request["scope"].as_object_mut()
    {
        scope.shift_remove("expiresInDays");
    }
}

/// What a Gateway remembers depends on the request, and the label must be true to it.
fn always(request: &ApprovalRequest, confident: bool) -> Option<Always> {
    let withheld = |why: &str| Some(Always::Withheld { why: why.to_owned() });
    let members = &request.request;
    let label = match request.kind {
        ApprovalKind::SystemAgent => return None,
        _ if request.text("ask") == Some("always") => {
            return withheld("Always is not offered: the Gateway is set to ask every time.");
        }
        _ if !request.offers(gateway::Decision::AllowAlways) => {
            return withheld("Always is not offered: the Gateway would not remember this.");
        }
        _ if !confident => return withheld(&Withheld::Unreadable.to_string()),
        ApprovalKind::Plugin if members["mcpTool"].is_object() => {
            "Always allow this tool, with any arguments".to_owned()
        }
        ApprovalKind::Plugin => "Always allow, for as much and as long as the plugin decides".to_owned(),
        ApprovalKind::Exec if members["cronExecutionSource"].is_object() => {
            let days = grant_days(&request.terms());
            format!("Let this scheduled job run this command for {days} day{}", if days == 1 { "" } else { "s" })
        }
        ApprovalKind::Exec => {
            let part = if members["commandAnalysis"]["commandCount"].as_u64() > Some(1) { "each part of " } else { "" };
            let node = if request.text("host") == Some("node") { " on that node" } else { "" };
            format!("Always allow {part}this command in this folder{node}")
        }
    };
    Some(Always::Offered { label, scopes: Vec::new(), confirm: false })
}

impl From<gateway::Decision> for Decision {
    fn from(decision: gateway::Decision) -> Self {
        match decision {
            gateway::Decision::AllowOnce => Self::AllowOnce,
            gateway::Decision::AllowAlways => Self::AllowAlways,
            gateway::Decision::Deny => Self::Deny,
        }
    }
}
