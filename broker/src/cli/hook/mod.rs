//! `hook`: answers a coding agent before it uses a tool.
//!
//! Harnesses let the tool run when a hook crashes, times out or prints nothing. So every path through here, a panic
//! included, ends in time and with a verdict.

mod answer;
mod harness;
mod input;
mod journal;

use std::io::Write;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::time::Duration;

use answer::Answer;
use anyhow::{Context, anyhow};
use clap::Args;
use futures_util::FutureExt;
pub use harness::{Harness, Moment};
use input::Input;
pub use input::prompt_request;
use journal::{Entry, Journal};
use tokio::io::AsyncReadExt;
use tokio::time::{Instant, timeout_at};

use super::client::{Approval, Client, Credentials};
use super::gate::{self, Gate, Refusal};
use super::signals::Signals;
use super::terminal;
use crate::config::default_data_dir;

/// A tool's whole output comes with the event that follows it.
const MOST_INPUT_BYTES: usize = 64 << 20;

#[derive(Args)]
pub struct Hook {
    harness: Harness,
    /// How long to wait for a person; keep it under the harness's own timeout
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// The broker and token that `setup` saved, in place of NEEDSYOU_URL and NEEDSYOU_TOKEN
    #[arg(long, value_name = "FILE")]
    credentials: Option<PathBuf>,
}

impl Hook {
    pub async fn run(self) {
        // Until the input says otherwise, assume the moment at which silence would let a tool run.
        let mut moment = Moment::BeforeTool;
        let answered = AssertUnwindSafe(self.answer(&mut moment)).catch_unwind().await;
        let answer = answered.unwrap_or_else(|_| Err(anyhow!("the hook crashed"))).unwrap_or_else(|error| {
            terminal::complain(format_args!("{error:#}"));
            Answer::Deny(format!("needsyou did not let this run: {error:#}. Tell the user."))
        });
        if let Some(json) = answer.spell(self.harness, moment) {
            // Not through the printer for people, which strips what looks like a colour.
            let _ = writeln!(std::io::stdout(), "{json}");
        }
    }

    async fn answer(&self, moment: &mut Moment) -> anyhow::Result<Answer> {
        let wait = self.timeout.unwrap_or(self.harness.default_wait());
        let deadline = Instant::now() + Duration::from_secs(wait.into());
        let mut signals = Signals::catch()?;
        let bytes = tokio::select! {
            read = timeout_at(deadline, read_input()) => read.ok().context("the hook's input never ended")??,
            () = signals.stop() => return Ok(Answer::Deny(Refusal::Interrupted.advice())),
        };
        if bytes.len() > MOST_INPUT_BYTES {
            return Ok(Answer::Deny(Refusal::TooLarge.advice()));
        }
        *moment = input::moment(self.harness, &bytes)?;
        let input = Input::parse(self.harness, &bytes)?;
        let journal = Journal::new(self.journal_folder(), input.turn());
        match *moment {
            Moment::BeforeTool | Moment::Prompt if input.is_dialog() => {}
            Moment::BeforeTool | Moment::Prompt => {
                return self.decide(&input, *moment, &journal, deadline, &mut signals).await;
            }
            Moment::AfterTool => match (journal.take(&input.request()?), input.outcome()) {
                // The tool ran without our answer, so the person answered at the harness's own prompt.
                (Some(Entry::Prompting(id) | Entry::Left(id)), _) => gate::withdraw(&self.client()?, &id).await?,
                (Some(Entry::Claimed(claim)), Some((outcome, summary))) => {
                    claim.report(&self.client()?, outcome, summary).await?;
                }
                _ => {}
            },
            Moment::TurnOver => {
                for entry in journal.take_turn() {
                    if let Entry::Prompting(id) = entry {
                        gate::withdraw(&self.client()?, &id).await?;
                    }
                }
            }
        }
        Ok(Answer::NoOpinion)
    }

    async fn decide(
        &self,
        input: &Input,
        moment: Moment,
        journal: &Journal,
        deadline: Instant,
        signals: &mut Signals,
    ) -> anyhow::Result<Answer> {
        let mut request = input.request()?;
        request.always_ask |= moment == Moment::Prompt;
        let mut noted = None;
        let note = |card: &Approval| {
            if moment == Moment::Prompt && noted.replace(card.id.clone()).as_ref() != Some(&card.id) {
                journal.write(&request, &Entry::Prompting(card.id.clone()));
            }
        };
        let gate = Gate { client: &self.client()?, request: &request, deadline: Some(deadline) };
        Ok(match gate.pass_again(journal.take_left(&request).as_deref(), signals.stop(), note).await {
            Ok(grant) => {
                journal.write(&request, &Entry::Claimed(grant.claim));
                if grant.approval.is_unopposed() { Answer::NoOpinion } else { Answer::Allow }
            }
            Err(refusal) => {
                if let Refusal::Waiting(card) = &refusal {
                    journal.write(&request, &Entry::Left(card.id.clone()));
                }
                Answer::Deny(refusal.advice())
            }
        })
    }

    fn client(&self) -> anyhow::Result<Client> {
        let Some(path) = &self.credentials else { return Client::agent() };
        let missing = || format!("{} is gone; run `needsyou setup {}` again", path.display(), self.harness);
        Client::new(&Credentials::load(path)?.with_context(missing)?)
    }

    fn journal_folder(&self) -> PathBuf {
        let beside = self.credentials.as_deref().and_then(|file| file.parent()).map(PathBuf::from);
        beside.or_else(|| default_data_dir().ok()).unwrap_or_else(std::env::temp_dir).join("hook-calls")
    }
}

/// Reads at most one byte more than the limit.
async fn read_input() -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(16 << 10);
    tokio::io::stdin().take(MOST_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
    Ok(bytes)
}
