//! `ask`: gates a line of a script by its exit code.

use std::io::Read;
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;
use serde_json::{Value, json};

use super::pass_aloud;
use crate::approval::{Json, Status};
use crate::cli::client::Client;
use crate::cli::gate::{Asker, Refusal, Request};
use crate::cli::signals::Signals;
use crate::cli::terminal::{self, Output, time};

const USAGE: u8 = 2;
const DENIED: u8 = 10;
const UNANSWERED: u8 = 11;
const BROKER_FAILED: u8 = 12;

#[derive(Args)]
#[command(after_help = "Exit codes: 0 allowed and claimed, 10 denied or blocked, 11 expired or cancelled, \
                        12 broker unreachable or refusing.")]
pub struct Ask {
    /// What you are about to do, such as deploy or send_email
    tool: String,
    /// Its arguments, or - to read them from standard input
    #[arg(long, value_name = "JSON", default_value = "{}")]
    args: String,
    /// Why, for the person deciding
    #[arg(long)]
    reason: Option<String>,
    /// How long the request stays open, such as 90s or 2h [default: 30m]
    #[arg(long, value_name = "DURATION", value_parser = time::parse_millis)]
    ttl: Option<i64>,
    /// Ask a person every time: no rule answers, and Always is not offered
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    asker: Asker,
    #[command(flatten)]
    output: Output,
}

impl Ask {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let fail = |code, error: anyhow::Error| {
            terminal::complain(format_args!("{error:#}"));
            Ok(ExitCode::from(code))
        };
        let request = match self.arguments() {
            Ok(args) => self.asker.request(self.tool, args),
            Err(error) => return fail(USAGE, error),
        };
        let request =
            Request { reason: self.reason, ttl_ms: self.ttl, remember: request.remember && !self.once, ..request };
        let client = match Client::agent() {
            Ok(client) => client,
            Err(error) => return fail(BROKER_FAILED, error),
        };
        let passed = pass_aloud(&client, &request, &mut Signals::catch()?).await;
        let (code, approval) = match &passed {
            Ok(grant) => (0, Some(&grant.approval)),
            Err(Refusal::Ended(approval) | Refusal::Waiting(approval)) => match approval.status {
                Status::Deny | Status::Blocked => (DENIED, Some(&**approval)),
                _ => (UNANSWERED, Some(&**approval)),
            },
            Err(Refusal::Interrupted) => (UNANSWERED, None),
            Err(Refusal::TooLarge | Refusal::Silence | Refusal::Broker(_)) => (BROKER_FAILED, None),
        };
        self.output.print(&json!({ "allowed": code == 0, "approval": approval }), || Ok(()))?;
        passed.map_or_else(|refusal| fail(code, refusal.into()), |_| Ok(ExitCode::SUCCESS))
    }

    fn arguments(&self) -> anyhow::Result<Value> {
        let mut text = self.args.clone();
        if text == "-" {
            text.clear();
            std::io::stdin().read_to_string(&mut text).context("cannot read the arguments")?;
        }
        Ok(Json::parse(text.as_bytes()).context("--args is not usable JSON")?.0)
    }
}
