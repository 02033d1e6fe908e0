//! A person's decision, and the rules that Always leaves.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::approval::{ApprovalView, OfferId, RuleId, Scope};
use crate::error::Error;
use crate::http::App;
use crate::http::input::{Body, Path, Query, Row};
use crate::http::reply::{Done, Reply, ok};
use crate::http::roles::Approver;
use crate::queue::{Answer, Choice, Reach, Resolution, RuleView};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(resolve))
        .routes(routes!(reach))
        .routes(routes!(list_rules))
        .routes(routes!(revoke_rule))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Resolved<'a> {
    approval: ApprovalView<'a>,
    /// True if it had ended before this answer came. `approval` says how.
    already_resolved: bool,
}

/// Decide a request
#[utoipa::path(
    post, path = "/api/tools/approvals/{id}/resolve", request_body = Answer,
    responses((status = OK, body = Resolved)),
)]
async fn resolve(
    State(app): State<App>,
    Approver(person): Approver,
    Row(row): Row,
    Body(answer): Body<Answer>,
) -> Reply {
    let mut resolution = app.queue.resolve(&person, row, answer).await?;
    loop {
        let (row, already_resolved) = match resolution {
            Resolution::Decided(row) => (row, false),
            Resolution::TooLate(row) => (row, true),
            Resolution::ForGateway(row, answer) => {
                resolution = Box::pin(app.gateways.relay(&person, row, answer)).await?;
                continue;
            }
        };
        return ok(Resolved { approval: row.view(app.site.as_str()), already_resolved });
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Chosen {
    offer: Option<OfferId>,
    scope: Option<Scope>,
}

/// Tell what Always on this request would cover
#[utoipa::path(
    get, path = "/api/tools/approvals/{id}/reach",
    params(Chosen, ("vary" = Option<Vec<String>>, Query, description = "Once for each argument that may vary")),
    responses((status = OK, body = Reach)),
)]
async fn reach(
    State(app): State<App>,
    Approver(person): Approver,
    Row(row): Row,
    Query(Chosen { offer, scope }): Query<Chosen>,
    Query(pairs): Query<Vec<(String, String)>>,
) -> Reply {
    let vary = pairs.into_iter().filter(|(key, _)| key == "vary").map(|(_, pointer)| pointer).collect();
    ok(app.queue.reach(&person.sight, &row, &Choice { offer, vary, scope }).await?)
}

#[derive(Serialize, ToSchema)]
struct Rules {
    rules: Vec<RuleView>,
}

/// List the broker's rules, and what Gateways have remembered
#[utoipa::path(get, path = "/api/rules", responses((status = OK, body = Rules)))]
async fn list_rules(State(app): State<App>, Approver(person): Approver) -> Reply {
    let (mut rules, remembered) = tokio::try_join!(app.queue.rules(&person.sight), app.gateways.rules(&person.sight))?;
    rules.extend(remembered);
    ok(Rules { rules })
}

/// Revoke a rule of either kind
#[utoipa::path(delete, path = "/api/rules/{id}", responses((status = OK, body = Done)))]
async fn revoke_rule(State(app): State<App>, Approver(person): Approver, Path(id): Path<RuleId>) -> Reply {
    let revoked = app.queue.revoke_rule(&person, &id).await? || app.gateways.revoke_rule(&person, &id).await?;
    if revoked { ok(Done {}) } else { Err(Error::NotFound("rule")) }
}
