//! One word of a command line, with and without its quotes.

use std::borrow::Cow;
use std::ops::Range;

pub struct Word<'a> {
    /// Where it begins in the text.
    start: usize,
    written: &'a str,
    /// Without its quotes and escapes.
    pub text: Cow<'a, str>,
    /// Whether a shell puts a value in place of a `$` in it.
    pub expands: bool,
    /// Whether a shell surely takes it as one word, in the place where it stands.
    pub is_plain: bool,
}

impl<'a> Word<'a> {
    pub fn new(start: usize, written: &'a str, expands: bool, is_plain: bool) -> Self {
        let text = if written.contains(['\'', '"', '\\']) {
            literals(written).map(|stretch| &written[stretch]).collect::<String>().into()
        } else {
            written.into()
        };
        Self { start, written, text, expands, is_plain }
    }

    /// Lines that reach a program as they are written.
    pub fn document(start: usize, lines: &'a str, is_plain: bool) -> Self {
        Self { start, written: lines, text: lines.into(), expands: true, is_plain }
    }

    pub fn is_quoted(&self) -> bool {
        self.text.len() < self.written.len()
    }

    /// Adds to `out` where `parts` of `self.text`, which are in order and apart, lie in the text.
    pub fn locate(&self, parts: &[Range<usize>], out: &mut Vec<Range<usize>>) {
        if !self.is_quoted() {
            return out.extend(parts.iter().map(|part| self.start + part.start..self.start + part.end));
        }
        let (mut parts, mut from) = (parts, 0);
        for stretch in literals(self.written) {
            let (to, start) = (from + stretch.len(), self.start + stretch.start);
            parts = &parts[parts.iter().take_while(|part| part.end <= from).count()..];
            let inside = parts.iter().take_while(|part| part.start < to);
            out.extend(inside.map(|part| start + part.start.max(from) - from..start + part.end.min(to) - from));
            from = to;
        }
    }
}

/// The stretches of a word that are left when its quotes and escapes are taken away.
fn literals(written: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = written.as_bytes();
    let (mut at, mut quote, mut is_escaped) = (0, None, false);
    std::iter::from_fn(move || {
        let mut start = at;
        while at < bytes.len() {
            let is_syntax = match (quote, &bytes[at..]) {
                _ if std::mem::take(&mut is_escaped) => false,
                (None, [open @ (b'\'' | b'"'), ..]) => quote.replace(*open).is_none(),
                (Some(open), [byte, ..]) if open == *byte => quote.take().is_some(),
                // It is far more often a line feed in a program's string than an escaped letter.
                (None, [b'\\', b'n', ..]) => false,
                (None, [b'\\', ..]) | (Some(b'"'), [b'\\', b'"' | b'\\' | b'$' | b'`', ..]) => {
                    is_escaped = true;
                    true
                }
                _ => false,
            };
            at += 1;
            if is_syntax && start + 1 < at {
                return Some(start..at - 1);
            } else if is_syntax {
                start = at;
            }
        }
        (start < at).then_some(start..at)
    })
}
