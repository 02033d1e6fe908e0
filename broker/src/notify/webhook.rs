//! An event as a program is told it, signed as Standard Webhooks lays down.

use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::{DateTime, SecondsFormat};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::RequestBuilder;
use reqwest::header::CONTENT_TYPE;
use serde::Serialize;
use serde_json::value::RawValue;
use sha2::Sha256;

use crate::approval::{Actor, ApprovalView, Event, Seq};
use crate::clock::{Millis, SECOND};

/// The least that the standard allows.
const KEY_BYTES: usize = 24;

#[derive(Clone, PartialEq)]
pub struct SigningKey(Vec<u8>);

impl FromStr for SigningKey {
    type Err = &'static str;

    fn from_str(secret: &str) -> Result<Self, Self::Err> {
        let bytes = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap_or(secret)).ok();
        let key = bytes.filter(|bytes| bytes.len() >= KEY_BYTES);
        key.map(Self)
            .ok_or("its secret must be 24 or more bytes in base64, as from `echo whsec_$(openssl rand -base64 32)`")
    }
}

impl SigningKey {
    pub fn in_base64(&self) -> String {
        BASE64_STANDARD.encode(&self.0)
    }

    fn sign(&self, id: &str, seconds: i64, body: &[u8]) -> String {
        let hmac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        let signature = hmac.chain_update(format!("{id}.{seconds}.")).chain_update(body).finalize();
        format!("v1,{}", BASE64_STANDARD.encode(signature.into_bytes()))
    }
}

#[derive(Serialize)]
pub struct Payload<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    timestamp: String,
    data: Option<Data<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    seq: Seq,
    tenant_id: &'a str,
    subject: Option<&'a str>,
    actor: &'a Actor,
    detail: Option<&'a RawValue>,
    approval: Option<ApprovalView<'a>>,
}

impl<'a> Payload<'a> {
    pub fn of(event: &'a Event, public_url: &str) -> Self {
        Self::with(event, event.approval.as_ref().map(|row| row.view(public_url)))
    }

    /// Without the request, which `subject` still names.
    pub fn thin(event: &'a Event) -> Self {
        Self::with(event, None)
    }

    pub fn test(now: Millis) -> Self {
        Self { kind: "test", timestamp: timestamp(now), data: None }
    }

    fn with(event: &'a Event, approval: Option<ApprovalView<'a>>) -> Self {
        let data = Data {
            seq: event.seq,
            tenant_id: &event.tenant,
            subject: event.subject.as_deref(),
            actor: &event.actor,
            detail: event.detail.as_deref().and_then(|detail| serde_json::from_str(detail).ok()),
            approval,
        };
        Self { kind: event.kind.into(), timestamp: timestamp(event.at), data: Some(data) }
    }

    /// `id` is the same on every attempt, and `now` is the time of this one.
    pub fn attach(&self, request: RequestBuilder, id: &str, now: Millis, key: Option<&SigningKey>) -> RequestBuilder {
        let (body, seconds) = (serde_json::to_vec(self).expect("a payload has string keys"), now / SECOND);
        let request = match key {
            Some(key) => request.header("webhook-signature", key.sign(id, seconds, &body)),
            None => request,
        };
        request
            .header("webhook-id", id)
            .header("webhook-timestamp", seconds)
            .header(CONTENT_TYPE, "application/json")
            .body(body)
    }
}

fn timestamp(moment: Millis) -> String {
    DateTime::from_timestamp_millis(moment).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Millis, true)
}
