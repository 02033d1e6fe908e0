//! Lines of output in which an agent's text stays behind a margin.

use clap::builder::styling::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{DIM, line};
use crate::card::visible;

/// A label longer than this does not push the others' values to the right.
const WIDEST_LABEL: usize = 24;

pub(super) struct Page {
    pub lines: Vec<String>,
    columns: usize,
}

impl Page {
    /// A page as wide as the terminal.
    pub fn new() -> Self {
        Self { lines: Vec::new(), columns: super::width().unwrap_or(usize::MAX) }
    }

    pub fn finish(self) -> String {
        self.lines.join("\n")
    }

    /// Adds an agent's text behind a margin. Lines are wrapped here, since one that the terminal wrapped could
    /// start at the left edge and pass for the card's own words.
    pub fn indented(&mut self, first: &str, margin: &str, text: &str, style: Style) {
        let room = self.room(margin);
        self.add(first, margin, visible(text).split('\n').flat_map(|row| wrap([row], room)), style);
    }

    /// The same for a sentence, which is broken between its words.
    pub fn sentence(&mut self, first: &str, text: &str, style: Style) {
        let margin = " ".repeat(first.width());
        self.add(first, &margin, wrap(line(text).split_inclusive(' '), self.room(&margin)), style);
    }

    fn room(&self, margin: &str) -> usize {
        self.columns.saturating_sub(margin.width()).max(8)
    }

    fn add(&mut self, first: &str, margin: &str, rows: impl IntoIterator<Item = String>, style: Style) {
        for (index, row) in rows.into_iter().enumerate() {
            self.lines.push(format!("{DIM}{}{DIM:#}{style}{row}{style:#}", if index == 0 { first } else { margin }));
        }
    }

    pub fn quote(&mut self, text: &str, style: Style) {
        self.indented("  │ ", "  │ ", text, style);
    }

    /// Adds a sentence that belongs to the note above it.
    pub fn hang(&mut self, text: &str, style: Style) {
        self.sentence("    ", text, style);
    }

    pub fn hang_all(&mut self, texts: impl IntoIterator<Item = String>, style: Style) {
        texts.into_iter().for_each(|text| self.hang(&text, style));
    }

    pub fn note(&mut self, text: &str) {
        self.lines.push(format!("  {DIM}{}{DIM:#}", line(text)));
    }

    pub fn fields(&mut self, fields: Vec<(String, String)>) {
        let fields: Vec<_> = fields.into_iter().map(|(label, value)| (line(&label), value)).collect();
        let width =
            fields.iter().map(|(label, _)| label.width()).filter(|&width| width <= WIDEST_LABEL).max().unwrap_or(0);
        let margin = " ".repeat(width + 4);
        for (label, value) in fields {
            if let Some(padding) = width.checked_sub(label.width()) {
                self.indented(&format!("  {label}{}  ", " ".repeat(padding)), &margin, &value, Style::new());
            } else {
                self.indented("  ", "  ", &label, DIM);
                self.indented(&margin, &margin, &value, Style::new());
            }
        }
    }
}

/// Breaks a row at `columns`, keeping every character. It breaks between `pieces` where the next would not fit, and
/// within one only if that is wider than a row.
fn wrap<'a>(pieces: impl IntoIterator<Item = &'a str>, columns: usize) -> Vec<String> {
    let (mut rows, mut current, mut used) = (Vec::new(), String::new(), 0);
    for piece in pieces {
        for (index, character) in piece.char_indices() {
            // A tab is counted at its widest.
            let width = character.width().unwrap_or(8);
            if used + width > columns || index == 0 && used > 0 && used + piece.width() > columns {
                rows.push(std::mem::take(&mut current));
                used = 0;
            }
            current.push(character);
            used += width;
        }
    }
    rows.push(current);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_broken_between_words() {
        assert_eq!(
            wrap("up to 5.00 USD each /a/long/path/name".split_inclusive(' '), 12),
            ["up to 5.00 ", "USD each ", "/a/long/path", "/name"]
        );
    }

    #[test]
    fn an_agents_text_never_reaches_the_left_edge() {
        let mut page = Page { lines: Vec::new(), columns: 20 };
        page.quote(&format!("ls{}✓ P-1 was allowed\n日本語日本語日本語", " ".repeat(14)), Style::new());
        let plain: Vec<_> = page.lines.iter().map(|row| anstream::adapter::strip_str(row).to_string()).collect();
        assert_eq!(plain, ["  │ ls              ", "  │ ✓ P-1 was allowe", "  │ d", "  │ 日本語日本語日本", "  │ 語"]);
    }
}
