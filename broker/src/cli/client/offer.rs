//! What Always could remember for a request, and how far that would reach.

use serde::{Deserialize, Serialize};

use super::{Approval, Client, Error};
use crate::approval::{Offer, OfferId, Scope};
use crate::card::Always;

/// An offer, as a person has widened it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Choice {
    pub offer: OfferId,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vary: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
}

impl Choice {
    pub fn of(offer: &Offer) -> Self {
        Self { offer: offer.id, vary: Vec::new(), scope: None }
    }

    pub fn varies(&self, pointer: &str) -> bool {
        self.vary.iter().any(|varied| varied == pointer)
    }

    pub fn toggled(mut self, pointer: &str) -> Self {
        if self.varies(pointer) {
            self.vary.retain(|varied| varied != pointer);
        } else {
            self.vary.push(pointer.to_owned());
        }
        self
    }
}

/// What one choice would grant.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Reach {
    pub label: String,
    pub confirm: bool,
    /// `None` when a Gateway does the remembering.
    #[serde(flatten)]
    pub counts: Option<Counts>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    /// The other waiting requests that it would allow.
    pub pending_ids: Vec<String>,
    pub past: usize,
    pub past_denied: usize,
    /// Only the newest past requests were counted.
    pub past_partial: bool,
}

impl Reach {
    pub fn frees(&self) -> &[String] {
        self.counts.as_ref().map_or(&[], |counts| &counts.pending_ids)
    }

    /// Whether both would grant the same, whatever they count of the past.
    pub fn grants_as(&self, other: &Self) -> bool {
        (&self.label, self.confirm, self.frees()) == (&other.label, other.confirm, other.frees())
    }
}

impl Client {
    pub async fn reach(&self, approval: &Approval, choice: &Choice) -> Result<Reach, Error> {
        let is_a_gateways = matches!(&approval.card.always, Some(Always::Offered { scopes, .. }) if scopes.is_empty());
        if let Some(offer) = approval.offer(choice.offer).filter(|_| is_a_gateways) {
            return Ok(Reach { label: offer.label.clone(), confirm: offer.confirm, counts: None });
        }
        let mut query = vec![("offer", choice.offer.into())];
        query.extend(choice.scope.map(|scope| ("scope", scope.into())));
        query.extend(choice.vary.iter().map(|pointer| ("vary", pointer.as_str())));
        self.get(&["tools", "approvals", &approval.id, "reach"], &query).await
    }
}
