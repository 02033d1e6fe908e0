//! Requests that began and ended while no broker was listening.

use std::sync::Arc;

use super::link::Link;
use crate::clock::{DAY, MINUTE, Millis};
use crate::error::Result;

/// How far back a first link reads, and for how long a refusal counts as news.
const RECENT: Millis = DAY;
/// An ending may reach the history a little after the time that it bears.
const OVERLAP: Millis = MINUTE;
/// Bounds the memory and time of one import to 10,000 endings, the newest.
const MOST_PAGES: usize = 100;

impl Link {
    /// Stores the endings since the last import. Those that are known already change nothing.
    pub(super) async fn import_history(self: &Arc<Self>) -> Result<()> {
        let (store, now) = (&self.queue.store, self.queue.clock.now());
        let read_until = store.history_cursor(self.source()).await?;
        let since = read_until.map_or(now - RECENT, |until| until.min(now) - OVERLAP);
        let (mut records, mut cursor) = (Vec::new(), None);
        for _ in 0..MOST_PAGES {
            let page = self.client.history(cursor.as_deref()).await?;
            let (recent, older): (Vec<_>, Vec<_>) =
                page.items.into_iter().partition(|record| record.resolved_at_ms.is_none_or(|at| at >= since));
            records.extend(recent.into_iter().filter(|record| record.created_at_ms.is_some()));
            cursor = page.next_cursor.filter(|_| older.is_empty());
            if cursor.is_none() {
                break;
            }
        }
        // An event has more of a request than the history, and a row keeps what it was first told.
        self.catch_up().await?;
        for page in records.rchunks(100) {
            let news =
                page.iter().rev().filter_map(|record| Some((record.request()?, Some(self.reader().verdict(record)?))));
            self.store(news.collect()).await?;
        }
        let newest =
            records.iter().filter_map(|record| record.resolved_at_ms).max().unwrap_or(since + OVERLAP).min(now);
        if read_until != Some(newest) {
            self.queue.note_history_read(self.source(), newest).await?;
        }
        let missed = store.missed(self.source(), now - RECENT).await?;
        self.indicator.update(|status| status.missed = missed);
        Ok(())
    }
}
