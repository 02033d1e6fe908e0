//! The operator's `[[tool]]` entries, and what they say about one call.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::pattern::{Fit, Glob, Named, Place};
use crate::approval::Tier;

/// A JSON pointer into a call's arguments.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct Pointer(String);

impl TryFrom<String> for Pointer {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.starts_with('/') {
            Ok(Self(text))
        } else {
            Err(format!("a JSON pointer starts with a slash: \"/{text}\""))
        }
    }
}

/// One `[[tool]]` table of the operator's file.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
#[schema(as = PolicyEntry, rename_all = "camelCase")]
pub struct Entry {
    #[serde(rename = "match")]
    #[schema(value_type = String)]
    tool: Glob,
    #[schema(value_type = Option<Vec<String>>)]
    agents: Option<Vec<Glob>>,
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, String>)]
    when: BTreeMap<Pointer, Glob>,
    tier: Option<Tier>,
    family: Option<String>,
    #[schema(value_type = Option<String>)]
    amount_cents: Option<Pointer>,
    #[serde(default)]
    #[schema(value_type = Vec<String>)]
    rule_keys: Vec<Pointer>,
    #[serde(default)]
    untrusted: bool,
}

/// A tool call, as the operator's entries and rules look at it.
#[derive(Debug, Clone, Copy)]
pub struct Call<'a> {
    pub tool_name: &'a str,
    pub args: &'a Value,
    /// The folder that it is made in.
    pub cwd: Option<&'a str>,
    pub server: Option<&'a str>,
}

impl Entry {
    fn fit(&self, tool: &Named<'_>, call: &Call<'_>) -> Fit {
        let cwd = LazyCell::new(|| {
            let folders = [call.cwd, call.args["cwd"].as_str()].into_iter().flatten().collect::<PathBuf>();
            folders.is_absolute().then(|| folders.to_string_lossy().into_owned())
        });
        let may_be_elsewhere = || cwd.is_none() || call.server.is_some();
        self.when.iter().fold(self.tool.fits_name(tool), |fit, (Pointer(pointer), glob)| match fit {
            Fit::No => Fit::No,
            _ => fit.min(glob.fits_argument(
                call.args,
                Place { pointer, cwd: cwd.as_deref(), may_be_elsewhere: may_be_elsewhere() },
            )),
        })
    }

    fn fit_agent(&self, agent_id: Option<&str>) -> Fit {
        let Some(globs) = &self.agents else { return Fit::Surely };
        let agent = agent_id.map(Named::new);
        agent.and_then(|agent| globs.iter().map(|glob| glob.fits_name(&agent)).max()).unwrap_or(Fit::No)
    }
}

/// How much money a call moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Amount {
    /// No entry names an amount.
    #[default]
    None,
    Cents(i64),
    /// Missing, negative, or not a whole number.
    Odd,
}

/// What the operator's entries say about one call.
#[derive(Debug, Clone, Default)]
pub struct Assessment {
    /// The strictest tier among the entries that surely fit, and that entry's name. It replaces the default.
    pub tier: Option<(Tier, String)>,
    /// The same among those that perhaps fit. It can only raise the tier.
    pub least_tier: Option<(Tier, String)>,
    pub families: Vec<String>,
    pub amount: Amount,
    /// Whether an entry that surely fits names the amount, so that a threshold may let it through.
    pub amount_is_sure: bool,
    /// JSON pointers to the arguments that a rule must pin.
    pub rule_keys: BTreeSet<String>,
    /// JSON pointers to the amounts that a rule must limit.
    pub amount_keys: BTreeSet<String>,
    /// Whether an entry that surely fits names any of those, so that other arguments may vary.
    pub names_pins: bool,
    pub untrusted: bool,
}

/// The entries that fit a call, before it is known which agent makes it.
#[derive(Debug, Clone)]
pub struct Matches {
    entries: Vec<(Arc<Entry>, Fit, Amount)>,
    starter: bool,
}

impl Matches {
    pub fn assess(&self, agent_id: Option<&str>) -> Assessment {
        let (mut found, mut other_families) = (Assessment::default(), Vec::new());
        for (entry, fit, amount) in &self.entries {
            let (is_sure, tier) = match entry.fit_agent(agent_id).min(*fit) {
                Fit::No => continue,
                Fit::Unknown => (false, entry.tier.map(|tier| tier.min(Tier::AlwaysAsk))),
                fit => (fit == Fit::Surely, entry.tier),
            };
            let strictest = if is_sure { &mut found.tier } else { &mut found.least_tier };
            if let Some(tier) = tier.filter(|&tier| strictest.as_ref().is_none_or(|(old, _)| tier > *old)) {
                let source = if self.starter { STARTER } else { "entry" };
                *strictest = Some((tier, format!("{source} {}", entry.tool.as_str())));
            }
            if is_sure { &mut found.families } else { &mut other_families }.extend(entry.family.clone());
            found.amount = found.amount.max(*amount);
            found.amount_is_sure |= is_sure && entry.amount_cents.is_some();
            found.rule_keys.extend(entry.rule_keys.iter().map(|pointer| pointer.0.clone()));
            found.amount_keys.extend(entry.amount_cents.iter().map(|pointer| pointer.0.clone()));
            found.names_pins |= is_sure && (entry.amount_cents.is_some() || !entry.rule_keys.is_empty());
            found.untrusted |= entry.untrusted;
        }
        // A call passes once all of its families are off, so only the first makes it milder.
        if !found.families.is_empty() {
            found.families.extend(other_families);
        }
        found
    }
}

/// How a decision of the starter policy is signed. Hooks tell it by this from one that the operator chose.
pub const STARTER: &str = "starter policy";

/// The operator's entries, or the starter policy's if there are none.
#[derive(Debug, Clone, Deserialize)]
pub struct Policy {
    #[serde(rename = "tool")]
    entries: Vec<Arc<Entry>>,
    #[serde(skip)]
    starter: bool,
}

impl Policy {
    pub fn new(entries: Vec<Entry>) -> Self {
        if entries.is_empty() {
            Self { starter: true, ..toml::from_str(include_str!("starter.toml")).expect("the starter policy parses") }
        } else {
            Self { entries: entries.into_iter().map(Arc::new).collect(), starter: false }
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().map(|entry| &**entry)
    }

    /// Whether any entry looks at arguments, and so at the folder that a path starts from.
    pub fn has_conditions(&self) -> bool {
        self.entries().any(|entry| !entry.when.is_empty())
    }

    pub fn is_starter(&self) -> bool {
        self.starter
    }

    /// Each family, and whether any of its entries is marked destructive.
    pub fn families(&self) -> BTreeMap<&str, bool> {
        let mut families = BTreeMap::new();
        for entry in &self.entries {
            if let Some(family) = &entry.family {
                *families.entry(family.as_str()).or_default() |= entry.tier == Some(Tier::Destructive);
            }
        }
        families
    }

    /// Takes time in proportion to the arguments that entries look at.
    pub fn matches(&self, call: &Call<'_>) -> Matches {
        let tool = Named::new(call.tool_name);
        let amount = |Pointer(pointer): &Pointer| {
            let cents = call.args.pointer(pointer).and_then(Value::as_i64).filter(|&cents| cents >= 0);
            cents.map_or(Amount::Odd, Amount::Cents)
        };
        let fitting =
            self.entries.iter().map(|entry| (entry, entry.fit(&tool, call))).filter(|(_, fit)| *fit > Fit::No);
        let entries = fitting
            .map(|(entry, fit)| (Arc::clone(entry), fit, entry.amount_cents.as_ref().map(amount).unwrap_or_default()));
        Matches { entries: entries.collect(), starter: self.starter }
    }
}
