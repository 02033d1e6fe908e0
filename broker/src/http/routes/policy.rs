//! A tenant's policy.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::App;
use crate::http::input::Body;
use crate::http::reply::{Reply, ok};
use crate::http::roles::Admin;
use crate::policy::{Entry, TenantPolicy};
use crate::queue::PolicyBody;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(show_policy, put_policy))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PolicyView<'a> {
    policy: TenantPolicy,
    /// The families that the operator's entries name.
    known_families: Vec<&'a str>,
    /// The operator's entries, which only the settings file changes.
    entries: Vec<&'a Entry>,
    /// Whether those are the starter policy's.
    starter: bool,
}

fn view(app: &App, policy: TenantPolicy) -> Reply {
    let operator = app.queue.policy();
    let known_families = operator.families().into_keys().collect();
    ok(PolicyView { policy, known_families, entries: operator.entries().collect(), starter: operator.is_starter() })
}

/// Show the policy
#[utoipa::path(get, path = "/api/policy", responses((status = OK, body = PolicyView)))]
async fn show_policy(State(app): State<App>, Admin(admin): Admin) -> Reply {
    view(&app, app.queue.store.tenant_policy(&admin.sight.tenant).await?)
}

/// Replace the policy
#[utoipa::path(put, path = "/api/policy", request_body = PolicyBody, responses((status = OK, body = PolicyView)))]
async fn put_policy(State(app): State<App>, Admin(admin): Admin, Body(body): Body<PolicyBody>) -> Reply {
    view(&app, app.queue.put_policy(&admin, body).await?)
}
