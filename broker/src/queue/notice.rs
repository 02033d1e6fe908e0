//! Notices: word of failed or stalled work, which needs no answer to go on.

use std::sync::Arc;

use serde_json::json;

use super::Queue;
use super::transition::{Proposal, raise};
use crate::approval::{Actor, ActorType, Approval, ApprovalId, Ending, Kind, Name, Request, Status};
use crate::card::{Draft, Subject};
use crate::clock::{DAY, Millis};
use crate::error::{Error, Result};
use crate::store::Tx;

const PER_TOOL: usize = 5;
const MUTED_FOR: Millis = DAY;
const TOOL_FAILED: &str = "tool.failed";

/// Raises a notice, unless an identical one is waiting or was dismissed.
pub(super) async fn post(
    tx: &mut Tx<'_>,
    queue: &Queue,
    (notice, draft): (Request, &Draft),
    asker: Actor,
) -> Result<Arc<Approval>> {
    let from = notice.asker();
    // A tool host sees only its own asks, so it cannot be given another token's row.
    let identical = |row: &Approval| row.args_hash == notice.args_hash && row.token_id == notice.token_id;
    let alike: Vec<_> =
        tx.pending().of(&notice.tenant, Kind::Notice, &from).filter(|row| row.tool_name == notice.tool_name).collect();
    if let Some(&row) = alike.iter().find(|row| identical(row)) {
        return Ok(Arc::clone(row));
    }
    let waiting = alike.len();
    let dismissed = tx.dismissed(&notice.tenant, &notice.args_hash, tx.now() - MUTED_FOR).await?;
    if dismissed.iter().any(|row| row.asker() == from) {
        let muted = Actor::new(ActorType::Policy, "muted for a day after being dismissed");
        return raise(tx, (notice, draft), asker, Some(Ending::decided(Status::Blocked, muted, tx.now()))).await;
    }
    if waiting >= PER_TOOL {
        return Err(Error::QueueFull(format!("This agent already has {PER_TOOL} notices of this kind waiting.")));
    }
    queue.check_caps(tx.pending().load(
        &notice.tenant,
        Kind::Notice,
        notice.token_id.as_ref(),
        notice.agent_id.as_ref(),
    ))?;
    raise(tx, (notice, draft), asker, None).await
}

/// Tells a person that something they allowed has failed, if there is room. The row has the result either way.
pub(super) async fn tool_failed(tx: &mut Tx<'_>, queue: &Queue, row: &Approval, summary: Option<&str>) -> Result<()> {
    let args = json!({ "tool": row.tool_name, "summary": summary, "approval": row.code });
    let subject = Subject {
        agent_id: row.agent_id.as_deref(),
        project_id: row.project_id.as_deref(),
        task_id: row.task_id.as_deref(),
        run_id: row.run_id.as_deref(),
        ..Subject::new(Kind::Notice, TOOL_FAILED, &args)
    };
    let proposal = Proposal {
        id: ApprovalId::fresh(),
        tenant: row.tenant.clone(),
        kind: Kind::Notice,
        tool_name: Name::new(TOOL_FAILED),
        agent_id: row.agent_id.clone(),
        // Without the code, so that the same failure again is the same notice.
        args_hash: queue.store.key().digest(&["failure"], [&args["tool"], &args["summary"]]),
        draft: Draft::new(&subject),
    };
    let notice = Request {
        project_id: row.project_id.clone(),
        task_id: row.task_id.clone(),
        run_id: row.run_id.clone(),
        token_id: row.token_id.clone(),
        ..queue.request(tx, &proposal, None).await?
    };
    match post(tx, queue, (notice, &proposal.draft), Actor::broker()).await {
        Ok(_) | Err(Error::QueueFull(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
