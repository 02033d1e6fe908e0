//! `allow` and `deny`.

use std::convert::identity;

use anstream::println;
use anyhow::{Context, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::json;

use super::find::{self, Filter, Named};
use crate::approval::{Decision, OfferId, Scope, Status};
use crate::card::Always;
use crate::cli::client::{Approval, Choice, Client, Error, Reach, Reply};
use crate::cli::terminal::{DIM, Output, card, count, offers};

/// A person's answer.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Resolution {
    pub decision: Decision,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub confirm: bool,
    #[serde(flatten)]
    pub choice: Option<Choice>,
    /// The only other waiting requests that a new rule may allow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frees: Option<Vec<String>>,
}

impl Resolution {
    pub fn of(decision: Decision) -> Self {
        Self { decision, note: None, confirm: false, choice: None, frees: None }
    }

    pub fn always(choice: Choice, reach: &Reach) -> Self {
        Self { choice: Some(choice), frees: Some(reach.frees().to_vec()), ..Self::of(Decision::AllowAlways) }
    }

    pub async fn send(&self, client: &Client, id: &str) -> Result<Reply, Error> {
        client.post(&["tools", "approvals", id, "resolve"], self).await
    }
}

#[derive(Args)]
#[command(override_usage = "needsyou allow [OPTIONS] <REQUEST>")]
pub struct Allow {
    /// Its code, the start of its code, or its id
    #[arg(required_unless_present = "always")]
    request: Option<String>,
    /// Also allow it from now on: the `same` call, or the `tool` with any arguments [default: same]
    #[arg(long, value_name = "OFFER", num_args = 0..=1, default_missing_value = "same")]
    always: Option<String>,
    /// Let this argument vary, such as /order; `show` lists those that can
    #[arg(long, value_name = "POINTER", requires = "always")]
    vary: Vec<String>,
    /// Whom Always covers [default: agent]
    #[arg(long, requires = "always", value_parser = scopes())]
    scope: Option<Scope>,
    /// Confirm an Always that destroys, moves money or covers any arguments
    #[arg(long, requires = "always")]
    confirm: bool,
    /// A word for the agent
    #[arg(long)]
    note: Option<String>,
    #[command(flatten)]
    output: Output,
}

fn scopes() -> impl TypedValueParser<Value = Scope> {
    PossibleValuesParser::new(["agent", "project", "everywhere"]).try_map(|name| name.parse())
}

impl Allow {
    pub async fn run(self) -> anyhow::Result<()> {
        let (request, offer) = self.request_and_offer()?;
        let client = Client::person().await?;
        let found = find::approval(&client, request).await?;
        let (resolution, reach) = match offer {
            Some(offer) if found.status == Status::Pending => {
                let choice = Choice { offer, vary: self.vary.clone(), scope: self.scope };
                let reach = self.checked_reach(&client, &found, &choice).await?;
                (Resolution::always(choice, &reach), Some(reach))
            }
            Some(_) => (Resolution::of(Decision::AllowAlways), None),
            None => (Resolution::of(Decision::AllowOnce), None),
        };
        let resolution = Resolution { note: self.note, confirm: self.confirm, ..resolution };
        let reply = decide(&client, &found, &resolution, self.output).await?;
        if let Some(reach) = reach.filter(|_| !reply.already_resolved && !self.output.json) {
            println!("{}", offers::granted(&reach));
        }
        Ok(())
    }

    /// In `allow --always CODE`, the word after the flag is the request.
    fn request_and_offer(&self) -> anyhow::Result<(&str, Option<OfferId>)> {
        let offer = |word: &str| word.to_lowercase().parse::<OfferId>().ok();
        match (self.request.as_deref(), self.always.as_deref()) {
            (Some(request), None) => Ok((request, None)),
            (Some(request), Some(word)) => Ok((
                request,
                Some(offer(word).with_context(|| format!("there is no offer `{word}`; try same or tool"))?),
            )),
            (None, Some(request)) if offer(request).is_none() => Ok((request, Some(OfferId::Same))),
            (None, _) => bail!("name the request to allow; `needsyou pending` lists those that are waiting"),
        }
    }

    async fn checked_reach(&self, client: &Client, found: &Approval, choice: &Choice) -> anyhow::Result<Reach> {
        let code = &found.code;
        if let Some(Always::Withheld { why }) = &found.card.always {
            bail!("{why}");
        }
        let see = format!("`needsyou show {code}` lists what it offers");
        let offer =
            found.offer(choice.offer).with_context(|| format!("{code} has no offer `{}`; {see}", choice.offer))?;
        for pointer in &choice.vary {
            ensure!(offer.vary.iter().any(|it| it.pointer == *pointer), "`{pointer}` cannot vary on {code}; {see}");
        }
        let reach = client.reach(found, choice).await.with_context(|| format!("cannot answer {code}"))?;
        ensure!(self.confirm || !reach.confirm, "add --confirm to remember this: {}", reach.label);
        Ok(reach)
    }
}

#[derive(Args)]
pub struct Deny {
    /// Its code, the start of its code, or its id
    #[arg(required_unless_present = "all", conflicts_with_all = ["all", "agent", "team"])]
    request: Option<String>,
    /// Deny everything that is pending
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    filter: Filter,
    /// Tell the agent why, or what to do instead
    #[arg(long)]
    note: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Deny {
    pub async fn run(self) -> anyhow::Result<()> {
        let resolution = Resolution { note: self.note, ..Resolution::of(Decision::Deny) };
        let client = Client::person().await?;
        let Some(request) = &self.request else {
            return deny_all(&client, self.filter, &resolution, self.output).await;
        };
        decide(&client, &find::approval(&client, request).await?, &resolution, self.output).await.map(drop)
    }
}

async fn decide(client: &Client, found: &Approval, resolution: &Resolution, output: Output) -> anyhow::Result<Reply> {
    let reply = resolution.send(client, &found.id).await.with_context(|| format!("cannot answer {}", found.code))?;
    let approval = &reply.approval;
    let as_wished = approval.status == resolution.decision.into()
        || (resolution.decision, approval.status) == (Decision::AllowOnce, Status::AllowAlways);
    output.print(&reply, || {
        if as_wished {
            let earlier = if reply.already_resolved { ", before this answer" } else { "" };
            println!("{}{earlier}\n  {DIM}{}{DIM:#}", card::ending(approval), card::gist(&approval.card));
        }
        Ok(())
    })?;
    ensure!(as_wished, "your answer changed nothing: {} was {}", approval.code, approval.ending());
    Ok(reply)
}

async fn deny_all(client: &Client, filter: Filter, resolution: &Resolution, output: Output) -> anyhow::Result<()> {
    let pending = find::pending(client, &filter.by_id(client).await?, identity::<Named>).await?;
    let deny = async |approval: &Named| (approval.code.clone(), resolution.send(client, &approval.id).await);
    let mut replies = stream::iter(&pending).map(deny).buffered(16);

    let (mut denied, mut ended, mut failed) = (0, Vec::new(), Vec::new());
    while let Some((code, reply)) = replies.next().await {
        match reply {
            Ok(reply) if !reply.already_resolved && reply.approval.status == Status::Deny => denied += 1,
            Ok(reply) => ended.push(reply.approval),
            Err(error) => failed.push(format!("{code} ({error})")),
        }
    }
    output.print(&json!({ "denied": denied, "alreadyEnded": ended, "failed": failed }), || {
        println!("Denied {}.", count(denied, "request"));
        ended.iter().for_each(|approval| println!("{}, before this answer", card::ending(approval)));
        Ok(())
    })?;
    ensure!(failed.is_empty(), "could not deny {}", failed.join(", "));
    let allowed = ended.iter().filter(|approval| approval.status.is_allowed()).count();
    ensure!(allowed == 0, "someone allowed {} first", count(allowed, "request"));
    Ok(())
}
