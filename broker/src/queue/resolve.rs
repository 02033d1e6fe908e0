//! A person's decision. The first one wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use utoipa::ToSchema;

use super::transition::{current, end};
use super::{Choice, Queue, rules, text};
use crate::approval::{Approval, ApprovalId, Decision, Ending, OfferId, Reference, Scope};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::store::{Tx, Write};

/// Members that some clients send with an answer, and that cannot change what it means.
const HARMLESS: &[&str] =
    &["id", "approvalId", "requestId", "tenantId", "agentId", "resolvedBy", "source", "timestamp"];

#[derive(Debug, Clone, Deserialize, ToSchema)]
pub struct Answer {
    /// `allow-once` and `allow_once` are the same.
    pub decision: Decision,
    /// Reaches the agent.
    pub note: Option<String>,
    /// With `allow_always`: what the rule covers. The default is `same`.
    pub offer: Option<OfferId>,
    /// With the offer `same`: pointers to the arguments that may vary.
    pub vary: Option<Vec<String>>,
    /// With `allow_always`: whom the rule covers. The default is `agent`.
    pub scope: Option<Scope>,
    /// The second press, where the offer needs one.
    pub confirm: Option<bool>,
    /// With `allow_always`: of the waiting requests that the rule covers, allow only those with these ids.
    pub frees: Option<Vec<ApprovalId>>,
    #[serde(flatten)]
    #[schema(ignore)]
    others: BTreeMap<String, Option<IgnoredAny>>,
}

impl Answer {
    /// A member that is not understood may be a condition, without which the person would not have allowed.
    fn check(&self) -> Result<()> {
        let matters = |(key, value): &(&String, &Option<_>)| value.is_some() && !HARMLESS.contains(&key.as_str());
        match self.others.iter().find(matters).filter(|_| self.decision != Decision::Deny) {
            Some((key, _)) => Err(Error::invalid(format!(
                "An allow cannot take the member {key:.80?}: it allows the request just as it was asked."
            ))),
            None => Ok(()),
        }
    }

    fn choice(&self) -> Choice {
        Choice { offer: self.offer, vary: self.vary.clone().unwrap_or_default(), scope: self.scope }
    }
}

#[derive(Debug)]
pub enum Resolution {
    /// This answer ended the request.
    Decided(Arc<Approval>),
    /// It had ended already, as the row says.
    TooLate(Arc<Approval>),
    /// The answer is on offer and its note is masked, but only the row's Gateway can give it effect.
    ForGateway(Arc<Approval>, Answer),
}

impl Queue {
    pub async fn resolve(&self, caller: &Caller, reference: Reference, answer: Answer) -> Result<Resolution> {
        answer.check()?;
        let answer = Answer { note: text::remark("note", answer.note.as_deref())?, ..answer };
        let resolve = || Resolve {
            queue: self.clone(),
            caller: caller.clone(),
            reference: reference.clone(),
            answer: answer.clone(),
        };
        match self.store.write(resolve()).await? {
            Resolution::ForGateway(row, _) if row.is_overdue(self.clock.now()) => {
                self.retire(&[row]).await?;
                self.store.write(resolve()).await
            }
            resolution => Ok(resolution),
        }
    }
}

struct Resolve {
    queue: Queue,
    caller: Caller,
    reference: Reference,
    answer: Answer,
}

impl Write for Resolve {
    type Output = Resolution;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Resolution> {
        let Self { queue, caller, reference, answer } = self;
        caller.confirm(tx).await?;
        let mut row = current(tx, &caller.sight, reference).await?;
        let is_always = answer.decision == Decision::AllowAlways;
        if is_always && row.is_pending() && row.kind.is_claimed() {
            row = queue.review(tx, &row).await?;
        }
        if !row.is_pending() {
            return Ok(Resolution::TooLate(row));
        }
        if !row.decisions().contains(&answer.decision) {
            return Err(Error::DecisionNotOffered("Always is not offered on this request; allow it once or deny it."));
        }
        if row.kind.is_mirrored() {
            if is_always {
                rules::check_relayed(&row, &answer.choice(), answer.confirm)?;
            }
            return Ok(Resolution::ForGateway(row, answer.clone()));
        }
        let rule = is_always.then(|| queue.rule_from(&caller.sight, &row, &answer.choice(), tx.now())).transpose()?;
        if let Some(rule) = &rule {
            rules::check_pressed_twice(rule.needs_confirming(&row), answer.confirm)?;
        }
        let ending = Ending::decided(answer.decision.into(), caller.actor(), tx.now());
        let row = end(tx, &row, Ending { note: answer.note.as_deref().map(Into::into), ..ending }, caller.actor());
        if let Some(rule) = rule {
            queue.mint(tx, caller, &row, rule, answer.frees.as_deref()).await?;
        }
        Ok(Resolution::Decided(row))
    }
}
