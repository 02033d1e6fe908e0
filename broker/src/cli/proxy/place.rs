//! What tells one running server from another of the same name.
//!
//! `write_file {path: "config.json"}` names a different file on each. The working folder does not say which, since
//! a client starts all of its servers in one.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use serde_json::json;

use crate::{card, secret};

/// These name folders, but differ from one start to the next and say nothing of what a server works on.
const INCIDENTAL: [&str; 4] = ["PWD", "OLDPWD", "TMPDIR", "XDG_RUNTIME_DIR"];
/// A name may have 512 bytes.
const MOST_NAME_BYTES: usize = 400;

pub struct Place {
    /// The command line without its secrets, and the variables that name folders.
    started_as: (String, BTreeMap<String, String>),
    /// The folders among its arguments.
    folders: Vec<String>,
    /// The roots that the client last gave it.
    pub roots: Vec<String>,
}

impl Place {
    pub fn new(argv: &[OsString]) -> Self {
        let words: Vec<_> = argv.iter().map(|word| word.to_string_lossy()).collect();
        let command = shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_default();
        let variables = std::env::vars_os()
            .filter(|(name, value)| {
                !INCIDENTAL.iter().any(|incidental| name == incidental) && Path::new(value).is_dir()
            })
            .map(|(name, value)| (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned()));
        let folders =
            argv.iter().skip(1).filter_map(|word| std::fs::canonicalize(word).ok()).filter(|path| path.is_dir());
        Self {
            started_as: (card::readable(&command).into_owned(), variables.collect()),
            folders: folders.map(|folder| folder.to_string_lossy().into_owned()).collect(),
            roots: Vec::new(),
        }
    }

    /// Such as `files on /srv/notes #3fa9c2d1`. A rule covers one server.
    pub fn describe(&self, server: &str) -> String {
        let name = match if self.roots.is_empty() { &self.folders } else { &self.roots } {
            folders if folders.is_empty() => server.to_owned(),
            folders => format!("{server} on {}", folders.join(", ")),
        };
        let name = card::readable(&name);
        let cut = if name.len() > MOST_NAME_BYTES { "…" } else { "" };
        let digest = secret::hash(json!([self.started_as, self.folders, self.roots]).to_string());
        format!("{}{cut} #{}", &name[..name.floor_char_boundary(MOST_NAME_BYTES)], &digest[..8])
    }
}
