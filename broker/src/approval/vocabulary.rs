//! The closed sets of words in an approval. Each is spelt the same on the wire and in the database.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};
use utoipa::ToSchema;

macro_rules! words {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, ToSchema, Display, EnumString, IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        $item
    )*};
}

words! {
    /// What is being asked. `exec`, `plugin` and `system` come only from a Gateway.
    pub enum Kind { Exec, Plugin, System, Tool, Delegation, Definition, Notice }

    /// `pending`, then exactly one of the others.
    pub enum Status { Pending, AllowOnce, AllowAlways, Deny, Expired, Cancelled, Blocked }

    /// What a person can answer.
    pub enum Decision {
        #[serde(alias = "allow-once")]
        AllowOnce,
        #[serde(alias = "allow-always")]
        AllowAlways,
        Deny,
    }

    /// How much care a request needs, mildest first.
    pub enum Tier { Allow, Confirm, Destructive, AlwaysAsk, Blocked }

    /// What a rule covers: the same call again, or the tool with any arguments.
    pub enum OfferId { Same, Tool }

    /// Whom a rule covers, narrowest first.
    pub enum Scope { Agent, Project, Everywhere }

    /// What kind of party acted. An agent or the broker is never the one who decided.
    pub enum ActorType { Person, Rule, Policy, Gateway, Agent, Broker }

    /// What came of a claimed allow.
    pub enum Outcome { Succeeded, Failed, NotStarted }

    /// What a token may do.
    pub enum Role { Agent, Approver, Admin }

    /// What a tool's host says of it, mildest first.
    pub enum Risk { Safe, External, Destructive }
}

impl Kind {
    /// Whether a Gateway, not the broker, has the last word on such a request.
    pub fn is_mirrored(self) -> bool {
        matches!(self, Self::Exec | Self::Plugin | Self::System)
    }

    /// Whether an allow is a grant that the asker claims.
    pub fn is_claimed(self) -> bool {
        matches!(self, Self::Tool | Self::Delegation)
    }
}

impl Status {
    pub fn is_allowed(self) -> bool {
        matches!(self, Self::AllowOnce | Self::AllowAlways)
    }

    /// The decision that this status records, if it records one.
    pub fn decision(self) -> Option<Decision> {
        match self {
            Self::AllowOnce => Some(Decision::AllowOnce),
            Self::AllowAlways => Some(Decision::AllowAlways),
            Self::Deny => Some(Decision::Deny),
            Self::Pending | Self::Expired | Self::Cancelled | Self::Blocked => None,
        }
    }
}

impl Decision {
    /// The spelling of history records and of the Gateway.
    pub fn hyphenated(self) -> &'static str {
        match self {
            Self::AllowOnce => "allow-once",
            Self::AllowAlways => "allow-always",
            Self::Deny => "deny",
        }
    }
}

impl From<Decision> for Status {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::AllowOnce => Self::AllowOnce,
            Decision::AllowAlways => Self::AllowAlways,
            Decision::Deny => Self::Deny,
        }
    }
}
