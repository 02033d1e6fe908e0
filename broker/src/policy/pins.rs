//! Which of a call's arguments a rule pins: all of them, but for those that are known to be harmless.

use serde_json::{Map, Value};

use super::harmless::{Nature, is_currency, is_place, is_sum, patched_files};
use super::pattern::number;
use super::{Assessment, Call};
use crate::approval::{Fingerprint, FingerprintKey, Free, Kind, Limit, Pin, Pins};
use crate::card::meaning::has_amount;
use crate::card::{self, Effect};

/// A call with more arguments than this has some of them pinned together.
const MOST_PINS: usize = 24;

pub fn read(key: &FingerprintKey, kind: Kind, call: &Call<'_>, effect: Effect, assessment: &Assessment) -> Pins {
    let Call { tool_name, args, .. } = *call;
    let nature = Nature::of(kind, tool_name, args, effect);
    let frees_unnamed = assessment.names_pins && !nature.takes_code;
    let says_where = args["cwd"].as_str().is_some_and(|cwd| call.cwd == Some(cwd)) || nature.names_whole_paths();
    let mut pins = Pins {
        free: nature.optional().chain(frees_unnamed.then_some(Free::Unnamed)).collect(),
        folder: call.cwd.filter(|_| !says_where).map(|cwd| key.digest(&["folder", cwd], [])),
        server: call.server.map(|server| key.digest(&["server", server], [])),
        takes_code: nature.takes_code,
        has_amount: !assessment.amount_keys.is_empty() || has_amount(args),
        ..Pins::default()
    };
    let mut pin = |pointer: &str, value: Option<&Value>, limit, by_operator| {
        let digest = key.digest(&["argument"], value);
        pins.arguments.push(Pin { pointer: pointer.to_owned(), digest, limit, by_operator });
    };

    let named = || assessment.rule_keys.union(&assessment.amount_keys);
    for pointer in named() {
        let value = args.pointer(pointer);
        let cents = value.and_then(Value::as_u64).filter(|_| !assessment.rule_keys.contains(pointer));
        pin(pointer, value, cents.and_then(|cents| limit(args, pointer, "cents", &cents.to_string())), true);
    }
    for (pointer, value) in leaves(args).into_iter().filter(|(pointer, _)| !named().any(|other| other == pointer)) {
        let name = pointer.get(1..).unwrap_or_default();
        let amount = amount(args, &pointer, value).filter(|_| assessment.amount_keys.is_empty());
        let stays = name.is_empty() || amount.is_some() || is_currency(name) || is_place(name);
        if frees_unnamed && !stays {
            continue;
        } else if let Some(sort) = nature.freedom(name, value) {
            pins.wording.extend((sort == Free::Wording).then(|| name.to_owned()));
            pins.free.insert(sort);
        } else if let Some(files) = patched_files(tool_name, value) {
            pin(&pointer, Some(&files), None, false);
            pins.free.insert(Free::Change);
        } else {
            pin(&pointer, Some(value), amount, false);
        }
    }
    if !pins.wording.is_empty() && nature.takes_subject() && args["subject"].is_null() {
        pins.wording.insert("subject".to_owned());
    }
    pins.arguments.sort_unstable_by(|one, other| one.pointer.cmp(&other.pointer));
    pins
}

/// The same for any two requests that one rule with nothing varied could cover. `tool` stands for their tool.
pub fn likeness(key: &FingerprintKey, tool: &Fingerprint, pins: &Pins) -> Fingerprint {
    let fixed = pins.arguments.iter().filter(|pin| pin.limit.is_none()).flat_map(|pin| [&*pin.pointer, &pin.digest]);
    let words: Vec<_> =
        ["likeness", tool, pins.folder.as_deref().unwrap_or_default()].into_iter().chain(fixed).collect();
    key.digest(&words, [])
}

fn amount(args: &Value, pointer: &str, value: &Value) -> Option<Limit> {
    let digits = value.as_number().map(|number| number.as_str()).or(value.as_str())?;
    // As text, "1.000" is a thousand in much of the world. And to some tools zero means all there is.
    let is_clear = value.is_number() || digits.split_once('.').is_none_or(|(_, fraction)| fraction.len() != 3);
    let key = pointer.rsplit('/').next().filter(|_| is_clear && is_sum(pointer))?;
    limit(args, pointer, key, digits).filter(|limit| limit.amount > 0.into())
}

fn limit(args: &Value, pointer: &str, key: &str, digits: &str) -> Option<Limit> {
    let parent = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
    let siblings = args.pointer(parent).and_then(Value::as_object).into_iter().flatten();
    let currency = card::currency(key, siblings.filter_map(|(key, code)| Some((key.as_str(), code.as_str()?))));
    Some(Limit { amount: number(digits)?, shown: card::amount(key, digits, currency) })
}

/// The arguments by pointer, two levels deep. Pointers are stored and shown, so a record with an odd key stays whole.
fn leaves(args: &Value) -> Vec<(String, &Value)> {
    fn opened(value: &Value, room: usize) -> Option<&Map<String, Value>> {
        let is_plain = |key: &String| card::is_plain_name(key) && !card::holds_secret(key);
        value.as_object().filter(|members| members.len() <= room && members.keys().all(is_plain))
    }
    let Some(members) = opened(args, MOST_PINS) else { return vec![(String::new(), args)] };
    let nested: usize = members.values().map(|member| member.as_object().map_or(1, |inner| inner.len().max(1))).sum();
    let room = if nested <= MOST_PINS { MOST_PINS } else { 0 };
    let mut leaves = Vec::new();
    for (key, member) in members {
        match opened(member, room).filter(|inner| !inner.is_empty()) {
            Some(inner) => leaves.extend(inner.iter().map(|(name, value)| (format!("/{key}/{name}"), value))),
            None => leaves.push((format!("/{key}"), member)),
        }
    }
    leaves
}
