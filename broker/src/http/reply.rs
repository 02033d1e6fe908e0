//! The two shapes of every answer.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Error, Result};

pub type Reply = Result<Response>;

/// A success with nothing more to say.
#[derive(Serialize, ToSchema)]
pub struct Done {}

#[derive(Serialize, ToSchema)]
pub struct Failure {
    /// Always false.
    ok: bool,
    code: &'static str,
    /// A sentence that names the cause.
    error: String,
}

fn json(status: StatusCode, body: &impl Serialize) -> Response {
    let mut bytes = Vec::with_capacity(2048);
    serde_json::to_writer(&mut bytes, body).expect("replies have string keys");
    let mut response = Response::new(bytes.into());
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

pub fn ok(body: impl Serialize) -> Reply {
    with_status(StatusCode::OK, body)
}

pub fn with_status(status: StatusCode, body: impl Serialize) -> Reply {
    #[derive(Serialize)]
    struct Success<T> {
        ok: bool,
        #[serde(flatten)]
        body: T,
    }
    Ok(json(status, &Success { ok: true, body }))
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Self::BadRequest(_) => StatusCode::BAD_REQUEST,
            Self::Unauthorized(_) => StatusCode::UNAUTHORIZED,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::Timeout => StatusCode::REQUEST_TIMEOUT,
            Self::IdempotencyConflict | Self::QueueFull(_) | Self::NoGrant(_) | Self::Conflict(_) => {
                StatusCode::CONFLICT
            }
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::InvalidValue(_) | Self::DecisionNotOffered(_) | Self::ConfirmationRequired(_) => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Self::RateLimited { .. } => StatusCode::TOO_MANY_REQUESTS,
            Self::GatewayUnavailable(_) | Self::DatabaseUnavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        let mut response = json(status, &Failure { ok: false, code: self.code(), error: self.to_string() });
        response.headers_mut().extend(match self {
            Self::RateLimited { seconds } => Some((header::RETRY_AFTER, HeaderValue::from(seconds))),
            Self::Unauthorized(_) => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            _ => None,
        });
        response
    }
}
