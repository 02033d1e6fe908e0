//! One key and its value, as a person reads them.

use chrono::{DateTime, SecondsFormat, Timelike};

use super::cron;
use super::escape::Setting;
use super::mask::{holds_argv, holds_code};
use super::model::{Field, Format};
use super::money::{self, MinorKey};
use super::secret::{Masked, shell_quote};
use super::tree::Node;
use super::words::{Lower, is_name_byte, prose, sentence_case, split_last};

const EMPTY: &str = "⟨empty⟩";

/// A key in words. One that is data, such as a path or a variable's name, stays as it is.
pub fn label(key: &Masked<'_>) -> String {
    let text = key.unmasked();
    let is_identifier = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| is_name_byte(byte) && byte != b'.')
        && text.bytes().any(|byte| byte.is_ascii_lowercase());
    match text {
        "" => EMPTY.to_owned(),
        "cwd" => "Folder".to_owned(),
        "q" => "Query".to_owned(),
        "argv" => "Command".to_owned(),
        _ if is_identifier && !key.has_secret() => sentence_case(text),
        _ => key.shown(Setting::Line),
    }
}

pub fn field(label: String, value: String, format: Format) -> Field {
    Field { label, value, format, gloss: None, name: None }
}

/// Reads `node`, which is the member `key` of `parent`.
pub fn read(label: String, key: &str, node: &Node<'_>, parent: &Node<'_>) -> Field {
    match node {
        Node::Number(digits) => number(label, key, digits, parent),
        Node::Text(text) if !text.unmasked().is_empty() => self::text(label, key, text),
        Node::List(_) if let Some(argv) = node.as_words().filter(|_| holds_argv(key)) => {
            field(label, shell_quote(argv), Format::Code)
        }
        Node::List(items) if !items.is_empty() && node.is_leaf() => {
            let items: Vec<_> = items.iter().map(|item| scalar(item, Setting::Line)).collect();
            // Where an item has a comma or a space of its own, only a line each shows where it ends.
            let is_prose = items.iter().all(|item| !item.contains([',', ' ']));
            let is_lines =
                node.items().iter().filter_map(Node::as_text).all(|item| !item.unmasked().contains(['\n', '\t']));
            match (is_lines, is_prose) {
                (true, true) => field(label, prose(&items), Format::Text),
                (true, false) => field(label, items.join("\n"), Format::Text),
                (false, _) => field(label, node.shown(), Format::Code),
            }
        }
        _ if node.is_leaf() => field(label, scalar(node, Setting::Block), Format::Text),
        _ => field(label, node.shown(), Format::Code),
    }
}

fn scalar(node: &Node<'_>, setting: Setting) -> String {
    match node {
        Node::Null => "None".to_owned(),
        Node::Bool(truth) => if *truth { "Yes" } else { "No" }.to_owned(),
        Node::Number(digits) => (*digits).to_owned(),
        Node::Text(text) if !text.unmasked().is_empty() => text.shown(setting),
        Node::Text(_) | Node::List(_) | Node::Map(_) => EMPTY.to_owned(),
    }
}

fn text(label: String, key: &str, text: &Masked<'_>) -> Field {
    let value = text.shown(Setting::Block);
    let word = Lower::last_of(key);
    // A browser reads neither a leap second nor the variants with a space or a small `t`.
    let is_instant = value.as_bytes().get(10) == Some(&b'T')
        && DateTime::parse_from_rfc3339(&value).is_ok_and(|instant| instant.nanosecond() < 1_000_000_000);
    if is_instant {
        return field(label, value, Format::Time);
    }
    if matches!(word.as_str(), "cron" | "crontab" | "schedule" | "expr" | "expression")
        && let Some(gloss) = cron::describe(&value)
    {
        return Field { gloss: Some(gloss), ..field(label, value, Format::Code) };
    }
    let is_exact = holds_code(key)
        || matches!(word.as_str(), "path" | "cwd" | "file" | "dir" | "directory" | "source" | "destination" | "url")
        || matches!(word.as_str(), "filename" | "pattern" | "regex" | "string" | "str" | "diff" | "patch" | "selector")
        || matches!(key, "oldText" | "newText")
        || (matches!(word.as_str(), "content" | "manifest") && value.contains('\n'))
        || value.trim() != value;
    field(label, value, if is_exact { Format::Code } else { Format::Text })
}

/// A number that is shown as something else keeps its digits beside it.
fn number(label: String, key: &str, digits: &str, parent: &Node<'_>) -> Field {
    if let Some(minor) = MinorKey::parse(key)
        && let amount = amount(key, digits, currency_beside(key, parent))
        && amount != digits
    {
        let gloss = (!amount.ends_with(minor.unit)).then(|| format!("{digits} {}", minor.unit));
        let without_unit = label.rsplitn(minor.unit_words + 1, ' ').last().filter(|_| !minor.subject.is_empty());
        return Field { gloss, ..field(without_unit.unwrap_or(&label).to_owned(), amount, Format::Text) };
    }
    let (front, last) = split_last(key);
    let last = Lower::new(last);
    let word = if last.as_str() == "ms" { Lower::last_of(front) } else { last };
    let instant = match (word.as_str(), digits.len()) {
        ("at" | "time" | "timestamp" | "date" | "deadline" | "since" | "until", length @ (10 | 13)) => {
            let number = digits.parse::<i64>().ok().filter(|number| *number > 0);
            number.and_then(|number| DateTime::from_timestamp_millis(if length == 10 { number * 1000 } else { number }))
        }
        _ => None,
    };
    match instant {
        Some(instant) => {
            let value = instant.to_rfc3339_opts(SecondsFormat::AutoSi, true);
            Field { gloss: Some(digits.to_owned()), ..field(label, value, Format::Time) }
        }
        None => field(label, digits.to_owned(), Format::Text),
    }
}

/// The text that a card shows for the number `digits` under `key`, given the currency that is named beside it.
pub fn amount(key: &str, digits: &str, currency: Option<&str>) -> String {
    MinorKey::parse(key).and_then(|key| key.format(digits, currency)).unwrap_or_else(|| digits.to_owned())
}

fn currency_beside<'a>(key: &str, parent: &'a Node<'_>) -> Option<&'a str> {
    /// Every amount reads all of its siblings, so their number is bounded.
    const MOST_SIBLINGS: usize = 256;
    let siblings = Some(parent.members()).filter(|members| members.len() <= MOST_SIBLINGS)?;
    let codes = siblings.iter().filter_map(|(key, node)| match code_in(node) {
        Node::Number(digits) => Some((key.unmasked(), *digits)),
        code => Some((key.unmasked(), code.as_text()?.unmasked())),
    });
    money::currency(key, codes)
}

/// A currency may be a small record, such as `{"code": "JPY"}`.
fn code_in<'a, 'n>(node: &'a Node<'n>) -> &'a Node<'n> {
    node.members().iter().take(8).find(|(key, _)| key.unmasked() == "code").map_or(node, |(_, code)| code)
}
