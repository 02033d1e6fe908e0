//! Showing, listing and waiting for requests.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::{Page, Queue};
use crate::approval::{AgentId, Approval, Filter, Reference, Seq, Sight, Status, StatusFilter};
use crate::error::{Error, Result};
use crate::store::HistoryCursor;

impl Queue {
    pub async fn show(&self, sight: &Sight, reference: &Reference) -> Result<Arc<Approval>> {
        loop {
            let row = self.store.approval(reference).await?.filter(|row| sight.sees(row)).ok_or(Error::NO_APPROVAL)?;
            if !row.is_overdue(self.clock.now()) {
                return Ok(row);
            }
            self.retire(&[row]).await?;
        }
    }

    /// Brings what `sight` sees up to date: with the other replicas, and with the clock.
    pub async fn refresh(&self, sight: &Sight) -> Result<()> {
        self.store.catch_up().await?;
        let now = self.clock.now();
        let overdue: Vec<_> = self.feed.read(|rows| rows.overdue(now).filter(|row| sight.sees(row)).cloned().collect());
        if overdue.is_empty() { Ok(()) } else { self.retire(&overdue).await }
    }

    /// Pending rows oldest first, any others newest first. `cursor` is the last row's number.
    pub async fn list(
        &self,
        sight: &Sight,
        (filter, status): (&Filter, StatusFilter),
        paging: (Option<Seq>, i64),
    ) -> Result<Page<Approval>> {
        self.refresh(sight).await?;
        let fetch = |cursor: Option<Seq>, count| async move {
            match status {
                StatusFilter::Only(Status::Pending) => Ok(self.feed.read(|pending| {
                    let seen = pending.after(cursor.unwrap_or(0)).filter(|row| sight.sees(row) && filter.keeps(row));
                    seen.take(count as usize).map(|row| Approval::clone(row)).collect()
                })),
                _ => self.store.approvals(sight, (filter, status), cursor, count).await,
            }
        };
        Page::fill(paging, |row: &Approval| row.num, |_| true, fetch).await
    }

    /// Decided rows, newest decision first.
    pub async fn history(
        &self,
        sight: &Sight,
        agent_id: Option<&AgentId>,
        paging: (Option<HistoryCursor>, i64),
    ) -> Result<Page<Approval>> {
        let place = |row: &Approval| {
            HistoryCursor(row.state.ending.as_ref().map_or(0, |ending| ending.at), row.state.decided_seq.unwrap_or(0))
        };
        Page::fill(paging, place, |_| true, |cursor, count| self.store.history(sight, agent_id, cursor, count)).await
    }

    /// The row as soon as it ends, or as it is after `patience`.
    pub async fn wait(&self, sight: &Sight, reference: &Reference, patience: Duration) -> Result<Arc<Approval>> {
        let give_up = Instant::now() + patience;
        loop {
            let parked = self.feed.wait(reference).filter(|waiter| sight.sees(&waiter.row));
            let known_here = parked.is_some();
            if let Some(mut waiter) = parked {
                let deadline = waiter.row.expires_at.map(|moment| Instant::now() + self.clock.until(moment + 1));
                let wake = deadline.map_or(give_up, |deadline| deadline.min(give_up));
                if let Ok(Some(row)) = tokio::time::timeout_at(wake, waiter.ended()).await {
                    // Its agent may have moved to another team during the wait.
                    return Some(row).filter(|row| sight.sees(row)).ok_or(Error::NO_APPROVAL);
                }
            }
            // These are boxed so that a parked waiter does not carry their size.
            let row = Box::pin(self.show(sight, reference)).await?;
            if !row.is_pending() || give_up <= Instant::now() {
                return Ok(row);
            }
            if !known_here {
                Box::pin(self.store.ping()).await?;
            }
        }
    }
}
