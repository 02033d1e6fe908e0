//! The state machine: a request ends once, and an allow is claimed once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Actor, Approval, Fingerprint, Name, Outcome, Seq, Status};
use crate::clock::Millis;

/// What has become of a request. The default is pending.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct State {
    pub ending: Option<Ending>,
    /// The `seq` of the event that recorded a decision: its id in history.
    pub decided_seq: Option<Seq>,
    /// When an allow lapses unless it is claimed.
    pub claim_by: Option<Millis>,
    pub claim: Option<Claim>,
    pub result: Option<Report>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ending {
    pub status: Status,
    pub at: Millis,
    pub decided_by: Option<Actor>,
    pub reason: Option<Name>,
    pub note: Option<Arc<str>>,
}

impl Ending {
    /// The reason of a mirrored row whose deadline passed with no word from its Gateway.
    pub const UNCONFIRMED: &str = "unconfirmed";

    /// An allow, a denial or a block: someone or something answered.
    pub fn decided(status: Status, by: Actor, at: Millis) -> Self {
        Self { status, at, decided_by: Some(by), reason: None, note: None }
    }

    pub fn expired(reason: &str, at: Millis) -> Self {
        Self { status: Status::Expired, at, decided_by: None, reason: Some(Name::new(reason)), note: None }
    }

    pub fn cancelled(reason: &str, at: Millis) -> Self {
        Self { status: Status::Cancelled, ..Self::expired(reason, at) }
    }

    /// Whether this is a guess, the only kind of ending that may be replaced.
    pub fn is_unconfirmed(&self) -> bool {
        self.status == Status::Expired && self.reason.as_deref() == Some(Self::UNCONFIRMED)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Claim {
    /// A digest of the claimer's `claimId`.
    pub id: Fingerprint,
    /// `None` once the claim was given back.
    pub at: Option<Millis>,
}

/// What the asker says came of an allow.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub outcome: Outcome,
    #[schema(required)]
    pub result_id: Option<String>,
    #[schema(required)]
    pub summary: Option<String>,
    #[schema(value_type = i64)]
    pub at: Millis,
}

/// Why a claim or a report is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NoGrant {
    #[error("This request has not been allowed.")]
    NotAllowed,
    #[error("The tool or its arguments differ from what was allowed.")]
    Differs,
    #[error("This allow has been claimed already.")]
    Spent,
    #[error("This allow lapsed before it was claimed; ask again.")]
    Lapsed,
    #[error("This claimId does not hold the claim.")]
    NotClaimer,
    #[error("Another result has been reported already.")]
    Reported,
    #[error("Only the token that asked may claim or report.")]
    NotAsker,
    #[error("Policy has blocked this tool since it was allowed.")]
    Blocked,
    #[error("The rule or policy that allowed this no longer does; ask again.")]
    Withdrawn,
}

impl Approval {
    /// The state after `ending`, which the event `seq` records; `None` if the request has ended for good.
    pub fn ended(&self, ending: Ending, seq: Seq) -> Option<State> {
        let open = self.state.ending.as_ref().is_none_or(|old| old.is_unconfirmed() && !ending.is_unconfirmed());
        open.then(|| State {
            decided_seq: ending.status.decision().map(|_| seq),
            claim_by: self.claim_within.filter(|_| ending.status.is_allowed()).map(|within| ending.at + within),
            ending: Some(ending),
            claim: None,
            result: None,
        })
    }

    pub fn claimed_at(&self) -> Option<Millis> {
        self.state.claim.as_ref().and_then(|claim| claim.at)
    }

    /// The state after a claim; `None` if this very claim already holds it.
    pub fn claimed(&self, id: &Fingerprint, args_hash: &Fingerprint, now: Millis) -> Result<Option<State>, NoGrant> {
        let claim_by = self.state.claim_by.ok_or(NoGrant::NotAllowed)?;
        if *args_hash != self.args_hash {
            return Err(NoGrant::Differs);
        }
        match &self.state.claim {
            // Once it has reported, the claimer has plainly had our reply, and a yes would mean a second run.
            Some(Claim { id: holder, at: Some(_) }) if holder == id && self.state.result.is_none() => Ok(None),
            Some(Claim { at: Some(_), .. }) => Err(NoGrant::Spent),
            _ if claim_by <= now => Err(NoGrant::Lapsed),
            _ => {
                let claim = Some(Claim { id: id.clone(), at: Some(now) });
                Ok(Some(State { claim, result: None, ..self.state.clone() }))
            }
        }
    }

    /// The state after a report; `None` if it repeats the last one.
    pub fn reported(&self, id: &Fingerprint, report: Report) -> Result<Option<State>, NoGrant> {
        let claim = self.state.claim.as_ref().filter(|claim| claim.id == *id).ok_or(NoGrant::NotClaimer)?;
        match &self.state.result {
            Some(earlier) if earlier.outcome == report.outcome => Ok(None),
            Some(_) => Err(NoGrant::Reported),
            None => {
                let at = claim.at.filter(|_| report.outcome != Outcome::NotStarted);
                Ok(Some(State {
                    claim: Some(Claim { id: id.clone(), at }),
                    result: Some(report),
                    ..self.state.clone()
                }))
            }
        }
    }
}
