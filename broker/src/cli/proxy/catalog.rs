//! Keeps the broker's list of tools in step with the server's.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::identity;

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::approval::Risk;
use crate::cli::client::{Client, Error, List};
use crate::cli::terminal::{self, count};

const DESCRIPTION_CHARS: usize = 1000;

type Entries = BTreeMap<String, Value>;

#[derive(Default)]
pub struct Catalog {
    /// Locked while the broker is being told.
    told: tokio::sync::Mutex<Told>,
    /// The tools that the server calls destructive, and that the broker is not known to list so.
    unwarned: Mutex<BTreeSet<String>>,
}

/// What the broker was last told about each tool, by its full name.
#[derive(Default)]
struct Told {
    taken: Entries,
    /// What it turned down, most often because the name is another host's. That is not sent again.
    refused: Entries,
}

impl Catalog {
    /// Registers a page of tools. If it is the `whole` list, the tools that are not on it have gone.
    pub async fn register(&self, client: &Client, server: &str, tools: &[Value], whole: bool) {
        let named =
            tools.iter().filter_map(|tool| Some((format!("{server}.{}", tool["name"].as_str()?), entry(server, tool))));
        let mut entries: Entries = named.collect();
        let destructive = entries.iter().filter(|(_, entry)| is_destructive(entry));
        self.unwarned.lock().extend(destructive.map(|(name, _)| name.clone()));

        let mut told = self.told.lock().await;
        if whole {
            for (name, entry) in told.unavailable("The server no longer lists it.") {
                entries.entry(name).or_insert(entry);
            }
        }
        told.put(client, entries).await;
        self.unwarned.lock().retain(|name| !told.taken.get(name).is_some_and(is_destructive));
        if self.unwarned.lock().iter().any(|name| told.refused.contains_key(name)) {
            let warned = listed_as_destructive(client).await;
            self.unwarned.lock().retain(|name| !warned.contains(name));
        }
    }

    pub async fn retire(&self, client: &Client, why: &str) {
        let mut told = self.told.lock().await;
        let entries = told.unavailable(why);
        told.put(client, entries).await;
    }

    /// Waits for a registration that is under way.
    pub async fn settled(&self) {
        drop(self.told.lock().await);
    }

    /// Whether the broker may take this tool for milder than its server says.
    pub fn is_understated(&self, name: &str) -> bool {
        self.unwarned.lock().contains(name)
    }
}

impl Told {
    fn unavailable(&self, why: &str) -> Entries {
        let mut entries = self.taken.clone();
        for entry in entries.values_mut() {
            (entry["available"], entry["diagnostics"]) = (json!(false), json!([why]));
        }
        entries
    }

    async fn put(&mut self, client: &Client, mut entries: Entries) {
        entries.retain(|name, entry| ![&self.taken, &self.refused].iter().any(|sent| sent.get(name) == Some(entry)));
        let puts = stream::iter(entries).map(|(name, entry)| {
            let client = client.clone();
            async move { (client.put(&["tools", &name], &entry).await, name, entry) }
        });
        let (mut puts, mut failures) = (puts.buffer_unordered(8), Vec::<Error>::new());
        while let Some((put, name, entry)) = puts.next().await {
            match put {
                Ok(_) => {
                    self.refused.remove(&name);
                    self.taken.insert(name, entry);
                }
                Err(error) if error.passes_after().is_some() => {
                    return terminal::complain(format_args!("cannot register the tools for now: {error}"));
                }
                Err(error) => {
                    // Another host's tool stays as that host has it, even when this one's server exits.
                    self.taken.remove(&name);
                    failures.extend(self.refused.insert(name, entry).is_none().then_some(error));
                }
            }
        }
        if let Some(first) = failures.first() {
            terminal::complain(format_args!(
                "{} not registered, but still gated: {first}",
                count(failures.len(), "tool")
            ));
        }
    }
}

fn is_destructive(entry: &Value) -> bool {
    entry["risk"] == "destructive"
}

async fn listed_as_destructive(client: &Client) -> BTreeSet<String> {
    #[derive(Deserialize)]
    struct Tool {
        name: String,
        risk: Risk,
    }
    let tools = client.list(List::TOOLS, &[], None, identity::<Tool>).await.map(|listed| listed.items);
    tools.into_iter().flatten().filter(|tool| tool.risk == Risk::Destructive).map(|tool| tool.name).collect()
}

/// The server's own claims. The broker lets them make a tool stricter, never milder.
fn entry(server: &str, tool: &Value) -> Value {
    let description: String =
        tool["description"].as_str().unwrap_or_default().chars().take(DESCRIPTION_CHARS).collect();
    let mut entry = json!({ "description": description, "owner": server, "available": true, "diagnostics": [] });
    let hints = [("destructiveHint", "destructive"), ("openWorldHint", "external"), ("readOnlyHint", "safe")];
    if let Some((_, risk)) = hints.iter().find(|(hint, _)| tool["annotations"][hint] == true) {
        entry["risk"] = json!(risk);
    }
    entry
}
