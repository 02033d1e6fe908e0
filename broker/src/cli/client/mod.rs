//! The one HTTP client of the broker's API.

mod approval;
mod credentials;
mod error;
mod gateway;
mod offer;
mod pages;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use anyhow::Context;
pub use approval::{Approval, Decider, Reply};
pub use credentials::{Credentials, broker_url, is_same_broker, local_url, login_file, parse_url, remedy};
pub use error::Error;
pub use gateway::{Gateway, TURN_ASKING_ON};
#[cfg(test)]
pub use offer::Counts;
pub use offer::{Choice, Reach};
pub use pages::List;
use reqwest::header::{AUTHORIZATION, DATE, HeaderMap, HeaderValue};
use reqwest::{Method, RequestBuilder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use url::Url;

use crate::approval::{LARGEST_ASK, Role};
use crate::outbound;

/// How long the broker may take over a request that it does not park.
pub const ANSWER_WITHIN: Duration = Duration::from_secs(10);

/// How long it may take when this many bytes must cross a slow link, of 1 Mbit/s.
fn time_to_carry(bytes: usize) -> Duration {
    ANSWER_WITHIN + Duration::from_micros(8 * bytes as u64)
}

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    base: Url,
    authorization: Option<HeaderValue>,
    /// How far the broker's clock is ahead of ours, in milliseconds.
    skew: Arc<AtomicI64>,
}

/// Whom a token stands for.
#[derive(Debug, Deserialize)]
pub struct Caller {
    pub id: String,
    pub name: String,
    pub role: Role,
}

impl Client {
    /// A client for the routes that need no token.
    pub fn anonymous(base: Url) -> anyhow::Result<Self> {
        Ok(Self { http: outbound::client(&base)?, base, authorization: None, skew: Arc::default() })
    }

    pub fn new(credentials: &Credentials) -> anyhow::Result<Self> {
        let mut authorization = HeaderValue::try_from(format!("Bearer {}", credentials.token))
            .context("the token holds a character that no token has")?;
        authorization.set_sensitive(true);
        Ok(Self { authorization: Some(authorization), ..Self::anonymous(credentials.url.clone())? })
    }

    /// For a command that an agent runs.
    pub fn agent() -> anyhow::Result<Self> {
        Self::new(&Credentials::agent()?)
    }

    /// For a command that a person runs.
    pub async fn person() -> anyhow::Result<Self> {
        Self::new(&Credentials::person().await?)
    }

    /// The broker's address, as people write it.
    pub fn address(&self) -> &str {
        self.base.as_str().trim_end_matches('/')
    }

    /// The URL of a route. Each segment is escaped, so that an id or a name cannot reach another route.
    pub fn url(&self, segments: &[&str]) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(segments);
        }
        url
    }

    pub fn headers(&self) -> HeaderMap {
        self.authorization.iter().map(|value| (AUTHORIZATION, value.clone())).collect()
    }

    /// Starts a request for a route under `/api`.
    pub fn request(&self, method: Method, route: &[&str]) -> RequestBuilder {
        let url = self.url(&[&["api"], route].concat());
        self.http.request(method, url).headers(self.headers()).timeout(ANSWER_WITHIN)
    }

    pub async fn get<T: DeserializeOwned>(&self, route: &[&str], query: &[(&str, &str)]) -> Result<T, Error> {
        self.send(self.request(Method::GET, route).query(query)).await
    }

    pub async fn post<T: DeserializeOwned>(&self, route: &[&str], body: &impl Serialize) -> Result<T, Error> {
        self.send(self.request(Method::POST, route).json(body)).await
    }

    /// The same, for a body that may take a while to send.
    pub async fn upload<T: DeserializeOwned>(&self, route: &[&str], body: &RawValue) -> Result<T, Error> {
        self.send(self.request(Method::POST, route).json(body).timeout(time_to_carry(body.get().len()))).await
    }

    pub async fn put(&self, route: &[&str], body: &impl Serialize) -> Result<Value, Error> {
        self.send(self.request(Method::PUT, route).json(body)).await
    }

    pub async fn delete(&self, route: &[&str]) -> Result<Value, Error> {
        self.send(self.request(Method::DELETE, route)).await
    }

    pub async fn ready(&self) -> Result<Value, Error> {
        self.send(self.http.get(self.url(&["readyz"])).timeout(ANSWER_WITHIN)).await
    }

    pub async fn caller(&self) -> Result<Caller, Error> {
        #[derive(Deserialize)]
        struct Session {
            caller: Caller,
        }
        Ok(self.get::<Session>(&["session"], &[]).await?.caller)
    }

    /// A request with nothing left out, by its id or its code.
    pub async fn whole(&self, name: &str) -> Result<Approval, Error> {
        let request = self.request(Method::GET, &["tools", "approvals", name]).timeout(time_to_carry(LARGEST_ASK));
        Ok(self.send::<Reply>(request).await?.approval)
    }

    pub async fn gateways(&self) -> Result<Vec<Gateway>, Error> {
        #[derive(Deserialize)]
        struct Status {
            gateways: Vec<Gateway>,
        }
        Ok(self.get::<Status>(&["status"], &[]).await?.gateways)
    }

    pub async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T, Error> {
        let unreachable =
            |error| Error::Unreachable { address: self.address().to_owned(), cause: outbound::cause(error) };
        let response = request.send().await.map_err(unreachable)?;
        let retry_after = outbound::retry_after(&response);
        let date = response.headers().get(DATE).and_then(|date| date.to_str().ok());
        if let Some(date) = date.and_then(|date| chrono::DateTime::parse_from_rfc2822(date).ok()) {
            let skew = date.timestamp_millis() - chrono::Utc::now().timestamp_millis();
            // The header has whole seconds, so a small difference is only rounding.
            self.skew.store(if skew.abs() > 3000 { skew } else { 0 }, Ordering::Relaxed);
        }
        let status = response.status();
        let body = response.bytes().await.map_err(unreachable)?;

        #[derive(Deserialize)]
        struct Envelope {
            ok: bool,
            code: Option<String>,
            error: Option<String>,
        }
        let garbled = || Error::Garbled { address: self.address().to_owned(), status };
        match serde_json::from_slice(&body) {
            Ok(Envelope { ok: true, .. }) if status.is_success() => {
                serde_json::from_slice(&body).map_err(|_| garbled())
            }
            Ok(Envelope { ok: false, code: Some(code), error: Some(message) }) => {
                Err(Error::Refused { status, code, message, retry_after })
            }
            _ => Err(garbled()),
        }
    }

    /// The time on the broker's clock, as of its last reply.
    pub fn now(&self) -> i64 {
        chrono::Utc::now().timestamp_millis() + self.skew.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_keeps_the_brokers_prefix_and_a_name_stays_one_segment() {
        for base in ["http://example.com/gate", "http://example.com/gate/"] {
            let client = Client::anonymous(parse_url(base).unwrap()).unwrap();
            let url = client.url(&["api", "tools", "a/../tokens?x#y"]);
            assert_eq!(url.as_str(), "http://example.com/gate/api/tools/a%2F..%2Ftokens%3Fx%23y");
        }
    }
}
