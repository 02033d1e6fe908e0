//! A request, its states and its fingerprint. No I/O.

mod code;
mod event;
mod fingerprint;
mod id;
mod json;
mod pending;
mod pins;
mod request;
mod sight;
mod state;
mod view;
mod vocabulary;

pub use code::{Code, Codes, Reference};
pub use event::{Actor, Event, EventKind, Seq};
pub use fingerprint::{Fingerprint, FingerprintKey};
pub use id::{AgentId, ApprovalId, BadName, Name, RuleId, TeamId, TenantId, TokenId};
pub use json::Json;
pub use pending::{Asker, Load, Pending};
pub use pins::{Encoded, Free, Limit, Offer, Pin, Pins, Variable};
pub use request::{Approval, LARGEST_ASK, Request};
pub use sight::{Filter, Sight, StatusFilter};
pub use state::{Claim, Ending, NoGrant, Report, State};
pub use view::{ApprovalView, LARGEST_ROW};
pub use vocabulary::{ActorType, Decision, Kind, OfferId, Outcome, Risk, Role, Scope, Status, Tier};
