//! Ask, wait, claim and report: the one way in which every adapter gets leave to act.

mod asker;
mod claim;
mod own_settings;
mod refusal;
mod request;

use std::pin::pin;
use std::time::Duration;

pub use asker::{Asker, Session};
pub use claim::Claim;
use futures_util::FutureExt;
pub use refusal::Refusal;
pub use request::Request;
use reqwest::Method;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::client::{ANSWER_WITHIN, Approval, Client, Error, Reply};
use crate::approval::{LARGEST_ASK, Outcome, Status};
use crate::clock::{MINUTE, Millis};

/// How long the broker may be away before it has a card for us. Past this, failing is kinder than hanging.
const BRIEF_OUTAGE: Duration = Duration::from_secs(5);
/// How long it may be away once a person may be looking at the card.
const LONG_OUTAGE: Duration = Duration::from_secs(120);
/// One long-poll, short enough for any reverse proxy.
const POLL: Duration = Duration::from_secs(25);
/// How long a request in flight may still take once we have decided to leave.
const GRACE: Duration = Duration::from_secs(1);
/// A claim is lost to an identical call that shared the card, to a revoked rule or to stricter policy, and the call
/// then asks again. This bounds those rounds.
const MOST_LOST_CLAIMS: usize = 64;
/// How long a denial waits for the retry that will hear it, as long as an allow does.
const DENIAL_KEEPS: Millis = 5 * MINUTE;

pub struct Gate<'a> {
    pub client: &'a Client,
    pub request: &'a Request,
    /// When to stop waiting and leave the card up.
    pub deadline: Option<Instant>,
}

/// Leave to act once.
pub struct Grant {
    pub approval: Approval,
    pub claim: Claim,
}

impl Gate<'_> {
    /// Asks, waits and claims. When `stop` resolves, the card is withdrawn. `waiting` is called as soon as a card is
    /// up and then every second.
    pub async fn pass(&self, stop: impl Future<Output = ()>, waiting: impl FnMut(&Approval)) -> Result<Grant, Refusal> {
        self.resume(None, stop, waiting).await
    }

    /// The same, for a call that may have left the card `left` up at an earlier deadline. Asking again finds a card or
    /// a yes but not a no, and the person would be asked twice and their note lost.
    pub async fn pass_again(
        &self,
        left: Option<&str>,
        stop: impl Future<Output = ()>,
        waiting: impl FnMut(&Approval),
    ) -> Result<Grant, Refusal> {
        if let Some(id) = left
            && let Ok(Ok(Reply { approval, .. })) =
                timeout(GRACE, self.client.get(&["tools", "approvals", id, "wait"], &[("timeoutMs", "0")])).await
            && approval.status == Status::Deny
            && approval.resolved_at.is_some_and(|at| self.client.now() - at < DENIAL_KEEPS)
        {
            return Err(Refusal::Ended(approval.into()));
        }
        self.pass(stop, waiting).await
    }

    /// The same, but starting from the card that an earlier call left waiting, so that its denial is heard.
    pub async fn resume(
        &self,
        mut card: Option<Approval>,
        stop: impl Future<Output = ()>,
        mut waiting: impl FnMut(&Approval),
    ) -> Result<Grant, Refusal> {
        let mut stop = pin!(stop);
        let mut lost_claims = 0;
        loop {
            let approval = match card.take() {
                Some(approval) => approval,
                None => self.ask(stop.as_mut()).await?,
            };
            let approval = tokio::select! {
                biased;
                () = &mut stop => return Err(self.abandon(&approval).await),
                ended = self.wait(&approval, &mut waiting) => ended?,
            };
            if !approval.status.is_allowed() {
                return Err(Refusal::Ended(approval.into()));
            }
            match self.claim(&approval).await {
                Ok(grant) if stop.as_mut().now_or_never().is_some() => {
                    grant.claim.report(self.client, Outcome::NotStarted, None).await?;
                    return Err(Refusal::Interrupted);
                }
                Err(Refusal::Broker(error)) if error.has_code("no_grant") && lost_claims < MOST_LOST_CLAIMS => {
                    lost_claims += 1;
                }
                claimed => return claimed,
            }
        }
    }

    async fn ask(&self, stop: impl Future<Output = ()>) -> Result<Approval, Refusal> {
        // The broker hangs up on a larger one, and its reason can be lost while the rest is still being sent.
        let body =
            Some(encode(self.request)).filter(|body| body.get().len() <= LARGEST_ASK).ok_or(Refusal::TooLarge)?;
        let mut asking = pin!(self.post(&["tools", "approvals"], &body));
        tokio::select! {
            biased;
            asked = &mut asking => asked,
            // The broker may have the request already, and only its reply can say which card to withdraw.
            () = stop => Err(match timeout(GRACE, asking).await {
                Ok(Ok(approval)) => self.abandon(&approval).await,
                _ => Refusal::Interrupted,
            }),
        }
    }

    async fn wait(&self, card: &Approval, waiting: &mut impl FnMut(&Approval)) -> Result<Approval, Refusal> {
        if card.status != Status::Pending {
            return Ok(card.clone());
        }
        let poll = || {
            let request = self.client.request(Method::GET, &["tools", "approvals", &card.id, "wait"]);
            self.client.send::<Reply>(request.query(&[("timeoutMs", POLL.as_millis())]).timeout(POLL + ANSWER_WITHIN))
        };
        let mut ended = pin!(async {
            loop {
                let earliest = Instant::now() + Duration::from_millis(100);
                let Reply { approval, .. } = persist(LONG_OUTAGE, None, poll).await?;
                if approval.status != Status::Pending {
                    return Ok(approval);
                }
                // A broker that is shutting down answers at once.
                sleep_until(earliest).await;
            }
        });
        loop {
            waiting(card);
            let tick = Instant::now() + Duration::from_secs(1);
            match timeout_at(self.deadline.map_or(tick, |deadline| deadline.min(tick)), &mut ended).await {
                Ok(ended) => return ended,
                Err(_) if self.deadline.is_some_and(|deadline| deadline <= Instant::now()) => {
                    return Err(Refusal::Waiting(card.clone().into()));
                }
                Err(_) => {}
            }
        }
    }

    async fn claim(&self, allowed: &Approval) -> Result<Grant, Refusal> {
        let claim = Claim { approval_id: allowed.id.clone(), claim_id: format!("{:032x}", rand::random::<u128>()) };
        let body = json!({ "claimId": claim.claim_id, "toolName": self.request.tool_name, "args": self.request.args });
        let approval = self.post(&["tools", "approvals", &allowed.id, "claim"], &encode(&body)).await?;
        if approval.status.is_allowed() && approval.claimed_at.is_some() {
            Ok(Grant { approval, claim })
        } else {
            Err(Refusal::Ended(approval.into()))
        }
    }

    async fn post(&self, route: &[&str], body: &RawValue) -> Result<Approval, Refusal> {
        let posting = persist(BRIEF_OUTAGE, self.deadline, || self.client.upload::<Reply>(route, body));
        let reply = match self.deadline {
            Some(deadline) => timeout_at(deadline + GRACE, posting).await.map_err(|_| Refusal::Silence)?,
            None => posting.await,
        };
        Ok(reply?.approval)
    }

    async fn abandon(&self, card: &Approval) -> Refusal {
        withdraw(self.client, &card.id).await.map_or_else(|failed| failed, |()| Refusal::Interrupted)
    }
}

fn encode(body: &impl Serialize) -> Box<RawValue> {
    to_raw_value(body).expect("a body has string keys")
}

/// Takes a card down. One that has ended already stays as it is.
pub async fn withdraw(client: &Client, id: &str) -> Result<(), Refusal> {
    let (route, body) = (["tools", "approvals", id, "cancel"], json!({}));
    timeout(3 * GRACE, client.post::<Value>(&route, &body)).await.map_err(|_| Refusal::Silence)??;
    Ok(())
}

/// Repeats a request that is safe to repeat, through an outage of at most `outage` that ends before `deadline`.
async fn persist<T, F: Future<Output = Result<T, Error>>>(
    outage: Duration,
    deadline: Option<Instant>,
    send: impl Fn() -> F,
) -> Result<T, Error> {
    let limit = Instant::now() + outage;
    let limit = deadline.map_or(limit, |deadline| deadline.min(limit));
    let mut backoff = Duration::from_millis(50);
    loop {
        let error = match send().await {
            Ok(reply) => return Ok(reply),
            Err(error) => error,
        };
        match error.passes_after().map(|least| least.max(backoff)) {
            Some(pause) if pause < limit.saturating_duration_since(Instant::now()) => sleep(pause).await,
            _ => return Err(error),
        }
        backoff = (backoff * 2).min(Duration::from_millis(500));
    }
}
