//! Why a request to the broker fails. The codes are part of the API.

use crate::approval::NoGrant;
use crate::store;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message is a sentence that names the cause. The variant's name in snake case is its code.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Error {
    /// The request cannot be read.
    #[error("{0}")]
    BadRequest(String),
    /// It can be read, but a value is not acceptable.
    #[error("{0}")]
    InvalidValue(String),
    #[error("{0}")]
    TooLarge(&'static str),
    #[error("The body did not arrive in time.")]
    Timeout,
    #[error("{0}")]
    Unauthorized(&'static str),
    #[error("{0}")]
    Forbidden(String),
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error("This route does not take that method.")]
    MethodNotAllowed,
    #[error("This Idempotency-Key was already used for another request.")]
    IdempotencyConflict,
    #[error("{0}")]
    QueueFull(String),
    #[error(transparent)]
    NoGrant(#[from] NoGrant),
    #[error("{0}")]
    Conflict(&'static str),
    #[error("{0}")]
    DecisionNotOffered(&'static str),
    #[error("{0} Send confirm: true to go ahead.")]
    ConfirmationRequired(String),
    #[error("This token is asking too often; try again in {seconds} s.")]
    RateLimited { seconds: u64 },
    #[error("{0}")]
    GatewayUnavailable(String),
    #[error("The database is unavailable: {0}.")]
    DatabaseUnavailable(#[from] store::Error),
}

impl Error {
    pub const REVOKED: Self = Self::Unauthorized("This token is unknown, revoked or expired.");
    pub const NO_APPROVAL: Self = Self::NotFound("approval");

    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::InvalidValue(message.into())
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::Forbidden(message.into())
    }
}
