//! An entry of the event log, which is at once the audit trail, the feed and the link between replicas.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};
use utoipa::ToSchema;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use super::{ActorType, AgentId, Approval, Name, State, TenantId};
use crate::clock::Millis;

/// A place in the log. They are given out inside the commit, without gaps.
pub type Seq = i64;

macro_rules! event_kinds {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, IntoStaticStr)]
        pub enum EventKind {
            $($(#[$doc])* #[serde(rename = $name)] #[strum(serialize = $name)] $variant,)*
        }

        // The derive does not see a `rename` that comes from a macro, and would list the variants' own names.
        impl utoipa::PartialSchema for EventKind {
            fn schema() -> RefOr<Schema> {
                ObjectBuilder::new().schema_type(Type::String).enum_values(Some([$($name),*])).into()
            }
        }

        impl ToSchema for EventKind {}
    };
}

event_kinds! {
    Requested = "approval.requested",
    /// Any ending. A request that is answered at once has no event before this one.
    Resolved = "approval.resolved",
    Claimed = "approval.claimed",
    Reported = "approval.reported",
    /// A Gateway told how an unconfirmed expiry really ended.
    Corrected = "approval.corrected",
    /// A pending request followed its agent to another team.
    Moved = "approval.moved",
    /// Stricter policy raised a pending request's tier, or took Always off its card.
    Revised = "approval.revised",
    /// An approver wrote down a decision that was made elsewhere.
    Recorded = "approval.recorded",
    RuleCreated = "rule.created",
    RuleRevoked = "rule.revoked",
    TokenCreated = "token.created",
    TokenRotated = "token.rotated",
    TokenRevoked = "token.revoked",
    SessionStarted = "session.started",
    SessionEnded = "session.ended",
    PolicyChanged = "policy.changed",
    AgentChanged = "agent.changed",
    ToolChanged = "tool.changed",
    DefinitionSaved = "definition.saved",
    DefinitionDeleted = "definition.deleted",
}

/// Who did something.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Actor {
    #[serde(rename = "type")]
    pub kind: ActorType,
    pub name: Name,
}

impl Actor {
    pub fn new(kind: ActorType, name: &str) -> Self {
        Self { kind, name: Name::new(name) }
    }

    pub fn broker() -> Self {
        Self::new(ActorType::Broker, "needsyou")
    }
}

#[derive(Debug, Clone)]
pub struct Event {
    pub seq: Seq,
    pub kind: EventKind,
    pub at: Millis,
    pub tenant: TenantId,
    pub actor: Actor,
    /// The row, on an `approval.*` event. The log only points at it.
    pub approval: Option<Arc<Approval>>,
    /// The id or name of the token, session, rule, agent, tool or definition, on any other event.
    pub subject: Option<Arc<str>>,
    pub agent_id: Option<AgentId>,
    pub tool_name: Option<Name>,
    /// JSON text that says what changed.
    pub detail: Option<String>,
}

impl Event {
    /// An event about something other than a request. The transaction that logs it sets `seq` and `at`.
    pub fn about(subject: &str, kind: EventKind, tenant: &TenantId, actor: Actor) -> Self {
        Self {
            seq: 0,
            kind,
            at: 0,
            tenant: tenant.clone(),
            actor,
            approval: None,
            subject: Some(subject.into()),
            agent_id: None,
            tool_name: None,
            detail: None,
        }
    }

    /// An `approval.requested` in this event's place, with its request as that was while it waited.
    pub fn as_requested(&self) -> Self {
        let approval = self.approval.as_ref().map(|row| Arc::new(row.with_state(State::default())));
        Self { kind: EventKind::Requested, approval, ..self.clone() }
    }

    pub fn with_detail(self, detail: &impl Serialize) -> Self {
        Self { detail: serde_json::to_string(detail).ok(), ..self }
    }
}
