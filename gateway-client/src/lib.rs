//! A client for the [OpenClaw](https://docs.openclaw.ai) Gateway's WebSocket protocol, version 4.
//!
//! [`Client::start`] keeps one operator connection alive: it proves a stored [`Device`] identity, reconnects
//! with back-off, notices a silent peer, and says in [`LinkState`] what is wrong and how to fix it. Approvals
//! have typed methods; anything else goes through [`Client::call`].
//!
//! ```no_run
//! use needsyou_gateway_client::{ApprovalKind, Client, Decision, Device, Event, Options, Secret};
//!
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! let mut options = Options::new("ws://127.0.0.1:18789".parse()?, Device::open("device.json")?);
//! options.secret = Some(Secret::Token(std::env::var("OPENCLAW_GATEWAY_TOKEN")?));
//! let (gateway, mut events) = Client::start(options);
//!
//! while let Some(event) = events.recv().await {
//!     let waiting = match event {
//!         // The Gateway redelivers nothing, so ask for whatever may have been missed.
//!         Event::Connected | Event::Gap => gateway.pending(ApprovalKind::Exec).await?,
//!         Event::Requested(request) => vec![request],
//!         _ => continue,
//!     };
//!     for request in waiting.iter().filter(|request| request.text("command") == Some("git push --force")) {
//!         let resolution = gateway.resolve(&request.id, request.kind, Decision::Deny, None).await?;
//!         println!("{} ended as {:?}", request.id, resolution.approval.ending());
//!     }
//! }
//! # Ok(())
//! # }
//! ```
//!
//! # Text from agents
//!
//! A JavaScript value can hold what a Rust one cannot. So that one request never hides another, a lone surrogate
//! and anything nested more than 48 levels deep each arrive as U+FFFD, the replacement character.

#![warn(missing_docs)]

mod allowlist;
mod approval;
mod client;
mod device;
mod endpoint;
mod error;
mod event;
mod frame;
mod handshake;
mod heard;
mod link;
mod methods;
mod options;
mod pinning;
mod posture;
mod repair;
mod session;
mod state;

pub use allowlist::{AllowlistEntry, ExecApprovals, Host, McpGrant, StandingGrant};
pub use approval::{ApprovalKind, ApprovalRecord, ApprovalRequest, Decision, Ending, HistoryPage, Resolution, Terms};
pub use client::Client;
pub use device::Device;
pub use endpoint::Endpoint;
pub use error::{CallError, Drain, InvalidSetting, Rejection};
pub use event::{Event, Resolved};
pub use handshake::Hello;
pub use methods::Agent;
pub use options::{Options, Secret, Timing};
pub use pinning::Fingerprint;
pub use posture::Posture;
pub use state::{LinkState, Problem};
