//! What the tests are written with.

mod app;
mod client;
mod database;
mod socket;

use std::time::Duration;

pub use app::{Home, TestApp};
pub use client::{APPROVALS, Client, Reply};
pub use needsyou::clock::{DAY, MINUTE, SECOND};
pub use serde_json::{Value, json};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub const NOT_FOUND: (u16, &str) = (404, "not_found");
pub const FORBIDDEN: (u16, &str) = (403, "forbidden");
pub const UNAUTHORIZED: (u16, &str) = (401, "unauthorized");
pub const INVALID: (u16, &str) = (422, "invalid_value");
pub const NO_GRANT: (u16, &str) = (409, "no_grant");
pub const NOT_OFFERED: (u16, &str) = (422, "decision_not_offered");
pub const PRESS_AGAIN: (u16, &str) = (422, "confirmation_required");
pub const QUEUE_FULL: (u16, &str) = (409, "queue_full");

/// An ordinary ask, with `more` laid over it.
pub fn email(more: Value) -> Value {
    merged(json!({ "toolName": "send_email", "args": { "to": "pat@example.com" } }), more)
}

pub fn call(tool_name: &str, args: Value) -> Value {
    json!({ "toolName": tool_name, "args": args })
}

pub fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

pub fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not a whole number"))
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is not a list"))
}

/// One member of each object in a list.
pub fn each<'a>(list: &'a Value, member: &str) -> Vec<&'a str> {
    items(list).iter().map(|item| text(&item[member])).collect()
}

pub fn ids<'a>(rows: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    rows.into_iter().map(|row| text(&row["id"])).collect()
}

/// Asserts that `actual` has these members, whatever else it has.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(key), Some(value), "{key} of {actual}");
    }
}

pub async fn until(what: &str, holds: impl AsyncFn() -> bool) {
    let polling = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    };
    tokio::time::timeout(PATIENCE, polling).await.unwrap_or_else(|_| panic!("never saw that {what}"));
}
