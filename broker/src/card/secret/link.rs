//! What joins a secret's name to its value.

use std::ops::Range;

use super::names::Name;
use super::shell::advance;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// `NAME=value`: one word to a shell.
    Attached,
    /// `--name value`, `name: value`, `name = value`: to a shell, the value may be an operand.
    Apart,
    /// `name value` or `name is value`, which is as likely to be prose.
    Guessed,
}

/// How the name at `word` is joined to a value, and where that value or its opening quote begins.
pub fn link(text: &str, word: Range<usize>, name: Name) -> Option<(Link, usize)> {
    let spelling = &text[word.clone()];
    let closed = skip(text, word.end, 3, &['\\', '"', '\'', ']']);
    let is_quoted = closed > word.end;
    let sign = skip_spaces(text, closed);
    let rest = &text[sign..];
    let apart = |width: usize| Some((Link::Apart, skip_spaces(text, sign + width)));
    match rest.as_bytes() {
        [b'=', b'=', ..] | [b':', b':', ..] => None,
        [b'=', b'>', ..] | [b':', b'=', ..] => apart(2),
        // In `TOKEN= make` the value is empty, and the next word is the command.
        [b'=', ..] if sign == closed => Some((Link::Attached, sign + 1)),
        [b'=', ..] | [b':', b' ' | b'\t', ..] => apart(1),
        [b':', b'"' | b'\'', ..] => apart(1),
        [b':', ..] if name == Name::Possible && !is_quoted => None,
        [b':', ..] if is_quoted || name != Name::Token || spelling.starts_with(['x', 'X']) => apart(1),
        // As in `npm run auth:reset` and `secret:latest`.
        [b':', ..] => Some((Link::Guessed, sign + 1)),
        [b',', ..] if is_quoted && spelling.starts_with("--") => apart(1),
        [b'>', ..] if text[..word.start].ends_with('<') => {
            let end = advance(text, sign + 1, |_, character| character != '<');
            text[end..].starts_with("</").then_some((Link::Apart, sign + 1))
        }
        _ if let Some(value) = value_member(text, word.end) => link(text, value, name),
        _ if sign == closed || name == Name::Possible => None,
        _ if spelling.starts_with('-') => apart(0),
        _ if is_quoted => None,
        [b'\'', ..] if spelling == "PASSWORD" || follows_sql(&text[..word.start]) => apart(0),
        _ if spelling == "password" && follows_login(&text[..word.start]) => apart(0),
        [b'i', b's', b' ', ..] => Some((Link::Guessed, sign + 3)),
        _ => Some((Link::Guessed, sign)),
    }
}

/// `machine h login me password x`, as in `.netrc`.
fn follows_login(before: &str) -> bool {
    let line = &before[before.ceil_char_boundary(before.len().saturating_sub(160))..];
    let mut words = line.split_whitespace().rev().skip(1).step_by(2);
    words.next() == Some("login") && words.next().is_some_and(|word| word.ends_with("machine"))
}

fn follows_sql(before: &str) -> bool {
    ["with ", "encrypted ", "login "].iter().any(|keyword| before.ends_with(keyword))
}

/// The word `value` in `name: API_KEY, value: x`, as JSON and YAML list variables and headers.
fn value_member(text: &str, name_end: usize) -> Option<Range<usize>> {
    let start = skip(text, name_end, 40, &['\\', '"', '\'', ',', ' ', '\n']);
    let rest = text[start..].strip_prefix("value")?;
    rest.starts_with([':', '"', '\\']).then_some(start..start + "value".len())
}

pub fn skip_spaces(text: &str, start: usize) -> usize {
    skip(text, start, usize::MAX, &[' ', '\t'])
}

fn skip(text: &str, start: usize, most: usize, any_of: &[char]) -> usize {
    advance(text, start, |at, character| at - start < most && any_of.contains(&character))
}
