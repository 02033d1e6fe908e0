//! What a person is told: headlines, and a link to the board. Never an argument, or a way to decide.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::approval::Approval;

// With these, a message fits in ntfy's 4,096 bytes and Slack's 3,000 characters, whatever it holds.
const MOST_LINES: usize = 5;
const LONGEST_HEADLINE: usize = 100;

pub struct Message {
    title: String,
    text: String,
    link: String,
}

impl Message {
    pub fn about(rows: &[Arc<Approval>], public_url: &str) -> Self {
        if let [row] = rows {
            return Self { title: headline(row), text: format!("{} needs you.", row.code), link: row.url(public_url) };
        }
        Self {
            title: format!("{} requests need you", rows.len()),
            text: fold(rows.iter().map(|row| headline(row))),
            link: format!("{public_url}/"),
        }
    }

    pub fn test(public_url: &str) -> Self {
        Self {
            title: "A test from needsyou".to_owned(),
            text: "Requests will arrive like this. Check that the link opens the board.".to_owned(),
            link: format!("{public_url}/"),
        }
    }

    /// As JSON, so that no text can become one of the headers with which ntfy takes orders.
    pub fn for_ntfy(&self, topic: &str) -> Value {
        json!({ "topic": topic, "title": self.title, "message": self.text, "click": self.link, "priority": 4 })
    }

    /// Only the link is markup.
    pub fn for_slack(&self) -> Value {
        let escape = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let text = escape(&format!("{}\n{}", self.title, self.text));
        let link = format!("<{}|Open in needsyou>", escape(&self.link));
        json!({
            "text": escape(&self.title),
            "mrkdwn": false,
            "unfurl_links": false,
            "blocks": [
                { "type": "section", "text": { "type": "plain_text", "text": text, "emoji": false } },
                { "type": "section", "text": { "type": "mrkdwn", "text": link, "verbatim": true } },
            ],
        })
    }
}

fn headline(row: &Approval) -> String {
    row.card.read().map_or_else(|| row.code.to_string(), |card| inert(&card.headline))
}

/// An agent may choose its own id, and phones make a link of anything that looks like a host.
fn inert(headline: &str) -> String {
    let mut inert = String::new();
    let mut characters = headline.chars().peekable();
    while let Some(character) = characters.next() {
        if inert.chars().count() >= LONGEST_HEADLINE {
            return inert + "…";
        }
        match character {
            '.' if characters.peek().is_some_and(|next| !next.is_whitespace()) => inert.push_str("[.]"),
            _ => inert.push(character),
        }
    }
    inert
}

/// One line for each different headline, in order of first appearance.
fn fold(headlines: impl Iterator<Item = String>) -> String {
    let (mut counted, mut more) = (Vec::<(String, usize)>::new(), 0);
    for headline in headlines {
        match counted.iter().position(|(known, _)| *known == headline) {
            Some(line) => counted[line].1 += 1,
            None if counted.len() < MOST_LINES => counted.push((headline, 1)),
            None => more += 1,
        }
    }
    let lines = counted.into_iter().map(|(line, count)| if count > 1 { format!("{line} (×{count})") } else { line });
    lines.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_counts_repeats_and_whatever_has_no_line() {
        assert_eq!(fold("a b a c d e f g a".split(' ').map(str::to_owned)), "a (×3)\nb\nc\nd\ne\nand 2 more");
    }

    #[test]
    fn the_longest_message_fits_both_services() {
        for filler in ["😀", "&", "."] {
            let text = fold((0..1000).map(|n| inert(&format!("{n}{}", filler.repeat(600)))));
            let message = Message { title: "1000 requests need you".to_owned(), text, link: String::new() };
            assert!(message.for_ntfy("topic").to_string().len() < 4096);
            assert!(message.for_slack()["blocks"][0]["text"]["text"].as_str().unwrap().chars().count() < 3000);
        }
    }
}
