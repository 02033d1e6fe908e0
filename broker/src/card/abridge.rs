//! Shortening a large request for lists and the feed. Nothing is cut without a mark that counts it.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::model::{Card, ChangedLeaf, Format, Warning};
use super::tree::Node;
use super::value::field;

// Bytes of JSON text. With a row's names and offers, the shortened parts stay under 64 KiB.
const CARD_ROOM: usize = 14 << 10;
const SUMMARY_ROOM: usize = 10 << 10;
const TEXT_ROOM: usize = 3 << 10;
const MARK_ROOM: usize = 48;

pub(super) const MOST_ITEMS: usize = 16;

/// How many bytes `text` takes as a JSON string.
pub fn json_len(text: &str) -> usize {
    let width = |byte| match byte {
        b'"' | b'\\' | b'\n' | b'\t' | b'\r' => 2,
        ..b' ' => 6,
        _ => 1,
    };
    2 + text.bytes().map(width).sum::<usize>()
}

/// The most that a character can take up in `argsSummary`, which is JSON text inside a JSON string.
fn width(character: char) -> usize {
    match character {
        '"' | '\\' | '\n' | '\t' => 4,
        ' '..='~' => 1,
        _ => 7 * character.len_utf16(),
    }
}

/// The width of `text`, counted only as far as `most`.
fn width_up_to(text: &str, most: usize) -> usize {
    text.chars().take(most + 1).map(width).sum()
}

fn more(count: usize, things: &str) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("⟨{} more {things}⟩", groups.join(","))
}

/// Both ends of a long text, such as a note.
pub fn text(text: &str) -> Cow<'_, str> {
    ends(text, TEXT_ROOM)
}

fn ends(text: &str, room: usize) -> Cow<'_, str> {
    if width_up_to(text, room) <= room {
        return text.into();
    }
    let fitting = |characters: &mut dyn Iterator<Item = char>| -> usize {
        let mut left = room.saturating_sub(MARK_ROOM) / 2;
        characters
            .map_while(|next| left.checked_sub(width(next)).map(|rest| left = rest).map(|()| next.len_utf8()))
            .sum()
    };
    let (mut head, mut tail) =
        (&text[..fitting(&mut text.chars())], &text[text.len() - fitting(&mut text.chars().rev())..]);
    // Half of a mark would read as the agent's text.
    if let Some((before, _)) = head.rsplit_once('⟨').filter(|(_, rest)| !rest.contains('⟩')) {
        head = before;
    }
    if let Some((_, after)) = tail.split_once('⟩').filter(|(rest, _)| !rest.contains('⟨')) {
        tail = after;
    }
    let between = text[head.len()..text.len() - tail.len()].chars().count();
    [head, &more(between, "characters"), tail].concat().into()
}

pub fn card(mut card: Card) -> Card {
    fn keep_first<T>(items: &mut Vec<T>, things: &str, mark: impl FnOnce(String) -> T) {
        if items.len() > MOST_ITEMS {
            let rest = more(items.len() - MOST_ITEMS, things);
            items.truncate(MOST_ITEMS);
            items.push(mark(rest));
        }
    }
    keep_first(&mut card.more_fields, "fields", |rest| field("Others".to_owned(), rest, Format::Text));
    keep_first(&mut card.warnings, "warnings", |text| Warning { code: "abridged".to_owned(), text });
    if let Some(change) = &mut card.change {
        keep_first(&mut change.leaves, "changes", |rest| ChangedLeaf {
            label: "Others".to_owned(),
            old: None,
            new: Some(rest),
        });
    }

    // Shortest first, so that the long ones share what the short ones leave.
    let mut texts: Vec<_> = texts(&mut card).map(|text| (width_up_to(text, TEXT_ROOM), text)).collect();
    texts.sort_by_key(|(width, _)| *width);
    let (mut left, count) = (CARD_ROOM, texts.len());
    for (index, (width, text)) in texts.into_iter().enumerate() {
        let room = (left / (count - index)).min(TEXT_ROOM);
        if width > room {
            *text = ends(text, room).into_owned();
        }
        left -= width.min(room);
    }
    card
}

fn texts(card: &mut Card) -> impl Iterator<Item = &mut String> {
    let fields = card.fields.iter_mut().chain(&mut card.more_fields).chain(&mut card.origin);
    let leaves = card.change.iter_mut().flat_map(|change| &mut change.leaves);
    [Some(&mut card.actor), Some(&mut card.tool), card.command.as_mut(), card.raw.as_mut(), card.reason.as_mut()]
        .into_iter()
        .chain(fields.flat_map(|field| {
            [Some(&mut field.label), Some(&mut field.value), field.gloss.as_mut(), field.name.as_mut()]
        }))
        .chain(leaves.flat_map(|leaf| [Some(&mut leaf.label), leaf.old.as_mut(), leaf.new.as_mut()]))
        .chain(card.warnings.iter_mut().map(|warning| Some(&mut warning.text)))
        .flatten()
}

/// Shortens masked JSON text, which stays JSON.
pub fn summary(whole: &str) -> String {
    let whole = serde_json::from_str(whole).unwrap_or_default();
    Node::stored(&value(&whole, &mut { SUMMARY_ROOM })).summary()
}

/// Takes what it uses from `room`. A member gets at most half of what is left, so a long one cannot crowd out the rest.
fn value(whole: &Value, room: &mut usize) -> Value {
    const PUNCTUATION: usize = 8;
    const LEAST: usize = 4 * MARK_ROOM;
    fn string(text: &str, room: &mut usize) -> String {
        let short = ends(text, TEXT_ROOM.min(*room)).into_owned();
        *room = room.saturating_sub(width_up_to(&short, TEXT_ROOM));
        short
    }
    fn halved<T>(room: &mut usize, take: impl FnOnce(&mut usize) -> T) -> T {
        let mut half = *room / 2;
        *room -= half;
        let taken = take(&mut half);
        *room += half;
        taken
    }
    *room = room.saturating_sub(PUNCTUATION);
    match whole {
        Value::Null | Value::Bool(_) => whole.clone(),
        Value::String(text) => string(text, room).into(),
        Value::Number(number) => match string(number.as_str(), room) {
            digits if digits == number.as_str() => whole.clone(),
            short => short.into(),
        },
        Value::Array(items) => {
            let kept = items.iter().map_while(|item| (*room >= LEAST).then(|| halved(room, |half| value(item, half))));
            let mut kept: Vec<_> = kept.collect();
            if kept.len() < items.len() {
                kept.push(more(items.len() - kept.len(), "items").into());
                *room = room.saturating_sub(MARK_ROOM);
            }
            kept.into()
        }
        Value::Object(members) => {
            let kept = members.iter().map_while(|(key, member)| {
                (*room >= LEAST)
                    .then(|| (halved(room, |half| string(key, half)), halved(room, |half| value(member, half))))
            });
            let mut kept: Map<_, _> = kept.collect();
            if kept.len() < members.len() {
                kept.insert(more(members.len() - kept.len(), "fields"), Value::Null);
                *room = room.saturating_sub(MARK_ROOM);
            }
            kept.into()
        }
    }
}
