//! The task that serves one target on one replica.
//!
//! Every replica watches the log, and whichever first finds something to send takes a short lease on
//! the target's row. The cursor moves only after an attempt, so a crash repeats a message and never
//! loses one. With nothing to send, nothing is leased or written.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::outlook::{Outlook, Parcel};
use super::schedule::{self, Failure, LEASE, is_free};
use super::target::Target;
use crate::approval::{Fingerprint, Seq};
use crate::clock::Millis;
use crate::queue::Queue;
use crate::secret;
use crate::store::{Delivery, Result, Store};

/// No attempt begins later in a turn than this.
const TURN: Duration = Duration::from_secs(3);

const RENEW_EVERY: Duration = Duration::from_millis(LEASE.unsigned_abs() / 3);

/// A busy log is looked at no more often than this, which leaves the writer to decisions.
const PACE: Duration = Duration::from_millis(200);

/// How often to look again while waiting for the target's row, the database or the clock.
const RECHECK: Duration = Duration::from_secs(1);

/// How often to store a cursor that has only passed over what is not for its target.
const SAVE_EVERY: Duration = Duration::from_secs(60);

pub struct Courier {
    target: Arc<Target>,
    queue: Queue,
    /// Whose name a lease is in.
    holder: Arc<str>,
    log: watch::Receiver<Seq>,
    head: Seq,
    /// Ahead of the stored cursor by what needed no sending, or behind it by what another replica sent.
    cursor: Seq,
    saved_at: Instant,
}

impl Courier {
    /// Finds the target's cursor, or starts one at the log's head.
    pub async fn enrol(target: &Arc<Target>, queue: &Queue) -> Result<Self> {
        let alone = !queue.store.is_shared();
        // A restart often follows a fix, so it does not sit out a back-off, or the lease that it left itself.
        let release = move |row: &mut Delivery, _| {
            if alone || row.holder.is_none() {
                (row.holder, row.free_at) = (None, 0);
            }
        };
        let start = queue.store.delivery(&target.digest).await?.map(|row| row.cursor);
        let Delivery { cursor, .. } = queue.store.change_delivery(&target.id, start, release).await?;
        let (target, queue, log) = (Arc::clone(target), queue.clone(), queue.store.head());
        Ok(Self { target, queue, holder: secret::random().into(), log, head: 0, cursor, saved_at: Instant::now() })
    }

    pub async fn run(mut self) {
        loop {
            if let Err(error) = self.step().await {
                // The writer reports an outage, once.
                tracing::debug!(%error, "{} waits for the database", self.target);
                sleep(RECHECK).await;
            }
        }
    }

    async fn step(&mut self) -> Result<()> {
        let outlook = self.look().await?;
        if !outlook.parcels.is_empty() {
            self.take_turn().await?;
        } else {
            self.pass_to(outlook.through).await?;
            if let Some(due) = outlook.next {
                sleep(self.queue.clock.until(due).min(RECHECK)).await;
                return Ok(());
            }
            if self.head <= self.cursor && self.log.changed().await.is_err() {
                std::future::pending::<()>().await;
            }
        }
        if self.head <= self.cursor {
            sleep(PACE).await;
        }
        Ok(())
    }

    async fn look(&mut self) -> Result<Outlook> {
        let head = *self.log.borrow_and_update();
        if head < std::mem::replace(&mut self.head, head) {
            // The database was put back to an earlier state.
            self.cursor = self.cursor.min(head);
        }
        Outlook::past(self.cursor, head, &self.target.table, &self.queue).await
    }

    async fn pass_to(&mut self, seq: Seq) -> Result<()> {
        if std::mem::replace(&mut self.cursor, seq) < seq && self.saved_at.elapsed() >= SAVE_EVERY {
            self.change(|_, _| {}).await?;
        }
        Ok(())
    }

    /// Waits until the target is free, and sends, unless another replica does so first.
    async fn take_turn(&mut self) -> Result<()> {
        while let Some(row) = self.queue.store.delivery(&self.target.id).await? {
            if self.cursor < row.cursor {
                self.cursor = row.cursor;
                return Ok(());
            }
            if is_free(&row, &self.holder, self.queue.clock.now()) {
                break;
            }
            sleep(self.queue.clock.until(row.free_at).min(RECHECK)).await;
        }
        let (holder, began) = (Arc::clone(&self.holder), Instant::now());
        let lease = move |row: &mut Delivery, now| {
            if is_free(row, &holder, now) {
                (row.holder, row.free_at) = (Some(Arc::clone(&holder)), now + LEASE);
            }
        };
        if self.change(lease).await?.holder.as_ref() != Some(&self.holder) {
            return Ok(());
        }
        let outlook = self.look().await?;
        let renewing = renew_lease(self.queue.store.clone(), self.target.id.clone(), Arc::clone(&self.holder));
        let outcome = tokio::select! {
            outcome = self.deliver(&outlook.parcels, began) => outcome,
            never = renewing => match never {},
        };
        if outlook.parcels.last().is_none_or(|last| last.seq() <= self.cursor) {
            self.cursor = outlook.through;
        }
        self.end_turn(outcome).await
    }

    /// What came of the last attempt, if there was one.
    async fn deliver(&mut self, parcels: &[Parcel], began: Instant) -> Option<Result<(), Failure>> {
        for parcel in parcels {
            if let Err(refusal) = self.target.send(parcel, self.queue.clock.now()).await {
                return Some(Err(Failure { refusal, event: parcel.event().map(|event| (event.seq, event.at)) }));
            }
            self.cursor = parcel.seq();
            if began.elapsed() >= TURN {
                break;
            }
        }
        parcels.first().map(|_| Ok(()))
    }

    async fn end_turn(&mut self, outcome: Option<Result<(), Failure>>) -> Result<()> {
        let failure = outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
        let failure = failure.map(|Failure { refusal, event }| (refusal.to_string(), *event));
        let (holder, kind) = (Arc::clone(&self.holder), self.target.table.kind());
        let release = move |row: &mut Delivery, now| {
            if row.holder.take_if(|held_by| *held_by == holder).is_some() {
                match &outcome {
                    None => row.free_at = now,
                    Some(Ok(())) => schedule::note_success(row, kind, now),
                    Some(Err(failure)) => schedule::note_failure(row, kind, failure, now),
                }
            }
        };
        let row = self.change(release).await?;
        if let Some((cause, event)) = failure {
            let next = match event {
                _ if row.disabled => "it is sent nothing more until it takes a test message".to_owned(),
                Some((seq, _)) if seq <= row.cursor => format!("event {seq} is given up"),
                _ => "will be tried again".to_owned(),
            };
            tracing::warn!("a delivery to {} failed, and {next}: {cause}", self.target);
        }
        Ok(())
    }

    /// Changes the target's row, and brings its cursor and ours to whichever is further.
    async fn change(&mut self, change: impl Fn(&mut Delivery, Millis) + Send + Sync + 'static) -> Result<Delivery> {
        let cursor = self.cursor;
        let change = move |row: &mut Delivery, now| {
            row.cursor = row.cursor.max(cursor);
            change(row, now);
        };
        let row = self.queue.store.change_delivery(&self.target.id, Some(cursor), change).await?;
        (self.cursor, self.saved_at) = (row.cursor, Instant::now());
        Ok(row)
    }
}

/// A receiver may take longer to answer than a dead replica should hold up the others.
async fn renew_lease(store: Store, target: Fingerprint, holder: Arc<str>) -> Infallible {
    loop {
        sleep(RENEW_EVERY).await;
        let holder = Arc::clone(&holder);
        let renew = move |row: &mut Delivery, now| {
            if row.holder.as_ref() == Some(&holder) {
                row.free_at = now + LEASE;
            }
        };
        // If the lease runs out, a message is sent twice.
        store.change_delivery(&target, None, renew).await.ok();
    }
}
