//! The bottom line, which says what the keys do.

use clap::builder::styling::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::desk::{Always, Desk, Mode};
use crate::approval::Kind;
use crate::cli::client::Approval;
use crate::cli::terminal::{BAD, BOLD, CAUTION, DIM, line, time};

/// The line for a terminal with `room` columns.
pub fn of(desk: &Desk, sees_everything: bool, now: i64, room: usize) -> (Style, String) {
    match (&desk.mode, desk.keyboard.typed(), desk.front()) {
        (Mode::Note { id, code }, Some(note), _) if desk.find(id).is_none() => {
            (CAUTION, with_end(&format!("{} has ended. Enter keeps your note: ", line(code)), note, room))
        }
        (Mode::Note { .. }, Some(""), _) if desk.keyboard.has_kept() => {
            (BOLD, "Deny, saying (↑ brings back your text): ".to_owned())
        }
        (Mode::Note { .. }, Some(note), _) => (BOLD, with_end("Deny, saying: ", note, room)),
        (_, Some(text), _) => (CAUTION, with_end("Text answers nothing. Enter goes on: ", text, room)),
        (Mode::Always(Always { confirming: true, .. }), ..) => {
            (BAD.bold(), "Are you sure? y again to remember it  n back".to_owned())
        }
        (Mode::Always(always), _, Some(front)) => (BOLD, always_keys(always, front)),
        (.., Some(front)) => {
            (BOLD, format!("{} · {}", card_keys(front, desk.pending().len() - 1), time::left(front, now)))
        }
        _ if !desk.pending().is_empty() => (DIM, String::new()),
        _ if sees_everything => (DIM, "Nothing needs you right now · q quit".to_owned()),
        _ => (CAUTION, "Some requests may be out of sight · q quit".to_owned()),
    }
}

fn card_keys(front: &Approval, others: usize) -> String {
    let answers = match front.kind {
        Kind::Notice => "y acknowledge  n dismiss",
        _ if front.card.command.is_some() => "y run it  n don't  m note",
        _ => "y allow  n deny  m note",
    };
    let always = if front.offers.is_empty() { "" } else { "  a always" };
    let whole = if front.abridged { "  w whole" } else { "" };
    let more = if others > 0 { format!("  j/k {others} more") } else { String::new() };
    format!("{answers}{always}{whole}{more}  q quit")
}

fn always_keys(always: &Always, front: &Approval) -> String {
    let vary = match front.offer(always.choice.offer).map_or(0, |offer| offer.vary.len()) {
        0 => String::new(),
        1 => "  1 let it vary".to_owned(),
        arguments => format!("  1-{} let it vary", arguments.min(9)),
    };
    let other = if front.offers.len() > 1 { "  o other offer" } else { "" };
    format!("y remember it{vary}{other}  n back")
}

/// A prompt, with as much of a text's end as fits.
fn with_end(prompt: &str, text: &str, room: usize) -> String {
    let (text, mut used) = (line(text), prompt.width());
    let start = text.char_indices().rev().take_while(|(_, character)| {
        used += character.width().unwrap_or(0);
        used <= room
    });
    format!("{prompt}{}", start.last().map_or("", |(start, _)| &text[start..]))
}
