//! What was asked, and the row that pairs it with what became of it.

use std::ops;
use std::sync::Arc;

use super::{
    Actor, AgentId, ApprovalId, Asker, Code, Decision, Encoded, Fingerprint, Kind, Name, Offer, Pins, Seq, State,
    Status, TeamId, TenantId, Tier, TokenId,
};
use crate::card::Card;
use crate::clock::Millis;

/// The most bytes in the body of an ask.
pub const LARGEST_ASK: usize = 8 << 20;

/// How long past its deadline a mirrored request waits for the Gateway to say how it ended.
const GATEWAY_GRACE: Millis = 1500;

/// What was asked. Only stricter policy changes it, and only its tier and offers. It holds no recognised secret.
#[derive(Debug, Clone)]
pub struct Request {
    /// The row's number, which is the `seq` of its first event.
    pub num: Seq,
    pub id: ApprovalId,
    pub code: Code,
    pub tenant: TenantId,
    pub kind: Kind,
    pub tool_name: Name,
    pub agent_id: Option<AgentId>,
    pub project_id: Option<Name>,
    pub task_id: Option<Name>,
    pub run_id: Option<Name>,
    /// The folder that it was asked in, masked.
    pub cwd: Option<Arc<str>>,
    /// The token that asked. A mirrored or recorded row has none.
    pub token_id: Option<TokenId>,
    /// The Gateway that a mirrored row came from.
    pub gateway: Option<Name>,
    /// That Gateway's id for the request, which `id` equals unless it was taken.
    pub gateway_request_id: Option<Arc<str>>,
    pub args_summary: Arc<str>,
    pub args_hash: Fingerprint,
    pub reason: Option<Arc<str>>,
    pub tier: Tier,
    /// As it was first shown, apart from what it says of Always.
    pub card: Encoded<Card>,
    /// Whether `args_summary`, `reason` and `card` are shortened, with the whole stored apart.
    pub abridged: bool,
    pub offers_always: bool,
    pub offers: Option<Encoded<Vec<Offer>>>,
    /// Present on a tool call or a delegation that a person or a rule had to answer.
    pub pins: Option<Encoded<Pins>>,
    /// A digest of `pins`, amounts aside, if a rule could answer it. Reach finds like requests by it.
    pub likeness: Option<Fingerprint>,
    /// How long an allow can be claimed, for the kinds that are claimed.
    pub claim_within: Option<Millis>,
    /// Digests of the `Idempotency-Key` and of the ask that came with it.
    pub idempotency: Option<(Fingerprint, Fingerprint)>,
    pub created_at: Millis,
    pub expires_at: Option<Millis>,
}

impl Request {
    pub fn decisions(&self) -> &'static [Decision] {
        if self.offers_always {
            &[Decision::AllowOnce, Decision::AllowAlways, Decision::Deny]
        } else {
            &[Decision::AllowOnce, Decision::Deny]
        }
    }

    /// When the broker ends the request by itself, if it is still pending.
    pub fn retires_at(&self) -> Option<Millis> {
        let grace = if self.kind.is_mirrored() { GATEWAY_GRACE } else { 0 };
        self.expires_at.map(|deadline| deadline.saturating_add(grace))
    }

    pub fn asker(&self) -> Asker {
        Asker::new(self.agent_id.as_ref(), self.token_id.as_ref())
    }

    /// Whether this is one of the two tools that make command cards.
    pub fn is_command(&self) -> bool {
        matches!(&*self.tool_name, "shell" | "run_command")
    }
}

/// One row of `tool_call_approvals`.
#[derive(Debug, Clone)]
pub struct Approval {
    pub request: Arc<Request>,
    /// The agent's team. It follows the agent for as long as the request is pending.
    pub team_id: Option<TeamId>,
    pub state: State,
}

impl Approval {
    pub fn status(&self) -> Status {
        self.state.ending.as_ref().map_or(Status::Pending, |ending| ending.status)
    }

    pub fn decider(&self) -> Option<&Actor> {
        self.state.ending.as_ref()?.decided_by.as_ref()
    }

    pub fn is_pending(&self) -> bool {
        self.state.ending.is_none()
    }

    /// Whether it is past its deadline and not yet marked so. No reader is given such a row.
    pub fn is_overdue(&self, now: Millis) -> bool {
        self.is_pending() && self.expires_at.is_some_and(|deadline| deadline <= now)
    }

    pub fn with_state(&self, state: State) -> Self {
        Self { request: Arc::clone(&self.request), team_id: self.team_id.clone(), state }
    }
}

impl ops::Deref for Approval {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.request
    }
}
