//! Showing, listing and waiting for requests.

use std::time::Duration;

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{OneApproval, one, paged};
use crate::approval::{ApprovalView, Filter, Status, StatusFilter};
use crate::caller::Caller;
use crate::error::Error;
use crate::http::App;
use crate::http::input::{Paging, Query, Row};
use crate::http::reply::{Reply, ok};
use crate::queue::{LARGEST_PAGE, Page};
use crate::store;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list)).routes(routes!(show)).routes(routes!(wait))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// `pending` by default, oldest first. Any other status, `ended` or `all` is newest first.
    #[param(value_type = Option<String>)]
    status: Option<StatusFilter>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Approvals<'a> {
    approvals: Vec<ApprovalView<'a>>,
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List requests
#[utoipa::path(get, path = "/api/tools/approvals", params(Which, Filter, Paging), responses((status = OK, body = Approvals)))]
async fn list(
    State(app): State<App>,
    caller: Caller,
    Query(Which { status }): Query<Which>,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Reply {
    let wanted = (&filter, status.unwrap_or(StatusFilter::Only(Status::Pending)));
    paged(&app, &caller, async {
        let Page { items, next_cursor } = app.queue.list(&caller.sight, wanted, paging.read(500, 1000)?).await?;
        ok(Approvals { approvals: items.iter().map(|row| row.view(app.site.as_str())).collect(), next_cursor })
    })
    .await
}

/// Show one request whole, by its id or its code
#[utoipa::path(get, path = "/api/tools/approvals/{id}", responses((status = OK, body = OneApproval)))]
async fn show(State(app): State<App>, caller: Caller, Row(row): Row) -> Reply {
    let row = app.queue.show(&caller.sight, &row).await?;
    if !row.abridged {
        return ok(OneApproval { approval: row.view_whole(None, app.site.as_str()) });
    }
    let turn = app.memory.for_reply(&caller.token.id, LARGEST_PAGE).await;
    let (packed, site) = (app.queue.store.packed(&row).await?, app.site.clone());
    let reply = app.memory.showing.work(move || {
        let whole = packed.map(|packed| store::unpack(&row, &packed)).transpose()?;
        ok(OneApproval { approval: row.view_whole(whole, site.as_str()) })
    });
    Ok(turn.hold(reply.await?).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct Patience {
    /// 30 seconds by default, 10 minutes at most.
    timeout_ms: Option<u64>,
}

/// Wait for a request to end
#[utoipa::path(
    get, path = "/api/tools/approvals/{id}/wait", params(Patience),
    responses((status = OK, description = "Its ending, or still `pending` at the timeout", body = OneApproval)),
)]
async fn wait(State(app): State<App>, caller: Caller, Row(row): Row, Query(patience): Query<Patience>) -> Reply {
    let patience = Duration::from_millis(patience.timeout_ms.unwrap_or(30_000).min(600_000));
    let row = tokio::select! {
        biased;
        () = caller.ended(&app.queue.clock) => return Err(Error::REVOKED),
        row = app.queue.wait(&caller.sight, &row, patience) => row?,
        () = app.tasks.stopping() => Box::pin(app.queue.show(&caller.sight, &row)).await?,
    };
    one(&app, &row)
}
