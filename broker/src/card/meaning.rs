//! What the names and values of a call's arguments say about it. Rules use this to know what may vary.

use serde_json::Value;

use super::mask::{holds_argv, holds_code};
use super::money::MinorKey;
use super::words::{Lower, words};

/// Whether a tool's name or an argument's key has one of these words.
pub fn has_word(name: &str, among: &[&str]) -> bool {
    name.split(|next: char| !next.is_alphanumeric())
        .flat_map(words)
        .any(|word| among.contains(&Lower::new(word).as_str()))
}

pub fn ends_in_word(name: &str, among: &[&str]) -> bool {
    among.contains(&Lower::last_of(name).as_str())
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
    const MONEY: &[&str] = &[
        "amount", "amounts", "cents", "subunits", "total", "subtotal", "sum", "price", "cost", "fee", "budget",
        "salary", "usd", "eur",
    ];
    any_member(args, &|key, value| {
        let has_figure = match value {
            Value::Null | Value::Bool(_) => false,
            Value::String(text) => text.contains(|next: char| next.is_ascii_digit()),
            Value::Number(_) | Value::Array(_) | Value::Object(_) => true,
        };
        let names_money = (has_word(key, MONEY) || MinorKey::parse(key).is_some()) && !ends_in_word(key, &["id"]);
        (has_figure && names_money) || has_word(key, &["currency", "ccy"])
    })
}

/// Whether a call runs a command, a script, a query or keystrokes that its caller wrote.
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
        "iterm",
        "tmux",
        "stdin",
        "process",
        "computer",
        "ssh",
        "kubectl",
        "repl",
        "python",
        "javascript",
        "jupyter",
        "interpreter",
        "sql",
        "query",
        "cypher",
        "graphql",
        "migration",
    ];
    // In `get_workflow_run` a run is a thing.
    let only_looks = has_word(tool_name, &["get", "list", "describe"]) && !has_word(tool_name, &["and", "then"]);
    (has_word(tool_name, RUNNERS) && !only_looks) || has_code(tool_name, args)
}

/// Whether an argument is known to hold code.
pub fn has_code(tool_name: &str, args: &Value) -> bool {
    const STATEMENTS: &[&str] =
        &["select", "insert", "update", "delete", "drop", "alter", "create", "truncate", "mutation"];
    let is_search = has_word(tool_name, &["search", "find", "lookup", "list"]);
    any_member(args, &|key, value| match value {
        Value::Array(_) => holds_code(key) || holds_argv(key) || has_word(key, &["statements", "queries"]),
        Value::String(text) if ends_in_word(key, &["query"]) => {
            !is_search || text.split_whitespace().next().is_some_and(|first| has_word(first, STATEMENTS))
        }
        Value::String(text) => {
            holds_code(key)
                || holds_argv(key)
                || ends_in_word(key, &["statement", "expression", "patch", "cypher"])
                || text.starts_with("*** Begin Patch")
        }
        _ => false,
    })
}
