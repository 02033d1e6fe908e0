//! Who is asking, for the adapters that no harness tells.

use std::sync::OnceLock;
use std::time::Duration;

use clap::Args;
use serde_json::Value;

use super::Request;

#[derive(Args)]
pub struct Asker {
    /// The agent to ask as; a token bound to an agent needs none
    #[arg(long, env = "NEEDSYOU_AGENT", value_name = "ID")]
    agent: Option<String>,
    /// The project [default: the git repository around the working folder]
    #[arg(long, env = "NEEDSYOU_PROJECT", value_name = "ID")]
    project: Option<String>,
    /// The run that this belongs to
    #[arg(long, env = "NEEDSYOU_RUN", value_name = "ID")]
    run: Option<String>,
}

impl Asker {
    /// A request made from the working folder.
    pub fn request(&self, tool_name: String, args: Value) -> Request {
        self.sign(Request::here(tool_name, args))
    }

    fn sign(&self, request: Request) -> Request {
        let given = |value: &Option<String>| value.clone().filter(|value| !value.is_empty());
        let project_id = given(&self.project).or(request.project_id);
        Request { agent_id: given(&self.agent), project_id, run_id: given(&self.run), ..request }
    }
}

/// An asker that lives as long as an MCP client's session, which makes that session its run.
#[derive(Args)]
pub struct Session {
    /// How long to hold a call before answering that it is still waiting; many clients give up at 60
    #[arg(long, value_name = "SECONDS", default_value_t = 48)]
    hold: u32,
    #[command(flatten)]
    asker: Asker,
    #[arg(skip)]
    id: OnceLock<String>,
}

impl Session {
    pub fn request(&self, tool_name: String, args: Value) -> Request {
        self.sign(Request::here(tool_name, args))
    }

    pub fn sign(&self, request: Request) -> Request {
        let mut request = self.asker.sign(request);
        request.run_id.get_or_insert_with(|| self.id.get_or_init(|| uuid::Uuid::now_v7().to_string()).clone());
        request
    }

    pub fn hold(&self) -> Duration {
        Duration::from_secs(self.hold.into())
    }
}
