//! What an adapter asks for.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::own_settings;

/// The body of an ask.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub tool_name: String,
    pub args: Value,
    /// The folder that the call is made in, unless `args` has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// The MCP server that a proxied call goes to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ttl_ms: Option<i64>,
    /// False keeps rules from answering, and Always from being offered.
    pub remember: bool,
    /// Keeps the starter policy from answering.
    pub always_ask: bool,
    /// Always true: it makes an ask safe to send twice, and lets a retry find its card.
    pub rejoin: bool,
}

impl Request {
    /// A request made from the folder `cwd`. The same arguments can mean something else in each folder, so a
    /// request whose folder is not known is never remembered.
    pub fn new(tool_name: String, args: Value, cwd: Option<&Path>) -> Self {
        let cwd = cwd.filter(|cwd| cwd.is_absolute());
        let folder = cwd.and_then(Path::to_str);
        Self {
            remember: folder.is_some() && !own_settings::are_touched_by(&args),
            cwd: folder.filter(|folder| args["cwd"] != *folder).map(str::to_owned),
            project_id: cwd.and_then(repository),
            rejoin: true,
            tool_name,
            args,
            ..Self::default()
        }
    }

    /// A request made from the working folder.
    pub fn here(tool_name: String, args: Value) -> Self {
        Self::new(tool_name, args, std::env::current_dir().ok().as_deref())
    }
}

fn repository(cwd: &Path) -> Option<String> {
    let root = cwd.ancestors().find(|folder| folder.join(".git").exists())?;
    Some(root.to_string_lossy().into_owned())
}
