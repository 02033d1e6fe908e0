//! The key of a rule that was stored in format 1, which keeps its meaning until it lapses. No new rule has such a key,
//! and nothing here may change.

use serde_json::Value;

use super::{Assessment, Call};
use crate::approval::{Fingerprint, FingerprintKey, Kind};

/// All of the arguments, as a JSON pointer.
const WHOLE: &str = "";

/// What may differ between two runs of one command.
const INCIDENTAL: &[&str] = &["description", "timeout", "timeout_ms", "timeoutMs"];

const TARGETS: &[&str] = &["targetAgentName", "targetAgentId", "target"];

/// Where a harness's or a proxied server's tool acts, and what it runs there.
const PLACES: &[&str] = &[
    "absolute_path",
    "command",
    "cwd",
    "destination",
    "dir_path",
    "directory",
    "file",
    "file_path",
    "filePath",
    "filename",
    "notebook_path",
    "patch",
    "path",
    "paths",
    "source",
    "target_file",
];

/// A digest of the kind, the tool's name, and the pointers and values of the pinned arguments.
pub fn key(key: &FingerprintKey, tenant: &str, kind: Kind, call: &Call<'_>, assessment: &Assessment) -> Fingerprint {
    let mut pins = assessment.rule_keys.clone();
    pins.extend(built_in(kind, call));
    let words: Vec<_> =
        ["rule", tenant, kind.into(), call.tool_name].into_iter().chain(pins.iter().map(String::as_str)).collect();
    key.digest(&words, pins.iter().map(|pin| call.args.pointer(pin).unwrap_or(&Value::Null)))
}

fn built_in(kind: Kind, call: &Call<'_>) -> Vec<String> {
    let pointers = |pinned: &dyn Fn(&str) -> bool| -> Vec<String> {
        let keys = call.args.as_object().into_iter().flat_map(|args| args.keys());
        keys.filter(|key| pinned(key)).map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1"))).collect()
    };
    if kind == Kind::Delegation || call.tool_name.starts_with("delegate:") {
        let named = TARGETS.iter().any(|&key| call.args[key].is_string());
        if named { pointers(&|key| TARGETS.contains(&key)) } else { vec![WHOLE.to_owned()] }
    } else if call.tool_name == "shell" {
        pointers(&|key| !INCIDENTAL.contains(&key))
    } else if call.tool_name.contains('.') {
        pointers(&|key| PLACES.contains(&key))
    } else {
        Vec::new()
    }
}
