//! Things that are approved once and run often.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::paged;
use crate::approval::{AgentId, ApprovalId, Name};
use crate::caller::Caller;
use crate::http::App;
use crate::http::input::{Paging, Path, Query, Raw, document};
use crate::http::reply::{Done, Reply, ok};
use crate::http::roles::{Agent, AgentOrAdmin};
use crate::queue::{Check, DefinitionState, Page};
use crate::store;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_definitions))
        .routes(routes!(show_definition, save_definition, delete_definition))
        .routes(routes!(check_definition))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Definition {
    key: Name,
    #[schema(required)]
    name: Option<String>,
    #[schema(required)]
    description: Option<String>,
    state: DefinitionState,
    /// The card for its present behaviour.
    approval_id: ApprovalId,
    #[schema(required)]
    agent_id: Option<AgentId>,
    uses: Vec<Name>,
    updated_at: i64,
}

impl From<store::Definition> for Definition {
    fn from(stored: store::Definition) -> Self {
        let store::Definition { key, name, description, status, approval_id, agent_id, uses, updated_at, .. } = stored;
        Self { key, name, description, state: status.into(), approval_id, agent_id, uses, updated_at }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Definitions {
    definitions: Vec<Definition>,
    #[schema(required)]
    next_cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct OneDefinition {
    definition: Definition,
}

/// List definitions
#[utoipa::path(get, path = "/api/definitions", params(Paging), responses((status = OK, body = Definitions)))]
async fn list_definitions(State(app): State<App>, caller: Caller, Query(paging): Query<Paging>) -> Reply {
    paged(&app, &caller, async {
        let Page { items, next_cursor } = app.queue.definitions(&caller, paging.read(1000, 1000)?).await?;
        ok(Definitions { definitions: items.into_iter().map(Into::into).collect(), next_cursor })
    })
    .await
}

/// Show a definition
#[utoipa::path(get, path = "/api/definitions/{key}", responses((status = OK, body = OneDefinition)))]
async fn show_definition(State(app): State<App>, caller: Caller, Path(key): Path<Name>) -> Reply {
    ok(OneDefinition { definition: app.queue.definition(&caller, &key).await?.into() })
}

/// Save a definition, and ask for approval if its behaviour has changed
#[utoipa::path(put, path = "/api/definitions/{key}", request_body = Object, responses((status = OK, body = OneDefinition)))]
async fn save_definition(State(app): State<App>, Agent(agent): Agent, Path(key): Path<Name>, body: Raw) -> Reply {
    app.definition_saves.check(&agent.token.id)?;
    ok(OneDefinition { definition: app.queue.save_definition(&agent, key, body.with(document).await?).await?.into() })
}

/// Delete a definition
#[utoipa::path(delete, path = "/api/definitions/{key}", responses((status = OK, body = Done)))]
async fn delete_definition(State(app): State<App>, AgentOrAdmin(caller): AgentOrAdmin, Path(key): Path<Name>) -> Reply {
    app.queue.delete_definition(&caller, key).await?;
    ok(Done {})
}

#[derive(Serialize, ToSchema)]
struct Checked {
    runnable: bool,
    state: DefinitionState,
    /// Why it may not run.
    #[schema(required)]
    obstacle: Option<String>,
}

/// Check the document that is about to run
#[utoipa::path(post, path = "/api/definitions/{key}/check", request_body = Object, responses((status = OK, body = Checked)))]
async fn check_definition(State(app): State<App>, Agent(agent): Agent, Path(key): Path<Name>, body: Raw) -> Reply {
    let Check { state, obstacle } =
        app.queue.check_definition(&agent.sight.tenant, key, body.with(document).await?).await?;
    ok(Checked { runnable: obstacle.is_none(), state, obstacle })
}
