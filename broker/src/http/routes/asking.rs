//! What an agent does: ask, withdraw, claim and report.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{OneApproval, one};
use crate::approval::{ApprovalView, Kind};
use crate::http::App;
use crate::http::input::{Body, RawAsk, RawClaim, Row, parse};
use crate::http::reply::{Reply, with_status};
use crate::http::roles::Agent;
use crate::queue::{Ask, ClaimBody, ResultBody};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(ask)).routes(routes!(cancel)).routes(routes!(claim)).routes(routes!(report))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Awaiting<'a> {
    approval: ApprovalView<'a>,
    /// Always `awaiting-user-approval`.
    disposition: &'static str,
    requires_user_action: bool,
    /// For a model to read.
    instruction: &'static str,
}

/// Ask for approval
#[utoipa::path(
    post, path = "/api/tools/approvals", request_body = Ask,
    params(("Idempotency-Key" = Option<String>, Header, description = "The same key and request get the same row")),
    responses(
        (status = ACCEPTED, description = "Waiting for a person", body = Awaiting),
        (status = OK, description = "Already decided", body = OneApproval),
    ),
)]
async fn ask(State(app): State<App>, Agent(agent): Agent, headers: HeaderMap, RawAsk(body): RawAsk) -> Reply {
    app.asks.check(&agent.token.id)?;
    let key = headers.get("idempotency-key").filter(|key| !key.is_empty());
    let (queue, key) = (app.queue.clone(), key.map(|key| key.as_bytes().escape_ascii().to_string()));
    let row =
        app.queue.admit(body.with(move |bytes| queue.prepare(&agent, parse(bytes)?, key.as_deref())).await?).await?;
    if !row.is_pending() {
        return one(&app, &row);
    }
    let instruction = match row.kind {
        Kind::Notice => "A person will see this notice. Do not wait for it, and do not send it again.",
        _ => "A person has been asked. Wait for their answer or end your turn. Do not retry, or try another way.",
    };
    let (approval, disposition) = (row.view(app.site.as_str()), "awaiting-user-approval");
    with_status(StatusCode::ACCEPTED, Awaiting { approval, disposition, requires_user_action: true, instruction })
}

/// Withdraw a request
#[utoipa::path(post, path = "/api/tools/approvals/{id}/cancel", responses((status = OK, body = OneApproval)))]
async fn cancel(State(app): State<App>, Agent(agent): Agent, Row(row): Row) -> Reply {
    one(&app, &*app.queue.cancel(&agent, row).await?)
}

/// Claim an allow, just before acting
#[utoipa::path(
    post, path = "/api/tools/approvals/{id}/claim", request_body = ClaimBody,
    responses((status = OK, body = OneApproval)),
)]
async fn claim(State(app): State<App>, Agent(agent): Agent, Row(row): Row, RawClaim(body): RawClaim) -> Reply {
    let (queue, cwd) = (app.queue.clone(), app.queue.folder_of(&row).await?);
    let presented = body.with(move |bytes| Ok(queue.prepare_claim(&parse(bytes)?, cwd.as_deref()))).await?;
    one(&app, &*app.queue.claim(&agent, row, presented).await?)
}

/// Report what came of a claim
#[utoipa::path(
    post, path = "/api/tools/approvals/{id}/result", request_body = ResultBody,
    responses((status = OK, body = OneApproval)),
)]
async fn report(State(app): State<App>, Agent(agent): Agent, Row(row): Row, Body(body): Body<ResultBody>) -> Reply {
    one(&app, &*app.queue.report(&agent, row, body).await?)
}
