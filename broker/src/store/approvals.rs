//! Rows of `tool_call_approvals`: their columns, how they are written, and how one is found.

use std::collections::HashMap;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::engine::Connection;
use super::row::{AsJson, FromRow, Row, damaged, json};
use super::sql::{Arg, Sql, runs, sql};
use super::transaction::Unwritten;
use super::{Result, Store, Tx};
use crate::approval::{
    Actor, AgentId, Approval, Claim, Code, Ending, Fingerprint, Name, Reference, Request, Seq, State, Status, TenantId,
    TokenId,
};
use crate::clock::Millis;

// The two lists of columns, in the order of `request_args` and `state_args`.
macro_rules! request_columns {
    () => {
        "num, id, code, tenant_id, kind, tool_name, agent_id, project_id, task_id, run_id, cwd, token_id, gateway, \
         gateway_request_id, args_summary, args_hash, reason, tier, card, abridged, offers_always, offers, \
         pins, rule_key, claim_within, idempotency_key, idempotency_hash, created_at, expires_at"
    };
}

macro_rules! state_columns {
    () => {
        "team_id, status, resolved_at, decided_by_type, decided_by_name, end_reason, note, decided_seq, claim_by, \
         claim_id, claimed_at, result"
    };
}

/// Selects whole rows, given a `WHERE` clause and whatever follows it.
pub(super) fn select(rest: Sql) -> Sql {
    sql!(concat!("SELECT ", request_columns!(), ", ", state_columns!(), " FROM tool_call_approvals")).then(rest)
}

fn request_args(request: &Request) -> [Arg; 29] {
    let idempotency = request.idempotency.as_ref();
    [
        (&request.num).into(),
        (&request.id).into(),
        (&request.code.to_string()).into(),
        (&request.tenant).into(),
        (&request.kind).into(),
        (&request.tool_name).into(),
        request.agent_id.as_ref().into(),
        request.project_id.as_ref().into(),
        request.task_id.as_ref().into(),
        request.run_id.as_ref().into(),
        request.cwd.as_ref().into(),
        request.token_id.as_ref().into(),
        request.gateway.as_ref().into(),
        request.gateway_request_id.as_ref().into(),
        (&request.args_summary).into(),
        (&request.args_hash).into(),
        request.reason.as_ref().into(),
        (&request.tier).into(),
        (&request.card).into(),
        (&request.abridged).into(),
        (&request.offers_always).into(),
        request.offers.as_ref().into(),
        request.pins.as_ref().into(),
        request.likeness.as_ref().into(),
        request.claim_within.as_ref().into(),
        idempotency.map(|(key, _)| key).into(),
        idempotency.map(|(_, ask)| ask).into(),
        (&request.created_at).into(),
        request.expires_at.as_ref().into(),
    ]
}

fn state_args(row: &Approval) -> [Arg; 12] {
    let ending = row.state.ending.as_ref();
    let decider = row.decider();
    [
        row.team_id.as_ref().into(),
        (&row.status()).into(),
        ending.map(|ending| &ending.at).into(),
        decider.map(|actor| &actor.kind).into(),
        decider.map(|actor| &actor.name).into(),
        ending.and_then(|ending| ending.reason.as_ref()).into(),
        ending.and_then(|ending| ending.note.as_ref()).into(),
        row.state.decided_seq.as_ref().into(),
        row.state.claim_by.as_ref().into(),
        row.state.claim.as_ref().map(|claim| &claim.id).into(),
        row.claimed_at().as_ref().into(),
        json(row.state.result.as_ref()),
    ]
}

impl FromRow for Request {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            num: row.get()?,
            id: row.get()?,
            code: Code::parse(&row.get::<String>()?).ok_or_else(|| damaged("its code is malformed"))?,
            tenant: row.get()?,
            kind: row.get()?,
            tool_name: row.get()?,
            agent_id: row.optional()?,
            project_id: row.optional()?,
            task_id: row.optional()?,
            run_id: row.optional()?,
            cwd: row.optional()?,
            token_id: row.optional()?,
            gateway: row.optional()?,
            gateway_request_id: row.optional()?,
            args_summary: row.get()?,
            args_hash: row.get()?,
            reason: row.optional()?,
            tier: row.get()?,
            card: row.get()?,
            abridged: row.get()?,
            offers_always: row.get()?,
            offers: row.optional()?,
            pins: row.optional()?,
            likeness: row.optional()?,
            claim_within: row.optional()?,
            idempotency: row.optional()?.zip(row.optional()?),
            created_at: row.get()?,
            expires_at: row.optional()?,
        })
    }
}

impl FromRow for Approval {
    const SKIPPED_IF_DAMAGED: Option<&str> = Some("tool_call_approvals");

    fn from_row(row: &mut Row) -> Result<Self> {
        let (request, team_id) = (Arc::new(Request::from_row(row)?), row.optional()?);
        let (status, resolved_at) = (row.get()?, row.optional()?);
        let decided_by = row.optional()?.zip(row.optional()?).map(|(kind, name)| Actor { kind, name });
        let (reason, note) = (row.optional()?, row.optional()?);
        let state = State {
            ending: resolved_at.map(|at| Ending { status, at, decided_by, reason, note }),
            decided_seq: row.optional()?,
            claim_by: row.optional()?,
            claim: {
                let (id, at) = (row.optional()?, row.optional()?);
                id.map(|id| Claim { id, at })
            },
            result: row.optional()?.map(|AsJson(report)| report),
        };
        let approval = Self { request, team_id, state };
        let agrees = approval.is_pending() == (status == Status::Pending)
            && (status.is_allowed() || approval.state.claim_by.is_none());
        let is_sound = agrees && (!approval.is_pending() || is_card(approval.card.raw().get()));
        is_sound.then_some(approval).ok_or_else(|| damaged("its columns disagree"))
    }
}

/// Nobody may be asked to allow what they cannot be shown. This is lenient, so that it holds for every format.
fn is_card(json: &str) -> bool {
    let members = serde_json::from_str::<HashMap<&str, IgnoredAny>>(json).unwrap_or_default();
    members.contains_key("headline") && members.contains_key("fields")
}

/// The statements that write new and changed rows.
pub(super) fn writes(rows: impl Iterator<Item = Unwritten>) -> Vec<Sql> {
    let (mut new, mut changed) = (Vec::new(), Vec::new());
    for Unwritten { stored, row } in rows {
        match stored {
            Some(stored) => changed.push((stored, row)),
            None => new.push(row),
        }
    }
    runs(&new).map(insert).chain(runs(&changed).map(update)).collect()
}

fn insert(rows: &[Arc<Approval>]) -> Sql {
    sql!(concat!("INSERT INTO tool_call_approvals (", request_columns!(), ", ", state_columns!(), ") VALUES"))
        .values(rows.iter().map(|row| request_args(row).into_iter().chain(state_args(row))))
}

/// Each change is guarded by the state that it was made from: from any other, the status comes out null,
/// and the schema fails the transaction.
fn update(changes: &[(Arc<Approval>, Arc<Approval>)]) -> Sql {
    let values = changes.iter().map(|(stored, row)| {
        let guard: [Arg; 3] =
            [(&row.num).into(), (&stored.status()).into(), (&stored.claimed_at().unwrap_or(0)).into()];
        guard.into_iter().chain(state_args(row))
    });
    sql!(concat!("WITH v (num, old_status, old_claimed_at, ", state_columns!(), ") AS (VALUES")).values(values).then(
        sql!(
            ") UPDATE tool_call_approvals AS a SET \
           status = CASE WHEN a.status = v.old_status AND COALESCE(a.claimed_at, 0) = v.old_claimed_at \
             THEN v.status END, \
           team_id = v.team_id, resolved_at = v.resolved_at, decided_by_type = v.decided_by_type, \
           decided_by_name = v.decided_by_name, end_reason = v.end_reason, note = v.note, \
           decided_seq = v.decided_seq, claim_by = v.claim_by, claim_id = v.claim_id, \
           claimed_at = v.claimed_at, result = v.result \
         FROM v WHERE a.num = v.num"
        ),
    )
}

/// Writes the parts of a request that stricter policy changes.
pub(super) fn revision(request: &Request) -> Sql {
    let revise =
        "UPDATE tool_call_approvals SET tier = ?, card = ?, offers_always = ?, offers = ?, rule_key = ? WHERE num = ?";
    let Request { tier, card, offers_always, offers, likeness, num, .. } = request;
    sql!(revise, tier, card, offers_always, offers.as_ref(), likeness.as_ref(), num)
}

pub(super) async fn pending(db: &mut Connection) -> Result<Vec<Approval>> {
    let nums = db.fetch(sql!("SELECT num FROM tool_call_approvals WHERE status = 'pending'")).await?;
    read(db, &nums).await
}

/// A few at a time, so that on a slow link no statement runs out of time.
pub(super) async fn read(db: &mut Connection, nums: &[Seq]) -> Result<Vec<Approval>> {
    let mut rows = Vec::new();
    for run in runs(nums) {
        rows.extend(db.fetch(numbered(run)).await?);
    }
    Ok(rows)
}

pub(super) fn numbered(nums: &[Seq]) -> Sql {
    select(sql!("WHERE num IN").values([nums.iter().map(Arg::from)]))
}

fn referenced(reference: &Reference) -> Sql {
    match reference {
        Reference::Id(id) => select(sql!("WHERE id = ?", id)),
        Reference::Num(num) => numbered(&[*num]),
    }
}

impl Store {
    pub async fn approval(&self, reference: &Reference) -> Result<Option<Arc<Approval>>> {
        Ok(self.first(referenced(reference)).await?.map(Arc::new))
    }
}

impl Tx<'_> {
    pub async fn approval(&mut self, reference: &Reference) -> Result<Option<Arc<Approval>>> {
        match self.pending().get(reference) {
            Some(row) => Ok(Some(Arc::clone(row))),
            None => self.first_approval(referenced(reference)).await,
        }
    }

    pub(super) async fn first_approval(&mut self, sql: Sql) -> Result<Option<Arc<Approval>>> {
        Ok(self.all_current(sql).await?.into_iter().next().map(Arc::new))
    }

    pub async fn approval_with_key(&mut self, idempotency_key: &Fingerprint) -> Result<Option<Arc<Approval>>> {
        self.first_approval(select(sql!("WHERE idempotency_key = ?", idempotency_key))).await
    }

    /// A few of the allows of this very call that its asker can still claim, those that a person gave first.
    pub async fn live_grants(
        &mut self,
        args_hash: &Fingerprint,
        token: &TokenId,
        (agent, project): (Option<&AgentId>, Option<&Name>),
    ) -> Result<Vec<Approval>> {
        let live = "WHERE claim_by > ? AND claimed_at IS NULL AND args_hash = ? AND token_id = ? \
                      AND agent_id IS NOT DISTINCT FROM ? AND project_id IS NOT DISTINCT FROM ? \
                    ORDER BY decided_by_type <> 'person', claim_by LIMIT 32";
        self.all_current(select(sql!(live, &self.now(), args_hash, token, agent, project))).await
    }

    /// The notices with this fingerprint that a person has dismissed since then.
    pub async fn dismissed(
        &mut self,
        tenant: &TenantId,
        args_hash: &Fingerprint,
        since: Millis,
    ) -> Result<Vec<Approval>> {
        let dismissed = "WHERE kind = 'notice' AND status = 'deny' AND args_hash = ? AND resolved_at > ?";
        let mut rows: Vec<Approval> = self.all_current(select(sql!(dismissed, args_hash, &since))).await?;
        rows.retain(|row| row.tenant == *tenant);
        Ok(rows)
    }
}
