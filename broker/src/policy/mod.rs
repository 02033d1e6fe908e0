//! What a request needs: an automatic allow, a person, or a block. No I/O.
//!
//! [`Policy::matches`] reads the operator's entries against one call, outside any transaction.
//! [`decide`] then weighs that against what the tenant has stored, and is the only place where a tool
//! call or a delegation is allowed without a person.

mod decide;
mod entry;
mod format1;
mod harmless;
mod offers;
mod pattern;
mod pins;
mod plain;
mod rule;
mod spellings;
mod tenant;
mod terms;

pub use decide::{Facts, Verdict, Withheld, decide};
pub use entry::{Amount, Assessment, Call, Entry, Matches, Policy, STARTER};
pub use format1::key as format1_key;
pub use offers::{argument_label, offers};
pub use pattern::Glob;
pub use pins::{likeness, read as read_pins};
pub use rule::{Candidate, Rule};
pub use tenant::{Switch, TenantPolicy};
pub use terms::{BadChoice, Terms};
