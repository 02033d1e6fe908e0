//! Printing for a person. Whatever came from an agent goes through `line` or `visible` first.

pub mod card;
pub mod keys;
pub mod offers;
mod page;
mod table;
pub mod time;

use std::fmt::{Display, Write as _};
use std::io::{IsTerminal, Write};

use anyhow::ensure;
use clap::Args;
use clap::builder::styling::{AnsiColor, Style};
use crossterm::terminal::{Clear, ClearType};
use serde::Serialize;
pub use table::{fit, table, table_with_notes};

use crate::card::visible;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

#[derive(Args, Clone, Copy)]
pub struct Output {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Output {
    /// Prints `data` as one line of JSON if that was asked for, and otherwise calls `for_people`.
    pub fn print(self, data: &impl Serialize, for_people: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
        if !self.json {
            return for_people();
        }
        anstream::println!("{}", json(data)?);
        Ok(())
    }
}

/// One line of JSON, with the characters that a terminal would act on written as escapes.
pub fn json(data: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(data)?;
    let mut inert = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                let _ = write!(inert, "\\u{:04x}", u32::from(character));
            }
            _ => inert.push(character),
        }
    }
    Ok(inert)
}

/// Text made safe to print within one line.
pub fn line(text: &str) -> String {
    visible(text).replace('\n', "⏎").replace('\t', " ")
}

/// Text of any length, behind a margin.
pub fn quote(text: &str) -> String {
    let mut page = page::Page::new();
    page.quote(text, Style::new());
    page.finish()
}

/// Prints a failure as one sentence.
pub fn complain(message: impl Display) {
    anstream::eprintln!("{BAD}needsyou:{BAD:#} {}", visible(&message.to_string()));
}

/// Prints a warning beside a command's output, and not among it.
pub fn warn(message: &str) {
    anstream::eprintln!("{CAUTION}! {}{CAUTION:#}", line(message));
}

/// Clears the line that the cursor is on. `NO_COLOR` turns off colour, not this.
pub fn erase_line(mut terminal: impl Write) {
    let _ = write!(terminal, "\r{}", Clear(ClearType::CurrentLine));
}

/// The terminal's columns and rows, unless the output is a pipe or a file.
fn size() -> Option<(u16, u16)> {
    std::io::stdout().is_terminal().then(crossterm::terminal::size)?.ok()
}

pub fn width() -> Option<usize> {
    size().map(|(columns, _)| columns.into()).filter(|&columns| columns > 0)
}

pub fn height() -> Option<usize> {
    size().map(|(_, rows)| rows.into()).filter(|&rows| rows > 0)
}

pub fn require_person(command: &str) -> anyhow::Result<()> {
    ensure!(std::io::stdin().is_terminal(), "`{command}` works only at a terminal, so that an agent does not run it");
    Ok(())
}

/// "1 request", "2 requests".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_keeps_its_meaning_without_terminal_controls() {
        let text = "a\u{9b}2J\u{202e}é\u{1b}";
        assert_eq!(json(&text).unwrap(), r#""a\u009b2J\u202eé\u001b""#);
    }
}
