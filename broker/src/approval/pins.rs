//! What a rule made from a request holds fixed, and the ways in which its card offers to make one.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use rust_decimal::Decimal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{Fingerprint, OfferId};

/// A request's arguments as rules compare them. A value is kept only as a keyed digest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pins {
    /// The arguments that must stay the same, sorted by pointer.
    pub arguments: Vec<Pin>,
    /// The sorts of argument that are left out of those, and so may vary.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub free: BTreeSet<Free>,
    /// The keys of the arguments that are [`Free::Wording`].
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub wording: BTreeSet<String>,
    /// The folder that it was asked in, unless its arguments say where it acts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<Fingerprint>,
    /// The server that it goes to, if the ask names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<Fingerprint>,
    #[serde(skip_serializing_if = "is_false")]
    pub takes_code: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub has_amount: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pin {
    /// A JSON pointer into the arguments.
    pub pointer: String,
    pub digest: Fingerprint,
    /// Present on an amount, which may also be smaller.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// Whether the operator's file names it, so that no approver can free it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub by_operator: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub amount: Decimal,
    /// As the card shows it.
    pub shown: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Free {
    /// Prose, such as a message's subject and body.
    Wording,
    /// What an edit does to its file.
    Change,
    /// Which page of a result.
    Paging,
    /// A command's description and time limit.
    Description,
    /// Whatever the operator's `rule_keys` and `amount_cents` do not name.
    Unnamed,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Pin {
    /// Whether it is the argument at `pointer`, or a part of that.
    pub fn is_under(&self, pointer: &str) -> bool {
        self.pointer.strip_prefix(pointer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Whether `other` is the same argument with the same value, or a smaller amount.
    pub fn admits(&self, other: &Self) -> bool {
        let is_within =
            self.limit.as_ref().zip(other.limit.as_ref()).is_some_and(|(most, asked)| asked.amount <= most.amount);
        self.pointer == other.pointer && (self.digest == other.digest || is_within)
    }
}

impl Pins {
    /// Whether the same arguments would act on the same things.
    pub fn has_place_of(&self, other: &Self) -> bool {
        (&self.folder, &self.server) == (&other.folder, &other.server)
    }

    /// Whether a person may let any of its arguments vary.
    pub fn can_widen(&self) -> bool {
        !self.takes_code && !self.arguments.iter().any(|pin| pin.by_operator)
    }
}

/// One way to answer Always.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Offer {
    pub id: OfferId,
    /// What the rule would cover.
    pub label: String,
    /// Whether the answer needs `confirm: true`.
    pub confirm: bool,
    /// The arguments that the answer's `vary` may name.
    pub vary: Vec<Variable>,
}

impl Offer {
    /// The label of a rule that lets nothing vary.
    pub const EXACT: &str = "Always allow exactly this call, for 30 days";
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Variable {
    pub pointer: String,
    pub label: String,
}

/// A value kept as JSON text, since most readers of a row only pass it on.
#[derive(Debug, Clone)]
pub struct Encoded<T>(Box<RawValue>, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Encoded<T> {
    pub fn new(value: &T) -> Self {
        Self(serde_json::value::to_raw_value(value).expect("stored values have string keys"), PhantomData)
    }

    pub fn from_text(text: String) -> serde_json::Result<Self> {
        RawValue::from_string(text).map(|raw| Self(raw, PhantomData))
    }

    /// `None` if the stored text is damaged.
    pub fn read(&self) -> Option<T> {
        serde_json::from_str(self.0.get()).ok()
    }

    pub fn raw(&self) -> &RawValue {
        &self.0
    }

    pub fn into_raw(self) -> Box<RawValue> {
        self.0
    }
}
