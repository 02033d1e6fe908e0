//! From what a harness writes on standard input to a request.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Harness, Moment};
use crate::approval::{Json, Outcome};
use crate::cli::gate::Request;

/// Claude Code ignores an allow for these unless it carries the user's answers, which only its own dialog collects.
const DIALOGS: [&str; 2] = ["AskUserQuestion", "ExitPlanMode"];

pub struct Input {
    harness: Harness,
    json: Json,
}

/// Finds the moment without reading the rest, so that a flaw elsewhere is still answered in the right form.
pub fn moment(harness: Harness, bytes: &[u8]) -> anyhow::Result<Moment> {
    #[derive(Deserialize)]
    struct Event {
        hook_event_name: String,
    }
    let bytes = Json::without_mark(bytes).trim_ascii_start();
    ensure!(bytes.starts_with(b"{"), "the hook's input is not a JSON object in UTF-8");
    let Event { hook_event_name: name } = serde_json::from_slice(bytes).context("the hook's input is unreadable")?;
    harness.moment(&name).with_context(|| format!("`{name}` is not an event that `needsyou hook {harness}` answers"))
}

/// The request for a prompt that Claude Code sends over MCP, the same as its hook would make.
pub fn prompt_request(tool_name: &Value, tool_input: &Value) -> anyhow::Result<Request> {
    let json =
        Json(json!({ "tool_name": tool_name, "tool_input": tool_input, "cwd": std::env::current_dir()?.to_str() }));
    Ok(Request { always_ask: true, ..Input { harness: Harness::ClaudeCode, json }.request()? })
}

impl Input {
    pub fn parse(harness: Harness, bytes: &[u8]) -> anyhow::Result<Self> {
        let json = Json::parse(bytes).context("the hook's input is unreadable")?;
        Ok(Self { harness, json })
    }

    fn text(&self, pointer: &str) -> Option<&str> {
        self.json.pointer(pointer)?.as_str().filter(|text| !text.is_empty())
    }

    fn session(&self) -> Option<&str> {
        self.text("/session_id").or(self.text("/conversation_id"))
    }

    /// Whose turn this is: a subagent's prompts outlive the turn of the agent that started it.
    pub fn turn(&self) -> [Option<&str>; 2] {
        [self.session(), self.text("/agent_id")]
    }

    pub fn is_dialog(&self) -> bool {
        self.harness == Harness::ClaudeCode && self.text("/tool_name").is_some_and(|tool| DIALOGS.contains(&tool))
    }

    pub fn request(&self) -> anyhow::Result<Request> {
        let cwd = self.text("/cwd").or(self.text("/workspace_roots/0")).map(Path::new);
        let request = if self.text("/hook_event_name") == Some("beforeShellExecution") {
            shell(Map::from_iter([("command".into(), self.json["command"].clone())]), cwd)?
        } else {
            self.tool_request(cwd)?
        };
        Ok(Request { run_id: self.session().map(str::to_owned), ..request })
    }

    fn tool_request(&self, cwd: Option<&Path>) -> anyhow::Result<Request> {
        let tool = self.text("/tool_name").context("the hook's input has no tool_name")?;
        let mut args = match (self.harness, self.json.get("tool_input")) {
            (_, None | Some(Value::Null)) => bail!("the hook's input has no tool_input"),
            (Harness::Cursor, Some(Value::String(text))) => {
                Json::parse(text.as_bytes()).context("tool_input is unreadable")?.0
            }
            (_, Some(args)) => args.clone(),
        };
        let from_server = self.harness == Harness::Cursor || !self.json["mcp_context"].is_null();
        if from_server || tool.starts_with("mcp__") {
            let name = match self.text("/mcp_server_name").or(self.text("/mcp_context/server_name")) {
                Some(server) if !tool.contains(server) => format!("{}.mcp__{server}__{tool}", self.harness),
                _ => format!("{}.{tool}", self.harness),
            };
            // A server's tool may share a name with a built-in one that the starter policy knows to be harmless.
            return Ok(Request { always_ask: true, ..Request::new(name, args, cwd) });
        }
        let mut reason = None;
        if let Value::Object(args) = &mut args {
            if matches!(tool, "Bash" | "run_shell_command") {
                return shell(std::mem::take(args), cwd);
            }
            if tool == "apply_patch" {
                reason = take_text(args, "description");
            }
            // Policy and the person judge the file that the tool will use.
            if let (Some(Value::String(path)), Some(cwd)) = (args.get_mut("file_path"), cwd) {
                *path = cwd.join(&path).to_string_lossy().into_owned();
            }
        }
        Ok(Request { reason, ..Request::new(format!("{}.{tool}", self.harness), args, cwd) })
    }

    /// How the tool fared, where the harness says. Codex does not give a command's exit code, and we do not guess.
    pub fn outcome(&self) -> Option<(Outcome, Option<&str>)> {
        let response = &self.json["tool_response"];
        let exit_code = response["exit_code"].as_i64();
        let failed = self.text("/hook_event_name") == Some("PostToolUseFailure")
            || !response["error"].is_null()
            || response["isError"] == true
            || exit_code.is_some_and(|code| code != 0);
        let is_command = matches!(self.text("/tool_name"), Some("Bash" | "run_shell_command"));
        if failed {
            Some((Outcome::Failed, self.text("/error").or(self.text("/tool_response/error/message"))))
        } else if is_command && self.harness != Harness::ClaudeCode && exit_code.is_none() {
            None
        } else {
            Some((Outcome::Succeeded, None))
        }
    }
}

/// Every harness's command tool becomes `shell`. Fields that we do not know stay, for the person to see.
fn shell(mut input: Map<String, Value>, cwd: Option<&Path>) -> anyhow::Result<Request> {
    let command = take_text(&mut input, "command").context("the hook's input has no command")?;
    let reason = take_text(&mut input, "description");
    // It changes nothing about what runs, and a model varies it from one try to the next.
    input.shift_remove("timeout");
    let within = ["dir_path", "directory", "workdir", "cwd"].map(|key| take_text(&mut input, key));
    let parts = cwd.into_iter().chain(within.iter().flatten().map(Path::new));
    let folder: PathBuf = parts.collect::<PathBuf>().components().collect();
    ensure!(!folder.as_os_str().is_empty(), "the hook's input has no cwd");

    let mut args = Map::from_iter([("command".into(), json!(command)), ("cwd".into(), json!(folder))]);
    args.extend(input);
    Ok(Request { reason, ..Request::new("shell".into(), args.into(), Some(&folder)) })
}

/// Removes a member that is text or null. One of another type stays, so that nothing is hidden.
fn take_text(members: &mut Map<String, Value>, key: &str) -> Option<String> {
    members.get(key).filter(|value| value.is_string() || value.is_null())?;
    members.shift_remove(key)?.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

#[cfg(test)]
#[path = "input_tests.rs"]
mod tests;
