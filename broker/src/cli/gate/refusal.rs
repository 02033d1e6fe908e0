//! How the gate says no.

use crate::approval::Status;
use crate::cli::client::{Approval, Error};

/// Why the action must not run.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("request {} was {}", .0.code, .0.ending())]
    Ended(Box<Approval>),
    #[error("request {} is still waiting for a person's approval at {}", .0.code, .0.url)]
    Waiting(Box<Approval>),
    #[error("the request was interrupted and withdrawn")]
    Interrupted,
    #[error("the request is larger than 8 MiB")]
    TooLarge,
    #[error("the broker did not answer in time")]
    Silence,
    #[error(transparent)]
    Broker(#[from] Error),
}

impl Refusal {
    /// The same for a model, with what it should do next.
    pub fn advice(&self) -> String {
        let next = match self {
            Self::Waiting(_) => {
                "Make the identical call again later: it rejoins that request, or goes ahead if allowed"
            }
            Self::Ended(approval) if matches!(approval.status, Status::Deny | Status::Blocked) => {
                "Do not retry it or reach the same end another way"
            }
            Self::Ended(_) | Self::Interrupted => "Nobody allowed it, so ask the user before trying again",
            Self::TooLarge => "Split it into smaller calls",
            Self::Broker(error) if error.is_too_large() => "Split it into smaller calls",
            Self::Silence | Self::Broker(_) => "Tell the user; `needsyou doctor` finds the cause",
        };
        format!("needsyou did not let this run: {}. {next}.", self.to_string().trim_end_matches('.'))
    }
}
