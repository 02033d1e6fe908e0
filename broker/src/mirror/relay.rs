//! Giving a person's answer to a Gateway.

use std::sync::Arc;

use needsyou_gateway_client::{self as gateway, ApprovalKind, CallError, Terms};

use super::link::Link;
use super::sighting::grant_days;
use crate::approval::{Approval, Decision, Kind};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::queue::{Answer, Resolution, Verdict};
use crate::store::Relayed;

const UNCERTAIN: &str = "The Gateway did not confirm the answer. If it took effect, the card will say so.";

pub(super) fn kind_of(row: &Approval) -> ApprovalKind {
    match row.kind {
        Kind::Plugin => ApprovalKind::Plugin,
        Kind::System => ApprovalKind::SystemAgent,
        _ => ApprovalKind::Exec,
    }
}

/// Where a row's request stands on its Gateway.
enum Standing {
    Waiting(Terms),
    Ended(Verdict),
}

impl Link {
    /// A Gateway names only the device that answered, so this device sends one answer for a row at a time.
    pub(super) async fn relay(&self, caller: &Caller, row: Arc<Approval>, answer: Answer) -> Result<Resolution> {
        // The map's own lock blocks threads, so it must be released before waiting.
        let turn = Arc::clone(&self.turns.entry(row.num).or_default());
        let turn = turn.lock_owned().await;
        let resolution = self.relay_alone(caller, &row, answer).await;
        drop(turn);
        self.turns.remove_if(&row.num, |_, turn| Arc::strong_count(turn) == 1);
        resolution.inspect_err(|_| self.doubt.notify_one())
    }

    async fn relay_alone(&self, caller: &Caller, row: &Approval, answer: Answer) -> Result<Resolution> {
        let id = row.gateway_request_id.as_deref().unwrap_or_default();
        let decision = match answer.decision {
            Decision::AllowOnce => gateway::Decision::AllowOnce,
            Decision::AllowAlways => gateway::Decision::AllowAlways,
            Decision::Deny => gateway::Decision::Deny,
        };
        let terms = match self.standing(row, id).await? {
            Standing::Ended(verdict) => return self.queue.settle(row, verdict).await.map(Resolution::TooLate),
            Standing::Waiting(terms) => terms,
        };
        // An answer that is not on offer would deny for good.
        if !terms.decisions.contains(&decision) {
            return Err(Error::DecisionNotOffered("The Gateway does not offer that answer on this request."));
        }

        let relayed = Relayed {
            device_id: self.device_id.clone(),
            status: answer.decision.into(),
            person: caller.token.name.clone(),
            note: answer.note.map(Into::into),
        };
        let row = self.queue.note_relay(caller, row, relayed).await?;
        if !row.is_pending() {
            return Ok(Resolution::TooLate(row));
        }

        let uncertain = || Error::GatewayUnavailable(UNCERTAIN.to_owned());
        let reply =
            self.client.resolve(id, kind_of(&row), decision, Some(grant_days(&terms))).await.map_err(|error| {
                match error {
                    CallError::NotConnected | CallError::Draining(_) | CallError::Rejected(_) => error.into(),
                    CallError::Disconnected | CallError::TimedOut | CallError::Unreadable(_) => uncertain(),
                }
            })?;
        let verdict = self.reader().verdict_on(&row, Some(&reply.approval)).ok_or_else(uncertain)?;
        let row = self.queue.settle(&row, verdict).await?;
        let won = reply.applied && row.status() == answer.decision.into();
        Ok(if won { Resolution::Decided(row) } else { Resolution::TooLate(row) })
    }

    /// Asks the Gateway, since by now the id may be another request's. One that is draining gives no record but
    /// still takes answers, and then what it last said of the request is used.
    async fn standing(&self, row: &Approval, id: &str) -> Result<Standing> {
        let record = self.client.approval(id).await;
        let heard = self.client.last_heard(id).filter(|terms| self.reader().is_about(row, id, terms.created_at_ms));
        let record = match record {
            Err(error @ CallError::Draining(_)) => return Ok(Standing::Waiting(heard.ok_or(error)?)),
            record => record?,
        };
        if let Some(verdict) = self.reader().verdict_on(row, record.as_ref()) {
            return Ok(Standing::Ended(verdict));
        }
        let unreadable =
            || Error::GatewayUnavailable("The Gateway's record of this request cannot be read.".to_owned());
        let terms = record.and_then(|record| record.request()).ok_or_else(unreadable)?.terms();
        // The card took its figure from the request itself, of which the record keeps only a part.
        Ok(Standing::Waiting(Terms {
            grant_days: heard.and_then(|heard| heard.grant_days).or(terms.grant_days),
            ..terms
        }))
    }
}
