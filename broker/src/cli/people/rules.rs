//! `rules`: what Always has remembered.

use anstream::println;
use clap::{Args, Subcommand};
use serde::Deserialize;
use serde_json::Value;

use crate::card::Field;
use crate::cli::client::Client;
use crate::cli::terminal::{Output, line, table_with_notes, time, warn};

#[derive(Args)]
pub struct Rules {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Action {
    /// Revoke a rule, so that the next such request asks again
    Revoke { id: String },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: String,
    tool_name: String,
    scope: Option<String>,
    agent_id: Option<String>,
    project_id: Option<String>,
    gateway: Option<String>,
    label: Option<String>,
    pins: Vec<Field>,
    expires_at: Option<i64>,
    uses: Option<u64>,
}

impl Rule {
    fn covers(&self) -> String {
        let whom = match self.scope.as_deref() {
            Some("everywhere") => "every agent".to_owned(),
            Some("project") => format!("project {}", self.project_id.as_deref().unwrap_or_default()),
            _ => self.agent_id.clone().unwrap_or_else(|| "one token".to_owned()),
        };
        self.gateway.as_ref().map_or(whom.clone(), |gateway| format!("{whom} on {gateway}"))
    }

    fn allows(&self) -> String {
        let pins: Vec<_> = self.pins.iter().map(|pin| format!("{}: {}", pin.label, pin.value)).collect();
        match (pins.is_empty(), &self.label) {
            (true, Some(_)) => self.tool_name.clone(),
            (true, None) => format!("{} (any arguments)", self.tool_name),
            (false, _) => format!("{} ({})", self.tool_name, pins.join(", ")),
        }
    }
}

impl Rules {
    pub async fn run(self) -> anyhow::Result<()> {
        let client = Client::person().await?;
        let listed: Value = client.get(&["rules"], &[]).await?;
        let rules = Vec::<Rule>::deserialize(&listed["rules"])?;
        let mut unread = client.gateways().await?;
        unread.retain(|gateway| !gateway.is_connected());
        for gateway in &unread {
            warn(&format!(
                "Gateway {} is not connected. What it remembers still applies, and cannot be listed or revoked until it is back.",
                gateway.name
            ));
        }
        let Some(Action::Revoke { id }) = &self.action else {
            return self.output.print(&listed, || {
                let rows = rules.iter().map(|rule| {
                    let left = rule.expires_at.map_or("–".to_owned(), |end| time::span(end - client.now()));
                    let uses = rule.uses.map_or("–".to_owned(), |uses| uses.to_string());
                    ([rule.id.clone(), rule.covers(), uses, left, rule.allows()], rule.label.clone())
                });
                let nothing = if unread.is_empty() { "Nothing is remembered." } else { "No rule is in sight." };
                table_with_notes(["ID", "FOR", "USES", "LEFT", "ALLOWS"], rows, nothing);
                Ok(())
            });
        };
        let rule = super::find::one("rule", id, &rules, |rule| (&rule.id, None))?;
        self.output.print(&client.delete(&["rules", &rule.id]).await?, || {
            println!("Revoked: {} for {}.", line(&rule.allows()), line(&rule.covers()));
            Ok(())
        })
    }
}
