//! Bringing the rows in line with a Gateway's lists. It redelivers nothing, drops a slow client's events, and
//! says nothing of what its own restart cancelled.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use needsyou_gateway_client::{ApprovalKind, ApprovalRequest, CallError, Hello, Problem};

use super::link::Link;
use super::relay::kind_of;
use super::sighting::{key_of, quote};
use super::status::{Health, LinkState};
use crate::approval::Approval;
use crate::clock::{Millis, SECOND};
use crate::error::{Error, Result};

const ASKS_AT_ONCE: usize = 16;
/// A request that is listed this long after its deadline shows that the two clocks disagree.
const MOST_SKEW: Millis = 10 * SECOND;

impl Link {
    /// A kind whose list fails is left as it is.
    pub(super) async fn reconcile(self: &Arc<Self>, hello: &Hello) -> Result<(), Health> {
        let mut health = self.store_unstored().await.map_err(unstorable);
        let (mut open, asked_at) = (self.open_rows().await.map_err(unstorable)?, self.queue.clock.now());
        let lists = join_all(ApprovalKind::ALL.map(|kind| self.client.pending(kind))).await;
        let mut listed = Vec::new();
        for (kind, list) in ApprovalKind::ALL.into_iter().zip(lists) {
            let is_unknown_there = kind != ApprovalKind::Exec && !hello.methods.contains(&kind.list_method());
            match list {
                Ok(requests) => listed.extend(requests),
                Err(CallError::Rejected(_)) if is_unknown_there => {}
                Err(error) => {
                    open.retain(|row| kind_of(row) != kind);
                    health = Err(unlistable(&error));
                }
            }
        }
        if listed.iter().filter_map(|request| request.expires_at_ms).any(|deadline| deadline < asked_at - MOST_SKEW) {
            health = health.and(Err(skewed()));
        }
        health.and(self.merge(&open, listed).await.map_err(unstorable))
    }

    /// The rows whose ending the Gateway has yet to tell.
    async fn open_rows(&self) -> Result<Vec<Arc<Approval>>> {
        let unconfirmed = self.queue.store.unconfirmed(self.source()).await?.into_iter().map(Arc::new);
        let ours = |row: &&Arc<Approval>| self.source().raised(row);
        Ok(self.queue.feed.read(|pending| pending.iter().filter(ours).cloned().chain(unconfirmed).collect()))
    }

    async fn merge(self: &Arc<Self>, open: &[Arc<Approval>], mut listed: Vec<ApprovalRequest>) -> Result<()> {
        let key = |request: &ApprovalRequest| self.reader().key(&request.id, request.created_at_ms);
        let there: HashSet<_> = listed.iter().map(key).collect();
        let here: HashSet<_> = open.iter().filter_map(|row| key_of(row)).collect();
        listed.retain(|request| !here.contains(&key(request)));
        listed.sort_by_key(|request| request.created_at_ms);
        let raised = self.raise(listed).await;

        let gone = open.iter().filter(|row| key_of(row).is_none_or(|key| !there.contains(key)));
        let asks: Vec<_> = gone.map(|row| self.ask_after(row)).collect();
        let settled: Vec<_> = stream::iter(asks).buffer_unordered(ASKS_AT_ONCE).collect().await;
        raised.and(settled.into_iter().collect())
    }

    /// Ends a row as the Gateway's record says. If that cannot be had, the next round asks again.
    async fn ask_after(&self, row: &Approval) -> Result<()> {
        let Ok(record) = self.client.approval(row.gateway_request_id.as_deref().unwrap_or_default()).await else {
            return Ok(());
        };
        match self.reader().verdict_on(row, record.as_ref()) {
            Some(verdict) => self.queue.settle(row, verdict).await.map(drop),
            None => Ok(()),
        }
    }
}

fn unlistable(error: &CallError) -> Health {
    match error {
        CallError::Rejected(_) | CallError::Unreadable(_) => Health {
            state: LinkState::Blind,
            detail: Some(format!("Its waiting requests cannot be listed: {}.", quote(&error.to_string()))),
            fix: Some("See the Gateway's log: `openclaw logs`.".to_owned()),
        },
        CallError::Draining(drain) => Health {
            fix: Some("Answer its cards, if it has any: it waits for them first.".to_owned()),
            ..(&Problem::Draining(*drain)).into()
        },
        CallError::NotConnected | CallError::Disconnected | CallError::TimedOut => (&Problem::Silent).into(),
    }
}

pub(super) fn unstorable(error: Error) -> Health {
    let fix = "Bring the database back. The Gateway keeps its requests meanwhile.";
    Health { state: LinkState::Blind, detail: Some(error.to_string()), fix: Some(fix.to_owned()) }
}

fn skewed() -> Health {
    let detail = "Its requests are past their deadline by the broker's clock while it still holds them.";
    let fix = "Set the clocks of both machines right.";
    Health { state: LinkState::Blind, detail: Some(detail.to_owned()), fix: Some(fix.to_owned()) }
}
