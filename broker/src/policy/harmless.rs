//! Which arguments are known to be harmless, so that a rule may let them vary.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::approval::{Free, Kind};
use crate::card::Effect;
use crate::card::meaning::{any_member, ends_in_word, has_code, has_word, takes_code};

/// These hold prose in any call that writes or sends.
const PROSE: &[&str] = &["body", "htmlBody", "html_body", "comment", "note", "memo"];
/// These do so only in a message. Elsewhere they may be keystrokes, a setting, a manifest or a topic.
const IN_A_MESSAGE: &[&str] = &["subject", "text", "content", "message", "description", "summary", "html"];
const MESSAGES: &[&str] = &[
    "email",
    "mail",
    "gmail",
    "message",
    "messages",
    "sms",
    "chat",
    "slack",
    "post",
    "reply",
    "tweet",
    "comment",
    "note",
    "notes",
    "memo",
    "draft",
    "notify",
    "notification",
    "issue",
    "ticket",
    "review",
    "discussion",
    "pull",
    "event",
];
const RECIPIENTS: &[&str] = &["to", "recipient", "recipients", "channel", "channel_id", "chat_id"];
/// With one of these, text goes to a program and not to a reader.
const PROGRAMS: &[&str] = &["url", "uri", "endpoint", "queue", "queue_url", "queueUrl", "topic", "topic_arn"];
const NOT_FOR_READING: &[&str] =
    &["type", "fill", "press", "click", "keys", "select", "sign", "function", "template", "policy"];

const CURSORS: &[&str] =
    &["cursor", "start_cursor", "pageToken", "page_token", "nextToken", "next_token", "after", "starting_after"];
const COUNTS: &[&str] = &[
    "page",
    "pageSize",
    "page_size",
    "perPage",
    "per_page",
    "limit",
    "offset",
    "skip",
    "startAt",
    "maxResults",
    "max_results",
    "head_limit",
];
const ABOUT_A_COMMAND: &[&str] = &["description", "timeout", "timeout_ms", "timeoutMs"];

const FILES: &[&str] =
    &["path", "file_path", "filePath", "file", "filename", "absolute_path", "notebook_path", "target_file"];
const OTHER_PLACES: &[&str] = &["paths", "cwd", "directory", "dir_path", "source", "destination"];
const CHANGES: &[&str] = &[
    "content",
    "contents",
    "edits",
    "diff",
    "old_string",
    "new_string",
    "oldString",
    "newString",
    "old_str",
    "new_str",
    "oldText",
    "newText",
    "file_text",
    "new_source",
    "code_edit",
];
const ABOUT_A_CHANGE: &[&str] =
    &["replace_all", "replaceAll", "expected_replacements", "allow_multiple", "instruction", "instructions", "cell_id"];
const DELEGATES: &[&str] = &["targetAgentName", "targetAgentId", "target"];

/// What sort of call it is.
pub struct Nature<'a> {
    args: &'a Value,
    pub takes_code: bool,
    /// Whether its code is in an argument that is known for it, so that its description is only that.
    is_command: bool,
    gives_pages: bool,
    is_edit: bool,
    /// The keys that would hold prose.
    prose: Vec<&'static str>,
}

impl<'a> Nature<'a> {
    pub fn of(kind: Kind, tool_name: &str, args: &'a Value, effect: Effect) -> Self {
        let has = |keys: &[&str]| keys.iter().any(|&key| !args[key].is_null());
        let is_delegation = kind == Kind::Delegation || tool_name.starts_with("delegate:");
        let takes_code = takes_code(if is_delegation { "" } else { tool_name }, args);
        let is_edit =
            effect == Effect::Changes && !takes_code && FILES.iter().any(|&key| args[key].is_string()) && has(CHANGES);
        let is_request =
            args["method"].as_str().is_some_and(|method| has_word(method, &["get", "post", "put", "patch"]));
        let acts =
            takes_code || effect > Effect::Sends || is_request || has(PROGRAMS) || has_word(tool_name, NOT_FOR_READING);
        let prose = match () {
            () if is_delegation => Vec::from_iter(has(DELEGATES).then_some("task")),
            () if acts => Vec::new(),
            () if is_edit => vec!["message"],
            () if has_word(tool_name, MESSAGES) || has(RECIPIENTS) => [PROSE, IN_A_MESSAGE].concat(),
            () => PROSE.to_vec(),
        };
        let looks_back = ends_in_word(tool_name, &["search", "history"])
            && !has_word(tool_name, &["create", "save", "update", "set"]);
        let gives_pages = effect == Effect::Reads || (looks_back && effect <= Effect::Sends);
        Self { args, takes_code, is_command: has_code(tool_name, args), gives_pages, is_edit, prose }
    }

    /// The sorts of argument that may come and go, whether or not this call has one.
    pub fn optional(&self) -> impl Iterator<Item = Free> {
        [self.gives_pages.then_some(Free::Paging), self.is_command.then_some(Free::Description)].into_iter().flatten()
    }

    /// Whether it may have a subject though it has none now, as an email may.
    pub fn takes_subject(&self) -> bool {
        self.prose.contains(&"subject") && !self.args["to"].is_null()
    }

    /// Whether it names its files in full, so that the folder it is asked from makes no difference.
    pub fn names_whole_paths(&self) -> bool {
        self.is_edit && FILES.iter().filter_map(|&key| self.args[key].as_str()).all(|file| file.starts_with('/'))
    }

    /// Why an argument may vary, if it may.
    pub fn freedom(&self, key: &str, value: &Value) -> Option<Free> {
        let is_scalar = !value.is_array() && !value.is_object();
        let is_count = is_scalar && value.as_str().is_none_or(|text| text.parse::<u64>().is_ok());
        let is_document =
            |text: &str| text.trim_start().starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
        if self.gives_pages && ((is_scalar && CURSORS.contains(&key)) || (is_count && COUNTS.contains(&key))) {
            Some(Free::Paging)
        } else if self.is_command && is_scalar && ABOUT_A_COMMAND.contains(&key) {
            Some(Free::Description)
        } else if self.is_edit && (CHANGES.contains(&key) || ABOUT_A_CHANGE.contains(&key)) {
            (!any_member(value, &|key, _| is_place(key))).then_some(Free::Change)
        } else {
            (self.prose.contains(&key) && value.as_str().is_some_and(|text| !is_document(text)))
                .then_some(Free::Wording)
        }
    }
}

pub fn is_place(key: &str) -> bool {
    FILES.contains(&key) || OTHER_PLACES.contains(&key)
}

/// Whether less of the number at `pointer` is milder, as it is not of a price or a minimum.
pub fn is_sum(pointer: &str) -> bool {
    let name = pointer.strip_suffix("/value").unwrap_or(pointer).rsplit('/').next().unwrap_or_default();
    ends_in_word(name, &["amount", "total", "cents", "minor"]) && !has_word(pointer, &["min", "minimum", "price"])
}

pub fn is_currency(pointer: &str) -> bool {
    has_word(pointer, &["currency", "ccy"])
}

/// Which files an `apply_patch` patch writes, moves and deletes.
pub fn patched_files(tool_name: &str, value: &Value) -> Option<Value> {
    let patch =
        value.as_str().filter(|text| tool_name.ends_with("apply_patch") && text.starts_with("*** Begin Patch"))?;
    let headings = patch.lines().map(str::trim).filter(|line| line.starts_with("***") && *line != "*** End of File");
    Some(headings.map(|line| line.replacen("*** Add File:", "*** Update File:", 1)).collect())
}
