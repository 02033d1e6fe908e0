//! The routes. Each is registered together with its description.

mod asking;
mod deciding;
mod definitions;
mod delegation;
mod directory;
mod history;
mod operations;
mod policy;
mod reading;
mod sessions;
mod tokens;

use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

use super::App;
use super::reply::{Reply, ok};
use crate::approval::{Approval, ApprovalView};
use crate::caller::Caller;
use crate::queue::LARGEST_PAGE;

pub fn all() -> OpenApiRouter<App> {
    let groups = [
        asking::routes(),
        reading::routes(),
        deciding::routes(),
        delegation::routes(),
        history::routes(),
        definitions::routes(),
        policy::routes(),
        directory::routes(),
        tokens::routes(),
        sessions::routes(),
        operations::routes(),
    ];
    groups.into_iter().fold(OpenApiRouter::new(), OpenApiRouter::merge)
}

#[derive(Serialize, ToSchema)]
struct OneApproval<'a> {
    approval: ApprovalView<'a>,
}

/// Gives a list its turn at memory, until it has been sent. Most pages are far from full, so it counts as a quarter.
async fn paged(app: &App, caller: &Caller, page: impl Future<Output = Reply>) -> Reply {
    let turn = app.memory.for_reply(&caller.token.id, LARGEST_PAGE / 4).await;
    Ok(turn.hold(page.await?).await)
}

fn one(app: &App, row: &Approval) -> Reply {
    ok(OneApproval { approval: row.view(app.site.as_str()) })
}
