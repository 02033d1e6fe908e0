//! A Gateway's requests. It has the last word on them, so no cap, rule or policy is consulted.
//!
//! News of one request comes by event, listing, history and reply, on any replica and in any order. Each write
//! here leaves the same row whichever came first.

use std::sync::Arc;

use serde_json::json;

use super::directory::put_agent;
use super::transition::{Proposal, end, raise};
use super::{Queue, RuleView};
use crate::approval::{
    Actor, ActorType, Approval, ApprovalId, Ending, Event, EventKind, Fingerprint, Kind, Name, Outcome, Reference,
    Report, Request, Seq, State, TenantId, Tier,
};
use crate::caller::Caller;
use crate::card::{Always, Effect};
use crate::clock::Millis;
use crate::error::{Error, Result};
use crate::store::{Agent, Relayed, Source, Tx, Write};

/// A request as a Gateway showed it, and how it ended if it has.
#[derive(Debug)]
pub struct Sighting {
    pub gateway: Name,
    pub request_id: Arc<str>,
    /// The same for every sighting of one request, and different for another that reuses its id.
    pub key: Fingerprint,
    pub proposal: Proposal,
    pub always: Option<Always>,
    pub run_id: Option<Name>,
    pub created_at: Millis,
    pub expires_at: Millis,
    pub verdict: Option<Verdict>,
}

/// How a Gateway says that a request ended.
#[derive(Debug, Clone)]
pub struct Verdict {
    /// A decision is put down to another of the Gateway's clients, unless it turns out that we relayed it.
    pub ending: Ending,
    /// The device that answered.
    pub device_id: Option<String>,
    /// What came of an allowed change to OpenClaw itself.
    pub outcome: Option<Outcome>,
}

impl From<Ending> for Verdict {
    fn from(ending: Ending) -> Self {
        Self { ending, device_id: None, outcome: None }
    }
}

impl Queue {
    /// Adds the request's row unless it has one, and applies its verdict.
    pub async fn mirror(&self, sighting: Arc<Sighting>) -> Result<Arc<Approval>> {
        self.store.write(Mirror { queue: self.clone(), sighting }).await
    }

    pub async fn settle(&self, row: &Approval, verdict: Verdict) -> Result<Arc<Approval>> {
        self.store.write(Settle { num: row.num, verdict }).await
    }

    /// Stores who is answering, before the Gateway hears of it. Gives the row, which may have ended meanwhile.
    pub async fn note_relay(&self, caller: &Caller, row: &Approval, answer: Relayed) -> Result<Arc<Approval>> {
        self.store.write(NoteRelay { caller: caller.clone(), num: row.num, answer }).await
    }

    /// Adds a Gateway's agents, and names those that have no name here.
    pub async fn import_agents(&self, source: &Source, agents: Vec<Agent>) -> Result<()> {
        self.store.write(ImportAgents { source: source.clone(), agents }).await
    }

    pub async fn note_history_read(&self, source: &Source, until: Millis) -> Result<()> {
        self.store.write(HistoryRead { source: source.clone(), until }).await
    }

    /// Logs that a Gateway was made to forget something.
    pub async fn note_revoked(&self, tenant: &TenantId, rule: &RuleView, actor: Actor) -> Result<()> {
        let detail = json!({ "gateway": rule.gateway, "approvalId": rule.approval_id, "pins": rule.pins });
        let event = Event::about(&rule.id, EventKind::RuleRevoked, tenant, actor).with_detail(&detail);
        self.store
            .write(Log(Event { agent_id: rule.agent_id.clone(), tool_name: Some(rule.tool_name.clone()), ..event }))
            .await
    }
}

fn gateway_actor(name: &Name) -> Actor {
    Actor { kind: ActorType::Gateway, name: name.clone() }
}

async fn numbered(tx: &mut Tx<'_>, num: Seq) -> Result<Arc<Approval>> {
    tx.approval(&Reference::Num(num)).await?.ok_or(Error::NO_APPROVAL)
}

async fn conclude(tx: &mut Tx<'_>, mut row: Arc<Approval>, verdict: &Verdict) -> Result<Arc<Approval>> {
    let gateway = row.gateway.as_ref().map_or_else(Actor::broker, gateway_actor);
    if row.state.ending.as_ref().is_none_or(Ending::is_unconfirmed) {
        let mut ending = verdict.ending.clone();
        let won = |answer: &Relayed| {
            answer.status == verdict.ending.status
                && verdict.device_id.as_ref().is_none_or(|id| *id == answer.device_id)
        };
        if let Some(Relayed { person, note, .. }) = tx.take_relayed(row.num).await?.into_iter().find(won) {
            ending = Ending { decided_by: Some(Actor { kind: ActorType::Person, name: person }), note, ..ending };
        }
        let actor = ending.decided_by.clone().unwrap_or_else(|| gateway.clone());
        row = end(tx, &row, ending, actor);
    }
    if let Some(outcome) = verdict.outcome.filter(|_| row.status().is_allowed() && row.state.result.is_none()) {
        let result = Some(Report { outcome, result_id: None, summary: None, at: tx.now() });
        row = tx.update(&row, row.with_state(State { result, ..row.state.clone() }), EventKind::Reported, gateway);
    }
    Ok(row)
}

struct Mirror {
    queue: Queue,
    sighting: Arc<Sighting>,
}

impl Mirror {
    async fn request(&self, tx: &mut Tx<'_>) -> Result<Request> {
        let Sighting { proposal, key, .. } = &*self.sighting;
        // No Gateway's id is used with a tilde in it, so the suffixed one is free.
        let id = match tx.approval(&Reference::Id(proposal.id.clone())).await? {
            Some(_) => ApprovalId::new(format!("{}~{}", proposal.id, tx.next_seq())),
            None => proposal.id.clone(),
        };
        let mut always = self.sighting.always.clone();
        if let Some(Always::Offered { confirm, .. }) = &mut always {
            *confirm |= proposal.kind == Kind::Plugin && proposal.draft.has_amount;
        }
        Ok(Request {
            id,
            gateway: Some(self.sighting.gateway.clone()),
            gateway_request_id: Some(Arc::clone(&self.sighting.request_id)),
            run_id: self.sighting.run_id.clone(),
            tier: if proposal.draft.effect() == Effect::Destroys { Tier::Destructive } else { Tier::Confirm },
            idempotency: Some((key.clone(), proposal.args_hash.clone())),
            created_at: self.sighting.created_at,
            expires_at: Some(self.sighting.expires_at),
            ..self.queue.request(tx, proposal, always).await?
        })
    }
}

impl Write for Mirror {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        let Sighting { key, gateway, verdict, .. } = &*self.sighting;
        let row = match tx.approval_with_key(key).await? {
            Some(row) => row,
            None => {
                let (request, ending) =
                    (self.request(tx).await?, verdict.as_ref().map(|verdict| verdict.ending.clone()));
                raise(tx, (request, &self.sighting.proposal.draft), gateway_actor(gateway), ending).await?
            }
        };
        match verdict {
            Some(verdict) => conclude(tx, row, verdict).await,
            None => Ok(row),
        }
    }
}

struct Settle {
    num: Seq,
    verdict: Verdict,
}

impl Write for Settle {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        let row = numbered(tx, self.num).await?;
        conclude(tx, row, &self.verdict).await
    }
}

struct NoteRelay {
    caller: Caller,
    num: Seq,
    answer: Relayed,
}

impl Write for NoteRelay {
    type Output = Arc<Approval>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Arc<Approval>> {
        self.caller.confirm(tx).await?;
        let row = numbered(tx, self.num).await?;
        if row.is_pending() {
            tx.put_relayed(self.num, &self.answer).await?;
        }
        Ok(row)
    }
}

struct ImportAgents {
    source: Source,
    agents: Vec<Agent>,
}

impl Write for ImportAgents {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let Source { tenant, name: gateway } = &self.source;
        for agent in &self.agents {
            let merged = match tx.agent(tenant, &agent.id).await? {
                Some(known) => Agent { name: known.name.or_else(|| agent.name.clone()), ..known },
                None => agent.clone(),
            };
            put_agent(tx, tenant, &merged, &gateway_actor(gateway)).await?;
        }
        Ok(())
    }
}

struct HistoryRead {
    source: Source,
    until: Millis,
}

impl Write for HistoryRead {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        Ok(tx.put_history_cursor(&self.source, self.until).await?)
    }
}

struct Log(Event);

impl Write for Log {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        tx.log(self.0.clone());
        Ok(())
    }
}
