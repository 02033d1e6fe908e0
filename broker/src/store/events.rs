//! The event log.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::damage::Slot;
use super::engine::Connection;
use super::row::{FromRow, Row, damaged};
use super::sql::{Arg, Sql, runs, sql};
use super::{Result, Store, approvals};
use crate::approval::{Actor, AgentId, Approval, Event, EventKind, Name, Seq, Sight, State, TeamId};
use crate::clock::Millis;

/// How many events are read at a time.
pub(super) const PAGE: usize = 256;

macro_rules! columns {
    () => {
        "seq, type, at, tenant_id, actor_type, actor_name, subject, agent_id, tool_name, detail, approval_num, team_id"
    };
}

/// An event whose row is not loaded yet.
struct Logged {
    event: Event,
    approval_num: Option<Seq>,
    team_id: Option<TeamId>,
}

impl FromRow for Logged {
    const SKIPPED_IF_DAMAGED: Option<&str> = Some("events");

    fn from_row(row: &mut Row) -> Result<Self> {
        let event = Event {
            seq: row.get()?,
            kind: row.get()?,
            at: row.get()?,
            tenant: row.get()?,
            actor: Actor { kind: row.get()?, name: row.get()? },
            approval: None,
            subject: row.optional()?,
            agent_id: row.optional()?,
            tool_name: row.optional()?,
            detail: row.optional()?,
        };
        Ok(Self { event, approval_num: row.optional()?, team_id: row.optional()? })
    }
}

fn select(rest: Sql) -> Sql {
    sql!(concat!("SELECT ", columns!(), " FROM events")).then(rest)
}

/// The statements that log these events.
pub(super) fn writes(events: &[Event]) -> Vec<Sql> {
    let args = |event: &Event| -> [Arg; 12] {
        [
            (&event.seq).into(),
            (&event.kind).into(),
            (&event.at).into(),
            (&event.tenant).into(),
            (&event.actor.kind).into(),
            (&event.actor.name).into(),
            event.subject.as_ref().into(),
            event.agent_id.as_ref().into(),
            event.tool_name.as_ref().into(),
            event.detail.as_ref().into(),
            event.approval.as_ref().map(|row| &row.num).into(),
            event.approval.as_ref().and_then(|row| row.team_id.as_ref()).into(),
        ]
    };
    let insert = || sql!(concat!("INSERT INTO events (", columns!(), ") VALUES"));
    runs(events).map(|run| insert().values(run.iter().map(args))).collect()
}

macro_rules! last_seq {
    () => {
        "SELECT COALESCE(MAX(seq), 0) FROM events"
    };
}
pub(super) use last_seq;

pub(super) async fn head(db: &mut Connection) -> Result<Seq> {
    Ok(db.fetch(sql!(last_seq!())).await?.pop().unwrap_or(0))
}

pub(super) async fn moment(db: &mut Connection, seq: Seq) -> Result<Option<Millis>> {
    Ok(db.fetch(sql!("SELECT at FROM events WHERE seq = ?", &seq)).await?.pop())
}

/// The next page of the log; `None` if the log does not go on from `head`, because retention has
/// overtaken us, the database was put back to an earlier state, or an event or its row is damaged.
pub(super) async fn following(db: &mut Connection, head: Seq) -> Result<Option<Vec<Event>>> {
    let slots: Vec<Slot<Logged>> = db.fetch(after(head).then(sql!("LIMIT ?", &(PAGE as i64)))).await?;
    let Some(logged) = slots.into_iter().map(|Slot(logged)| logged).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    if logged.is_empty() {
        return Ok((self::head(db).await? >= head).then(Vec::new));
    }
    if !logged.iter().zip(head + 1..).all(|(logged, seq)| logged.event.seq == seq) {
        return Ok(None);
    }
    let nums = nums(&logged);
    let rows = approvals::read(db, &nums).await?;
    Ok((rows.len() == nums.len()).then(|| joined(logged, rows)))
}

fn after(seq: Seq) -> Sql {
    select(sql!("WHERE seq > ? ORDER BY seq", &seq))
}

fn nums(logged: &[Logged]) -> Vec<Seq> {
    logged.iter().filter_map(|logged| logged.approval_num).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Gives each event its row. A row may be ahead of its event, except that a request is shown as it was raised.
fn joined(logged: Vec<Logged>, rows: Vec<Approval>) -> Vec<Event> {
    let rows: HashMap<Seq, Arc<Approval>> = rows.into_iter().map(|row| (row.num, Arc::new(row))).collect();
    let join = |Logged { event, approval_num, .. }| {
        let approval = approval_num.and_then(|num| rows.get(&num)).map(|row| match event.kind {
            EventKind::Requested => Arc::new(row.with_state(State::default())),
            _ => Arc::clone(row),
        });
        Event { approval, ..event }
    };
    logged.into_iter().map(join).collect()
}

/// One event, as the audit route shows it.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditEntry {
    pub seq: i64,
    #[serde(rename = "type")]
    kind: EventKind,
    at: i64,
    #[schema(required, value_type = Option<String>)]
    approval_id: Option<Arc<str>>,
    /// The request, token, rule, agent, tool or definition that it is about.
    #[schema(required, value_type = Option<String>)]
    subject: Option<Arc<str>>,
    #[schema(required)]
    agent_id: Option<AgentId>,
    #[schema(required)]
    tool_name: Option<Name>,
    actor: Actor,
    #[schema(required, value_type = Option<Object>)]
    detail: Option<Box<RawValue>>,
}

impl FromRow for AuditEntry {
    const SKIPPED_IF_DAMAGED: Option<&str> = Some("events");

    fn from_row(row: &mut Row) -> Result<Self> {
        let Logged { event, approval_num, .. } = Logged::from_row(row)?;
        let Event { seq, kind, at, actor, subject, agent_id, tool_name, detail, .. } = event;
        let detail = detail.map(RawValue::from_string).transpose().map_err(damaged)?;
        Ok(Self {
            seq,
            kind,
            at,
            approval_id: approval_num.and(subject.clone()),
            subject,
            agent_id,
            tool_name,
            actor,
            detail,
        })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    #[default]
    Oldest,
    Newest,
}

#[derive(Debug, Default)]
pub struct AuditQuery {
    pub agent_id: Option<AgentId>,
    pub tool_name: Option<Name>,
    pub approval_num: Option<Seq>,
    pub after: Option<Seq>,
    pub before: Option<Seq>,
    pub order: Order,
}

impl Store {
    /// The next page of the log, for every tenant: each event with its row, and the team that the row was in then.
    pub async fn events_after(&self, seq: Seq) -> Result<Vec<(Event, Option<TeamId>)>> {
        let logged: Vec<Logged> = self.page(after(seq), PAGE as i64).await?;
        let mut rows = Vec::new();
        for run in runs(&nums(&logged)) {
            rows.extend(self.all(approvals::numbered(run)).await?);
        }
        let teams: Vec<_> = logged.iter().map(|logged| logged.team_id.clone()).collect();
        Ok(joined(logged, rows).into_iter().zip(teams).collect())
    }

    pub async fn audit(&self, sight: &Sight, query: &AuditQuery, limit: i64) -> Result<Vec<AuditEntry>> {
        let order = match query.order {
            Order::Oldest => "ORDER BY seq",
            Order::Newest => "ORDER BY seq DESC",
        };
        let sql = select(sql!("WHERE tenant_id = ?", &sight.tenant))
            .and("agent_id = ?", sight.agent_id.as_ref())
            .and("team_id = ?", sight.team_id.as_ref())
            .and("agent_id = ?", query.agent_id.as_ref())
            .and("tool_name = ?", query.tool_name.as_ref())
            .and("approval_num = ?", query.approval_num.as_ref())
            .and("seq > ?", query.after.as_ref())
            .and("seq < ?", query.before.as_ref());
        self.page(sql.then(sql!(order)), limit).await
    }
}
