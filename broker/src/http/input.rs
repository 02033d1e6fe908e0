//! Extractors for bodies, queries and paths. Each refusal is JSON, and names its cause.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{self, FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{Uri, header};
use futures_util::TryStreamExt;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout_at};

use super::memory::Turn;
use super::{App, edge};
use crate::approval::{Json, LARGEST_ASK, Reference};
use crate::caller::Caller;
use crate::error::{Error, Result};

/// The limit on a body, and what to say past it.
const BODY: (usize, &str) = (1 << 20, "The body is larger than 1 MiB.");
const ASK: (usize, &str) = (LARGEST_ASK, "The ask is larger than 8 MiB; split it into smaller calls.");

/// A claim repeats its ask, and adds an id.
const CLAIM: (usize, &str) = (ASK.0 + (64 << 10), ASK.1);

/// A body up to this size is read without a turn and on the spot, and is all that a stranger may send.
const LIGHT: (usize, &str) = (32 << 10, "The body is larger than 32 KiB.");

/// A body this far over the limit is read and dropped, since many clients cannot hear a refusal until
/// they have finished sending.
const MAX_DRAINED: usize = 80 << 20;

const BODY_WITHIN: Duration = Duration::from_secs(30);

/// A body that is not parsed yet. Its content type does not matter: `curl -d` sends the wrong one.
pub struct Raw {
    bytes: Bytes,
    /// A large one's turn at memory, which lasts as long as this does.
    turn: Option<(App, Turn)>,
}

macro_rules! limited_bodies {
    ($($name:ident: $limit:ident;)*) => {$(
        pub struct $name(pub Raw);

        impl FromRequest<App> for $name {
            type Rejection = Error;

            async fn from_request(request: Request, app: &App) -> Result<Self> {
                Raw::read(request, app, $limit).await.map(Self)
            }
        }
    )*};
}

limited_bodies! {
    RawAsk: ASK;
    RawClaim: CLAIM;
}

impl FromRequest<App> for Raw {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        Self::read(request, app, BODY).await
    }
}

impl Raw {
    async fn read(request: Request, app: &App, limit: (usize, &'static str)) -> Result<Self> {
        let token = request.extensions().get::<Caller>().map(|caller| caller.token.id.clone());
        let (limit, refusal) = if token.is_some() { limit } else { LIGHT };
        let declared = edge::text(request.headers(), header::CONTENT_LENGTH).and_then(|length| length.parse().ok());
        let patient = request.headers().contains_key(header::EXPECT);
        if declared > Some(if patient { limit } else { MAX_DRAINED }) {
            return Err(Error::TooLarge(refusal));
        }
        // A body that is known to be too large is only drained.
        let room = declared.map_or(limit, |length| if length > limit { 0 } else { length });
        let (mut chunks, mut bytes, mut length, mut turn) =
            (request.into_body().into_data_stream(), Vec::new(), 0, None);
        let mut deadline = Instant::now() + BODY_WITHIN;
        while length <= MAX_DRAINED
            && let Some(chunk) = timeout_at(deadline, chunks.try_next())
                .await
                .or(Err(Error::Timeout))?
                .map_err(|error| unreadable("The body was cut short", error))?
        {
            length += chunk.len();
            if length > room {
                continue;
            }
            if let Some(token) = token.as_ref().filter(|_| length > LIGHT.0 && turn.is_none()) {
                turn = Some((app.clone(), Box::pin(app.memory.for_upload(token, room)).await));
                deadline = Instant::now() + BODY_WITHIN;
                bytes.reserve_exact(room - bytes.len());
            }
            bytes.extend_from_slice(&chunk);
        }
        if length <= limit { Ok(Self { bytes: bytes.into(), turn }) } else { Err(Error::TooLarge(refusal)) }
    }

    /// Does `work` on the body, which may take time and memory in proportion to its size.
    pub async fn with<T: Send + 'static>(&self, work: impl FnOnce(&[u8]) -> Result<T> + Send + 'static) -> Result<T> {
        let Some((app, _)) = &self.turn else { return work(&self.bytes) };
        let bytes = self.bytes.clone();
        app.memory.reading.work(move || work(&bytes)).await
    }
}

/// A JSON document of any shape.
pub fn document(bytes: &[u8]) -> Result<Json> {
    Json::parse(bytes).map_err(|error| unreadable("The body cannot be read", error))
}

pub fn parse<B: DeserializeOwned>(bytes: &[u8]) -> Result<B> {
    let bytes = Json::without_mark(bytes);
    // serde would fill a struct from a list, by position.
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(Error::BadRequest("The body must be a JSON object, in UTF-8.".to_owned()));
    }
    serde_json::from_slice(bytes).map_err(|error| {
        if !error.is_data() {
            return unreadable("The body is not valid JSON", error);
        }
        // Only a failure pays for finding its place.
        let located = serde_path_to_error::deserialize::<_, B>(&mut serde_json::Deserializer::from_slice(bytes));
        let cause = located.err().map_or_else(|| error.to_string(), |located| located.to_string());
        Error::InvalidValue(sentence("The body is not acceptable", cause))
    })
}

fn unreadable(what: &str, cause: impl Display) -> Error {
    Error::BadRequest(sentence(what, cause))
}

/// A parser's message may quote any amount of its input, and ends with the cause.
fn sentence(what: &str, cause: impl Display) -> String {
    let cause = cause.to_string();
    if cause.len() <= 600 {
        return format!("{what}: {cause}.");
    }
    let (head, tail) = (cause.floor_char_boundary(200), cause.floor_char_boundary(cause.len() - 400));
    format!("{what}: {}…{}.", &cause[..head], &cause[tail..])
}

pub struct Body<B>(pub B);

impl<B: DeserializeOwned + Send + 'static> FromRequest<App> for Body<B> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        Raw::from_request(request, app).await?.with(parse).await.map(Self)
    }
}

/// A query string, in which an empty value is as good as none.
pub struct Query<Q>(pub Q);

impl<Q: DeserializeOwned> FromRequestParts<App> for Query<Q> {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, _: &App) -> Result<Self> {
        let pairs = request.uri.query().unwrap_or_default().split('&');
        let filled: Vec<_> =
            pairs.filter(|pair| pair.split_once('=').is_some_and(|(_, value)| !value.is_empty())).collect();
        let uri: Uri = format!("/?{}", filled.join("&")).parse().map_err(|error| unreadable("Bad query", error))?;
        let query = extract::Query::try_from_uri(&uri);
        query.map(|query| Self(query.0)).map_err(|refusal| Error::BadRequest(format!("{}.", refusal.body_text())))
    }
}

/// The one id or name in a route's path.
pub struct Path<T>(pub T);

impl<T: FromStr<Err: Display>> FromRequestParts<App> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        const WHAT: &str = "The name in the path is not acceptable";
        let text = extract::Path::<String>::from_request_parts(request, app).await;
        text.map_err(|refusal| unreadable(WHAT, refusal))?.parse().map(Self).map_err(|cause| unreadable(WHAT, cause))
    }
}

/// The approval that a route's path names, by its id or its code.
pub struct Row(pub Reference);

impl FromRequestParts<App> for Row {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let Path::<String>(text) = Path::from_request_parts(request, app).await?;
        app.queue.reference(&text).map(Self)
    }
}

#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    limit: Option<i64>,
    /// The `nextCursor` of the page before.
    cursor: Option<String>,
}

impl Paging {
    /// Where to go on from, and how many items to give.
    pub fn read<C: FromStr>(&self, default: i64, most: i64) -> Result<(Option<C>, i64)> {
        let cursor = self.cursor.as_deref().map(str::parse).transpose();
        let cursor = cursor.or(Err(Error::BadRequest("cursor is not one that this list gave.".to_owned())))?;
        Ok((cursor, self.limit.filter(|&limit| limit > 0).unwrap_or(default).min(most)))
    }
}
