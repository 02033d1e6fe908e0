//! Secrets that SQL and source code announce by a phrase or a call.

use std::ops::Range;

use super::link::skip_spaces;
use super::names::Name;
use super::shell::{advance, name_end};
use crate::card::words::{Lower, split_last};

/// How much of a call's first argument is read.
const LONGEST_ARGUMENT: usize = 96;

/// The secret that the word at `word` announces, and where its value or opening quote begins.
pub fn announced(text: &str, word: Range<usize>) -> Option<(Name, usize)> {
    let rest = &text[word.end..];
    let start = match &text[word.clone()] {
        "identified" | "IDENTIFIED" => identified_by(text, word),
        "password" | "PASSWORD" if rest.starts_with(" for ") || rest.starts_with(" FOR ") => {
            password_for(text, word.end + " for ".len())
        }
        "send" | "sendline" => answer_to_prompt(text, word),
        _ => return call(text, word),
    };
    Some((Name::Password, start?))
}

fn call(text: &str, word: Range<usize>) -> Option<(Name, usize)> {
    let rest = &text[word.end..];
    let open = word.end + ["(", "=("].iter().find(|open| rest.starts_with(**open))?.len();
    let end = advance(text, open, |at, character| !",()\n".contains(character) && at < open + LONGEST_ARGUMENT);
    let first = &text[open..end];
    let (name, start) = match (Lower::last_of(&text[word.clone()]).as_str(), text[end..].strip_prefix(',')) {
        // `auth=("me", "x")`, `smtp.login("me", "x")`
        ("auth" | "login" | "credential" | "authenticate", Some(_)) => (Name::Password, end + 1),
        // `user.set_password("x")`
        ("password", None)
            if matches!(Lower::last_of(split_last(&text[word]).0).as_str(), "set" | "with" | "check" | "hash") =>
        {
            (Name::Password, open)
        }
        // `page.fill("#password", "x")`
        ("fill" | "type", Some(_)) => (Name::of_form_field(first)?, end + 1),
        // `define("DB_PASSWORD", "x")`, `setRequestHeader("Authorization", "x")`
        ("define" | "set" | "setenv" | "putenv" | "setdefault" | "header" | "property" | "variable", Some(_)) => {
            (Name::of(first.trim_matches(['"', '\'', '\\']))?, end + 1)
        }
        // `getByLabel("Password").fill("x")`
        _ => {
            let close = advance(text, end, |at, character| !"()\n".contains(character) && at < end + LONGEST_ARGUMENT);
            let typing = [").fill(", ").type(", ").send_keys(", ").sendKeys(", ").pressSequentially(", ").value ="];
            let call = typing.iter().find(|call| text[close..].starts_with(**call))?;
            (Name::of_form_field(&text[open..close].replace("name:", ""))?, close + call.len())
        }
    };
    let start = skip_spaces(text, start);
    text[start..].starts_with(['"', '\'', '\\']).then_some((name, start))
}

/// `SET PASSWORD FOR me = 'x'`
fn password_for(text: &str, user: usize) -> Option<usize> {
    let end = advance(text, user, |at, character| character != ' ' && at < user + LONGEST_ARGUMENT);
    text[end..].starts_with(" = '").then_some(end + " = ".len())
}

/// `expect "password:"; send "x"`
fn answer_to_prompt(text: &str, word: Range<usize>) -> Option<usize> {
    let before = &text[text.ceil_char_boundary(word.start.saturating_sub(48))..word.start];
    let prompt = before.rsplit_once("expect")?.1;
    let start = advance(text, word.end, |at, character| " -(".contains(character) && at < word.end + 4);
    (prompt.contains("assword") && text[start..].starts_with(['"', '\'', '\\'])).then_some(start)
}

/// `IDENTIFIED BY 'x'` and `IDENTIFIED WITH plugin BY 'x'`. Oracle needs no quotes, and neither does prose.
fn identified_by(text: &str, word: Range<usize>) -> Option<usize> {
    let next = |at: usize| skip_spaces(text, at)..name_end(text, skip_spaces(text, at));
    let mut by = next(word.end);
    if text[by.clone()].eq_ignore_ascii_case("with") {
        by = next(next(by.end).end);
    }
    let start = skip_spaces(text, by.end);
    let is_value = text[start..].starts_with(['\'', '"', '\\']) || &text[word] == "IDENTIFIED";
    (text[by].eq_ignore_ascii_case("by") && is_value).then_some(start)
}
