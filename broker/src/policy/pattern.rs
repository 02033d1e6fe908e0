//! The operator's patterns, and how well a value fits one.
//!
//! A tool may read a value in ways that its spelling does not show. So a value fits surely, perhaps, or not at all,
//! and an entry that fits only perhaps can make a request stricter and never milder.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wildmatch::WildMatch;

use super::plain::is_plain;
use super::spellings::{self, clean, fold, split_scheme};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// It is null, and the tool's default may be anything. That is cause to ask, and not to block.
    Unknown,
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
    /// If it has several words, the same after any others.
    phrase: Option<WildMatch>,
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
            phrase: folded.contains(' ').then(|| WildMatch::new(&format!("* {}", spellings::spaced(&folded).trim()))),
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
    /// Whether it may start from some other folder, as on a server with a root of its own.
    pub may_be_elsewhere: bool,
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
            Value::Null => Fit::Unknown,
            Value::Object(_) => Fit::Perhaps,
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
            true if self.text == "*" || is_plain(&self.text, text, place.pointer) => Fit::Surely,
            spelt_so => Fit::perhaps_if(spelt_so || self.might_fit(text, place)),
        }
    }

    fn might_fit(&self, text: &str, place: Place<'_>) -> bool {
        let text = fold(text);
        let words = self.text.contains(['@', '/', '.']).then(|| spellings::words(&text)).into_iter().flatten();
        let parts = spellings::items(&text).chain(words).filter(|part| part.len() < text.len());
        // A command or a statement may begin anywhere in a script.
        let in_script = |phrase: &WildMatch| phrase.matches(&spellings::spaced(&text));
        self.phrase.as_ref().is_some_and(in_script)
            || [&*text].into_iter().chain(parts).any(|part| self.might_name(part, place))
    }

    /// Whether one folded value might mean something that fits.
    fn might_name(&self, text: &str, place: Place<'_>) -> bool {
        let fits = |text: &str| self.folded.matches(text) || self.elsewhere.iter().any(|pattern| pattern.matches(text));
        // `/etc` fits `/etc/*`.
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
        let in_home = ["~/", "$home/", "${home}/"].iter().find_map(|home| text.strip_prefix(home));
        let path = clean(in_home.unwrap_or(text));
        let start_is_unsure = place.may_be_elsewhere || in_home.is_some() || text.starts_with("..");
        let in_tail = || start_is_unsure && holds(&path, &|path| self.tails.iter().any(|tail| tail.matches(path)));
        let from_cwd = || place.cwd.is_some_and(|cwd| holds(&clean(&format!("{}/{text}", fold(cwd))), &fits));
        holds(&path, &fits) || (!text.starts_with('/') && !text.is_empty() && (in_tail() || from_cwd()))
    }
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
