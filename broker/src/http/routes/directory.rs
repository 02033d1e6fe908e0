//! Agents and tools.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::paged;
use crate::approval::{AgentId, Name, Tier};
use crate::caller::Caller;
use crate::http::App;
use crate::http::input::{Body, Paging, Path, Query};
use crate::http::reply::{Done, Reply, ok};
use crate::http::roles::{Admin, AgentOrAdmin, Approver};
use crate::queue::{AgentBody, Page, ToolBody};
use crate::store::{Agent, Tool};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_agents))
        .routes(routes!(put_agent))
        .routes(routes!(list_tools))
        .routes(routes!(put_tool, delete_tool))
}

#[derive(Serialize, ToSchema)]
struct Agents {
    agents: Vec<Agent>,
}

/// List agents' names and teams
#[utoipa::path(get, path = "/api/agents", responses((status = OK, body = Agents)))]
async fn list_agents(State(app): State<App>, Approver(person): Approver) -> Reply {
    ok(Agents { agents: app.queue.agents(&person.sight).await? })
}

#[derive(Serialize, ToSchema)]
struct OneAgent {
    agent: Agent,
}

/// Set an agent's name and team
#[utoipa::path(put, path = "/api/agents/{id}", request_body = AgentBody, responses((status = OK, body = OneAgent)))]
async fn put_agent(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<AgentId>,
    Body(body): Body<AgentBody>,
) -> Reply {
    ok(OneAgent { agent: app.queue.put_agent(&admin, id, body).await? })
}

#[derive(Serialize, ToSchema)]
struct ListedTool {
    #[serde(flatten)]
    tool: Tool,
    tier: Tier,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Tools {
    tools: Vec<ListedTool>,
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List the tools that hosts have registered
#[utoipa::path(get, path = "/api/tools", params(Paging), responses((status = OK, body = Tools)))]
async fn list_tools(State(app): State<App>, caller: Caller, Query(paging): Query<Paging>) -> Reply {
    paged(&app, &caller, async {
        let Page { items, next_cursor } = app.queue.tools(&caller.sight.tenant, paging.read(1000, 1000)?).await?;
        ok(Tools { tools: items.into_iter().map(|(tool, tier)| ListedTool { tool, tier }).collect(), next_cursor })
    })
    .await
}

#[derive(Serialize, ToSchema)]
struct OneTool {
    tool: Tool,
}

/// Register a tool, or say whether it is available
#[utoipa::path(put, path = "/api/tools/{name}", request_body = ToolBody, responses((status = OK, body = OneTool)))]
async fn put_tool(
    State(app): State<App>,
    AgentOrAdmin(caller): AgentOrAdmin,
    Path(name): Path<Name>,
    Body(body): Body<ToolBody>,
) -> Reply {
    ok(OneTool { tool: app.queue.put_tool(&caller, name, body).await? })
}

/// Delete a tool
#[utoipa::path(delete, path = "/api/tools/{name}", responses((status = OK, body = Done)))]
async fn delete_tool(State(app): State<App>, AgentOrAdmin(caller): AgentOrAdmin, Path(name): Path<Name>) -> Reply {
    app.queue.delete_tool(&caller, name).await?;
    ok(Done {})
}
