//! The one function that says what a tool call or a delegation needs.

use std::sync::Arc;

use super::{Amount, Assessment, Candidate, Rule, TenantPolicy};
use crate::approval::{Actor, ActorType, Tier};
use crate::clock::Millis;

/// Why a decision cannot be remembered, and so why nothing automatic but an `allow` tier answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Withheld {
    #[error("Always is not offered: a program started this way is never remembered.")]
    Command,
    #[error("Always is not offered: this request is marked not to be remembered.")]
    NotToBeRemembered,
    #[error("Always is not offered: this run has read untrusted content.")]
    Untrusted,
    #[error("Always is not offered: policy says to ask about this tool every time.")]
    AlwaysAsk,
    #[error("Always is not offered: part of this request could not be read.")]
    Unreadable,
    #[error("Always is not offered: the amount is missing, or not a whole number of cents.")]
    OddAmount,
    #[error("Always is not offered: policy for this tool has changed since it asked.")]
    PolicyChanged,
}

/// All that the verdict depends on.
#[derive(Debug, Clone, Copy)]
pub struct Facts<'a> {
    pub tool_name: &'a str,
    pub assessment: &'a Assessment,
    pub tenant: &'a TenantPolicy,
    /// Whether the card's effect is to destroy.
    pub destroys: bool,
    /// Whether the tool's host says that it does.
    pub marked_destructive: bool,
    /// A reason not to remember that lies in the ask or its run.
    pub withheld: Option<Withheld>,
    /// The request as rules see it, with the rules that have one of its keys. Its tier is set here.
    pub rules: Option<(Candidate<'a>, &'a [Arc<[Rule]>])>,
    /// How many small amounts the tenant has had allowed today.
    pub small_amounts_today: i64,
    pub now: Millis,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    Block(Actor),
    /// By an `allow` tier or a family's switch.
    Allow(Actor),
    AllowByRule(Box<Rule>),
    /// Counts towards the tenant's daily limit.
    AllowSmallAmount(Actor),
    Ask(Option<Withheld>),
}

impl Verdict {
    pub fn withheld(&self) -> Option<Withheld> {
        if let Self::Ask(withheld) = self { *withheld } else { None }
    }
}

/// The call's tier, and what it needs.
pub fn decide(facts: &Facts<'_>) -> (Tier, Verdict) {
    let (tier, source) = tier(facts);
    let verdict = match tier {
        Tier::Blocked => Verdict::Block(policy(&source)),
        Tier::Allow => Verdict::Allow(policy(&source)),
        Tier::AlwaysAsk => Verdict::Ask(Some(Withheld::AlwaysAsk)),
        Tier::Confirm | Tier::Destructive if facts.withheld.is_some() => Verdict::Ask(facts.withheld),
        Tier::Confirm | Tier::Destructive => answer(facts, tier),
    };
    (tier, verdict)
}

/// The operator's tier or the default, raised by the tool's host and the tenant's admin, and who set it.
fn tier(facts: &Facts<'_>) -> (Tier, String) {
    let default = if facts.destroys { Tier::Destructive } else { Tier::Confirm };
    let (mut tier, mut source) = facts.assessment.tier.clone().unwrap_or((default, String::new()));
    if let Some(least) = facts.assessment.least_tier.as_ref().filter(|(least, _)| *least > tier) {
        (tier, source) = least.clone();
    }
    if facts.marked_destructive {
        tier = tier.max(Tier::Destructive);
    }
    if let Some((raised, glob)) = facts.tenant.promotion(facts.tool_name).filter(|(raised, _)| *raised > tier) {
        (tier, source) = (raised, format!("tenant tier {glob}"));
    }
    (tier, source)
}

fn answer(facts: &Facts<'_>, tier: Tier) -> Verdict {
    let Facts { assessment: Assessment { families, amount, amount_is_sure, .. }, tenant, .. } = facts;
    if !families.is_empty() && families.iter().all(|family| tenant.waves_through(family, tier)) {
        return Verdict::Allow(policy(&format!("family {} is off", families[0])));
    }
    if *amount == Amount::Odd {
        return Verdict::Ask(Some(Withheld::OddAmount));
    }
    if let Some((request, rules)) = facts.rules
        && let Some(rule) = rules
            .iter()
            .flat_map(|rules| rules.iter())
            .find(|rule| rule.covers(&Candidate { tier, ..request }, facts.now))
    {
        return Verdict::AllowByRule(Box::new(rule.clone()));
    }
    let small = *amount_is_sure && matches!(*amount, Amount::Cents(cents) if cents < tenant.auto_approve_below_cents);
    if small && tier == Tier::Confirm && facts.small_amounts_today < tenant.max_daily_auto_approvals {
        return Verdict::AllowSmallAmount(policy(&format!("amount under {} cents", tenant.auto_approve_below_cents)));
    }
    Verdict::Ask(None)
}

fn policy(name: &str) -> Actor {
    Actor::new(ActorType::Policy, name)
}
