//! Why an attempt failed, in the receiver's own words if it gave any.

use std::time::Duration;

use regex::{Regex, RegexBuilder};
use reqwest::{Response, StatusCode};
use serde_json::Value;

use crate::{card, outbound};

const BODY_BYTES: usize = 4 << 10;
const BODY_WITHIN: Duration = Duration::from_secs(2);
const LONGEST_REASON: usize = 200;

/// Its `Display` is for the log. That leaves out the reason, which may quote a request's arguments.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Unreachable(String),
    #[error("it answered {status}{}", if status.is_redirection() { ", and redirects are not followed" } else { "" })]
    Answered { status: StatusCode, retry_after: Option<Duration>, reason: String },
}

impl Refusal {
    /// `secrets` are masked if the answer repeats them.
    pub async fn read(response: Response, secrets: &[String]) -> Self {
        let (status, retry_after) = (response.status(), outbound::retry_after(&response));
        Self::Answered { status, retry_after, reason: reason(&start_of(response).await, secrets) }
    }

    /// For an admin.
    pub fn in_full(&self) -> String {
        match self {
            Self::Answered { reason, .. } if !reason.is_empty() => format!("{self}: “{reason}”"),
            _ => self.to_string(),
        }
    }

    /// Whether this is how a size limit or a firewall turns down a body.
    pub fn may_be_for_content(&self) -> bool {
        matches!(self, Self::Answered { status, .. } if matches!(status.as_u16(), 400 | 403 | 413 | 422))
    }

    /// Whether the receiver wants nothing more.
    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Answered { status: StatusCode::GONE, .. })
    }

    pub fn retry_after(&self) -> Duration {
        match self {
            Self::Answered { retry_after: Some(wait), .. } => *wait,
            _ => Duration::ZERO,
        }
    }
}

async fn start_of(mut response: Response) -> String {
    let mut body = Vec::new();
    let reading = async {
        while body.len() <= BODY_BYTES {
            let Some(chunk) = response.chunk().await.ok()? else { return Some(()) };
            body.extend(chunk);
        }
        None
    };
    if !matches!(tokio::time::timeout(BODY_WITHIN, reading).await, Ok(Some(()))) {
        // Half a secret would not be recognised.
        body.truncate(body.iter().take(BODY_BYTES).rposition(u8::is_ascii_whitespace).unwrap_or(0));
    }
    String::from_utf8_lossy(&body).into_owned()
}

/// One short line that is safe to show.
fn reason(body: &str, secrets: &[String]) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let member = ["/error", "/error/message", "/message", "/detail"].iter().find_map(|at| json.pointer(at)?.as_str());
    let Some(secrets) = any_of(secrets) else { return String::new() };
    let masked = secrets.replace_all(member.unwrap_or(body), "***");
    let line = card::readable(&masked.replace("\r\n", "\n")).split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_REASON) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// A short one matches only as a whole word, or a path such as `/a` would spoil every other.
fn any_of(secrets: &[String]) -> Option<Regex> {
    let mut secrets: Vec<_> = secrets.iter().filter(|secret| !secret.is_empty()).collect();
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    let patterns = secrets.iter().map(|secret| match regex::escape(secret) {
        short if secret.len() < 6 => format!(r"\b{short}\b"),
        long => long,
    });
    // The first alternative matches nothing, for when it is the only one.
    let pattern = patterns.fold(r"[^\s\S]".to_owned(), |all, next| all + "|" + &next);
    RegexBuilder::new(&pattern).case_insensitive(true).build().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_is_one_short_line_with_no_secret_and_nothing_hidden() {
        let secrets = ["hook", "T0/hush-path", "hush-path"].map(str::to_owned);
        for (body, expected) in [
            (r#"{"code":42908,"error":"limit reached: daily quota"}"#, "limit reached: daily quota"),
            (r#"{"error":{"message":"no such key"}}"#, "no such key"),
            ("no webhook\r\n at /hook/T0/HUSH-path\n", "no webhook at /***/***"),
            ("", ""),
        ] {
            assert_eq!(reason(body, &secrets), expected);
        }
        let shown = reason(&format!("\u{1b}[2J\u{202e} password=hunter2hunter2 {}", "é".repeat(3000)), &[]);
        assert!(!shown.contains(['\u{1b}', '\u{202e}']) && !shown.contains("hunter2"), "{shown}");
        assert!(shown.ends_with("é…") && shown.chars().count() == LONGEST_REASON + 1, "{shown}");
    }
}
