//! From a request to what a person reads. No I/O.
//!
//! The arguments are masked once, into a `tree`. The summary, the fields and the difference are all drawn from
//! that, so none of them can show what another hides.

pub mod abridge;
mod change;
mod cron;
mod escape;
mod fields;
mod gateway;
mod lookalike;
mod mask;
pub mod meaning;
mod model;
mod money;
mod reading;
mod secret;
#[cfg(test)]
mod tests;
mod tool;
mod tree;
mod value;
mod warnings;
mod whole;
mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use escape::is_invisible;
pub use model::{Always, Baseline, Card, Change, ChangedLeaf, Effect, Field, Format, Warning};
pub use money::currency;
pub use reading::effect;
use serde_json::Value;
pub use value::amount;
pub use whole::Whole;
pub use words::{is_plain_name, prose};

use self::escape::{Setting, escape};
use self::reading::Reading;
use self::secret::Masked;
use self::tree::Node;
use self::warnings::Concern;
use crate::approval::Kind;

const UNNAMED: &str = "An agent";

/// A request as it arrived, secrets and all.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    pub kind: Kind,
    /// For a definition, `definition:<key>`; for a delegation, `delegate:<kind>`.
    pub tool_name: &'a str,
    /// For a Gateway's request, the members of its `request` under the Gateway's own names.
    pub args: &'a Value,
    pub agent_id: Option<&'a str>,
    pub project_id: Option<&'a str>,
    pub task_id: Option<&'a str>,
    pub run_id: Option<&'a str>,
    /// The folder that the call is made in.
    pub cwd: Option<&'a str>,
    pub server: Option<&'a str>,
    pub reason: Option<&'a str>,
    pub before: Option<(Baseline, &'a Value)>,
    pub labels: Option<&'a BTreeMap<String, String>>,
    /// The name of the Gateway that raised it, when that is on another machine.
    pub remote_gateway: Option<&'a str>,
}

impl<'a> Subject<'a> {
    pub fn new(kind: Kind, tool_name: &'a str, args: &'a Value) -> Self {
        Self {
            kind,
            tool_name,
            args,
            agent_id: None,
            project_id: None,
            task_id: None,
            run_id: None,
            cwd: None,
            server: None,
            reason: None,
            before: None,
            labels: None,
            remote_gateway: None,
        }
    }
}

/// A card that lacks only what the queue learns inside its transaction.
#[derive(Debug, Clone)]
pub struct Draft {
    /// The arguments as masked JSON text.
    pub args_summary: String,
    /// The whole request, if it is so large that the summary and the card are shortened.
    pub packed: Option<Arc<[u8]>>,
    pub has_amount: bool,
    /// False when part of the request is hidden or could not be read; Always is then withheld.
    pub confident: bool,
    /// Its headline still lacks the actor.
    card: Card,
}

impl Draft {
    /// Reads a request. All the costly work is here, in time linear in its size.
    pub fn new(subject: &Subject<'_>) -> Self {
        let effect = reading::effect(subject);
        let mask::MaskedValue { tree: args, doubtful } = mask::mask(subject.args, effect == Effect::Runs);
        let Reading { predicate, command, fields, mut concerns, relayed } = Reading::new(subject, &args);
        let (fields, more_fields) = fields.split();
        let args_summary = args.summary();
        let difference = subject.before.map(|(baseline, before)| {
            let before = match baseline {
                Baseline::Agent => mask::mask(before, false).tree,
                Baseline::Approved => Node::stored(before),
            };
            change::difference(baseline, &before, &args)
        });

        concerns.extend(args_summary.contains(char::REPLACEMENT_CHARACTER).then_some(Concern::Undecodable));
        concerns.extend(doubtful.then_some(Concern::MaskedOperand));
        concerns.extend(difference.as_ref().filter(|found| found.is_uncertain).map(|_| Concern::MaskedChange));
        let needs_raw = concerns.iter().any(|concern| matches!(concern, Concern::Unreadable | Concern::Undecodable));
        let mut card = Card {
            headline: predicate,
            effect,
            actor: subject.agent_id.map_or_else(|| UNNAMED.to_owned(), name),
            tool: name(subject.tool_name),
            command,
            fields,
            more_fields,
            change: difference.map(|found| found.change),
            raw: needs_raw.then(|| args.shown()),
            reason: subject.reason.filter(|text| !text.trim().is_empty()).map(|text| reason(text, &args)),
            warnings: concerns.iter().map(|concern| concern.warning()).chain(relayed).collect(),
            origin: origin(subject),
            always: None,
        };
        warnings::inspect(&mut card);
        drop(args);
        let (Whole { card, args_summary }, packed) = Whole { card, args_summary }.split();
        let confident = !concerns.iter().any(|concern| concern.obscures());
        Self { args_summary, packed, has_amount: meaning::has_amount(subject.args), confident, card }
    }

    pub fn effect(&self) -> Effect {
        self.card.effect
    }

    /// The agent's reason, masked and escaped.
    pub fn reason(&self) -> Option<&str> {
        self.card.reason.as_deref()
    }

    /// Adds a warning in the broker's own words.
    pub fn warn(&mut self, code: &str, text: &str) {
        self.card.warnings.push(Warning { code: code.to_owned(), text: text.to_owned() });
    }

    /// Completes the card with the agent's registered name, if it has one.
    pub fn finish(&self, agent_name: Option<&str>, always: Option<Always>) -> Card {
        let mut card = Card { always, ..self.card.clone() };
        if let Some(agent_name) = agent_name {
            card.actor = name(agent_name);
            if !card.actor.is_ascii() {
                warnings::inspect(&mut card);
            }
        }
        // A name is an admin's word. An id may be the agent's own, and must not get to write the sentence.
        let actor = if agent_name.is_some() || words::is_plain_name(&card.actor) { &card.actor } else { UNNAMED };
        card.headline = [actor, " ", &card.headline].concat();
        card
    }
}

/// An agent often explains itself by repeating its arguments, so their secrets are masked here too.
fn reason(text: &str, args: &Node<'_>) -> String {
    const MOST_ECHOES: usize = 16;
    const SHORTEST_ECHO: usize = 6;
    let mut known = Vec::new();
    args.each_text(&mut |text| {
        let room = MOST_ECHOES - known.len();
        known.extend(text.secrets().filter(|secret| secret.len() >= SHORTEST_ECHO).take(room));
    });
    Masked::echoing(text, &known).shown(Setting::Block)
}

fn origin(subject: &Subject<'_>) -> Vec<Field> {
    let parts = [
        ("Project", subject.project_id),
        ("Folder", subject.cwd.filter(|&cwd| subject.project_id != Some(cwd) && subject.args["cwd"] != cwd)),
        ("Server", subject.server),
        ("Task", subject.task_id),
        ("Run", subject.run_id),
        ("Gateway", subject.remote_gateway),
    ];
    parts.into_iter().filter_map(|(label, id)| Some(value::field(label.to_owned(), name(id?), Format::Text))).collect()
}

/// A name, masked and on one line.
fn name(text: &str) -> String {
    Masked::text(text).shown(Setting::Line)
}

/// An argument's key as a label.
pub fn label(key: &str) -> String {
    value::label(&Masked::text(key))
}

/// Free text with its secrets masked and its invisible characters made visible. Line feeds and tabs stay.
pub fn readable(text: &str) -> Cow<'_, str> {
    let masked = Masked::text(text);
    if masked.has_secret() { masked.shown(Setting::Block).into() } else { escape(text, Setting::Block) }
}

/// Text with its invisible characters made visible, for printing anything that may not have been through `readable`.
/// Marks that are already there are left alone.
pub fn visible(text: &str) -> Cow<'_, str> {
    escape(text, Setting::Marked)
}

/// Whether `text` holds something that masking would hide.
pub fn holds_secret(text: &str) -> bool {
    Masked::text(text).has_secret()
}

/// How many characters of a text a card would show as marks.
pub fn count_hidden(text: &str) -> usize {
    escape::hidden(text, Setting::Block).count()
}

/// The same for all the keys and texts in a value.
pub fn count_hidden_in(value: &Value) -> usize {
    match value {
        Value::String(text) => count_hidden(text),
        Value::Array(items) => items.iter().map(count_hidden_in).sum(),
        Value::Object(members) => members.iter().map(|(key, member)| count_hidden(key) + count_hidden_in(member)).sum(),
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
    }
}
