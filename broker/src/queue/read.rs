//! Showing, listing and waiting for requests.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Queue;
use crate::approval::{Approval, Filter, Reference, Seq, Sight, Status, StatusFilter};
use crate::error::{Error, Result};

/// Some of a list, and whether more follows.
#[derive(Debug)]
pub struct Page<T> {
    pub items: Vec<T>,
    more: bool,
}

impl<T> Page<T> {
    /// From up to `limit + 1` items.
    pub fn new(mut items: Vec<T>, limit: i64) -> Self {
        let more = items.len() > limit as usize;
        items.truncate(limit as usize);
        Self { items, more }
    }

    pub fn next_cursor<C: ToString>(&self, place: impl Fn(&T) -> C) -> Option<String> {
        self.items.last().filter(|_| self.more).map(|last| place(last).to_string())
    }
}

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
        cursor: Option<Seq>,
        limit: i64,
    ) -> Result<Page<Arc<Approval>>> {
        self.refresh(sight).await?;
        let rows = if status == StatusFilter::Only(Status::Pending) {
            self.feed.read(|pending| {
                let seen = pending.after(cursor.unwrap_or(0)).filter(|row| sight.sees(row) && filter.keeps(row));
                seen.take(limit as usize + 1).cloned().collect()
            })
        } else {
            self.store.approvals(sight, (filter, status), cursor, limit + 1).await?.into_iter().map(Arc::new).collect()
        };
        Ok(Page::new(rows, limit))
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
