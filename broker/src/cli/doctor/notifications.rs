//! The notification targets.

use reqwest::Method;
use serde::Deserialize;
use serde_json::json;

use super::Report;
use super::broker::Person;
use crate::approval::Role;
use crate::cli::client::ANSWER_WITHIN;
use crate::cli::terminal::count;
use crate::notify;

#[derive(Deserialize)]
struct Targets {
    targets: Vec<Target>,
}

/// A target as it is listed, or as it fared in a test.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    kind: String,
    host: String,
    last_error: Option<String>,
    #[serde(default)]
    disabled: bool,
    #[serde(default)]
    dropped: usize,
    delivered: Option<bool>,
    detail: Option<String>,
}

pub async fn check(report: &mut Report, person: Option<&Person>, send: bool) {
    report.about("Notifications");
    let Some(Person { client, role: Role::Admin }) = person else {
        return report.skip("Not checked: that takes an admin's token.");
    };
    let listed = if send {
        let test = client.request(Method::POST, &["notifications", "test"]).json(&json!({}));
        client.send(test.timeout(notify::ANSWER_WITHIN + ANSWER_WITHIN)).await
    } else {
        client.get(&["notifications"], &[]).await
    };
    let targets = match listed {
        Ok(Targets { targets }) => targets,
        Err(error) => return report.fail(error, "Read the broker's log."),
    };
    if targets.is_empty() {
        report.skip("None is configured, so requests show only on the board and in `needsyou watch`.");
    }
    for Target { kind, host, last_error, disabled, dropped, delivered, detail } in targets {
        let fix = "Check the url and secret of its [[notify]] entry.";
        match (delivered, last_error) {
            (Some(true), _) => report.ok(format_args!("{kind} at {host} took a test message")),
            (Some(false), _) => {
                report.fail(format_args!("{kind} at {host} failed: {}", detail.unwrap_or_default()), fix)
            }
            (None, Some(error)) if disabled => report.fail(
                format_args!("{kind} at {host} is sent nothing more: {error}"),
                "Correct or remove its [[notify]] entry. If it is back, `needsyou doctor --notify` starts it again.",
            ),
            (None, None) if dropped > 0 => report.warn(
                format_args!("{kind} at {host} never took {}", count(dropped, "event")),
                "The log has each one's seq, to find in the audit log. `needsyou doctor --notify` clears this warning.",
            ),
            (None, Some(error)) => report.fail(format_args!("{kind} at {host} is failing: {error}"), fix),
            (None, None) => {
                report.ok(format_args!("{kind} at {host} has no failed delivery; --notify sends it a test"))
            }
        }
    }
}
