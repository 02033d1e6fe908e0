//! What Always leaves behind, and which requests it answers.

use super::Terms;
use crate::approval::{
    Actor, ActorType, AgentId, Approval, ApprovalId, Fingerprint, Name, Pins, RuleId, Scope, TenantId, Tier, TokenId,
};
use crate::clock::{DAY, Millis};

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub id: RuleId,
    pub tenant: TenantId,
    /// What an ask finds it by: its card's likeness or, if it lets more vary, a digest of its tenant, kind and tool.
    pub key: Fingerprint,
    pub scope: Scope,
    pub tool_name: Name,
    /// The token that asked. The rule dies with it.
    pub token_id: TokenId,
    pub agent_id: Option<AgentId>,
    pub project_id: Option<Name>,
    /// The tier of the card that it came from: the strictest that it answers.
    pub tier: Tier,
    pub terms: Terms,
    pub approval_id: ApprovalId,
    pub created_at: Millis,
    pub expires_at: Millis,
}

/// A request, as far as a rule looks at it.
#[derive(Debug, Clone, Copy)]
pub struct Candidate<'a> {
    pub pins: Option<&'a Pins>,
    pub args_hash: &'a Fingerprint,
    /// The amount that the operator's entries name.
    pub amount_cents: Option<i64>,
    pub tier: Tier,
    pub token_id: Option<&'a TokenId>,
    pub agent_id: Option<&'a AgentId>,
    pub project_id: Option<&'a Name>,
}

impl Rule {
    pub const LIFE: Millis = 30 * DAY;

    /// Whether it answers a request that has its key.
    pub fn covers(&self, request: &Candidate<'_>, now: Millis) -> bool {
        let in_project = request.project_id == self.project_id.as_ref();
        let in_scope = match self.scope {
            Scope::Agent => {
                request.token_id == Some(&self.token_id)
                    && request.agent_id == self.agent_id.as_ref()
                    && (in_project || matches!(self.terms, Terms::Format1 { .. }))
            }
            Scope::Project => in_project,
            Scope::Everywhere => true,
        };
        in_scope
            && now < self.expires_at
            && request.tier <= self.tier
            && self.terms.cover(request.pins, request.args_hash, request.amount_cents)
    }

    /// Whether it answers a waiting request of its own tool.
    pub fn covers_row(&self, row: &Approval, now: Millis) -> bool {
        let pins = row.pins.as_ref().and_then(|pins| pins.read());
        let request = Candidate {
            pins: pins.as_ref(),
            args_hash: &row.args_hash,
            amount_cents: None,
            tier: row.tier,
            token_id: row.token_id.as_ref(),
            agent_id: row.agent_id.as_ref(),
            project_id: row.project_id.as_ref(),
        };
        row.offers_always && self.covers(&request, now)
    }

    /// Whether making it from `card` takes a second press.
    pub fn needs_confirming(&self, card: &Approval) -> bool {
        self.tier >= Tier::Destructive
            || self.terms.are_wide()
            || (card.pins.is_none() && card.plain_offer().is_some_and(|offer| offer.confirm))
    }

    /// What it covers, in words.
    pub fn label(&self) -> String {
        self.terms.label(&self.tool_name, self.scope != Scope::Everywhere && self.project_id.is_some())
    }

    pub fn actor(&self) -> Actor {
        Actor::new(ActorType::Rule, &self.id)
    }
}
