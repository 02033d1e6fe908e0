//! A `[[notify]]` table of the settings. No message here repeats a URL or a secret.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use reqwest::header::HeaderValue;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;
use utoipa::ToSchema;

use super::webhook::SigningKey;
use crate::approval::{Approval, EventKind, Filter, TeamId, TenantId};
use crate::clock::{Millis, SECOND};

const DEFAULT_EVENTS: [EventKind; 3] = [EventKind::Requested, EventKind::Resolved, EventKind::Corrected];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = TargetKind)]
pub enum Kind {
    Ntfy,
    Slack,
    Webhook,
}

/// The table as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    kind: Kind,
    url: Address,
    #[serde(default)]
    after_seconds: u32,
    #[serde(default)]
    tenant: TenantId,
    team: Option<TeamId>,
    secret: Option<String>,
    events: Option<Vec<EventKind>>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Address(Url);

impl TryFrom<String> for Address {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let url = Url::parse(&text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(Self).ok_or("the url must be a whole address that begins with https:// or http://")
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Channel {
    Ntfy { topic: String, authorization: Option<HeaderValue> },
    Slack,
    Webhook { key: Option<SigningKey>, events: Vec<EventKind> },
}

/// One `[[notify]]` table.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Table {
    pub(super) channel: Channel,
    /// Where messages are posted. For ntfy that is the server, without the topic.
    pub(super) url: Url,
    /// How long a request must have waited.
    pub(super) after: Millis,
    pub(super) tenant: TenantId,
    pub(super) filter: Filter,
}

impl TryFrom<Written> for Table {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let Written { kind, url: Address(mut url), after_seconds, tenant, team, secret, events } = written;
        let channel = Channel::new(kind, &mut url, secret.as_deref().map(str::trim), events)
            .map_err(|problem| format!("[[notify]] for {kind} at {}: {problem}", url.host_str().unwrap_or_default()))?;
        let filter = Filter { team_id: team, ..Filter::default() };
        Ok(Self { channel, url, after: Millis::from(after_seconds) * SECOND, tenant, filter })
    }
}

impl Channel {
    fn new(
        kind: Kind,
        url: &mut Url,
        secret: Option<&str>,
        events: Option<Vec<EventKind>>,
    ) -> Result<Self, &'static str> {
        match (kind, events) {
            (_, _) if secret == Some("") => Err("its secret is empty"),
            (Kind::Webhook, Some(events)) if events.is_empty() => {
                Err("its events are empty, so it would be sent nothing")
            }
            (Kind::Webhook, events) => Ok(Self::Webhook {
                key: secret.map(str::parse).transpose()?,
                events: events.unwrap_or(DEFAULT_EVENTS.into()),
            }),
            (_, Some(_)) => Err("only a webhook takes events"),
            (Kind::Slack, None) if secret.is_some() => Err("Slack takes no secret; its url is the secret"),
            (Kind::Slack, None) => Ok(Self::Slack),
            (Kind::Ntfy, None) => {
                let bearer = secret.map(|token| HeaderValue::try_from(format!("Bearer {token}")));
                let authorization = bearer.transpose().or(Err("its secret must be an access token, on one line"))?;
                Ok(Self::Ntfy { topic: take_topic(url)?, authorization })
            }
        }
    }
}

/// ntfy takes JSON only at its root, with the topic in the body.
fn take_topic(url: &mut Url) -> Result<String, &'static str> {
    let path = url.path().trim_end_matches('/').to_owned();
    let (root, topic) = path.rsplit_once('/').unwrap_or_default();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    if !(1..=64).contains(&topic.len()) || !topic.bytes().all(is_plain) {
        return Err(
            "its url must end in a topic of up to 64 letters, digits, - and _, as in https://ntfy.example.com/agents",
        );
    }
    url.set_path(&format!("{root}/"));
    Ok(topic.to_owned())
}

impl Table {
    pub(super) fn kind(&self) -> Kind {
        match self.channel {
            Channel::Ntfy { .. } => Kind::Ntfy,
            Channel::Slack => Kind::Slack,
            Channel::Webhook { .. } => Kind::Webhook,
        }
    }

    pub(super) fn host(&self) -> &str {
        self.url.host_str().unwrap_or_default()
    }

    /// Where messages go, and whose requests they are about.
    pub(super) fn address(&self) -> Value {
        let topic = if let Channel::Ntfy { topic, .. } = &self.channel { Some(topic) } else { None };
        json!([self.kind(), self.url, topic, self.tenant, self.filter.team_id])
    }

    /// What a receiver could repeat and nobody may be shown: the secret, and each part of the URL but its host.
    pub(super) fn secrets(&self) -> Vec<String> {
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (url, password) = (&self.url, self.url.password().unwrap_or_default());
        let parts = url.path().split('/').chain(url.query().unwrap_or_default().split(['&', '=']));
        let mut secrets: Vec<_> =
            parts.chain([url.username(), password]).flat_map(|part| [part.to_owned(), decode(part)]).collect();
        secrets.push(BASE64_STANDARD.encode(decode(&format!("{}:{password}", url.username()))));
        match &self.channel {
            Channel::Ntfy { topic, authorization } => {
                let token = authorization.as_ref().and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
                secrets.extend(token.into_iter().chain([topic.as_str()]).map(str::to_owned));
            }
            Channel::Slack => {}
            Channel::Webhook { key, .. } => secrets.extend(key.as_ref().map(SigningKey::in_base64)),
        }
        secrets
    }

    pub(super) fn covers(&self, row: &Approval) -> bool {
        row.tenant == self.tenant && self.filter.keeps(row)
    }

    /// When a request has waited long enough to be told of.
    pub(super) fn due(&self, row: &Approval) -> Millis {
        row.created_at + self.after
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.kind(), self.host())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(kind: &str, url: &str, more: &str) -> Result<Table, String> {
        toml::from_str(&format!("kind = '{kind}'\nurl = '{url}'\n{more}")).map_err(|error| error.message().to_owned())
    }

    #[test]
    fn an_ntfy_topic_is_split_from_its_server_however_the_url_is_written() {
        for (written, server) in [
            ("https://example.com/agents", "https://example.com/"),
            (" https://example.com/agents/ ", "https://example.com/"),
            ("https://me:pw@example.com/ntfy/agents?auth=x", "https://me:pw@example.com/ntfy/?auth=x"),
        ] {
            let table = parse("ntfy", written, "").unwrap();
            assert_eq!(table.url.as_str(), server);
            assert!(matches!(table.channel, Channel::Ntfy { topic, .. } if topic == "agents"));
        }
    }

    #[test]
    fn a_bad_table_is_refused_by_its_cause_without_repeating_a_secret() {
        let url = "https://example.com/hush";
        for (kind, url, more, cause) in [
            ("email", url, "", "expected one of `ntfy`, `slack`, `webhook`"),
            ("ntfy", "example.com/hush", "", "begins with https://"),
            ("ntfy", "https://example.com", "", "must end in a topic"),
            ("ntfy", "https://example.com/hush.hush", "", "must end in a topic"),
            ("ntfy", url, "after_second = 5", "unknown field `after_second`"),
            ("ntfy", url, "after_seconds = -5", "-5"),
            ("ntfy", url, "events = ['approval.resolved']", "only a webhook"),
            ("ntfy", url, "secret = \"hush\\nhush\"", "on one line"),
            ("slack", url, "secret = 'hush'", "takes no secret"),
            ("webhook", url, "secret = ' '", "empty"),
            ("webhook", url, "secret = 'hush'", "openssl rand"),
            ("webhook", url, "secret = 'hush hush hush hush hush hush hush hush'", "openssl rand"),
            ("webhook", url, "events = []", "empty"),
            ("webhook", url, "events = ['approval.made']", "`approval.requested`"),
        ] {
            let error = parse(kind, url, more).unwrap_err();
            assert!(error.contains(cause) && !error.contains("hush"), "{kind} {url} {more}: {error}");
        }
    }
}
