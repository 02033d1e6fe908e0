//! Whether the link works, and if not, why and what to do.

use std::sync::Arc;

use crate::{Drain, Hello, Rejection};

/// The state of a link.
#[derive(Debug, Clone, PartialEq)]
pub enum LinkState {
    /// The first attempt has not ended.
    Connecting,
    /// Calls are being served.
    Connected(Arc<Hello>),
    /// The last attempt or connection ended. This stays while the client tries again.
    Down(Problem),
}

/// Why a link is down. `Display` gives the cause and [`fix`](Self::fix) the remedy, each as a sentence.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// No connection could be made, or it was lost.
    #[error("The Gateway cannot be reached: {0}.")]
    Unreachable(String),
    /// Nothing arrived for twice the Gateway's tick interval.
    #[error("The Gateway has gone silent.")]
    Silent,
    /// It is starting, or under load.
    #[error("The Gateway is starting up or busy.")]
    Busy,
    /// It is winding down.
    #[error("The Gateway is {0}.")]
    Draining(Drain),
    /// TLS failed on the certificate.
    #[error("The Gateway's certificate {}.", if *.pinned { "does not match the pinned fingerprint" } else { "is not trusted" })]
    Certificate {
        /// Whether a pin, not the system's roots, refused it.
        pinned: bool,
    },
    /// Someone must approve this device on the Gateway.
    #[error("The Gateway has not approved this device yet.")]
    PairingRequired {
        /// The id to approve.
        request_id: Option<String>,
    },
    /// The login succeeded without `operator.admin`, so agents' requests would be invisible.
    #[error("The Gateway did not grant the operator.admin scope, without which agents' requests are invisible.")]
    Blind,
    /// The token or password is missing or wrong.
    #[error("The Gateway did not accept the token or password ({0}).")]
    BadSecret(String),
    /// Too many logins from this address have failed.
    #[error("The Gateway has locked this address out after too many failed logins.")]
    LockedOut,
    /// It lacks `approval.get` or `approval.resolve`.
    #[error("OpenClaw {0} is too old.")]
    TooOld(String),
    /// It does not speak protocol 4.
    #[error("The Gateway does not speak protocol version 4.")]
    ProtocolMismatch,
    /// It refused the connection for some other reason.
    #[error("The Gateway refused the connection: {0}.")]
    Refused(Rejection),
}

impl Problem {
    /// What a person can do about it, if anything.
    pub fn fix(&self) -> Option<String> {
        let sentence = match self {
            Self::Busy | Self::Draining(_) => return None,
            Self::PairingRequired { request_id: Some(id) } => {
                return Some(format!("Run `openclaw devices approve {id}` on the Gateway's machine."));
            }
            Self::PairingRequired { request_id: None } => {
                "Run `openclaw devices list` on the Gateway's machine, and approve this device."
            }
            Self::Unreachable(_) | Self::Silent => {
                "Check the address, and that the Gateway is running: `openclaw gateway status`."
            }
            Self::Certificate { .. } => "Pin the SHA-256 fingerprint of the Gateway's current certificate.",
            Self::Blind => "Use the Gateway's shared token, or pair this device again with the operator.admin scope.",
            Self::BadSecret(_) | Self::LockedOut => {
                "Supply the value of gateway.auth.token, or gateway.auth.password, from the Gateway's openclaw.json."
            }
            Self::TooOld(_) => "Update OpenClaw to 2026.8.1 or later.",
            Self::ProtocolMismatch => "Update whichever of OpenClaw and this program is older.",
            Self::Refused(_) => "See the Gateway's log: `openclaw logs`.",
        };
        Some(sentence.to_owned())
    }

    /// Whether trying again soon would count against the Gateway's limit on failed logins.
    pub(crate) fn is_failed_login(&self) -> bool {
        matches!(self, Self::BadSecret(_) | Self::LockedOut | Self::Refused(_))
    }
}

impl From<Rejection> for Problem {
    fn from(rejection: Rejection) -> Self {
        match rejection.detail() {
            Some("PAIRING_REQUIRED") => {
                // The id ends up in a command that a person will paste into a shell.
                let plain = |id: &&str| id.chars().all(|c| c.is_ascii_alphanumeric() || "._:-".contains(c));
                Self::PairingRequired {
                    request_id: rejection.details["requestId"].as_str().filter(plain).map(str::to_owned),
                }
            }
            Some("PROTOCOL_MISMATCH") => Self::ProtocolMismatch,
            Some("AUTH_RATE_LIMITED") => Self::LockedOut,
            Some("AUTH_SCOPE_MISMATCH") => Self::Blind,
            Some(code) if code.starts_with("AUTH_") => Self::BadSecret(code.to_owned()),
            _ if rejection.code == "UNAVAILABLE" => rejection.drain().map_or(Self::Busy, Self::Draining),
            _ => Self::Refused(rejection),
        }
    }
}
