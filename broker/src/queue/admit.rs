//! The transaction of an ask: find the row that it already has, or make one.

use std::sync::Arc;

use super::transition::{Proposal, expire_if_due, raise};
use super::{Queue, expire, notice, review};
use crate::approval::{
    Actor, ActorType, Approval, Asker, Encoded, Ending, Fingerprint, Kind, Load, Name, Pins, Request, Status, Tier,
};
use crate::caller::Caller;
use crate::card::Always;
use crate::clock::Millis;
use crate::error::{Error, Result};
use crate::policy::{self, Assessment, Verdict, Withheld};
use crate::store::{Tx, Write};

/// The keys of the rules that might answer an ask.
#[derive(Debug)]
pub(super) struct RuleKeys {
    pub likeness: Fingerprint,
    pub tool: Fingerprint,
    pub format1: Fingerprint,
}

/// An ask that is ready for the writer.
#[derive(Debug)]
pub struct Admit {
    pub(super) queue: Queue,
    pub(super) caller: Caller,
    pub(super) proposal: Proposal,
    pub(super) project_id: Option<Name>,
    pub(super) task_id: Option<Name>,
    pub(super) run_id: Option<Name>,
    pub(super) cwd: Option<Arc<str>>,
    pub(super) assessment: Assessment,
    pub(super) pins: Pins,
    pub(super) rule_keys: RuleKeys,
    pub(super) withheld: Option<Withheld>,
    pub(super) untrusted: bool,
    pub(super) run_keys: Vec<Fingerprint>,
    pub(super) idempotency: Option<(Fingerprint, Fingerprint)>,
    pub(super) rejoin: bool,
    pub(super) ttl: Millis,
    pub(super) claim_within: Millis,
}

impl Write for Admit {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        self.caller.confirm(tx).await?;
        if let Some((key, ask)) = &self.idempotency
            && let Some(row) = tx.approval_with_key(key).await?
        {
            let same = row.idempotency.as_ref().is_some_and(|(_, earlier)| earlier == ask);
            return if same { Ok(expire_if_due(tx, row)) } else { Err(Error::IdempotencyConflict) };
        }
        // The mark stands even if the ask is then refused or rejoined.
        if self.untrusted && !self.run_keys.is_empty() && tx.mark_untrusted(&self.run_keys).await? {
            self.queue
                .review_waiting(tx, |row| row.tenant == self.proposal.tenant && row.run_id == self.run_id)
                .await?;
        }
        if self.proposal.kind == Kind::Notice {
            let request = self.request(tx, None).await?;
            return notice::post(tx, &self.queue, (request, &self.proposal.draft), self.caller.actor()).await;
        }
        let (tier, verdict) = self.weigh(tx).await?;
        if self.rejoin
            && let Some(row) = self.earlier_row(tx, tier, &verdict).await?
        {
            return Ok(row);
        }
        self.add_row(tx, tier, verdict).await
    }
}

impl Admit {
    async fn request(&self, tx: &mut Tx<'_>, always: Option<Always>) -> Result<Request> {
        Ok(Request {
            project_id: self.project_id.clone(),
            task_id: self.task_id.clone(),
            run_id: self.run_id.clone(),
            cwd: self.cwd.clone(),
            token_id: Some(self.caller.token.id.clone()),
            idempotency: self.idempotency.clone(),
            ..self.queue.request(tx, &self.proposal, always).await?
        })
    }

    /// This very request's unclaimed allow, or else its pending card, which takes on this ask's stricter marks.
    async fn earlier_row(&self, tx: &mut Tx<'_>, tier: Tier, verdict: &Verdict) -> Result<Option<Arc<Approval>>> {
        if matches!(verdict, Verdict::Block(_)) {
            return Ok(None);
        }
        let Proposal { tenant, kind, agent_id, args_hash, .. } = &self.proposal;
        let same = |row: &Approval| {
            row.args_hash == *args_hash
                && (row.kind, &row.agent_id, &row.project_id) == (*kind, agent_id, &self.project_id)
                && row.token_id.as_ref() == Some(&self.caller.token.id)
                && row.pins.as_ref().is_none_or(|pins| pins.read().is_some_and(|pins| pins.has_place_of(&self.pins)))
        };
        let grants =
            tx.live_grants(args_hash, &self.caller.token.id, (agent_id.as_ref(), self.project_id.as_ref())).await?;
        for row in grants.into_iter().filter(same) {
            // An automatic allow stands only for as long as the same ask would get one again.
            let by_person = row.decider().is_some_and(|actor| actor.kind == ActorType::Person);
            if by_person
                || (!matches!(verdict, Verdict::Ask(_))
                    && review::check_allow(tx, &row, &self.assessment).await?.is_ok())
            {
                return Ok(Some(Arc::new(row)));
            }
        }
        let asker = Asker::new(agent_id.as_ref(), Some(&self.caller.token.id));
        let card = tx.pending().of(tenant, *kind, &asker).find(|row| same(row) && !row.is_overdue(tx.now())).cloned();
        let Some(card) = card else { return Ok(None) };
        review::tighten(tx, &card, tier, verdict.withheld()).await.map(Some)
    }

    async fn add_row(&self, tx: &mut Tx<'_>, tier: Tier, verdict: Verdict) -> Result<Arc<Approval>> {
        let verdict = self.within_run_limits(tx, verdict).await?;
        let allowed = |actor: Actor| Some((Status::AllowOnce, actor));
        let answer = match &verdict {
            Verdict::Block(actor) => Some((Status::Blocked, actor.clone())),
            Verdict::Allow(actor) => allowed(actor.clone()),
            Verdict::AllowByRule(rule) => {
                tx.count_uses(&rule.id, 1).await?;
                allowed(rule.actor())
            }
            Verdict::AllowSmallAmount(actor) => {
                tx.count_small_amount(&self.proposal.tenant).await?;
                allowed(actor.clone())
            }
            Verdict::Ask(_) => self.queue.make_room(tx, &self.proposal, &self.caller).map(|()| None)?,
        };
        let offers = || {
            policy::offers(&self.proposal.tool_name, &self.pins, self.project_id.is_some(), tier, verdict.withheld())
        };
        let (always, offers) = answer.is_none().then(offers).unzip();
        let within_reach =
            matches!(verdict, Verdict::Ask(None) | Verdict::AllowByRule(_) | Verdict::AllowSmallAmount(_));
        let request = Request {
            tier,
            offers: offers.flatten(),
            pins: (within_reach || answer.is_none()).then(|| Encoded::new(&self.pins)),
            likeness: within_reach.then(|| self.rule_keys.likeness.clone()),
            claim_within: Some(self.claim_within),
            expires_at: Some(tx.now() + self.ttl),
            ..self.request(tx, always).await?
        };
        let ending = answer.map(|(status, actor)| Ending::decided(status, actor, tx.now()));
        raise(tx, (request, &self.proposal.draft), self.caller.actor(), ending).await
    }
}

impl Queue {
    /// Refuses a card that would go over a cap. Rows past their deadline do not count.
    pub(super) fn make_room(&self, tx: &mut Tx<'_>, request: &Proposal, caller: &Caller) -> Result<()> {
        let load = |tx: &Tx<'_>| {
            tx.pending().load(&request.tenant, request.kind, Some(&caller.token.id), request.agent_id.as_ref())
        };
        self.check_caps(load(tx)).or_else(|_| {
            expire::due(tx);
            self.check_caps(load(tx))
        })
    }

    pub(super) fn check_caps(&self, load: Load) -> Result<()> {
        let full =
            |whose, count| Err(Error::QueueFull(format!("{whose} already has {count} requests waiting, its limit.")));
        match load {
            _ if load.asker >= self.caps.per_agent => full("This agent", load.asker),
            _ if load.tenant >= self.caps.per_tenant => full("This tenant", load.tenant),
            _ if load.token >= self.caps.per_token => full("This token", load.token),
            _ => Ok(()),
        }
    }
}
