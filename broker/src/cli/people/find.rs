//! Listing requests, and finding the one that a person typed.

use std::convert::identity;

use anyhow::bail;
use clap::Args;
use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::approval::Code;
use crate::cli::client::{Approval, Client, List};

#[derive(Args, Default)]
pub struct Filter {
    /// Only this agent's, by its id or its name
    #[arg(long)]
    pub agent: Option<String>,
    /// Only this team's
    #[arg(long, value_name = "ID")]
    pub team: Option<String>,
}

impl Filter {
    /// Cards show an agent's name, so that is what people type; the API filters by id.
    pub async fn by_id(self, client: &Client) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Directory {
            agents: Vec<Agent>,
        }
        #[derive(Deserialize)]
        struct Agent {
            id: String,
            name: Option<String>,
        }
        let Some(typed) = &self.agent else { return Ok(self) };
        let agents = match client.get::<Directory>(&["agents"], &[]).await {
            // An agent's token may list its own requests, but not the agents.
            Err(error) if error.has_status(StatusCode::FORBIDDEN) => return Ok(self),
            directory => directory?.agents,
        };
        // An agent need not be in the directory, so what is no one's name stands as an id.
        if !agents.iter().any(|agent| agent.name.as_ref() == Some(typed)) {
            return Ok(self);
        }
        let agent = one("agent", typed, &agents, |agent| (&agent.id, agent.name.as_deref()))?;
        Ok(Self { agent: Some(agent.id.clone()), ..self })
    }

    pub fn query(&self) -> Vec<(&str, &str)> {
        let pairs = [("agentId", &self.agent), ("teamId", &self.team)];
        pairs.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?))).collect()
    }
}

/// All that it takes to name a request.
#[derive(Deserialize)]
pub struct Named {
    pub id: String,
    pub code: String,
}

/// What `keep` makes of each pending request, oldest first.
pub async fn pending<T: DeserializeOwned, Kept>(
    client: &Client,
    filter: &Filter,
    keep: impl Fn(T) -> Kept,
) -> anyhow::Result<Vec<Kept>> {
    Ok(client.list(List::APPROVALS, &filter.query(), None, keep).await?.items)
}

/// Finds a whole request by its id, its link, its code or the start of its code, in either case.
pub async fn approval(client: &Client, typed: &str) -> anyhow::Result<Approval> {
    let typed = typed.trim();
    let typed = typed.rsplit_once("/approvals/").map_or(typed, |(_, code)| code);
    let digits = code_digits(typed);
    let whole_code = digits.as_ref().filter(|digits| digits.len() == Code::LENGTH).map(|digits| format!("P-{digits}"));
    // A URL drops a segment of dots, which would leave another route.
    if !typed.trim_matches('.').is_empty() {
        let mut names: Vec<_> = [typed.to_owned(), typed.to_lowercase()].into_iter().chain(whole_code).collect();
        names.dedup();
        for name in names {
            match client.whole(&name).await {
                Err(error) if error.has_status(StatusCode::NOT_FOUND) => {}
                found => return Ok(found?),
            }
        }
    }
    let mut found: Vec<Named> = Vec::new();
    if let Some(digits) = digits.filter(|digits| digits.len() < Code::LENGTH) {
        // Recent endings count too, or the prefix of a card that just ended could come to mean another.
        found = pending(client, &Filter::default(), identity).await?;
        found.extend(client.list(List::APPROVALS, &[("status", "ended")], Some(200), identity::<Named>).await?.items);
        found.retain(|approval| approval.code.starts_with(&format!("P-{digits}")));
        found.dedup_by(|later, earlier| later.id == earlier.id);
    }
    match found.as_slice() {
        [] => bail!("there is no request `{typed}`; `needsyou pending` lists those that are waiting"),
        [one] => Ok(client.whole(&one.id).await?),
        several => {
            let codes: Vec<_> = several.iter().take(5).map(|approval| approval.code.as_str()).collect();
            bail!("`{typed}` starts {} codes, such as {}; type more of it", several.len(), codes.join(", "))
        }
    }
}

/// What follows `P-`, with the letters that Crockford's alphabet leaves out read as the digits that they resemble.
fn code_digits(typed: &str) -> Option<String> {
    let upper = typed.to_ascii_uppercase();
    let digits = upper.strip_prefix("P-").unwrap_or(&upper).replace('O', "0").replace(['I', 'L'], "1");
    let plausible =
        (1..=Code::LENGTH).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_alphanumeric());
    plausible.then_some(digits)
}

/// Picks from a list by id in either case, or else by a name that only one has.
pub fn one<'a, T>(
    noun: &str,
    typed: &str,
    items: &'a [T],
    id_and_name: impl Fn(&T) -> (&str, Option<&str>),
) -> anyhow::Result<&'a T> {
    let typed = typed.trim();
    if let Some(item) = items.iter().find(|item| id_and_name(item).0.eq_ignore_ascii_case(typed)) {
        return Ok(item);
    }
    match items.iter().filter(|item| id_and_name(item).1 == Some(typed)).collect::<Vec<_>>()[..] {
        [] => bail!("there is no {noun} `{typed}`"),
        [item] => Ok(item),
        _ => bail!("more than one {noun} is named `{typed}`; give its id"),
    }
}
