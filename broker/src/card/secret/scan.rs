//! One pass over a text, finding the secrets that the words before them announce.

use std::collections::HashMap;
use std::ops::Range;

use super::link::{Link, link, skip_spaces};
use super::shell::{self, Quoting, Use, advance, value_end};
use super::{Findings, Masked, Name, code, names, pem, program, shape, url, vendors};
use crate::card::words::is_name_byte;

/// How much of a value is read to decide whether it is a secret. The bound keeps `a=a=a=…` linear.
const SAMPLE: usize = 48;

pub struct Scanner<'a> {
    text: &'a str,
    secrets: Vec<Range<usize>>,
    doubtful: bool,
    quoting: Quoting,
    /// What the manuals of programs make secret, which no guess here overrules.
    placed: Findings,
    /// Whether the arguments that are being read belong to a program that destroys them.
    destroys: bool,
    /// Everything before this offset has been dealt with as part of a value.
    covered: usize,
    line_start: usize,
    line_evaluates: Option<bool>,
    uses: Option<HashMap<&'a str, Use>>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            secrets: Vec::new(),
            doubtful: false,
            quoting: Quoting::default(),
            placed: program::find(text),
            destroys: false,
            covered: 0,
            line_start: 0,
            line_evaluates: None,
            uses: None,
        }
    }

    /// For a text that is known to be a list of cookies.
    pub fn with_cookies(mut self) -> Self {
        self.cookies(0);
        self
    }

    /// For a secret's field that holds a command, perhaps after a real secret: `hunter2; rm -rf data`.
    pub fn with_leading_secret(mut self) -> Self {
        let start = shape::scheme_len(self.text);
        let end = value_end(self.text, start);
        if shape::looks_chosen(&self.text[start..end]) && !shape::is_path(&self.text[start..end]) {
            self.mask(start..end);
            self.doubtful = true;
        }
        self
    }

    pub fn finish(mut self) -> Masked<'a> {
        let bytes = self.text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if is_name_byte(byte) {
                let end = shell::name_end(self.text, at);
                self.word(at..end);
                at = end;
                continue;
            }
            if matches!(byte, b';' | b'|' | b'&' | b'\n') && (self.quoting.0.is_none() || byte == b'\n') {
                self.destroys = false;
            }
            if byte == b'\n' {
                (self.line_start, self.line_evaluates) = (at + 1, None);
            }
            at += self.quoting.step(&bytes[at..]);
        }
        let mut found = self.placed;
        found.secrets.append(&mut self.secrets);
        found.tidy();
        // A token that nothing announces may as well be the name of a file.
        let is_announced = |token: &Range<usize>| {
            found.after(token.start).is_some_and(|secret| secret.start <= token.start && token.end <= secret.end)
        };
        let tokens = vendors::tokens(self.text).chain(pem::key_lines(self.text));
        let unannounced: Vec<_> = tokens.filter(|token| !is_announced(token)).collect();
        let doubtful = self.doubtful || found.doubtful || !unannounced.is_empty();
        found.secrets.extend(unannounced);
        Masked::new(self.text, found.secrets, doubtful)
    }

    fn word(&mut self, span: Range<usize>) {
        let (text, word) = (self.text, &self.text[span.clone()]);
        if span.start < self.covered {
            return;
        }
        let before = &text[..span.start];
        let is_parameter = text[span.end..].starts_with('=') && (before.ends_with(['?', '&']) || is_form_field(before));
        if text[span.end..].starts_with("://") {
            self.url(word, span.end + "://".len());
        } else if shell::destroys(word) {
            self.destroys = true;
        } else if let Some((name, start)) = code::announced(text, span.clone()) {
            self.value(span, name, Link::Apart, start);
        } else if let Some(name) = if is_parameter { Name::of_parameter(word) } else { Name::of(word) }
            && let Some((link, start)) = link(text, span.clone(), name)
        {
            self.value(span, name, link, start);
        }
    }

    /// Masks the value at `at`, which the name at `word` announces, unless it is plainly something else.
    fn value(&mut self, word: Range<usize>, name: Name, link: Link, at: usize) {
        let text = self.text;
        let outer = self.quoting.after(&text[word.end..at]);
        let (quote, start) = match text.as_bytes()[at..] {
            // A single quote within single quotes.
            [b'\'', b'\\', b'\'', b'\'', ..] => (None, at + 4),
            // A quote of the kind that is already open closes it, and what follows is other words.
            [quote @ (b'"' | b'\''), ..] => ((outer.0 != Some(quote)).then_some(quote), at + 1),
            [b'\\', b'"', ..] => (outer.0.map(|_| b'"'), at + 2),
            _ => (None, at),
        };
        // In `TOKEN=basic reboot` the second word is a command.
        let is_one_word = link == Link::Attached && quote.is_none();
        let start = if is_one_word { start } else { start + shape::scheme_len(&text[start..]) };
        let sample_end = value_end(&text[..text.ceil_char_boundary(start + SAMPLE)], start);
        let (spelling, sample) = (&text[word.clone()], &text[start..sample_end]);
        // In `--secret name value`, what the flag announces is the secret's name.
        let reach = sample_end + if names::may_choose(spelling) { " '".len() + 1 } else { 0 };
        if self.placed.after(start).is_some_and(|secret| secret.start < reach) {
            return;
        }
        let usage = (link == Link::Attached)
            .then(|| self.uses.get_or_insert_with(|| shell::uses(text)).get(spelling).copied())
            .flatten();

        let is_acted_on = usage == Some(Use::Acts) || (self.destroys && link != Link::Attached);
        let is_code = quote.is_none()
            && (shape::is_switch(sample)
                || (link != Link::Attached && shape::is_keyword(sample))
                || (text[sample_end..].starts_with(['(', '[']) && spelling.contains(char::is_lowercase)));

        // After `@`, curl and others read the value from a file.

        let is_upload = sample
            .strip_prefix('@')
            .is_some_and(|file| !shape::looks_chosen(file) || is_form_field(&text[..word.start]));
        let is_place = is_upload
            || shape::is_source(sample)
            || shape::is_url(&text[start..])
            || (shape::is_path(sample) && (name != Name::Password || link != Link::Attached || usage.is_some()));
        let is_likely = match link {
            _ if names::may_be_asset(spelling) && shape::is_asset(sample) => false,
            _ if name == Name::Possible => shape::looks_secret(sample),
            Link::Attached => true,
            Link::Apart => quote.is_some() || !sample.starts_with('-') || shape::looks_random(sample),
            Link::Guessed if name == Name::Password => shape::looks_chosen(sample),
            Link::Guessed => shape::looks_random(sample),
        };
        if !is_likely || is_code || is_place || (is_acted_on && !shape::looks_chosen(sample)) {
            return;
        }

        let (found, evaluated) = (self.secrets.len(), self.evaluated());
        if name == Name::Cookie && sample.contains('=') {
            self.cookies(start);
        } else {
            let is_escaped = text[at..].starts_with('\\');
            let whole = quote.filter(|_| !evaluated).and_then(|quote| self.quoted_end(start, quote, outer, is_escaped));
            let is_variable = link == Link::Attached && shell::is_assigned(text, word);
            let end = whole
                .unwrap_or_else(|| if is_variable { shell::list_end(text, start) } else { value_end(text, start) });
            self.mask(start..end);
            self.doubtful |= self.secrets.len() > found + 1;
        }
        let may_be_operand = self.destroys || (link != Link::Attached && outer.0.is_none());
        let may_choose = (name == Name::Possible || names::may_choose(spelling) && spelling.starts_with('-'))
            && !shape::looks_random(sample);
        self.doubtful |= self.secrets.len() > found && (evaluated || usage.is_some() || may_be_operand || may_choose);
    }

    /// Where a quoted value ends, if all of it can pass for a secret.
    fn quoted_end(&self, start: usize, quote: u8, outer: Quoting, is_escaped: bool) -> Option<usize> {
        let text = self.text;
        let end = advance(text, start, |at, character| match u8::try_from(character) {
            Ok(b'"') if quote == b'"' && !is_escaped && text[..at].ends_with('\\') => !text[..at].ends_with("\\\\"),
            Ok(byte) => byte != quote && byte != b'\n' && Some(byte) != outer.0,
            Err(_) => true,
        });
        let value = &text[start..end];
        let is_variable = value.starts_with('$') && quote == b'"' && outer.0 != Some(b'\'');
        let is_closed = text.as_bytes().get(end) == Some(&quote);
        (is_closed && !is_variable && !value.starts_with(' ') && !shell::reads_as_command(value)).then_some(end)
    }

    /// `a=1; b=2`: the names stay.
    fn cookies(&mut self, mut start: usize) {
        loop {
            let sign = shell::name_end(self.text, start);
            if sign == start || !self.text[sign..].starts_with('=') {
                return;
            }
            let end = value_end(self.text, sign + 1);
            self.mask(sign + 1..end);
            if !self.text[end..].starts_with(';') {
                return;
            }
            start = skip_spaces(self.text, end + 1);
        }
    }

    /// `scheme://user:password@host`. The host always stays.
    fn url(&mut self, scheme: &str, start: usize) {
        let text = self.text;
        let Some(url::Login { end, is_ambiguous }) = url::login(text, scheme, start) else { return };
        let (login, found) = (&text[start..end], self.secrets.len());
        let Some((user, password)) = login.split_once(':') else {
            if shape::looks_random(login) && login.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                self.mask(start..end);
            } else if login.chars().all(shell::is_inert) {
                self.covered = end;
            }
            return;
        };
        if shape::is_key_as_user(user, password) && user.chars().all(shell::is_inert) {
            return self.mask(start..start + user.len());
        }
        let start = start + user.len() + 1;
        let is_live = self.quoting.0.is_none() || self.evaluated();
        let is_syntax = |character| is_live && ";&|<>(){},".contains(character);
        if user.contains(is_syntax) || shell::reads_as_command(password) {
            self.mask(start..if user.contains(is_syntax) { start } else { value_end(&text[..end], start) });
        } else if let (Some(first), Some(last)) = (password.find(is_syntax), password.rfind(is_syntax)) {
            // Between two separators may stand a whole command. The last part is only half a word.
            self.mask(start..start + first);
            self.mask(start + last + 1..end);
        } else {
            self.mask(start..end);
        }
        self.doubtful |= self.secrets.len() > found + usize::from(!is_ambiguous);
    }

    /// Masks each inert run in `value`, except the name of a variable.
    fn mask(&mut self, value: Range<usize>) {
        let text = self.text;
        for run in shell::inert_runs(text, value.clone()) {
            let before = &text[..run.start];
            let is_variable = before.ends_with('$') && shape::is_variable(&text[run.start - 1..run.end]);
            if !is_variable && !before.ends_with("${") {
                // It may be `user@host`.
                self.doubtful |= text[run.clone()].split_once('@').is_some_and(|(_, host)| host.contains('.'));
                self.secrets.push(run);
            }
        }
        self.covered = value.end;
    }

    fn evaluated(&mut self) -> bool {
        *self.line_evaluates.get_or_insert_with(|| shell::line_evaluates(self.text, self.line_start))
    }
}

/// Whether what follows `before` is a field that curl sends.
fn is_form_field(before: &str) -> bool {
    let before = before.strip_suffix(['\'', '"']).unwrap_or(before);
    ["-F ", "-d ", "--form ", "--data ", "--data-urlencode "].iter().any(|flag| before.ends_with(flag))
}
