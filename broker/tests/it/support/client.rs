//! One caller's view of the API.

use std::net::SocketAddr;
use std::ops;

use reqwest::header::{HeaderMap, HeaderName};
use reqwest::redirect::Policy;

use super::{PATIENCE, TestApp, Value, items, json, merged, text};

pub const APPROVALS: &str = "/api/tools/approvals";

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    pub(super) address: SocketAddr,
    pub(super) headers: HeaderMap,
    pub secret: String,
    pub token_id: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    headers: HeaderMap,
    /// Anything but JSON is kept as one string.
    body: Value,
}

impl Client {
    pub(super) fn new(address: SocketAddr) -> Self {
        #[expect(deprecated, reason = "the broker itself uses this provider")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).redirect(Policy::none()).timeout(PATIENCE);
        let (headers, secret, token_id) = Default::default();
        Self { http: http.build().unwrap(), address, headers, secret, token_id }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(HeaderName::from_static(name), value.parse().unwrap());
        client
    }

    pub fn with_token(&self, secret: &str) -> Self {
        Self { secret: secret.to_owned(), ..self.with_header("authorization", &format!("Bearer {secret}")) }
    }

    pub(super) fn with_id(self, token_id: &str) -> Self {
        Self { token_id: token_id.to_owned(), ..self }
    }

    /// The same caller, at another broker.
    pub fn at(&self, app: &TestApp) -> Self {
        Self { address: app.address, ..self.clone() }
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        let request = self.http.request(method.parse().unwrap(), format!("http://{}{path}", self.address));
        let response = request.headers(self.headers.clone()).body(body.into()).send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let body = response.text().await.unwrap();
        Reply { status, headers, body: serde_json::from_str(&body).unwrap_or(Value::String(body)) }
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string()).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        self.send("PUT", path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, "").await
    }

    /// Gets a route under one approval, such as `/wait`.
    pub async fn get_on(&self, row: &Value, rest: &str) -> Reply {
        self.get(&format!("{APPROVALS}/{}{rest}", text(&row["id"]))).await
    }

    pub async fn post_on(&self, row: &Value, rest: &str, body: Value) -> Reply {
        self.post(&format!("{APPROVALS}/{}{rest}", text(&row["id"])), body).await
    }

    pub async fn try_ask(&self, ask: Value) -> Reply {
        self.post(APPROVALS, ask).await
    }

    pub async fn ask(&self, ask: Value) -> Value {
        self.try_ask(ask).await.row()
    }

    /// Asks, and gives only the status that came back.
    pub async fn gets(&self, ask: Value) -> String {
        text(&self.ask(ask).await["status"]).to_owned()
    }

    pub async fn show(&self, row: &Value) -> Value {
        self.get_on(row, "").await.row()
    }

    pub async fn status_of(&self, row: &Value) -> String {
        text(&self.show(row).await["status"]).to_owned()
    }

    pub async fn list(&self, query: &str) -> Value {
        self.get(&format!("{APPROVALS}?{query}")).await.ok()["approvals"].take()
    }

    /// Follows `nextCursor` to the end.
    pub async fn pages(&self, path: &str, member: &str) -> Value {
        let (mut all, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("{path}&limit=2&cursor={cursor}")).await.ok();
            assert!((1..=2).contains(&items(&page[member]).len()), "{page}");
            all.extend_from_slice(items(&page[member]));
            let Some(next) = page["nextCursor"].as_str() else { return json!(all) };
            cursor = next.to_owned();
        }
    }

    pub async fn history(&self, query: &str) -> Value {
        self.get(&format!("/api/approvals?{query}")).await.ok()["records"].take()
    }

    pub async fn audit(&self, query: &str) -> Value {
        self.get(&format!("/api/tools/audit?{query}")).await.ok()["audit"].take()
    }

    pub async fn rules(&self) -> Value {
        self.get("/api/rules").await.ok()["rules"].take()
    }

    pub async fn resolve(&self, row: &Value, decision: &str) -> Reply {
        self.post_on(row, "/resolve", json!({ "decision": decision })).await
    }

    /// Gives an answer that must win.
    pub async fn decide(&self, row: &Value, decision: &str) -> Value {
        let reply = self.resolve(row, decision).await;
        assert_eq!(reply["alreadyResolved"], false, "{reply:?}");
        reply.row()
    }

    pub async fn always(&self, row: &Value, more: Value) -> Reply {
        self.post_on(row, "/resolve", merged(json!({ "decision": "allow_always" }), more)).await
    }

    pub async fn cancel(&self, row: &Value) -> Reply {
        self.post_on(row, "/cancel", json!({})).await
    }

    /// Claims what the row shows.
    pub async fn claim(&self, row: &Value, claim_id: &str) -> Reply {
        let args: Value = serde_json::from_str(text(&row["argsSummary"])).unwrap();
        self.post_on(row, "/claim", json!({ "claimId": claim_id, "toolName": row["toolName"], "args": args })).await
    }

    pub async fn report(&self, row: &Value, claim_id: &str, outcome: &str) -> Reply {
        self.post_on(row, "/result", json!({ "claimId": claim_id, "outcome": outcome })).await
    }
}

impl Reply {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(matches!(self.status, 200 | 202) && self.body["ok"] == true, "{} {}", self.status, self.body);
        self.body
    }

    #[track_caller]
    pub fn row(self) -> Value {
        self.ok()["approval"].take()
    }

    /// The status and code of a failure, which must have the shape that every failure has.
    #[track_caller]
    pub fn refusal(&self) -> (u16, &str) {
        let is_sentence = self.body["error"].as_str().is_some_and(|error| error.ends_with('.'));
        assert!(self.body["ok"] == false && is_sentence, "not a failure: {} {}", self.status, self.body);
        (self.status, text(&self.body["code"]))
    }

    #[track_caller]
    pub fn assert_names(&self, cause: &str) {
        assert!(matches!(self.refusal().0, 400 | 422), "{} {}", self.status, self.body);
        assert!(text(&self.body["error"]).contains(cause), "{} does not name {cause}", self.body);
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }
}

impl ops::Deref for Reply {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.body
    }
}
