//! The two steps that every action is made of: raising a row and ending one.

use std::sync::Arc;

use super::Queue;
use crate::approval::{
    Actor, AgentId, Approval, ApprovalId, Encoded, Ending, EventKind, Fingerprint, Kind, Name, Reference, Request,
    Sight, State, TenantId, Tier,
};
use crate::card::{Always, Draft};
use crate::error::{Error, Result};
use crate::store::Tx;

/// What every request has, whichever way it came in.
#[derive(Debug)]
pub struct Proposal {
    pub id: ApprovalId,
    pub tenant: TenantId,
    pub kind: Kind,
    pub tool_name: Name,
    pub agent_id: Option<AgentId>,
    pub args_hash: Fingerprint,
    pub draft: Draft,
}

impl Queue {
    /// The request that the next row gets, for the caller to fill in and [`raise`].
    pub(super) async fn request(
        &self,
        tx: &mut Tx<'_>,
        proposal: &Proposal,
        always: Option<Always>,
    ) -> Result<Request> {
        let tenant = tx.tenant(&proposal.tenant).await?;
        let agent_name = proposal.agent_id.as_ref().and_then(|id| tenant.agents.get(id)?.name.as_deref());
        let offers_always = matches!(always, Some(Always::Offered { .. }));
        Ok(Request {
            num: tx.next_seq(),
            id: proposal.id.clone(),
            code: self.codes.of(tx.next_seq()),
            tenant: proposal.tenant.clone(),
            kind: proposal.kind,
            tool_name: proposal.tool_name.clone(),
            agent_id: proposal.agent_id.clone(),
            project_id: None,
            task_id: None,
            run_id: None,
            cwd: None,
            token_id: None,
            gateway: None,
            gateway_request_id: None,
            args_summary: proposal.draft.args_summary.as_str().into(),
            args_hash: proposal.args_hash.clone(),
            reason: proposal.draft.reason().map(Into::into),
            tier: Tier::Confirm,
            card: Encoded::new(&proposal.draft.finish(agent_name, always)),
            abridged: proposal.draft.packed.is_some(),
            offers_always,
            offers: None,
            pins: None,
            likeness: None,
            claim_within: None,
            idempotency: None,
            created_at: tx.now(),
            expires_at: None,
        })
    }
}

/// A pending row for a request, in its agent's team.
pub(super) async fn row_for(tx: &mut Tx<'_>, request: Request) -> Result<Approval> {
    let tenant = tx.tenant(&request.tenant).await?;
    let team_id = request.agent_id.as_ref().and_then(|id| tenant.agents.get(id)?.team_id.clone());
    Ok(Approval { request: Arc::new(request), team_id, state: State::default() })
}

/// Stores the rest of a row that is about to be added shortened.
pub(super) async fn keep_whole(tx: &mut Tx<'_>, row: &Approval, draft: &Draft) -> Result<()> {
    let Some(packed) = &draft.packed else { return Ok(()) };
    Ok(tx.insert_packed(row.num, packed).await?)
}

/// Adds a row. With an `ending` it is only recorded, and never shows as a card.
pub(super) async fn raise(
    tx: &mut Tx<'_>,
    (request, draft): (Request, &Draft),
    asker: Actor,
    ending: Option<Ending>,
) -> Result<Arc<Approval>> {
    let row = row_for(tx, request).await?;
    keep_whole(tx, &row, draft).await?;
    let decider = ending.as_ref().and_then(|ending| ending.decided_by.clone());
    Ok(match ending.and_then(|ending| row.ended(ending, row.num)) {
        Some(state) => tx.insert(row.with_state(state), EventKind::Resolved, decider.unwrap_or(asker)),
        None => tx.insert(row, EventKind::Requested, asker),
    })
}

/// Ends a row and gives its new state, or its old one if it had ended for good.
pub(super) fn end(tx: &mut Tx<'_>, row: &Arc<Approval>, ending: Ending, actor: Actor) -> Arc<Approval> {
    let kind = if row.is_pending() { EventKind::Resolved } else { EventKind::Corrected };
    match row.ended(ending, tx.next_seq()) {
        Some(state) => tx.update(row, row.with_state(state), kind, actor),
        None => Arc::clone(row),
    }
}

/// Expires a pending row whose time has come, and gives the row as it then is.
pub(super) fn expire_if_due(tx: &mut Tx<'_>, row: Arc<Approval>) -> Arc<Approval> {
    match row.expires_at {
        Some(deadline) if row.is_pending() && row.retires_at() <= Some(tx.now()) => {
            let reason = if row.kind.is_mirrored() { Ending::UNCONFIRMED } else { "timeout" };
            end(tx, &row, Ending::expired(reason, deadline), Actor::broker())
        }
        _ => row,
    }
}

/// The row that a caller names, expired first if it is due.
pub(super) async fn current(tx: &mut Tx<'_>, sight: &Sight, reference: &Reference) -> Result<Arc<Approval>> {
    let row = tx.approval(reference).await?.filter(|row| sight.sees(row)).ok_or(Error::NO_APPROVAL)?;
    Ok(expire_if_due(tx, row))
}

/// The pending rows that meet a condition, less those that were due and have now expired.
pub(super) fn waiting(tx: &mut Tx<'_>, wanted: impl Fn(&Approval) -> bool) -> Vec<Arc<Approval>> {
    let rows: Vec<_> = tx.pending().iter().filter(|row| wanted(row)).cloned().collect();
    rows.into_iter().map(|row| expire_if_due(tx, row)).filter(|row| row.is_pending()).collect()
}
