//! Which of a call's arguments a rule pins: all of them, but for those that are known to be harmless.

use serde_json::{Map, Value};

use super::pattern::number;
use super::{Assessment, Call};
use crate::approval::{Fingerprint, FingerprintKey, Free, Kind, Limit, Pin, Pins};
use crate::card::meaning::{any_member, has_amount, has_word, takes_code};
use crate::card::{self, Effect};

/// A call with more arguments than this has some of them pinned together.
const MOST_PINS: usize = 24;

const WORDING: &[&str] =
    &["body", "subject", "text", "content", "message", "comment", "note", "memo", "description", "summary"];
const PAGES: &[&str] =
    &["page", "cursor", "pageToken", "page_token", "pageSize", "page_size", "perPage", "per_page", "start_cursor"];
/// These are paging only in a call that reads. Elsewhere a limit may be how much is changed.
const RANGES: &[&str] = &["limit", "offset", "maxResults", "max_results", "head_limit"];
const ABOUT_A_COMMAND: &[&str] = &["description", "timeout", "timeout_ms", "timeoutMs"];
const FILES: &[&str] =
    &["path", "file_path", "filePath", "file", "filename", "absolute_path", "notebook_path", "target_file"];
const OTHER_PLACES: &[&str] = &["paths", "cwd", "directory", "dir_path", "source", "destination"];
const CHANGES: &[&str] = &[
    "content",
    "contents",
    "edits",
    "old_string",
    "new_string",
    "old_str",
    "new_str",
    "oldText",
    "newText",
    "file_text",
    "new_source",
    "code_edit",
];
const ABOUT_A_CHANGE: &[&str] = &["replace_all", "expected_replacements", "allow_multiple", "instruction", "cell_id"];
const DELEGATES: &[&str] = &["targetAgentName", "targetAgentId", "target"];

/// What is known of a call as a whole.
struct Reader<'a> {
    call: &'a Call<'a>,
    kind: Kind,
    effect: Effect,
    takes_code: bool,
    is_edit: bool,
}

pub fn read(key: &FingerprintKey, kind: Kind, call: &Call<'_>, effect: Effect, assessment: &Assessment) -> Pins {
    let Call { tool_name, args, .. } = *call;
    let is_delegation = kind == Kind::Delegation || tool_name.starts_with("delegate:");
    let takes_code = takes_code(if is_delegation { "" } else { tool_name }, args);
    let files: Vec<_> = FILES.iter().filter_map(|&key| args[key].as_str()).collect();
    let is_edit = effect == Effect::Changes
        && !takes_code
        && !files.is_empty()
        && CHANGES.iter().any(|&key| !args[key].is_null());
    let reader =
        Reader { call, kind: if is_delegation { Kind::Delegation } else { kind }, effect, takes_code, is_edit };

    let says_where = args["cwd"].as_str().is_some_and(|cwd| call.cwd == Some(cwd))
        || (is_edit && files.iter().all(|file| file.starts_with('/')));
    let mut pins = Pins {
        folder: call.cwd.filter(|_| !says_where).map(|cwd| key.digest(&["folder", cwd], [])),
        takes_code,
        has_amount: !assessment.amount_keys.is_empty() || has_amount(args),
        ..Pins::default()
    };
    let frees_unnamed = assessment.names_pins && !takes_code;
    let mut free = [(effect == Effect::Reads || takes_code, Free::Incidental), (frees_unnamed, Free::Unnamed)]
        .into_iter()
        .filter_map(|(applies, free)| applies.then_some(free))
        .collect::<Vec<_>>();
    let mut pin = |pointer: &str, value: Option<&Value>, limit, by_operator| {
        let digest = key.digest(&["argument"], value);
        pins.arguments.push(Pin { pointer: pointer.to_owned(), digest, limit, by_operator });
    };

    let named = || assessment.rule_keys.union(&assessment.amount_keys);
    for pointer in named() {
        let value = args.pointer(pointer);
        let cents = value.and_then(Value::as_u64).filter(|_| !assessment.rule_keys.contains(pointer));
        pin(pointer, value, cents.and_then(|cents| reader.limit(pointer, "cents", &cents.to_string())), true);
    }
    for (pointer, value) in leaves(args).into_iter().filter(|(pointer, _)| !named().any(|other| other == pointer)) {
        let name = pointer.get(1..).unwrap_or_default();
        let amount = reader.amount(&pointer, value).filter(|_| assessment.amount_keys.is_empty());
        let stays = name.is_empty() || amount.is_some() || has_word(name, &["currency", "ccy"]) || is_place(name);
        if frees_unnamed && !stays {
            continue;
        } else if let Some(sort) = reader.freedom(name, value) {
            pins.wording.extend((sort == Free::Wording).then(|| name.to_owned()));
            free.push(sort);
        } else if let Some(files) = patched_files(tool_name, value) {
            pin(&pointer, Some(&files), None, false);
            free.push(Free::Change);
        } else {
            pin(&pointer, Some(value), amount, false);
        }
    }
    pins.arguments.sort_unstable_by(|one, other| one.pointer.cmp(&other.pointer));
    pins.free = [Free::Wording, Free::Change, Free::Incidental, Free::Unnamed]
        .into_iter()
        .filter(|sort| free.contains(sort))
        .collect();
    pins
}

/// The same for any two requests that one rule with nothing varied could cover. `tool` stands for their tool.
pub fn likeness(key: &FingerprintKey, tool: &Fingerprint, pins: &Pins) -> Fingerprint {
    let fixed = pins.arguments.iter().filter(|pin| pin.limit.is_none()).flat_map(|pin| [&*pin.pointer, &pin.digest]);
    let words: Vec<_> =
        ["likeness", tool, pins.folder.as_deref().unwrap_or_default()].into_iter().chain(fixed).collect();
    key.digest(&words, [])
}

impl Reader<'_> {
    fn has(&self, keys: &[&str]) -> bool {
        keys.iter().any(|&key| !self.call.args[key].is_null())
    }

    /// Why an argument may vary, if it may.
    fn freedom(&self, key: &str, value: &Value) -> Option<Free> {
        let is_scalar = !value.is_array() && !value.is_object();
        let reads = self.effect == Effect::Reads;
        let is_paging = (PAGES.contains(&key) && (reads || self.takes_code)) || (RANGES.contains(&key) && reads);
        if is_scalar && (is_paging || (self.takes_code && ABOUT_A_COMMAND.contains(&key))) {
            Some(Free::Incidental)
        } else if self.is_edit && (CHANGES.contains(&key) || ABOUT_A_CHANGE.contains(&key)) {
            (!any_member(value, &|key, _| is_place(key))).then_some(Free::Change)
        } else {
            value.as_str().is_some_and(|text| self.is_wording(key, text)).then_some(Free::Wording)
        }
    }

    fn is_wording(&self, key: &str, text: &str) -> bool {
        if self.kind == Kind::Delegation {
            return key == "task" && self.has(DELEGATES);
        }
        // Under these names, text may choose what is deleted, be typed into anything, or be a request's payload.
        let acts = self.takes_code
            || self.effect > Effect::Sends
            || has_word(self.call.tool_name, &["type", "fill", "press", "click", "keys", "select"])
            || self.has(&["url", "uri", "endpoint", "method"])
            || (text.trim_start().starts_with(['{', '[']) && text.trim_end().ends_with(['}', ']']));
        // A subject that is no message's is whom or what the call is about.
        WORDING.contains(&key) && !acts && (key != "subject" || self.has(&["to", "body", "text", "content", "message"]))
    }

    /// An amount of which less is milder, as it is not of a price or a minimum.
    fn amount(&self, pointer: &str, value: &Value) -> Option<Limit> {
        let digits = value.as_number().map(|number| number.as_str()).or(value.as_str())?;
        // As text, "1.000" is a thousand in much of the world. And to some tools zero means all there is.
        let is_clear = value.is_number() || digits.split_once('.').is_none_or(|(_, fraction)| fraction.len() != 3);
        let is_sum =
            has_word(pointer, &["amount", "total", "cents"]) && !has_word(pointer, &["min", "minimum", "price", "id"]);
        let key = pointer.rsplit('/').next().unwrap_or_default();
        (is_clear && is_sum).then(|| self.limit(pointer, key, digits))?.filter(|limit| limit.amount > 0.into())
    }

    fn limit(&self, pointer: &str, key: &str, digits: &str) -> Option<Limit> {
        let parent = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
        let siblings = self.call.args.pointer(parent).and_then(Value::as_object).into_iter().flatten();
        let currency = card::currency(key, siblings.filter_map(|(key, code)| Some((key.as_str(), code.as_str()?))));
        Some(Limit { amount: number(digits)?, shown: card::amount(key, digits, currency) })
    }
}

fn is_place(key: &str) -> bool {
    FILES.contains(&key) || OTHER_PLACES.contains(&key)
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

/// The lines of an `apply_patch` patch that say which files it adds, changes, moves and deletes.
fn patched_files(tool_name: &str, value: &Value) -> Option<Value> {
    let patch =
        value.as_str().filter(|text| tool_name.ends_with("apply_patch") && text.starts_with("*** Begin Patch"))?;
    Some(patch.lines().map(str::trim).filter(|line| line.starts_with("***") && *line != "*** End of File").collect())
}
