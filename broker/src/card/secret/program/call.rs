//! Which arguments of a command a usage points at.

use super::table::{Place, SWITCHES, WRAPPERS};
use super::word::Word;
use crate::card::secret::{Name, shape, shell};
use crate::card::words::is_name_byte;

/// A program and the words after it.
pub struct Call<'c, 'a> {
    args: &'c [Word<'a>],
    /// How many of them may be its own flags.
    own: usize,
    letters: &'static str,
    long_switches: &'static str,
}

/// The end of a word, from `start`, that holds a secret.
pub struct Argument<'c, 'a> {
    pub word: &'c Word<'a>,
    pub start: usize,
    /// Whether the program can take it as nothing else.
    pub is_sure: bool,
}

/// A subcommand that was found.
pub struct Subcommand {
    /// The index of the first argument after it.
    pub end: usize,
    /// Whether it follows the program at once, and so cannot be an operand that is spelt like one.
    pub is_sure: bool,
}

impl<'c, 'a> Call<'c, 'a> {
    pub fn new(program: &str, args: &'c [Word<'a>]) -> Self {
        let switches = SWITCHES.iter().find(|(programs, ..)| is_one_of(programs, program));
        let (letters, long_switches) = switches.map_or(("", ""), |&(_, letters, long)| (letters, long));
        let ended = args.iter().position(|word| word.text == "--").unwrap_or(args.len());
        Self { args, own: wrapper_flags(program, args).unwrap_or(ended), letters, long_switches }
    }

    /// The program that a wrapper runs.
    pub fn wrapped(&self) -> Option<&str> {
        self.args.get(self.own).map(|word| &*word.text)
    }

    /// Finds the `required` words of a usage: subcommands in order, and flags anywhere.
    pub fn subcommand<'r>(&self, required: impl Iterator<Item = &'r str>) -> Option<Subcommand> {
        let mut found = Subcommand { end: 0, is_sure: true };
        for names in required {
            if names.starts_with('-') {
                let is_there = |word: &Word<'_>| names.split('|').any(|flag| self.has_switch(&word.text, flag));
                self.args[..self.own].iter().find(|word| is_there(word))?;
            } else {
                let skipped = self.args[found.end..].iter().position(|word| is_one_of(names, &word.text))?;
                found = Subcommand { end: found.end + skipped + 1, is_sure: found.is_sure && skipped == 0 };
            }
        }
        Some(found)
    }

    pub fn arguments(&self, place: Place, subcommand: &Subcommand) -> Vec<Argument<'c, 'a>> {
        let operands = || self.operands(subcommand.end);
        match place {
            Place::Flag(flags) | Place::Apart(flags) | Place::Attached(flags) => {
                (0..self.own).filter_map(|at| self.value(at, flags, place)).collect()
            }
            Place::Nth(index) => {
                // "vault login fails on Mondays" is prose, and `user=me` a setting.
                let is_last = operands().skip(index + 1).all(|later| shape::is_path(&later.word.text));
                let is_secret =
                    |text: &str| (is_last || shape::looks_chosen(text)) && !text.trim_end_matches('=').contains('=');
                operands().nth(index).filter(|operand| is_secret(&operand.word.text)).into_iter().collect()
            }
            Place::Last(fewest) => operands().skip(fewest - 1).last().into_iter().collect(),
            Place::Operands => operands().collect(),
            Place::Setting => {
                let values = operands().zip(operands().skip(1));
                values.filter(|(name, _)| Name::of_setting(&name.word.text)).map(|(_, value)| value).collect()
            }
            Place::Input | Place::SharedInput => Vec::new(),
        }
    }

    /// The value of the word at `at`, if that is one of `flags`.
    fn value(&self, at: usize, flags: &str, place: Place) -> Option<Argument<'c, 'a>> {
        let word = &self.args[at];
        let start = flags.split(' ').find_map(|flag| self.value_start(&word.text, flag, place))?;
        if start < word.text.len() {
            return Some(Argument { word, start, is_sure: word.is_plain });
        }
        let next = self.args.get(at + 1).filter(|next| {
            !matches!(place, Place::Attached(_)) && !word.text.ends_with('=') && !is_option(&next.text)
        })?;
        Some(Argument { word: next, start: 0, is_sure: next.is_plain && !self.may_be_value(at) })
    }

    fn value_start(&self, word: &str, flag: &str, place: Place) -> Option<usize> {
        let rest = match (place, flag.as_bytes()) {
            (Place::Flag(_) | Place::Attached(_), [b'-', letter]) => {
                let is_switch = |other: char| other != char::from(*letter) && self.letters.contains(other);
                word.strip_prefix('-')?.trim_start_matches(is_switch).strip_prefix(char::from(*letter))?
            }
            (Place::Attached(_), _) => word.strip_prefix(flag)?,
            _ => word.strip_prefix(flag).filter(|rest| rest.is_empty() || rest.starts_with('='))?,
        };
        Some(word.len() - rest.strip_prefix('=').unwrap_or(rest).len())
    }

    /// The words from `start` that are neither flags nor, as far as can be told, their values.
    fn operands(&self, start: usize) -> impl Iterator<Item = Argument<'c, 'a>> {
        let mut is_counted = true;
        (start..self.args.len()).filter_map(move |at| {
            let (word, may_be_value) = (&self.args[at], self.may_be_value(at));
            is_counted &= !may_be_value;
            let is_operand = !word.text.starts_with('-')
                && (!may_be_value || (!self.is_short_flag(at - 1) && shape::looks_chosen(&word.text)));
            is_operand.then_some(Argument { word, start: 0, is_sure: is_counted && word.is_plain })
        })
    }

    /// Whether the word before this one may be a flag that takes it as a value.
    fn may_be_value(&self, at: usize) -> bool {
        let text = |back: usize| at.checked_sub(back).map_or("", |at| &self.args[at].text);
        self.takes_value(text(1)) || (text(1).starts_with('$') && !self.takes_value(text(2)))
    }

    fn is_short_flag(&self, at: usize) -> bool {
        matches!(self.args[at].text.as_bytes(), [b'-', _])
    }

    fn takes_value(&self, word: &str) -> bool {
        let is_cluster = word.strip_prefix('-').is_some_and(|rest| rest.chars().all(|one| self.letters.contains(one)));
        // `-v2c` and `-P5432` have their values.
        let has_value = !word.starts_with("--") && word.contains(|character: char| character.is_ascii_digit());
        word.starts_with('-')
            && !is_cluster
            && !has_value
            && !word.contains('=')
            && !word.starts_with("--no-")
            && !self.long_switches.split(' ').any(|switch| switch == word)
    }

    fn has_switch(&self, word: &str, flag: &str) -> bool {
        word == flag || (flag.len() == 2 && self.value_start(word, flag, Place::Flag("")).is_some())
    }
}

/// The indexes of the words that are run: the first after any assignments, and what each wrapper runs.
pub fn leaders(words: &[Word<'_>]) -> Vec<usize> {
    const MOST_WRAPPERS: usize = 8;
    let past_assignments = |at: usize| {
        let is_assignment = |text: &str| matches!(shell::name_end(text, 0), end @ 1.. if text[end..].starts_with('='));
        (at..words.len()).find(|&at| !is_assignment(&words[at].text))
    };
    let next = |&at: &usize| past_assignments(at + 1 + wrapper_flags(&words[at].text, &words[at + 1..])?);
    std::iter::successors(past_assignments(0), next).take(MOST_WRAPPERS).collect()
}

/// How many of `args` belong to `program`, if it is a wrapper.
fn wrapper_flags(program: &str, args: &[Word<'_>]) -> Option<usize> {
    let (_, valued) = WRAPPERS.iter().find(|(programs, _)| is_one_of(programs, program))?;
    let mut at = 0;
    while let Some(word) = args.get(at).filter(|word| word.text.starts_with('-')) {
        // A cluster takes a value if its last letter does: `-Su root`.
        let ends_with = |flag: &str| word.text == flag || (word.text.len() == 3 && word.text.ends_with(&flag[1..]));
        at += 1 + usize::from(valued.split(' ').any(ends_with));
    }
    // The duration of `timeout 10s`.
    at += usize::from(program == "timeout");
    Some(at.min(args.len()))
}

/// A password may begin with a dash too, but is seldom only letters after it.
fn is_option(word: &str) -> bool {
    word.starts_with("--") || (word.starts_with('-') && word[1..].bytes().all(|byte| byte.is_ascii_alphabetic()))
}

pub fn is_one_of(alternatives: &str, word: &str) -> bool {
    alternatives
        .split('|')
        .any(|alternative| alternative.strip_suffix('*').map_or(alternative == word, |start| word.starts_with(start)))
}

/// The program that a word may name, as in `/usr/bin/curl`, `curl.exe` and `CMD=curl`.
pub fn program_name(word: &str) -> Option<&str> {
    let (front, name) = word.split_at(word.len() - word.bytes().rev().take_while(|byte| is_name_byte(*byte)).count());
    let name = if front.ends_with('\\') { name.strip_prefix('n').unwrap_or(name) } else { name };
    (!front.ends_with('/') || front.ends_with("bin/") || front == "./").then(|| name.trim_end_matches(".exe"))
}
