//! Finding secrets in text without giving an agent a place to hide anything else.
//!
//! In free text a mask covers one run of characters that mean nothing to a shell. It never covers white
//! space, a quote, a separator, a substitution or a pattern, so the structure of a command always shows.
//! Even such a run can be a program or an operand; where it might be, the finding is `doubtful`.

mod argv;
mod code;
mod link;
mod names;
mod pem;
mod program;
mod scan;
mod shape;
mod shell;
mod url;
mod vendors;

use std::borrow::Cow;
use std::ops::Range;

pub use argv::{is_flag, mask_argv, shell_quote};
pub use names::{Name, may_be_asset, may_choose};
pub use shape::{is_asset, looks_random, may_be_coin};
#[cfg(test)]
pub use shell::STEPS;

use super::escape::{Setting, escape};

pub const MASK: &str = "⟨masked⟩";

/// What one way of searching a text has found.
#[derive(Default)]
struct Findings {
    secrets: Vec<Range<usize>>,
    doubtful: bool,
}

impl Findings {
    /// Puts the secrets in order, and joins those that touch.
    fn tidy(&mut self) {
        self.secrets.sort_unstable_by_key(|secret| secret.start);
        self.secrets.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
    }

    /// The first secret that ends after `at`. They must be tidy.
    fn after(&self, at: usize) -> Option<&Range<usize>> {
        self.secrets.get(self.secrets.partition_point(|secret| secret.end <= at))
    }
}

/// Text and the parts of it that must not be shown.
#[derive(Clone)]
pub struct Masked<'a> {
    text: Cow<'a, str>,
    /// In order, and apart from each other.
    secrets: Vec<Range<usize>>,
    /// Whether a masked part could be a program or an operand, were this text run.
    pub doubtful: bool,
}

impl<'a> Masked<'a> {
    /// Text in which a secret is known only by its shape or by the words around it.
    pub fn text(text: &'a str) -> Self {
        scan::Scanner::new(text).finish()
    }

    /// The value of a field whose name says that it is a secret.
    pub fn value(text: &'a str, name: Name) -> Self {
        if shape::is_switch(text) || (name == Name::Possible && !shape::looks_secret(text)) {
            return Self::text(text);
        }
        if name == Name::Cookie && text.contains('=') {
            return scan::Scanner::new(text).with_cookies().finish();
        }
        if shell::reads_as_command(text) || pem::has_block(text) {
            return scan::Scanner::new(text).with_leading_secret().finish();
        }
        let points_elsewhere = shape::is_variable(text) || shape::is_url(text) || shape::is_path(text);
        if text.is_empty() || (points_elsewhere && name != Name::Password) || shape::is_variable(text) {
            return Self::text(text);
        }
        let start = shape::scheme_len(text);
        let doubtful = points_elsewhere || !text[start..].chars().all(shell::is_inert);
        Self::new(text, std::iter::once(start..text.len()).collect(), doubtful)
    }

    /// The text that `command` is given to read.
    pub fn input(text: &'a str, command: &str) -> Self {
        const LONGEST: usize = 4096;
        let own = Self::text(text);
        if text.len() + command.len() > LONGEST {
            return own;
        }
        let line = format!("{command} <<'⟨end⟩'\n{text}\n⟨end⟩");
        let (found, start) = (program::find(&line), line.len() - text.len() - "\n⟨end⟩".len());
        let inside = found.secrets.iter().filter(|secret| secret.start >= start && secret.end <= start + text.len());
        let secrets: Vec<_> = inside.map(|secret| secret.start - start..secret.end - start).collect();
        let doubtful = own.doubtful || (found.doubtful && !secrets.is_empty());
        Self::new(text, [own.secrets, secrets].concat(), doubtful)
    }

    /// Text that was masked before it was stored.
    pub fn stored(text: &'a str) -> Self {
        Self::new(text, text.match_indices(MASK).map(|(at, _)| at..at + MASK.len()).collect(), false)
    }

    fn new(text: &'a str, secrets: Vec<Range<usize>>, doubtful: bool) -> Self {
        let mut found = Findings { secrets, doubtful };
        found.tidy();
        Self { text: text.into(), secrets: found.secrets, doubtful }
    }

    /// Free text in which `known` secrets are masked too, wherever they stand. Only for text that never runs.
    pub fn echoing(text: &'a str, known: &[&str]) -> Self {
        let mut secrets = Self::text(text).secrets;
        for secret in known {
            secrets.extend(text.match_indices(secret).map(|(at, _)| at..at + secret.len()));
        }
        Self::new(text, secrets, false)
    }

    pub fn append(&mut self, suffix: &str) {
        self.text.to_mut().push_str(suffix);
    }

    /// The text with its secrets, to compare or classify and never to show.
    pub fn unmasked(&self) -> &str {
        &self.text
    }

    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.secrets.iter().map(|secret| &self.text[secret.clone()])
    }

    pub fn has_secret(&self) -> bool {
        !self.secrets.is_empty()
    }

    /// Whether a mask covers something that a shell would act on, which only a field's mask can.
    pub fn hides_syntax(&self) -> bool {
        self.secrets().any(|secret| secret.contains([';', '&', '|', '<', '>', '`', '\n']))
    }

    /// The stretches that may be shown. A mask belongs between each and the next.
    pub fn open_parts(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.secrets.iter().map(|secret| secret.end));
        let ends = self.secrets.iter().map(|secret| secret.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| &self.text[start..end])
    }

    pub fn shown(&self, setting: Setting) -> String {
        let mut shown = String::with_capacity(self.text.len());
        for (index, part) in self.open_parts().enumerate() {
            if index > 0 {
                shown.push_str(MASK);
            }
            shown.push_str(&escape(part, setting));
        }
        shown
    }
}
