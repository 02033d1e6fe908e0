//! Keyed digests of what was asked. Without the key, a digest is no help in guessing a masked secret.

use std::sync::Arc;
use std::{fmt, ops};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::Sha256;

use super::Codes;

/// 192 bits: a collision is out of reach even for someone who holds the key.
const BYTES: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Fingerprint(pub Arc<str>);

impl ops::Deref for Fingerprint {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A database's own key, the same on every replica.
#[derive(Clone)]
pub struct FingerprintKey(Hmac<Sha256>);

impl FingerprintKey {
    pub fn new(key: &str) -> Self {
        Self(Hmac::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length"))
    }

    /// The `argsHash` of a call. Key order and spacing do not change it; any differing value or digit does.
    pub fn call(&self, tool_name: &str, args: &Value) -> Fingerprint {
        self.digest(&["call", tool_name], [args])
    }

    /// A digest of some words and values. The first word names the purpose, so that no two uses can agree.
    pub fn digest<'a>(&self, words: &[&str], values: impl IntoIterator<Item = &'a Value>) -> Fingerprint {
        let mut mac = self.0.clone();
        words.iter().for_each(|word| write_text(&mut mac, b'w', word));
        values.into_iter().for_each(|value| write_value(&mut mac, value));
        Fingerprint(BASE64_URL_SAFE_NO_PAD.encode(&mac.finalize().into_bytes()[..BYTES]).into())
    }

    pub fn codes(&self) -> Codes {
        let digest = self.0.clone().chain_update(b"codes").finalize().into_bytes();
        Codes { offset: digest.iter().fold(0, |offset, &byte| offset << 8 | u64::from(byte)) }
    }
}

impl fmt::Debug for FingerprintKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FingerprintKey")
    }
}

// Every piece carries its type and length, so that different values never give the same bytes.
// Digests are stored: this encoding must not change.
fn write_head(mac: &mut Hmac<Sha256>, tag: u8, length: usize) {
    mac.update(&[tag]);
    mac.update(&(length as u64).to_le_bytes());
}

fn write_text(mac: &mut Hmac<Sha256>, tag: u8, text: &str) {
    write_head(mac, tag, text.len());
    mac.update(text.as_bytes());
}

fn write_value(mac: &mut Hmac<Sha256>, value: &Value) {
    match value {
        Value::Null => write_head(mac, b'0', 0),
        Value::Bool(yes) => write_head(mac, b'b', usize::from(*yes)),
        Value::Number(number) => write_text(mac, b'n', number.as_str()),
        Value::String(text) => write_text(mac, b's', text),
        Value::Array(items) => {
            write_head(mac, b'a', items.len());
            items.iter().for_each(|item| write_value(mac, item));
        }
        Value::Object(object) => {
            let mut members: Vec<_> = object.iter().collect();
            members.sort_unstable_by_key(|&(key, _)| key);
            write_head(mac, b'o', members.len());
            for (key, member) in members {
                write_text(mac, b'k', key);
                write_value(mac, member);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::approval::Json;

    fn hash(key: &str, tool: &str, args: &str) -> Fingerprint {
        FingerprintKey::new(key).call(tool, &Json::parse(args.as_bytes()).unwrap())
    }

    #[test]
    fn key_order_and_spacing_do_not_count() {
        assert_eq!(hash("k", "t", r#"{"a":1,"b":{"c":2,"d":3}}"#), hash("k", "t", r#"{ "b":{"d":3,"c":2}, "a":1 }"#));
    }

    #[test]
    fn any_other_difference_does() {
        let values = ["9007199254740992", "9007199254740993", "1", "1.0", r#""1""#, "[1]", "[[1]]", "null", "false"];
        let lists = [r#"["a","b"]"#, r#"["b","a"]"#, r#"["ab",""]"#, r#"{"a":"b"}"#, "[]", "{}"];
        let mut seen: HashSet<_> = values.iter().chain(&lists).map(|args| hash("k", "t", args)).collect();
        seen.extend([hash("k", "u", "1"), hash("other key", "t", "1")]);
        assert_eq!(seen.len(), values.len() + lists.len() + 2);
    }
}
