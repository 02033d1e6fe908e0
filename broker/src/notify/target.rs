//! One place that is told, and one attempt to tell it.

use std::fmt;
use std::time::Duration;

use reqwest::RequestBuilder;
use reqwest::header::AUTHORIZATION;
use serde_json::json;
use url::Url;

use super::outlook::Parcel;
use super::people::Message;
use super::refusal::Refusal;
use super::table::{Channel, Table};
use super::webhook::{Payload, SigningKey};
use crate::approval::{Fingerprint, FingerprintKey};
use crate::clock::Millis;
use crate::outbound;

/// The longest that Standard Webhooks recommends.
pub const ANSWER_WITHIN: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Target {
    /// Of its address and rank, so that a change to the rest of its table keeps its cursor. It is the same on every
    /// replica, and gives nothing of the URL away.
    pub id: Fingerprint,
    /// How many earlier tables have the same address.
    pub rank: usize,
    /// Of its whole table, less the secret. Format 1 stored its cursor under this.
    pub digest: Fingerprint,
    pub table: Table,
    http: reqwest::Client,
    public_url: String,
}

impl Target {
    pub fn new(table: &Table, rank: usize, key: &FingerprintKey, public_url: &str) -> anyhow::Result<Self> {
        let on_loopback = Url::parse(public_url).is_ok_and(|url| outbound::is_loopback(&url));
        match table.channel {
            Channel::Webhook { key: None, .. } => tracing::warn!("the {table:?} has no secret, so it is not signed"),
            Channel::Ntfy { .. } | Channel::Slack if on_loopback => {
                tracing::warn!(
                    "links sent to {table:?} open only on this machine; for a phone, set NEEDSYOU_PUBLIC_URL"
                );
            }
            _ => {}
        }
        let (id, http) = (key.digest(&["notify"], [&table.address(), &json!(rank)]), outbound::client(&table.url)?);
        let subject = match &table.channel {
            Channel::Ntfy { topic, .. } => json!(topic),
            Channel::Slack => json!(null),
            Channel::Webhook { events, .. } => json!(events),
        };
        let settings = json!([table.kind(), table.url, subject, table.tenant, table.filter.team_id, table.after]);
        let digest = key.digest(&["notify"], [&settings]);
        Ok(Self { id, rank, digest, table: table.clone(), http, public_url: public_url.to_owned() })
    }

    pub async fn send(&self, parcel: &Parcel, now: Millis) -> Result<(), Refusal> {
        match parcel {
            Parcel::Requests { rows, .. } => self.tell(&Message::about(rows, &self.public_url)).await,
            Parcel::Event(event) => {
                // The time keeps ids apart if the database is put back to an earlier state.
                let id = format!("msg_{}_{}_{}", &self.id[..8], event.seq, event.at);
                match self.call(&id, &Payload::of(event, &self.public_url), now).await {
                    // Otherwise one request that a receiver cannot stomach would hold up all that follow.
                    Err(refusal) if refusal.may_be_for_content() && event.approval.is_some() => {
                        self.call(&id, &Payload::thin(event), now).await
                    }
                    outcome => outcome,
                }
            }
        }
    }

    pub async fn test(&self, now: Millis) -> Result<(), Refusal> {
        match self.table.channel {
            Channel::Webhook { .. } => {
                self.call(&format!("msg_test_{}", uuid::Uuid::now_v7().simple()), &Payload::test(now), now).await
            }
            _ => self.tell(&Message::test(&self.public_url)).await,
        }
    }

    async fn tell(&self, message: &Message) -> Result<(), Refusal> {
        let request = match &self.table.channel {
            Channel::Ntfy { topic, authorization } => {
                let headers = authorization.iter().map(|value| (AUTHORIZATION, value.clone())).collect();
                self.post().headers(headers).json(&message.for_ntfy(topic))
            }
            _ => self.post().json(&message.for_slack()),
        };
        self.attempt(request).await
    }

    async fn call(&self, id: &str, payload: &Payload<'_>, now: Millis) -> Result<(), Refusal> {
        self.attempt(payload.attach(self.post(), id, now, self.key())).await
    }

    async fn attempt(&self, request: RequestBuilder) -> Result<(), Refusal> {
        let response = request.send().await.map_err(|error| Refusal::Unreachable(outbound::cause(error)))?;
        if response.status().is_success() { Ok(()) } else { Err(Refusal::read(response, &self.table.secrets()).await) }
    }

    fn key(&self) -> Option<&SigningKey> {
        match &self.table.channel {
            Channel::Webhook { key, .. } => key.as_ref(),
            _ => None,
        }
    }

    fn post(&self) -> RequestBuilder {
        self.http.post(self.table.url.clone()).timeout(ANSWER_WITHIN)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.table, f)
    }
}
