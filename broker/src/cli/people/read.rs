//! `pending`, `show` and `history`.

use std::collections::HashMap;
use std::convert::identity;

use anstream::println;
use clap::Args;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::find::{self, Filter};
use crate::approval::{Role, Status};
use crate::cli::client::{Approval, Choice, Client, Decider, Gateway, List};
use crate::cli::terminal::{self, DIM, Output, card, line, offers, table, time};

#[derive(Args)]
pub struct Pending {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    output: Output,
}

impl Pending {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = Client::person().await?;
        let filter = self.filter.by_id(&client).await?;
        let mut blind_spots: Vec<_> = client.gateways().await?.iter().filter_map(Gateway::blind_spot).collect();
        if client.caller().await?.role == Role::Agent {
            blind_spots.push("NEEDSYOU_TOKEN is an agent's, which sees only its own requests.".to_owned());
        }
        blind_spots.iter().for_each(|blind_spot| terminal::warn(blind_spot));
        if self.output.json {
            let approvals = find::pending(&client, &filter, identity::<Box<RawValue>>).await?;
            return self.output.print(&HashMap::from([("approvals", approvals)]), || Ok(()));
        }
        let row = |approval: Approval| {
            let left = approval.expires_at.map_or("–".to_owned(), |deadline| time::span(deadline - client.now()));
            let flag = if approval.card.warnings.is_empty() { "" } else { "(!) " };
            let gist = format!("{flag}{}", card::gist(&approval.card));
            [approval.code, approval.card.actor, left, gist]
        };
        let nothing = if blind_spots.is_empty() { "Nothing needs you right now." } else { "No request is in sight." };
        table(["CODE", "AGENT", "LEFT", "REQUEST"], find::pending(&client, &filter, row).await?, nothing);
        Ok(())
    }
}

#[derive(Args)]
pub struct Show {
    /// Its code, the start of its code, or its id
    request: String,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = Client::person().await?;
        let approval = find::approval(&client, &self.request).await?;
        if self.output.json {
            return self.output.print(&json!({ "approval": approval }), || Ok(()));
        }
        println!("{}", card::render(&approval, client.now()));
        if approval.status == Status::Pending {
            println!("  {DIM}{}{DIM:#}", line(&approval.url));
            for offer in &approval.offers {
                let reach = client.reach(&approval, &Choice::of(offer)).await.ok();
                println!("{}", offers::listed(offer, reach.as_ref()));
            }
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct History {
    /// Only this agent's, by its id or its name
    #[arg(long)]
    agent: Option<String>,
    /// How many, newest first
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u8).range(1..=200))]
    limit: u8,
    #[command(flatten)]
    output: Output,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    agent_id: Option<String>,
    action: String,
    tool_name: String,
    details: Option<String>,
    created_at: i64,
    decided_by: Option<Decider>,
}

impl Record {
    fn gist(&self) -> String {
        let details = self.details.as_deref().unwrap_or_default();
        let parsed: Value = serde_json::from_str(details).unwrap_or_default();
        let command = match &*self.tool_name {
            "shell" | "exec" => parsed["command"].as_str().map(str::to_owned),
            "run_command" => Vec::<&str>::deserialize(&parsed["argv"]).ok().and_then(|argv| shlex::try_join(argv).ok()),
            _ => None,
        };
        command.map_or_else(|| format!("{} {details}", self.tool_name), |command| format!("$ {command}"))
    }
}

impl History {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = Client::person().await?;
        let filter = Filter { agent: self.agent, team: None }.by_id(&client).await?;
        let listed = client.list(List::HISTORY, &filter.query(), Some(self.limit.into()), identity::<Value>).await?;
        let reply = json!({ "ok": true, "records": listed.items, "nextCursor": listed.next_cursor });
        let whose = filter.agent.as_ref().map(|agent| format!(" for the agent `{}`", line(agent)));
        let nothing = format!("Nothing has been decided yet{}.", whose.unwrap_or_default());
        self.output.print(&reply, || {
            let rows = Vec::<Record>::deserialize(&reply["records"])?.into_iter().map(|record| {
                let what = card::brief(&record.gist());
                let by = record.decided_by.map(|by| by.name).unwrap_or_default();
                [time::local(record.created_at), record.agent_id.unwrap_or_default(), record.action, by, what]
            });
            table(["WHEN", "AGENT", "DECISION", "BY", "REQUEST"], rows, &nothing);
            Ok(())
        })
    }
}
