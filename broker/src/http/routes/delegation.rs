//! A delegation in one call.

use axum::extract::State;
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::App;
use crate::http::input::{Raw, document, parse};
use crate::http::reply::{Reply, ok};
use crate::http::roles::Agent;
use crate::queue::{Delegation, DelegationOutcome};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(delegate))
}

#[derive(Serialize, ToSchema)]
struct Delegated {
    resolution: DelegationOutcome,
}

/// Ask to delegate, wait, and claim
///
/// Hanging up withdraws the request.
#[utoipa::path(
    post, path = "/api/governance/delegation-approval", request_body = Delegation,
    responses((status = OK, body = Delegated)),
)]
async fn delegate(State(app): State<App>, Agent(agent): Agent, body: Raw) -> Reply {
    app.asks.check(&agent.token.id)?;
    let (queue, caller) = (app.queue.clone(), agent.clone());
    let delegation = body.with(move |bytes| queue.prepare_delegation(&caller, parse(bytes)?, document(bytes)?)).await?;
    drop(body);
    // A hang-up drops this handler, so the work runs apart from it, and is told.
    let hung_up = CancellationToken::new();
    let _on_drop = hung_up.clone().drop_guard();
    let delegating = app.tasks.clone().finish(async move {
        let abandoned = async {
            tokio::select! {
                () = hung_up.cancelled() => {}
                () = agent.ended(&app.queue.clock) => {}
                () = app.tasks.stopping() => {}
            }
        };
        app.queue.delegate(&agent, delegation, abandoned).await
    });
    ok(Delegated { resolution: delegating.await.unwrap_or(Ok(DelegationOutcome::Timeout))? })
}
