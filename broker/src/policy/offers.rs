//! Always in words. A label names all that may differ from the card, so what it does not name must be the same.

use super::terms::is_variable;
use super::{Terms, Withheld};
use crate::approval::{Encoded, Free, Offer, OfferId, Pin, Pins, Scope, Tier, Variable};
use crate::card::{self, Always};

/// What a card says of Always, and its offers.
pub fn offers(
    tool_name: &str,
    pins: &Pins,
    has_project: bool,
    tier: Tier,
    withheld: Option<Withheld>,
) -> (Always, Option<Encoded<Vec<Offer>>>) {
    if let Some(why) = withheld {
        return (Always::Withheld { why: why.to_string() }, None);
    }
    let variable = pins.arguments.iter().filter(|pin| is_variable(pins, pin));
    let same = Offer {
        id: OfferId::Same,
        label: label(tool_name, pins, &[], has_project),
        confirm: tier >= Tier::Destructive || pins.has_amount,
        vary: variable
            .map(|pin| Variable { pointer: pin.pointer.clone(), label: argument_label(&pin.pointer) })
            .collect(),
    };
    let tool = pins.can_widen().then(|| Offer {
        id: OfferId::Tool,
        label: Terms::Tool { server: pins.server.clone() }.label(tool_name, has_project),
        confirm: true,
        vary: Vec::new(),
    });
    let scopes = [Some(Scope::Agent), has_project.then_some(Scope::Project), Some(Scope::Everywhere)];
    let always = Always::Offered {
        label: same.label.clone(),
        scopes: scopes.into_iter().flatten().collect(),
        confirm: same.confirm,
    };
    (always, Some(Encoded::new(&[same].into_iter().chain(tool).collect())))
}

impl Terms {
    /// `in_project` says whether the rule holds in one project only.
    pub fn label(&self, tool_name: &str, in_project: bool) -> String {
        match self {
            Self::Same { pins, varied } => label(tool_name, pins, varied, in_project),
            Self::Tool { server } => {
                format!(
                    "Always allow this tool with any arguments{}, for 30 days",
                    place(server.is_some(), false, in_project)
                )
            }
            Self::Exact(_) | Self::Format1 { .. } => Offer::EXACT.to_owned(),
        }
    }
}

fn label(tool_name: &str, pins: &Pins, varied: &[String], in_project: bool) -> String {
    let held: Vec<_> = pins.arguments.iter().filter(|pin| !varied.contains(&pin.pointer)).collect();
    let (limited, same): (Vec<&Pin>, Vec<&Pin>) = held.iter().partition(|pin| pin.limit.is_some());
    let same: Vec<_> = same.iter().map(|pin| argument_label(&pin.pointer)).collect();
    let is_free = |sort| pins.free.contains(&sort);
    let what = match tool_name {
        _ if is_free(Free::Unnamed) && same.is_empty() => "this tool".to_owned(),
        _ if is_free(Free::Unnamed) => format!("this tool with the same {}", card::prose(&same)),
        _ if is_free(Free::Change) && pins.takes_code => "any patch to this same set of files".to_owned(),
        _ if is_free(Free::Change) && varied.is_empty() => "this tool to make any change to this file".to_owned(),
        "shell" => "this command".to_owned(),
        _ => "this same call".to_owned(),
    };
    let in_folder = pins.folder.is_some() || held.iter().any(|pin| pin.pointer == "/cwd");
    let mut clauses = vec![format!("Always allow {what}{}", place(pins.server.is_some(), in_folder, in_project))];

    let mut any: Vec<_> = varied.iter().map(|pointer| argument_label(pointer)).collect();
    any.extend((is_free(Free::Change) && !varied.is_empty()).then(|| "change".to_owned()));
    if is_free(Free::Wording) {
        any.push(format!(
            "wording ({})",
            pins.wording.iter().map(|key| card::label(key)).collect::<Vec<_>>().join(", ")
        ));
    }
    any.extend(is_free(Free::Paging).then(|| "page of results".to_owned()));
    clauses.extend((!any.is_empty()).then(|| format!("with any {}", any.join(" and any "))));
    clauses.extend(limited.iter().filter_map(|pin| {
        let name = if limited.len() > 1 { format!("{} ", argument_label(&pin.pointer)) } else { String::new() };
        Some(format!("{name}up to {} each time", pin.limit.as_ref()?.shown))
    }));
    clauses.extend(is_free(Free::Unnamed).then(|| "whatever its other details".to_owned()));
    clauses.push("for 30 days".to_owned());
    clauses.join(", ")
}

fn place(on_server: bool, in_folder: bool, in_project: bool) -> String {
    let within = match (in_folder, in_project) {
        (true, _) => " in this folder",
        (false, true) => " in this project",
        (false, false) => "",
    };
    [if on_server { " on this server" } else { "" }, within].concat()
}

/// Names an argument as its card does.
pub fn argument_label(pointer: &str) -> String {
    match pointer.strip_prefix('/') {
        Some(steps) => {
            let label = steps.split('/').map(card::label).collect::<Vec<_>>().join(" › ");
            label.strip_suffix(" cents").map_or(label.clone(), str::to_owned)
        }
        None => "Details".to_owned(),
    }
}
