//! Judging a stored request by the policy of the moment. This can make it stricter, and never milder.

use std::sync::Arc;

use super::Queue;
use super::transition::{end, waiting};
use crate::approval::{ActorType, Approval, Encoded, Ending, NoGrant, Request, RuleId, Status, Tier};
use crate::card::Card;
use crate::error::{Error, Result};
use crate::policy::{self, Assessment, Call, Facts, Policy, Verdict, Withheld, decide};
use crate::store::{Tx, Write};

/// What policy says of a row now, rules and the day's count aside.
async fn judge(
    tx: &mut Tx<'_>,
    row: &Approval,
    assessment: &Assessment,
    withheld: Option<Withheld>,
) -> Result<(Tier, Verdict)> {
    let tenant = tx.tenant(&row.tenant).await?;
    Ok(decide(&Facts {
        tool_name: &row.tool_name,
        assessment,
        tenant: &tenant.policy,
        destroys: row.tier >= Tier::Destructive,
        marked_destructive: tenant.destructive_tools.contains(&row.tool_name),
        withheld,
        rules: None,
        small_amounts_today: 0,
        now: tx.now(),
    }))
}

/// Whether an allow may still be claimed. A block beats any allow, and an automatic one needs its cause to stand.
pub(super) async fn check_allow(
    tx: &mut Tx<'_>,
    row: &Approval,
    assessment: &Assessment,
) -> Result<Result<(), NoGrant>> {
    let (tier, verdict) = judge(tx, row, assessment, None).await?;
    let stands = match (verdict, row.decider()) {
        (Verdict::Block(_), _) => return Ok(Err(NoGrant::Blocked)),
        (Verdict::Ask(_), Some(actor)) if actor.kind == ActorType::Policy => false,
        (_, Some(actor)) if actor.kind == ActorType::Rule => {
            tx.rule(&RuleId::new(actor.name.shared())).await?.is_some_and(|rule| tier <= rule.tier)
        }
        _ => true,
    };
    Ok(stands.then_some(()).ok_or(NoGrant::Withdrawn))
}

/// Raises a waiting row's tier or takes Always off its card, if either is stricter than what it has.
pub(super) async fn tighten(
    tx: &mut Tx<'_>,
    row: &Arc<Approval>,
    tier: Tier,
    withheld: Option<Withheld>,
) -> Result<Arc<Approval>> {
    if tier <= row.tier && (withheld.is_none() || !row.offers_always) {
        return Ok(Arc::clone(row));
    }
    let mut request = Request { tier: tier.max(row.tier), ..Request::clone(row) };
    if row.offers_always {
        let pins = row.pins.as_ref().and_then(Encoded::read);
        let withheld = withheld.or(pins.is_none().then_some(Withheld::PolicyChanged));
        let (always, offers) =
            policy::offers(&row.tool_name, &pins.unwrap_or_default(), row.project_id.is_some(), request.tier, withheld);
        if let Some(card) = row.card.read() {
            request.card = Encoded::new(&Card { always: Some(always), ..card });
        }
        request.likeness.take_if(|_| offers.is_none());
        (request.offers_always, request.offers) = (offers.is_some(), offers);
    }
    Ok(tx.revise(row, request).await?)
}

impl Queue {
    /// Takes the operator's new entries, and judges the waiting requests by them.
    pub async fn replace_policy(&self, policy: Policy) -> Result<()> {
        *self.policy.write() = Arc::new(policy);
        self.review_all().await
    }

    /// Judges the waiting requests by the operator's entries, which may have changed since they were asked.
    pub async fn review_all(&self) -> Result<()> {
        self.store.write(ReviewAll(self.clone())).await
    }

    pub(super) async fn review_waiting(&self, tx: &mut Tx<'_>, wanted: impl Fn(&Approval) -> bool) -> Result<()> {
        for row in waiting(tx, |row| row.kind.is_claimed() && wanted(row)) {
            self.review(tx, &row).await?;
        }
        Ok(())
    }

    /// Gives a waiting tool call or delegation as current policy leaves it, which may be blocked.
    ///
    /// Only its masked and shortened arguments are at hand here. Its claim is judged again on the real ones.
    pub(super) async fn review(&self, tx: &mut Tx<'_>, row: &Arc<Approval>) -> Result<Arc<Approval>> {
        let args = serde_json::from_str(&row.args_summary).unwrap_or_default();
        let call = Call { tool_name: &row.tool_name, args: &args, cwd: row.cwd.as_deref(), server: None };
        let assessment = self.policy().matches(&call).assess(row.agent_id.as_deref());
        let run_keys = row
            .token_id
            .as_ref()
            .map(|token| self.run_keys(&row.tenant, token, row.agent_id.as_deref(), row.run_id.as_deref()));
        let withheld = if assessment.untrusted || tx.is_untrusted(&run_keys.unwrap_or_default()).await? {
            Some(Withheld::Untrusted)
        } else {
            lacks_a_pin(row, &assessment).then_some(Withheld::PolicyChanged)
        };
        match judge(tx, row, &assessment, withheld).await? {
            (_, Verdict::Block(by)) => Ok(end(tx, row, Ending::decided(Status::Blocked, by.clone(), tx.now()), by)),
            (tier, verdict) => tighten(tx, row, tier, verdict.withheld().or(withheld)).await,
        }
    }
}

/// Whether the operator now pins an argument that a rule from this row would not.
fn lacks_a_pin(row: &Approval, assessment: &Assessment) -> bool {
    let mut wanted = assessment.rule_keys.union(&assessment.amount_keys).peekable();
    let pins = wanted.peek().and(row.pins.as_ref()).and_then(Encoded::read);
    pins.is_some_and(|pins| {
        wanted.any(|pointer| !pins.arguments.iter().any(|pin| pin.by_operator && pin.pointer == *pointer))
    })
}

struct ReviewAll(Queue);

impl Write for ReviewAll {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        self.0.review_waiting(tx, |_| true).await
    }
}
