//! As much of the shell as masking needs. It is no parser, and where it guesses, the finding is doubtful.

use std::collections::HashMap;
use std::ops::Range;

use super::names::Name;
use super::{is_flag, shape};
use crate::card::escape::is_invisible;
use crate::card::words::is_name_byte;

#[cfg(test)]
thread_local! {
    /// How many bytes `advance` has passed over, so that a test can show the work to be linear.
    pub static STEPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// The first offset from `start` whose character fails `keep`. Every look ahead goes through here.
pub fn advance(text: &str, start: usize, mut keep: impl FnMut(usize, char) -> bool) -> usize {
    let stop = text[start..].char_indices().find(|&(at, character)| !keep(start + at, character));
    let end = stop.map_or(text.len(), |(at, _)| start + at);
    #[cfg(test)]
    STEPS.set(STEPS.get() + 1 + end - start);
    end
}

pub fn name_end(text: &str, start: usize) -> usize {
    advance(text, start, |_, character| u8::try_from(character).is_ok_and(is_name_byte))
}

/// Whether a character means nothing to a shell in the middle of a word. Only these are masked in free text.
pub fn is_inert(character: char) -> bool {
    match character {
        ' ' | ';' | '&' | '|' | '<' | '>' | '(' | ')' | '$' | '`' | '\\' | '"' | '\'' => false,
        '*' | '?' | '[' | ']' | '{' | '}' => false,
        _ => !is_invisible(character),
    }
}

/// The runs of inert characters in a part of `text`.
pub fn inert_runs(text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (text, mut at) = (&text[..part.end], part.start);
    std::iter::from_fn(move || {
        let start = advance(text, at, |_, character| !is_inert(character));
        at = advance(text, start, |_, character| is_inert(character));
        (start < at).then_some(start..at)
    })
}

/// The end of an unquoted value. A comma ends it, since `{env,TOKEN=x,rm,data}` is a command, and so does
/// anything that would lead on to another path or host.
pub fn value_end(text: &str, start: usize) -> usize {
    advance(text, start, |at, character| match character {
        ',' => false,
        ':' => !text[at..].starts_with(":/"),
        '@' => !shape::is_host(&text[at + 1..]),
        '/' => !text[at..].starts_with("/.."),
        '*' | '?' => at > start,
        '$' => at > start && (text[at..].starts_with("$$") || text[..at].ends_with('$')),
        _ => is_inert(character),
    })
}

/// Whether the name at `word` is a variable's, at the start of a word, where no braces can be around it.
pub fn is_assigned(text: &str, word: Range<usize>) -> bool {
    text[..word.start].chars().next_back().is_none_or(|last| matches!(last, ' ' | '\n'))
        && !text[..word.start].ends_with("\\ ")
        && !text[word].contains(char::is_lowercase)
}

/// The end of a variable's value, which runs on past a comma unless another setting follows.
pub fn list_end(text: &str, start: usize) -> usize {
    let mut end = value_end(text, start);
    while text[end..].starts_with(',') {
        let next = value_end(text, end + 1);
        if next == end + 1 || text[end..next].contains('=') || text[next..].starts_with('}') {
            break;
        }
        end = next;
    }
    end
}

/// Whether a supposed secret is more likely a command. Real ones have spaces or symbols, and seldom both.
pub fn reads_as_command(text: &str) -> bool {
    let has_words = text.trim().contains(char::is_whitespace);
    let mut words = text.split_whitespace();
    ["$(", "${", "<(", ">("].iter().any(|substitution| text.contains(substitution)) && !shape::is_variable(text)
        || text.matches('`').nth(1).is_some()
        || has_words
            && (text.contains([';', '|', '<', '>'])
                || text.contains("&&")
                || words.clone().next().is_some_and(|first| destroys(first) || evaluates(first))
                || words.any(|word| is_flag(word) || shape::is_path(word) || shape::is_url(word)))
}

/// Programs and flags that read their arguments as a command again, so that quotes protect nothing.
pub fn evaluates(word: &str) -> bool {
    matches!(
        word,
        "eval" | "sh" | "bash" | "zsh" | "dash" | "ksh" | "fish" | "pwsh" | "powershell" | "-c" | "-lc" | "-S"
    ) || matches!(word, "ssh" | "su" | "watch" | "xargs" | "parallel" | "tmux" | "screen" | "alias" | "trap")
}

/// Programs that take no secret and do harm to their operands.
pub fn destroys(word: &str) -> bool {
    matches!(word, "rm" | "rmdir" | "mv" | "cp" | "dd" | "ln" | "shred" | "unlink" | "truncate" | "tee")
        || matches!(word, "chmod" | "chown" | "kill" | "pkill" | "killall")
}

/// Whether anything on the line that begins at `start` reads its arguments as a command.
pub fn line_evaluates(text: &str, start: usize) -> bool {
    let end = advance(text, start, |at, character| character != '\n' || text[..at].ends_with('\\'));
    text[start..end].split([';', '|', '&', '(', '`']).any(|command| {
        // To these, `-c` and `-S` mean something else.
        let program = command.split_whitespace().find(|word| !word.contains('='));
        let has_own_flags = matches!(program, Some("psql" | "pg_dump" | "pg_restore" | "sqlcmd" | "curl" | "wget"));
        let mut words = command.split(|character| !u8::try_from(character).is_ok_and(is_name_byte));
        words.any(|word| evaluates(word) && !(has_own_flags && is_flag(word)))
    })
}

/// The quote that is open at some point in a line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Quoting(pub Option<u8>);

impl Quoting {
    /// Takes in the start of `bytes`, and says how many that was.
    pub fn step(&mut self, bytes: &[u8]) -> usize {
        match bytes {
            // `\n` and `\t` are passed over so that the word after them is read whole.
            [b'\\', b'n' | b't' | b'\n', ..] => return 2,
            [b'\\', b'"' | b'\'' | b'\\', ..] if self.0 != Some(b'\'') => return 2,
            [quote @ (b'"' | b'\''), ..] if self.0.is_none() => self.0 = Some(*quote),
            // An apostrophe in prose must not spoil the lines after it.
            [byte, ..] if self.0 == Some(*byte) || *byte == b'\n' => self.0 = None,
            _ => {}
        }
        1
    }

    pub fn after(mut self, text: &str) -> Self {
        let mut at = 0;
        while at < text.len() {
            at += self.step(&text.as_bytes()[at..]);
        }
        self
    }
}

/// What else a text does with a variable that it sets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Mentioned,
    /// It is run, or is what gets destroyed.
    Acts,
}

/// The uses of every name in `text` that sounds like a secret's.
pub fn uses(text: &str) -> HashMap<&str, Use> {
    let mut uses = HashMap::new();
    let (mut at, mut leads, mut destroying) = (0, true, false);
    while at < text.len() {
        let start = advance(text, at, |_, character| !character.is_ascii_alphanumeric() && character != '_');
        let end = advance(text, start, |_, character| character.is_ascii_alphanumeric() || character == '_');
        let (gap, word) = (&text[at..start], &text[start..end]);
        if gap.contains([';', '|', '&', '\n', '`']) || gap.contains("$(") {
            (leads, destroying) = (true, false);
        }
        if Name::of(word).is_some() && !text[end..].starts_with('=') && !gap.ends_with('-') {
            let acts = (leads || destroying) && gap.trim_end_matches('{').ends_with('$');
            let known = uses.entry(word).or_insert(Use::Mentioned);
            *known = if acts { Use::Acts } else { *known };
        }
        leads = matches!(word, "eval" | "exec" | "sudo") || (word == "c" && gap.ends_with('-'));
        destroying |= destroys(word) && !gap.ends_with('-');
        at = end;
    }
    uses
}
