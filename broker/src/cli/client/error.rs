//! What can go wrong between a command and the broker.

use std::time::Duration;

use reqwest::StatusCode;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot reach the broker at {address}: {cause}")]
    Unreachable { address: String, cause: String },
    #[error("{message}")]
    Refused { status: StatusCode, code: String, message: String, retry_after: Option<Duration> },
    #[error("the answer from {address} (HTTP {status}) is not a needsyou broker's")]
    Garbled { address: String, status: StatusCode },
}

impl Error {
    pub fn has_code(&self, wanted: &str) -> bool {
        matches!(self, Self::Refused { code, .. } if code == wanted)
    }

    pub fn has_status(&self, wanted: StatusCode) -> bool {
        matches!(self, Self::Refused { status, .. } if *status == wanted)
    }

    /// A reverse proxy may have a lower limit than the broker, and answers in its own words.
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::Refused { status, .. } | Self::Garbled { status, .. } if *status == StatusCode::PAYLOAD_TOO_LARGE)
    }

    /// The least time after which the same request might succeed, if it ever might.
    pub fn passes_after(&self) -> Option<Duration> {
        match self {
            Self::Unreachable { .. } => Some(Duration::ZERO),
            Self::Garbled { status, .. } => status.is_server_error().then_some(Duration::ZERO),
            Self::Refused { status, retry_after, .. } => {
                let passing = status.is_server_error() || *status == StatusCode::TOO_MANY_REQUESTS;
                passing.then(|| retry_after.unwrap_or_default())
            }
        }
    }
}
