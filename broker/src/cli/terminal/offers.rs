//! Always in a terminal: what each offer covers, and what was granted.

use clap::builder::styling::Style;

use super::page::Page;
use super::{BOLD, DIM, count};
use crate::approval::Offer;
use crate::cli::client::{Approval, Choice, Reach};

/// One offer, under the flags with which `allow` takes it. An agent's token is told no reach.
pub fn listed(offer: &Offer, reach: Option<&Reach>) -> String {
    let mut page = Page::new();
    let confirm = if reach.map_or(offer.confirm, |reach| reach.confirm) { " --confirm" } else { "" };
    page.note(&format!("--always {}{confirm}", offer.id));
    page.hang(&offer.label, Style::new());
    page.hang_all(reach.and_then(extent), DIM);
    let flag = |pointer: &str| shlex::try_quote(pointer).map_or_else(|_| pointer.to_owned(), Into::into);
    page.hang_all(offer.vary.iter().map(|it| format!("--vary {} allows any {}", flag(&it.pointer), it.label)), DIM);
    page.finish()
}

/// The choice at hand in `watch`, and the keys that widen it.
pub fn chosen(approval: &Approval, choice: &Choice, reach: &Reach) -> String {
    let mut page = Page::new();
    page.note("If you remember it:");
    page.hang(&reach.label, BOLD);
    page.hang_all(extent(reach), Style::new());
    let arguments = approval.offer(choice.offer).map_or(&[][..], |offer| &offer.vary);
    for (key, argument) in ('1'..='9').zip(arguments) {
        let tick = if choice.varies(&argument.pointer) { 'x' } else { ' ' };
        page.sentence(&format!("  {key} [{tick}] "), &format!("Any {}", argument.label), Style::new());
    }
    if arguments.len() > 9 {
        page.note(&format!("`needsyou show {}` lists {} more.", approval.code, arguments.len() - 9));
    }
    for other in approval.offers.iter().filter(|offer| offer.id != choice.offer) {
        page.sentence("  o Or: ", &other.label, Style::new());
    }
    page.finish()
}

pub fn granted(reach: &Reach) -> String {
    let mut page = Page::new();
    page.note("Remembered:");
    page.hang(&reach.label, BOLD);
    let others = reach.frees().len();
    page.hang_all(
        (others > 0).then(|| format!("It covers {} too.", count(others, "other waiting request"))),
        Style::new(),
    );
    page.finish()
}

fn extent(reach: &Reach) -> Option<String> {
    let counts = reach.counts.as_ref()?;
    let at_least = if counts.past_partial { "at least " } else { "" };
    let (others, past) = (count(counts.pending_ids.len(), "other waiting request"), count(counts.past, "request"));
    Some(format!("It would clear {others}, and matches {at_least}{past} in 30 days ({} denied).", counts.past_denied))
}
