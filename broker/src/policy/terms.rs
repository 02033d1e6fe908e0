//! Which calls of its tool a rule covers.

use serde::{Deserialize, Serialize};

use super::harmless::is_currency;
use crate::approval::{Fingerprint, OfferId, Pin, Pins};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    /// The card's own pins, less the arguments that the person let vary.
    Same { pins: Pins, varied: Vec<String> },
    /// Any arguments but code, and those that the operator pins, on the card's own server.
    Tool { server: Option<Fingerprint> },
    /// The call with this `argsHash`. It is made from a card of format 1, which has no pins.
    Exact(Fingerprint),
    /// A rule of format 1: its key says what it pins.
    #[serde(skip)]
    Format1 { amount_cents: Option<i64> },
}

/// Why a person's choice makes no rule.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BadChoice {
    NotOffered,
    NotVariable(String),
}

/// Whether a person may free an argument. A limit on an amount would mean nothing in another currency.
pub(super) fn is_variable(pins: &Pins, pin: &Pin) -> bool {
    let is_unit = is_currency(&pin.pointer) && pins.arguments.iter().any(|other| other.limit.is_some());
    !(pins.takes_code || pin.by_operator || pin.pointer.is_empty() || is_unit)
}

impl Terms {
    /// The terms that a person chose on a card with these pins.
    pub fn choose(
        pins: Option<Pins>,
        args_hash: &Fingerprint,
        offer: OfferId,
        vary: &[String],
    ) -> Result<Self, BadChoice> {
        let can_vary = |pointer: &String| {
            let Some(pins) = pins.as_ref().filter(|_| offer == OfferId::Same) else {
                return false;
            };
            let mut named = pins.arguments.iter().filter(|pin| pin.is_under(pointer)).peekable();
            let is_free = pins.wording.iter().any(|key| pointer.strip_prefix('/') == Some(key));
            is_free || (!pointer.is_empty() && named.peek().is_some() && named.all(|pin| is_variable(pins, pin)))
        };
        if let Some(pointer) = vary.iter().find(|pointer| !can_vary(pointer)) {
            return Err(BadChoice::NotVariable(pointer.clone()));
        }
        match (offer, pins) {
            (OfferId::Same, Some(pins)) => {
                let is_varied = |pin: &&Pin| vary.iter().any(|pointer| pin.is_under(pointer));
                let varied = pins.arguments.iter().filter(is_varied).map(|pin| pin.pointer.clone()).collect();
                Ok(Self::Same { pins, varied })
            }
            (OfferId::Same, None) => Ok(Self::Exact(args_hash.clone())),
            (OfferId::Tool, Some(pins)) if pins.can_widen() => Ok(Self::Tool { server: pins.server }),
            (OfferId::Tool, _) => Err(BadChoice::NotOffered),
        }
    }

    pub fn offer(&self) -> Option<OfferId> {
        match self {
            Self::Same { .. } | Self::Exact(_) => Some(OfferId::Same),
            Self::Tool { .. } => Some(OfferId::Tool),
            Self::Format1 { .. } => None,
        }
    }

    /// Whether all that they cover has their card's likeness.
    pub fn keep_likeness(&self) -> bool {
        matches!(self, Self::Same { varied, .. } if varied.is_empty())
    }

    /// Whether they move money or leave nothing pinned, which takes a second press.
    pub fn are_wide(&self) -> bool {
        match self {
            Self::Same { pins, varied } => {
                pins.has_amount || (!varied.is_empty() && varied.len() == pins.arguments.len())
            }
            Self::Tool { .. } => true,
            Self::Exact(_) | Self::Format1 { .. } => false,
        }
    }

    pub(super) fn cover(&self, asked: Option<&Pins>, args_hash: &Fingerprint, asked_cents: Option<i64>) -> bool {
        match self {
            Self::Same { pins, varied } => asked.is_some_and(|asked| {
                let holds = |pin: &&Pin| pin.by_operator || !varied.contains(&pin.pointer);
                let (mut granted, mut wanted) =
                    (pins.arguments.iter().filter(holds), asked.arguments.iter().filter(holds));
                asked.has_place_of(pins)
                    && asked.takes_code == pins.takes_code
                    && asked.free.is_subset(&pins.free)
                    && asked.wording.is_subset(&pins.wording)
                    && granted.all(|pin| wanted.next().is_some_and(|other| pin.admits(other)))
                    && wanted.next().is_none()
            }),
            Self::Tool { server } => asked.is_some_and(|asked| asked.can_widen() && asked.server == *server),
            Self::Exact(hash) => hash == args_hash && asked.is_none_or(|asked| asked.has_place_of(&Pins::default())),
            // An amount that policy did not read may be any amount.
            Self::Format1 { amount_cents } => {
                asked_cents.is_some() == amount_cents.is_some() && asked_cents <= *amount_cents
            }
        }
    }
}
