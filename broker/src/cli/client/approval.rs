//! An approval as the commands see it.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::approval::{ActorType, Kind, Offer, OfferId, Outcome, Status, Tier};
use crate::card::Card;
use crate::policy::STARTER;

/// The fields that commands act on. It serialises as the broker sent it, so `--json` loses nothing.
#[derive(Debug, Clone, Deserialize)]
#[serde(remote = "Self", rename_all = "camelCase")]
pub struct Approval {
    pub id: String,
    pub code: String,
    pub kind: Kind,
    pub status: Status,
    pub tier: Tier,
    pub card: Card,
    #[serde(default)]
    pub offers: Vec<Offer>,
    /// Whether its long values lack their middles.
    #[serde(default)]
    pub abridged: bool,
    pub url: String,
    pub created_at: i64,
    pub expires_at: Option<i64>,
    pub resolved_at: Option<i64>,
    pub decided_by: Option<Decider>,
    pub end_reason: Option<String>,
    pub note: Option<String>,
    pub claimed_at: Option<i64>,
    pub claim_by: Option<i64>,
    pub result: Option<Report>,
    #[serde(skip)]
    json: Value,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Decider {
    #[serde(rename = "type")]
    pub kind: ActorType,
    pub name: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Report {
    pub outcome: Outcome,
    pub summary: Option<String>,
}

/// The body of every reply about one approval.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    pub approval: Approval,
    #[serde(default)]
    pub already_resolved: bool,
}

impl Approval {
    pub fn offer(&self, id: OfferId) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.id == id)
    }

    /// Whether two states of a request put the same question to a person.
    pub fn asks_as(&self, other: &Self) -> bool {
        ["tier", "card", "offers"].iter().all(|member| self.json[member] == other.json[member])
    }

    /// Whether the starter policy merely had no objection, which must never loosen a harness's own checks.
    pub fn is_unopposed(&self) -> bool {
        self.decided_by.as_ref().is_some_and(|by| by.kind == ActorType::Policy && by.name.starts_with(STARTER))
    }

    /// Its state, in words that follow "it was": "denied by Dana: not on a Friday".
    pub fn ending(&self) -> String {
        let verb = match (self.status, self.kind) {
            (Status::Pending, _) => "pending",
            (Status::AllowOnce, Kind::Notice) => "acknowledged",
            (Status::Deny, Kind::Notice) => "dismissed",
            (Status::AllowOnce, _) => "allowed",
            (Status::AllowAlways, _) => "allowed always",
            (Status::Deny, _) => "denied",
            (Status::Blocked, _) => "blocked",
            (Status::Expired, _) => "left unanswered until it expired",
            (Status::Cancelled, _) => "cancelled",
        };
        let by = self.decided_by.as_ref().map(|by| match by.kind {
            ActorType::Person | ActorType::Agent | ActorType::Broker => format!(" by {}", by.name),
            ActorType::Gateway => format!(" on the Gateway by {}", by.name),
            ActorType::Rule => format!(" by a rule ({})", by.name),
            ActorType::Policy => format!(" by policy ({})", by.name),
        });
        let why = self.end_reason.as_ref().filter(|_| self.status != Status::Expired).map(|why| format!(" ({why})"));
        let note = self.note.as_ref().map(|note| format!(": {note}"));
        [Some(verb.to_owned()), by, why, note].into_iter().flatten().collect()
    }
}

impl<'de> Deserialize<'de> for Approval {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(deserializer)?;
        let fields = Self::deserialize(&json).map_err(D::Error::custom)?;
        Ok(Self { json, ..fields })
    }
}

impl Serialize for Approval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}
