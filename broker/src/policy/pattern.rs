//! The operator's patterns, and how well a value fits one.
//!
//! A tool may read a value in ways that its spelling does not show. So a value fits surely, perhaps, or not at all,
//! and an entry that fits only perhaps can make a request stricter and never milder.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wildmatch::WildMatch;

use super::spellings::{self, clean, fold, split_scheme};
use crate::card::meaning::has_word;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    Perhaps,
    Surely,
}

impl Fit {
    fn perhaps_if(might: bool) -> Self {
        if might { Self::Perhaps } else { Self::No }
    }
}

/// A pattern in which `*` stands for any text and `?` for any one character.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Glob {
    text: String,
    exact: WildMatch,
    folded: WildMatch,
    /// The folded pattern in any folder, or with any scheme.
    elsewhere: Vec<WildMatch>,
    /// Its later segments, which a relative path may reach.
    tails: Vec<WildMatch>,
}

impl TryFrom<String> for Glob {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // Taken literally, these would make an entry that was meant to block match nothing.
        if text.trim().is_empty() || text.contains(['[', '{']) {
            return Err("a pattern is plain text with * and ?; write one entry for each alternative");
        }
        if text.trim() != text {
            return Err("a pattern cannot begin or end with white space; write ? for a space that is meant");
        }
        let folded = fold(&text);
        let (scheme, rest) = split_scheme(&folded);
        let elsewhere = match rest.strip_prefix("~/") {
            _ if scheme.is_some() => Some(rest.to_owned()),
            Some(in_home) => Some(format!("*/{in_home}")),
            None => (!rest.starts_with(['/', '*'])).then(|| format!("*/{rest}")),
        };
        let tails = rest.match_indices('/').map(|(at, _)| &rest[at + 1..]);
        let tails = tails.filter(|tail| scheme.is_none() && !tail.is_empty() && !tail.starts_with(['*', '?']));
        Ok(Self {
            exact: WildMatch::new(&text),
            folded: WildMatch::new(&folded),
            elsewhere: elsewhere.iter().map(|pattern| WildMatch::new(pattern)).collect(),
            tails: tails.map(WildMatch::new).collect(),
            text,
        })
    }
}

impl From<Glob> for String {
    fn from(glob: Glob) -> Self {
        glob.text
    }
}

/// A tool's or an agent's name, folded once for all the patterns that it meets.
pub struct Named<'a>(&'a str, String);

impl<'a> Named<'a> {
    pub fn new(name: &'a str) -> Self {
        Self(name, fold(name))
    }

    /// Whether it might fit a pattern that is only text.
    pub fn might_fit(&self, pattern: &str) -> bool {
        WildMatch::new(pattern).matches(self.0) || WildMatch::new(&fold(pattern)).matches(&self.1)
    }
}

/// An argument, with what is known around it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub pointer: &'a str,
    /// The folder that a relative path starts from.
    pub cwd: Option<&'a str>,
}

impl Glob {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn fits_name(&self, Named(name, folded): &Named<'_>) -> Fit {
        if self.exact.matches(name) { Fit::Surely } else { Fit::perhaps_if(self.folded.matches(folded)) }
    }

    /// How well the argument at `place` fits.
    pub fn fits_argument(&self, args: &Value, place: Place<'_>) -> Fit {
        let steps: Vec<_> =
            place.pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect();
        if args.is_object() { self.follow(args, &steps, place) } else { Fit::Perhaps }
    }

    fn follow(&self, value: &Value, steps: &[String], place: Place<'_>) -> Fit {
        let Some((step, rest)) = steps.split_first() else { return self.fits_value(value, place) };
        match value {
            // Many parsers ignore the case of a key, and with two such keys may take either.
            Value::Object(members) => {
                let twins = members
                    .iter()
                    .filter(|(key, _)| *key != step && key.len() <= 4 * step.len() && fold(key) == fold(step));
                let twin = twins.map(|(_, member)| self.follow(member, rest, place)).max();
                let own = members.get(step).map_or(Fit::No, |member| self.follow(member, rest, place));
                twin.map_or(own, |twin| own.max(twin).min(Fit::Perhaps))
            }
            Value::Array(items) => match step.parse::<usize>() {
                Ok(index) => items.get(index).map_or(Fit::No, |item| self.follow(item, rest, place)),
                Err(_) => Fit::perhaps_if(items.iter().any(|item| self.follow(item, steps, place) > Fit::No)),
            },
            Value::String(text) => Fit::perhaps_if(text.trim_start().starts_with(['{', '['])),
            Value::Null | Value::Bool(_) | Value::Number(_) => Fit::No,
        }
    }

    fn fits_value(&self, value: &Value, place: Place<'_>) -> Fit {
        match value {
            // The tool's default may be anything, and so may what it makes of a record.
            Value::Null | Value::Object(_) => Fit::Perhaps,
            Value::Array(items) => {
                let texts: Vec<_> = items.iter().filter_map(Value::as_str).collect();
                let together =
                    [" ", "/"].iter().any(|glue| texts.len() > 1 && self.might_fit(&texts.join(glue), place));
                Fit::perhaps_if(together || items.iter().any(|item| self.fits_value(item, place) > Fit::No))
            }
            Value::Bool(truth) => self.fits_text(&truth.to_string(), place),
            Value::Number(digits) => match number(digits.as_str()) {
                Some(value) if number(&self.text) == Some(value) => Fit::Surely,
                Some(value) => {
                    self.fits_text(&value.to_string(), place).max(Fit::perhaps_if(self.exact.matches(digits.as_str())))
                }
                None if self.text == "*" => Fit::Surely,
                None => Fit::Perhaps,
            },
            Value::String(text) => self.fits_text(text, place),
        }
    }

    fn fits_text(&self, text: &str, place: Place<'_>) -> Fit {
        match self.exact.matches(text) {
            true if self.text == "*" || self.is_one_plain_thing(text, place.pointer) => Fit::Surely,
            spelt_so => Fit::perhaps_if(spelt_so || self.might_fit(text, place)),
        }
    }

    /// For a text that is spelt as the pattern says: whether its wildcards hide no way out of what was meant.
    fn is_one_plain_thing(&self, text: &str, pointer: &str) -> bool {
        let (pattern, folded) = (fold(&self.text), fold(text));
        let adds = |marks: &str| marks.chars().any(|mark| folded.matches(mark).count() > pattern.matches(mark).count());
        let climbs = |text: &str| text.split(['/', ' ']).filter(|segment| *segment == "..").count();
        let paths = |text: &str| text.split(' ').filter(|word| word.starts_with(['/', '~'])).count();
        let is_url = split_scheme(&pattern).0.is_some()
            || has_word(pointer, &["url", "uri", "href", "endpoint", "origin", "host", "hostname", "domain"]);
        let escapes = if has_word(pointer, &["command", "cmd", "script", "shell"]) {
            adds(";&|<>$`(){}")
        } else if has_word(pointer, &["sql", "query", "statement"]) {
            adds(";")
        } else if is_url {
            !has_its_host(&self.text, text) || adds(" ") || folded.matches("://").count() > 1
        } else if pattern.contains('@') {
            adds("@ ,;<>\"()%!:/")
        } else {
            adds(",;") || (pattern.contains('/') && paths(&folded) > paths(&pattern).max(1))
        };
        !escapes && !adds("\n") && !text.ends_with(['\n', '\0']) && climbs(&folded) <= climbs(&pattern)
    }

    fn might_fit(&self, text: &str, place: Place<'_>) -> bool {
        let text = fold(text);
        let words = self.text.contains(['@', '/', '.']).then(|| spellings::words(&text)).into_iter().flatten();
        let parts = spellings::items(&text).chain(words).filter(|part| part.len() < text.len());
        [&*text].into_iter().chain(parts).any(|part| self.might_name(part, place))
    }

    /// Whether one folded value might mean something that fits.
    fn might_name(&self, text: &str, place: Place<'_>) -> bool {
        let fits = |text: &str| self.folded.matches(text) || self.elsewhere.iter().any(|pattern| pattern.matches(text));
        // What is done to a folder is done to all that is in it.
        let holds = |path: &str, fits: &dyn Fn(&str) -> bool| fits(path) || fits(&format!("{path}/"));
        let same_truth = truth(text).is_some_and(|truth| self.folded.matches(&truth.to_string()));
        let same_number =
            number(text).is_some_and(|value| number(&self.text) == Some(value) || fits(&value.to_string()));
        if fits(text) || fits(text.trim_end_matches('.')) || same_truth || same_number {
            return true;
        }
        if split_scheme(text).0.is_some() {
            return spellings::destinations(text).iter().any(|destination| holds(destination, &fits));
        }
        let path = clean(text);
        let in_tail = |path: &str| self.tails.iter().any(|tail| tail.matches(path.strip_prefix("~/").unwrap_or(path)));
        let from_cwd = || place.cwd.is_some_and(|cwd| holds(&clean(&format!("{}/{text}", fold(cwd))), &fits));
        holds(&path, &fits) || (!text.starts_with('/') && !text.is_empty() && (holds(&path, &in_tail) || from_cwd()))
    }
}

/// Whether a URL's own host fits the pattern's, as it does not in `https://evil.test/.example.com/`.
fn has_its_host(pattern: &str, url: &str) -> bool {
    let wanted = split_scheme(pattern).1.split('/').next().unwrap_or_default();
    let host = split_scheme(url).1.split(['/', '?', '#']).next().unwrap_or_default();
    let fits = match wanted.strip_suffix('*').filter(|name| name.ends_with(char::is_alphanumeric)) {
        Some(name) => {
            WildMatch::new(name).matches(host.split(':').next().unwrap_or_default())
                || WildMatch::new(name).matches(host)
        }
        None => WildMatch::new(wanted).matches(host),
    };
    fits && !host.contains(['\\', '%', ',', ';']) && host.matches('@').count() == wanted.matches('@').count()
}

/// The value of a number, however it is spelt. `None` if it is none, or has more than 28 digits.
pub fn number(text: &str) -> Option<Decimal> {
    let is_plain = text.len() <= 64 && text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    let read =
        || if text.contains(['e', 'E']) { Decimal::from_scientific(text) } else { Decimal::from_str_exact(text) };
    is_plain.then(read)?.ok().map(|value| value.normalize())
}

fn truth(text: &str) -> Option<bool> {
    match text {
        "1" | "yes" | "y" | "on" => Some(true),
        "0" | "no" | "n" | "off" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
#[path = "pattern_tests.rs"]
mod tests;
