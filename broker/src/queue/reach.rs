//! What Always would do, told before the press.

use serde::Serialize;
use utoipa::ToSchema;

use super::rules::would_free;
use super::{Choice, Queue};
use crate::approval::{ApprovalId, Encoded, Reference, Sight, Status};
use crate::error::Result;
use crate::policy::{Candidate, Rule};
use crate::store::PastRequest;

/// How many ended requests are looked at.
const MOST_PAST: usize = 2000;

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    /// What this very choice would cover.
    label: String,
    /// Whether it needs `confirm: true`.
    confirm: bool,
    /// How many other waiting requests it would allow.
    pending: usize,
    /// Which those are, to be sent back as the answer's `frees`.
    pending_ids: Vec<ApprovalId>,
    /// How many requests of the last 30 days it would have matched.
    past: usize,
    past_denied: usize,
    /// Whether there were too many to look at, so that `past` and `pastDenied` may be higher.
    past_partial: bool,
}

impl Queue {
    pub async fn reach(&self, sight: &Sight, reference: &Reference, choice: &Choice) -> Result<Reach> {
        self.refresh(sight).await?;
        let (card, now) = (self.show(sight, reference).await?, self.clock.now());
        let rule = self.rule_from(sight, &card, choice, now)?;
        let alike = self.feed.read(|pending| {
            pending.iter().filter(|row| row.tool_name == card.tool_name && sight.sees(row)).cloned().collect::<Vec<_>>()
        });
        let freed = alike.iter().filter(|row| would_free(&rule, &card, row, now));
        let pending_ids: Vec<_> = freed.map(|row| row.id.clone()).collect();

        let ended = self.store.past_requests(&rule, &card, now - Rule::LIFE, MOST_PAST as i64).await?;
        let matched: Vec<_> = ended.iter().filter(|request| rule_covers(&rule, request)).collect();
        Ok(Reach {
            label: rule.label(),
            confirm: rule.needs_confirming(&card),
            pending: pending_ids.len(),
            pending_ids,
            past: matched.len(),
            past_denied: matched.iter().filter(|request| request.status == Status::Deny).count(),
            past_partial: ended.len() == MOST_PAST,
        })
    }
}

fn rule_covers(rule: &Rule, request: &PastRequest) -> bool {
    let pins = request.pins.as_ref().and_then(Encoded::read);
    let candidate = Candidate {
        pins: pins.as_ref(),
        args_hash: &request.args_hash,
        amount_cents: None,
        tier: request.tier,
        token_id: request.token_id.as_ref(),
        agent_id: request.agent_id.as_ref(),
        project_id: request.project_id.as_ref(),
    };
    rule.covers(&candidate, rule.created_at)
}
