//! A card in a terminal: all that the board shows, with nothing folded away.

use chrono::{DateTime, Local};
use clap::builder::styling::Style;

use super::page::Page;
use super::{BAD, BOLD, CAUTION, DIM, GOOD, count, fit, line, time};
use crate::approval::{Outcome, Status, Tier};
use crate::card::{Always, Baseline, Card, Change, Effect, Field, Format};
use crate::cli::client::Approval;

/// The most columns that a request takes in a list, even in a pipe.
const WIDEST_GIST: usize = 1000;
/// From this many lines on, a command's start may be off the screen when its end is read.
const LONG_COMMAND: usize = 8;

/// All of the card that the broker sent.
pub fn render(approval: &Approval, now: i64) -> String {
    let card = &approval.card;
    let mut page = Page::new();
    let loud = approval.tier == Tier::Destructive || card.effect == Effect::Destroys;
    let (chip, colour) = (format!("{:?}", card.effect).to_lowercase(), if loud { BAD.bold() } else { CAUTION });
    let tier = if approval.tier == Tier::Destructive { ", destructive" } else { "" };
    page.lines.push(format!("{BOLD}{}{BOLD:#}  {colour}[{chip}{tier}]{colour:#}", line(&card.headline)));

    if let Some(command) = &card.command {
        let start = page.lines.len();
        page.quote(command, BOLD);
        let length = page.lines.len() - start;
        if length >= LONG_COMMAND {
            page.lines.push(format!("  {CAUTION}The command above fills {}.{CAUTION:#}", count(length, "line")));
        }
    }
    let tool = card.command.is_none().then(|| ("Tool".to_owned(), card.tool.clone()));
    let fields = card.fields.iter().chain(&card.more_fields).map(field);
    page.fields(fields.chain(tool).chain(card.origin.iter().map(field)).collect());
    if let Some(change) = &card.change {
        page.change(change, &card.actor);
    }
    if let Some(raw) = &card.raw {
        page.note("The request as it came:");
        page.quote(raw, Style::new());
    }
    for warning in &card.warnings {
        page.lines.push(format!("  {CAUTION}! {}{CAUTION:#}", line(&warning.text)));
    }
    if let Some(reason) = &card.reason {
        page.note(&format!("{} says:", card.actor));
        page.quote(reason, Style::new().italic());
    }
    if approval.abridged {
        let whole = format!("needsyou show {}", line(&approval.code));
        page.lines.push(format!(
            "  {CAUTION}! Parts of this large request are left out above. `{whole}` has them.{CAUTION:#}"
        ));
    }
    page.footer(approval, now);
    page.finish()
}

/// One line on how a request ended.
pub fn ending(approval: &Approval) -> String {
    let (colour, mark) = match approval.status {
        Status::AllowOnce | Status::AllowAlways => (GOOD, '✓'),
        Status::Deny | Status::Blocked => (BAD, '✗'),
        Status::Pending | Status::Expired | Status::Cancelled => (DIM, '–'),
    };
    format!("{colour}{mark}{colour:#} {} was {}", line(&approval.code), line(&approval.ending()))
}

/// What a request is about, for a list.
pub fn gist(card: &Card) -> String {
    let values: Vec<_> = card.fields.iter().take(3).map(|field| field.value.as_str()).collect();
    let tool = if values.is_empty() { card.tool.clone() } else { format!("{}: {}", card.tool, values.join(", ")) };
    brief(&card.command.as_ref().map_or(tool, |command| format!("$ {command}")))
}

/// Text on one line, cut to what a list needs.
pub fn brief(text: &str) -> String {
    fit(&line(text), WIDEST_GIST)
}

fn field(field: &Field) -> (String, String) {
    let instant = DateTime::parse_from_rfc3339(&field.value).ok().filter(|_| field.format == Format::Time);
    let local = instant.map(|time| time.with_timezone(&Local).format("%a %-d %b %Y %H:%M here").to_string());
    let name = field.name.as_ref().map(|name| format!("the agent calls it “{name}”"));
    let asides = [local, field.gloss.clone(), name].into_iter().flatten().map(|aside| format!(" ({aside})"));
    (field.label.clone(), [field.value.clone()].into_iter().chain(asides).collect())
}

impl Page {
    fn change(&mut self, change: &Change, actor: &str) {
        let baseline = match change.baseline {
            Baseline::Agent => format!("by {actor}'s own account of what is there now"),
            Baseline::Approved => "since it was last approved".to_owned(),
        };
        if change.leaves.is_empty() {
            return self.note(&format!("Nothing would change, {baseline}."));
        }
        self.note(&format!("Changes, {baseline} ({} unchanged):", change.unchanged));
        for leaf in &change.leaves {
            self.indented("  ", "  ", &line(&leaf.label), Style::new());
            for (margin, value, style) in [("    - ", &leaf.old, BAD), ("    + ", &leaf.new, GOOD)] {
                value.iter().for_each(|value| self.indented(margin, margin, value, style));
            }
        }
    }

    fn footer(&mut self, approval: &Approval, now: i64) {
        if approval.status == Status::Pending {
            if let Some(Always::Withheld { why }) = &approval.card.always {
                self.note(why);
            }
            let asked = time::span(now - approval.created_at);
            return self.note(&format!("{} · asked {asked} ago · {}", approval.code, time::left(approval, now)));
        }
        self.note(&format!("Asked {}", time::local(approval.created_at)));
        self.lines.push(ending(approval));
        match (&approval.result, approval.claimed_at, approval.claim_by) {
            (Some(result), ..) => {
                let outcome = match result.outcome {
                    Outcome::Succeeded => "It succeeded",
                    Outcome::Failed => "It failed",
                    Outcome::NotStarted => "It did not start",
                };
                self.note(
                    &result.summary.as_ref().map_or(outcome.to_owned(), |summary| format!("{outcome}: {summary}")),
                );
            }
            (None, Some(_), _) => self.note("The agent went ahead, and has reported no result."),
            (None, None, Some(lapses)) if lapses <= now => self.note("Allowed, never claimed."),
            (None, None, _) => {}
        }
    }
}
