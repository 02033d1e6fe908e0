//! How a call or a setting fails.

use serde::Deserialize;
use serde_json::Value;

/// Why a call gave no result.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The link was down, so nothing was sent.
    #[error("the Gateway is not connected")]
    NotConnected,
    /// The link dropped after the call was sent. It may have taken effect.
    #[error("the link to the Gateway dropped before it answered")]
    Disconnected,
    /// No reply came in time. The call may have taken effect, or still may.
    #[error("the Gateway did not answer in time")]
    TimedOut,
    /// The Gateway did not start the call, because it is winding down.
    #[error("the Gateway is {0}")]
    Draining(Drain),
    /// The Gateway answered with another error.
    #[error("the Gateway refused: {0}")]
    Rejected(#[source] Rejection),
    /// The reply did not have the documented shape.
    #[error("the Gateway's answer could not be read: {0}")]
    Unreadable(#[from] serde_json::Error),
}

impl From<Rejection> for CallError {
    fn from(rejection: Rejection) -> Self {
        rejection.drain().map_or(Self::Rejected(rejection), Self::Draining)
    }
}

/// Why a Gateway takes no new work. For minutes it may then refuse every call, except an answer to a request that
/// is waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Drain {
    /// It was told to restart or to stop, and does not say which.
    #[error("restarting or stopping")]
    Restart,
    /// Its host is about to freeze it.
    #[error("being suspended")]
    Suspension,
}

/// An error reply. Branch on [`code`](Self::code) and [`detail`](Self::detail), never on the message.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, thiserror::Error)]
#[serde(default, rename_all = "camelCase")]
#[error("{message} ({code})")]
pub struct Rejection {
    /// The broad class, such as `INVALID_REQUEST` or `UNAVAILABLE`.
    pub code: String,
    /// A sentence for people.
    pub message: String,
    /// Whatever else the Gateway said.
    pub details: Box<Value>,
    /// Whether the same call may succeed later.
    pub retryable: bool,
    /// How long the Gateway asks us to wait.
    pub retry_after_ms: Option<u64>,
}

impl Rejection {
    /// The precise cause, such as `AUTH_TOKEN_MISMATCH` or `APPROVAL_NOT_FOUND`.
    pub fn detail(&self) -> Option<&str> {
        self.details["code"].as_str().or(self.details["reason"].as_str())
    }

    pub(crate) fn drain(&self) -> Option<Drain> {
        match self.detail()? {
            "gateway-restarting" => Some(Drain::Restart),
            "gateway-suspending" => Some(Drain::Suspension),
            _ => None,
        }
    }

    /// Whether the Gateway was too busy to start the call.
    pub(crate) fn is_busy(&self) -> bool {
        self.code == "UNAVAILABLE" && self.retryable
    }
}

/// An address or fingerprint that cannot be used. It never repeats the value, which may hold a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidSetting(pub(crate) &'static str);
