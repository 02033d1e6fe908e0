//! The record: decisions by agent, totals by day, and the audit log.

use std::borrow::Cow;

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::paged;
use crate::approval::{Actor, AgentId, Approval, ApprovalView, Name, Seq};
use crate::clock::DAY;
use crate::http::App;
use crate::http::input::{Body, Paging, Query};
use crate::http::reply::{Reply, ok};
use crate::http::roles::Approver;
use crate::queue::{Page, RecordBody};
use crate::store::{AuditEntry, AuditQuery, DayStats, Order};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(history, record)).routes(routes!(stats)).routes(routes!(audit))
}

/// One decision.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = DecisionRecord)]
struct Record<'a> {
    id: i64,
    #[schema(required)]
    agent_id: Option<&'a str>,
    /// `allow-once`, `allow-always` or `deny`.
    action: &'static str,
    tool_name: &'a str,
    /// The arguments, as masked JSON text.
    details: Cow<'a, str>,
    /// Whether long values in `details` are shortened.
    abridged: bool,
    /// When it was decided.
    created_at: i64,
    approval_id: &'a str,
    decided_by: &'a Actor,
}

impl<'a> Record<'a> {
    fn of(row: &'a Approval) -> Option<Self> {
        let (ending, ApprovalView { args_summary, abridged, .. }) = (row.state.ending.as_ref()?, row.view(""));
        Some(Self {
            id: row.state.decided_seq?,
            agent_id: row.agent_id.as_deref(),
            action: ending.status.decision()?.hyphenated(),
            tool_name: &row.tool_name,
            details: args_summary,
            abridged,
            created_at: ending.at,
            approval_id: &row.id,
            decided_by: ending.decided_by.as_ref()?,
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct ByAgent {
    #[param(value_type = Option<String>)]
    agent_id: Option<AgentId>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct History<'a> {
    records: Vec<Record<'a>>,
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List decisions, newest first
#[utoipa::path(get, path = "/api/approvals", params(ByAgent, Paging), responses((status = OK, body = History)))]
async fn history(
    State(app): State<App>,
    Approver(person): Approver,
    Query(ByAgent { agent_id }): Query<ByAgent>,
    Query(paging): Query<Paging>,
) -> Reply {
    paged(&app, &person, async {
        let Page { items, next_cursor } =
            app.queue.history(&person.sight, agent_id.as_ref(), paging.read(50, 200)?).await?;
        ok(History { records: items.iter().filter_map(Record::of).collect(), next_cursor })
    })
    .await
}

#[derive(Serialize, ToSchema)]
struct Recorded<'a> {
    record: Option<Record<'a>>,
}

/// Record a decision that was made elsewhere
///
/// It authorises nothing.
#[utoipa::path(post, path = "/api/approvals", request_body = RecordBody, responses((status = OK, body = Recorded)))]
async fn record(State(app): State<App>, Approver(person): Approver, Body(body): Body<RecordBody>) -> Reply {
    ok(Recorded { record: Record::of(&*app.queue.record(&person, body).await?) })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Span {
    /// 30 by default, 366 at most.
    days: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct Stats {
    days: Vec<DayStats>,
}

/// Count requests by UTC day, over the newest 100,000
#[utoipa::path(get, path = "/api/stats", params(ByAgent, Span), responses((status = OK, body = Stats)))]
async fn stats(
    State(app): State<App>,
    Approver(person): Approver,
    Query(ByAgent { agent_id }): Query<ByAgent>,
    Query(Span { days }): Query<Span>,
) -> Reply {
    let since = (app.queue.clock.now() / DAY + 1 - days.unwrap_or(30).clamp(1, 366)) * DAY;
    ok(Stats { days: app.queue.store.stats(&person.sight, agent_id.as_ref(), since).await? })
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct AuditFilter {
    #[param(value_type = Option<String>)]
    agent_id: Option<AgentId>,
    #[param(value_type = Option<String>)]
    tool_name: Option<Name>,
    approval_id: Option<String>,
    /// Only the events after this `seq`.
    after: Option<i64>,
    /// `oldest` first by default.
    order: Option<Order>,
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Audit {
    audit: Vec<AuditEntry>,
    #[schema(required)]
    next_cursor: Option<String>,
}

/// Read the event log
#[utoipa::path(get, path = "/api/tools/audit", params(AuditFilter, Paging), responses((status = OK, body = Audit)))]
async fn audit(
    State(app): State<App>,
    Approver(person): Approver,
    Query(AuditFilter { agent_id, tool_name, approval_id, after, order }): Query<AuditFilter>,
    Query(paging): Query<Paging>,
) -> Reply {
    let (store, order) = (&app.queue.store, order.unwrap_or_default());
    let approval_num = match approval_id {
        Some(id) => match store.approval(&app.queue.reference(&id)?).await? {
            Some(row) => Some(row.num),
            None => return ok(Audit::default()),
        },
        None => None,
    };
    let fetch = |cursor: Option<Seq>, count| {
        let (after, before) = match order {
            Order::Oldest => (after.max(cursor), None),
            Order::Newest => (after, cursor),
        };
        let (agent_id, tool_name, sight) = (agent_id.clone(), tool_name.clone(), &person.sight);
        async move {
            store.audit(sight, &AuditQuery { agent_id, tool_name, approval_num, after, before, order }, count).await
        }
    };
    app.queue.refresh(&person.sight).await?;
    paged(&app, &person, async {
        let page = Page::fill(paging.read(500, 1000)?, |entry: &AuditEntry| entry.seq, |_| true, fetch).await?;
        ok(Audit { audit: page.items, next_cursor: page.next_cursor })
    })
    .await
}
