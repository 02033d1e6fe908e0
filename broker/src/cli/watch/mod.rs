//! `watch`: requests as they come, answered with one key each.

mod desk;
mod feed;
mod keyboard;
mod prompt;
mod screen;

use std::io::{ErrorKind, IsTerminal, Write, stdin, stdout};
use std::time::Instant;

use anyhow::ensure;
use clap::Args;
use desk::Desk;
use feed::Update;
use screen::Screen;
use serde_json::json;
use tokio::sync::mpsc;

use super::client::{Approval, Client, Gateway};
use super::people::Filter;
use super::signals::Signals;
use super::terminal::{self, Output, card};
use crate::approval::{Role, Status};

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    output: Output,
}

impl Watch {
    pub async fn run(mut self) -> anyhow::Result<()> {
        let client = Client::person().await?;
        ensure!(client.caller().await?.role != Role::Agent, "an agent's token cannot watch; use an approver's");
        self.filter = self.filter.by_id(&client).await?;
        let (sender, updates) = mpsc::channel(64);
        let shown = async {
            if !self.output.json && stdin().is_terminal() && stdout().is_terminal() {
                Screen::new(&client).run(updates).await
            } else {
                match self.log(&client, updates).await {
                    // The reader has seen enough, as `head` does.
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                    logged => Ok(logged?),
                }
            }
        };
        // Caught, so that the terminal is put back as it was.
        let mut signals = Signals::catch()?;
        tokio::select! {
            shown = shown => shown,
            refusal = feed::follow(&client, &self.filter, sender) => Err(refusal),
            () = signals.stop() => Ok(()),
        }
    }

    /// Into a pipe: each card once, and each ending.
    async fn log(&self, client: &Client, mut updates: mpsc::Receiver<Update>) -> std::io::Result<()> {
        let (mut desk, mut notices) = (Desk::new(Instant::now()), Notices::default());
        let print = |kind: &str, approval: &Approval, ended: bool| {
            let text = if self.output.json {
                terminal::json(&json!({ "type": kind, "approval": approval }))?
            } else if approval.status == Status::Pending {
                card::render(approval, client.now()) + "\n"
            } else if ended {
                card::ending(approval) + "\n"
            } else {
                return Ok(());
            };
            writeln!(anstream::stdout(), "{text}")
        };
        while let Some(update) = updates.recv().await {
            notices.take(&update).iter().for_each(|notice| terminal::warn(notice));
            match update {
                Update::Snapshot(pending) => {
                    for new in pending.iter().filter(|new| desk.find(&new.id).is_none_or(|known| !known.asks_as(new))) {
                        let kind = if desk.find(&new.id).is_some() { "approval.revised" } else { "approval.requested" };
                        print(kind, new, false)?;
                    }
                    desk.replace(&pending);
                }
                Update::Event(kind, approval) => print(&kind, &approval, desk.update(&approval))?,
                Update::Gateways(_) | Update::Lost(_) => {}
            }
        }
        Ok(())
    }
}

/// What the watcher cannot see, told once each time that it changes.
#[derive(Default)]
struct Notices {
    linked: bool,
    lost: bool,
    blind_spots: Vec<String>,
}

impl Notices {
    fn take(&mut self, update: &Update) -> Vec<String> {
        match update {
            Update::Lost(cause) if !self.lost => {
                (self.linked, self.lost) = (false, true);
                vec![format!("Lost the broker ({cause}). Reconnecting…")]
            }
            Update::Snapshot(_) => {
                self.linked = true;
                std::mem::take(&mut self.lost).then(|| "The broker is back.".to_owned()).into_iter().collect()
            }
            Update::Gateways(gateways) => {
                let old =
                    std::mem::replace(&mut self.blind_spots, gateways.iter().filter_map(Gateway::blind_spot).collect());
                self.blind_spots.iter().filter(|spot| !old.contains(spot)).cloned().collect()
            }
            Update::Lost(_) | Update::Event(..) => Vec::new(),
        }
    }

    fn sees_everything(&self) -> bool {
        self.linked && self.blind_spots.is_empty()
    }
}
