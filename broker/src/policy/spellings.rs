//! The other ways in which a tool might read a piece of text.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;
use url::Url;

use crate::card::is_invisible;

/// Text without its differences of case, Unicode form, percent-encoding, slant of slash and spacing.
pub fn fold(text: &str) -> String {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    let mut folded = String::with_capacity(text.len());
    let mut push = |character: char| match character {
        '\n' | '\r' | '\0' => folded.push('\n'),
        '\\' => folded.push('/'),
        _ if character.is_whitespace() => folded.extend((!folded.ends_with(' ')).then_some(' ')),
        _ if character.is_ascii() => folded.push(character.to_ascii_lowercase()),
        _ if is_invisible(character) => {}
        _ => folded.extend(character.to_uppercase().flat_map(char::to_lowercase)),
    };
    if decoded.is_ascii() {
        decoded.chars().for_each(&mut push)
    } else {
        decoded.nfkc().for_each(&mut push)
    }
    folded.trim().to_owned()
}

/// The items of a list, or the commands of a script, that is written as one text.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    let items = text.split([',', ';', '|', '&', '\n']);
    items.map(|item| item.trim_matches([' ', '"', '\'', '[', ']', '(', ')'])).filter(|item| !item.is_empty())
}

/// The words of a text, such as the address in `Pat <pat@example.com>`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\n', ',', ';', '"', '\'', '<', '>', '(', ')', '=']).filter(|word| !word.is_empty())
}

/// A script's words with one space before each, and none of the punctuation that can come between them.
pub fn spaced(text: &str) -> String {
    let words = text.split([' ', '\n', ';', '&', '|', '"', '\'', '`', '(', ')']).filter(|word| !word.is_empty());
    words.flat_map(|word| [" ", word]).collect()
}

/// A path with its `.`, `..` and doubled slashes worked out. One that is relative loses the `..` that it begins with.
pub fn clean(path: &str) -> String {
    let mut segments = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    [if path.starts_with('/') { "/" } else { "" }, &segments.join("/")].concat()
}

/// A text's scheme, if it begins with one, and the rest.
pub fn split_scheme(text: &str) -> (Option<&str>, &str) {
    let is_scheme = |scheme: &str| scheme.chars().all(|next| next.is_ascii_alphanumeric() || "+*?".contains(next));
    text.split_once("://")
        .filter(|(scheme, _)| is_scheme(scheme))
        .map_or((None, text), |(scheme, rest)| (Some(scheme), rest))
}

/// Where a URL leads, without its scheme or user: with its port, without it, and its host alone.
pub fn destinations(text: &str) -> Vec<String> {
    let Ok(url) = Url::parse(text) else { return Vec::new() };
    let host = url.host_str().unwrap_or_default().trim_end_matches('.');
    let port = url.port_or_known_default().map(|port| format!(":{port}")).unwrap_or_default();
    let path = [clean(url.path()), url.query().map(|query| format!("?{query}")).unwrap_or_default()].concat();
    vec![format!("{host}{port}{path}"), format!("{host}{path}"), host.to_owned()]
}
