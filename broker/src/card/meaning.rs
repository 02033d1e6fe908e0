//! What the names and values of a call's arguments say about it. Rules use this to know what may vary.

use serde_json::Value;

use super::mask::{holds_argv, holds_code};
use super::words::{Lower, words};

/// Whether a tool's name or an argument's key has one of these words.
pub fn has_word(name: &str, among: &[&str]) -> bool {
    name.split(|next: char| !next.is_alphanumeric())
        .flat_map(words)
        .any(|word| among.contains(&Lower::new(word).as_str()))
}

/// Whether `found` holds for any member of `value`, at any depth.
pub fn any_member(value: &Value, found: &impl Fn(&str, &Value) -> bool) -> bool {
    match value {
        Value::Object(members) => members.iter().any(|(key, member)| found(key, member) || any_member(member, found)),
        Value::Array(items) => items.iter().any(|item| any_member(item, found)),
        _ => false,
    }
}

/// Whether a sum of money is among the arguments.
pub fn has_amount(args: &Value) -> bool {
    const MONEY: &[&str] =
        &["amount", "amounts", "cents", "total", "subtotal", "price", "cost", "fee", "budget", "salary", "usd", "eur"];
    any_member(args, &|key, value| {
        let has_figure = match value {
            Value::Null | Value::Bool(_) => false,
            Value::String(text) => text.contains(|next: char| next.is_ascii_digit()),
            Value::Number(_) | Value::Array(_) | Value::Object(_) => true,
        };
        has_figure && has_word(key, MONEY) && Lower::last_of(key).as_str() != "id"
    })
}

/// Whether a call runs a command, a script or a query that its caller wrote.
pub fn takes_code(tool_name: &str, args: &Value) -> bool {
    const RUNNERS: &[&str] = &[
        "run",
        "exec",
        "execute",
        "eval",
        "evaluate",
        "spawn",
        "command",
        "cmd",
        "script",
        "shell",
        "sh",
        "bash",
        "zsh",
        "powershell",
        "pwsh",
        "terminal",
        "tmux",
        "stdin",
        "ssh",
        "repl",
        "python",
        "javascript",
        "sql",
        "query",
        "graphql",
        "interpreter",
    ];
    has_word(tool_name, RUNNERS) || any_member(args, &is_code)
}

fn is_code(key: &str, value: &Value) -> bool {
    const STATEMENTS: &[&str] = &[
        "select", "insert", "update", "delete", "drop", "alter", "create", "truncate", "grant", "with", "mutation",
        "query",
    ];
    match value {
        Value::Array(_) => holds_code(key) || holds_argv(key) || has_word(key, &["statements", "queries"]),
        Value::String(text) if has_word(key, &["query", "q"]) => {
            text.split_whitespace().next().is_some_and(|first| STATEMENTS.contains(&Lower::new(first).as_str()))
        }
        Value::String(_) => holds_code(key) || holds_argv(key) || has_word(key, &["statement", "expression", "patch"]),
        _ => false,
    }
}
