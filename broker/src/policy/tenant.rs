//! The part of policy that a tenant's admin sets.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::pattern::Named;
use crate::approval::Tier;

/// Whether a family's calls ask a person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    On,
    Off,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TenantPolicy {
    pub families: BTreeMap<String, Switch>,
    /// The families that were turned off with `confirm: true`, whose destructive calls pass as well.
    pub confirmed_families: BTreeSet<String>,
    /// Patterns on tool names. They can only raise a tier.
    pub tiers: BTreeMap<String, Tier>,
    pub auto_approve_below_cents: i64,
    pub max_daily_auto_approvals: i64,
}

impl TenantPolicy {
    /// The strictest tier that the admin gave this tool, and the pattern that gave it.
    pub fn promotion(&self, tool_name: &str) -> Option<(Tier, &str)> {
        let tool = std::cell::LazyCell::new(|| Named::new(tool_name));
        let matching = self.tiers.iter().filter(|(glob, _)| tool.might_fit(glob));
        matching.map(|(glob, &tier)| (tier, glob.as_str())).max()
    }

    /// Whether this family's switch lets a call of this tier through.
    pub(super) fn waves_through(&self, family: &str, tier: Tier) -> bool {
        self.families.get(family) == Some(&Switch::Off)
            && (tier == Tier::Confirm || (tier == Tier::Destructive && self.confirmed_families.contains(family)))
    }
}
