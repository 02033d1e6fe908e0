//! Every action on a request. Nothing else changes `tool_call_approvals`.
//!
//! Each action does its costly, pure work on the caller's task, and leaves to the store's writer only
//! the checks and changes that must happen together.

mod admit;
mod ask;
mod cancel;
mod claim;
mod definitions;
mod delegate;
mod directory;
mod expire;
mod mirrored;
mod notice;
mod page;
mod prune;
mod reach;
mod read;
mod record;
mod resolve;
mod review;
mod rules;
mod tenant_policy;
mod text;
mod tools;
mod transition;
mod weigh;

use std::ops;
use std::sync::Arc;

pub use ask::Ask;
pub use cancel::wind_up_token;
pub use claim::{ClaimBody, ResultBody};
pub use definitions::{Check, DefinitionState};
pub use delegate::{Delegation, DelegationOutcome};
pub use directory::AgentBody;
pub use mirrored::{Sighting, Verdict};
pub use page::{LARGEST_PAGE, Listed, Page};
use parking_lot::RwLock;
pub use reach::Reach;
pub use record::RecordBody;
pub use resolve::{Answer, Resolution};
pub use rules::{Choice, RuleSource, RuleView};
pub use tenant_policy::PolicyBody;
pub use text::refuse_secrets;
pub use tools::ToolBody;
pub use transition::Proposal;

use crate::approval::{Codes, Reference};
use crate::clock::Clock;
use crate::error::{Error, Result};
use crate::feed::Feed;
use crate::policy::Policy;
use crate::store::Store;

/// How many requests may wait. Notices have the same room again, and mirrored requests need none.
#[derive(Debug, Clone, Copy)]
pub struct Caps {
    pub per_tenant: usize,
    pub per_token: usize,
    pub per_agent: usize,
}

#[derive(Debug)]
pub struct Parts {
    pub store: Store,
    pub feed: Feed,
    pub clock: Clock,
    policy: RwLock<Arc<Policy>>,
    caps: Caps,
    codes: Codes,
}

#[derive(Debug, Clone)]
pub struct Queue(Arc<Parts>);

impl Queue {
    pub fn new(store: Store, feed: Feed, clock: Clock, policy: Policy, caps: Caps) -> Self {
        let policy = RwLock::new(Arc::new(policy));
        Self(Arc::new(Parts { codes: store.key().codes(), store, feed, clock, policy, caps }))
    }

    /// The operator's entries.
    pub fn policy(&self) -> Arc<Policy> {
        Arc::clone(&self.policy.read())
    }

    /// Reads an id or a code.
    pub fn reference(&self, text: &str) -> Result<Reference> {
        self.codes.reference(text).or(Err(Error::NO_APPROVAL))
    }
}

impl ops::Deref for Queue {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}
