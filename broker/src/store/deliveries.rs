//! How far each notification target has got, and whose turn it is to send to it.

use std::collections::HashMap;
use std::sync::Arc;

use super::row::{FromRow, Row};
use super::sql::{Sql, sql};
use super::{Error, Result, Store, Tx, Write};
use crate::approval::{EventKind, Fingerprint, Seq, TeamId, TenantId};
use crate::clock::Millis;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Delivery {
    /// Everything up to here in the log has been sent, or was not for this target.
    pub cursor: Seq,
    /// Nobody sends before this. It is a lease while there is a `holder`, and otherwise a pause or a back-off.
    pub free_at: Millis,
    pub holder: Option<Arc<str>>,
    /// Attempts that have failed in a row.
    pub failures: i64,
    pub last_error: Option<String>,
    pub delivered_at: Option<Millis>,
    /// The target has asked to be sent nothing more.
    pub disabled: bool,
    /// How many events were given up.
    pub dropped: i64,
}

impl FromRow for Delivery {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            cursor: row.get()?,
            free_at: row.get()?,
            holder: row.optional()?,
            failures: row.get()?,
            last_error: row.optional()?,
            delivered_at: row.optional()?,
            disabled: row.get()?,
            dropped: row.get()?,
        })
    }
}

fn select(target: &Fingerprint) -> Sql {
    sql!(
        "SELECT cursor_seq, free_at, holder, failures, last_error, delivered_at, disabled, dropped \
         FROM deliveries WHERE target = ?",
        target
    )
}

/// A request's move into a team.
struct Move {
    num: Seq,
    seq: Seq,
}

impl FromRow for Move {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self { num: row.get()?, seq: row.get()? })
    }
}

impl Store {
    /// The requests that have moved into a team since `seq`, by number, each with the place of its latest move.
    pub async fn moves_into(&self, tenant: &TenantId, team: &TeamId, seq: Seq) -> Result<HashMap<Seq, Seq>> {
        let moves = "SELECT approval_num, seq FROM events \
                     WHERE tenant_id = ? AND team_id = ? AND seq > ? AND type = ? ORDER BY seq";
        let moves: Vec<Move> = self.all(sql!(moves, tenant, team, &seq, &EventKind::Moved)).await?;
        Ok(moves.into_iter().map(|Move { num, seq }| (num, seq)).collect())
    }

    pub async fn delivery(&self, target: &Fingerprint) -> Result<Option<Delivery>> {
        self.first(select(target)).await
    }

    /// Changes a target's row, and returns it. A target that has none starts at `start`, or at the log's head.
    pub async fn change_delivery(
        &self,
        target: &Fingerprint,
        start: Option<Seq>,
        change: impl Fn(&mut Delivery, Millis) + Send + Sync + 'static,
    ) -> Result<Delivery> {
        self.write(Change { target: target.clone(), start, change }).await
    }

    /// Forgets the targets that no replica has touched since `moment`, but for those in `kept`.
    pub async fn drop_deliveries(&self, moment: Millis, kept: &[Fingerprint]) -> Result<()> {
        let untouched: Vec<_> = self.all(sql!("SELECT target FROM deliveries WHERE touched_at < ?", &moment)).await?;
        for target in untouched.into_iter().filter(|target| !kept.contains(target)) {
            self.write(Forget { target, moment }).await?;
        }
        Ok(())
    }
}

struct Change<F> {
    target: Fingerprint,
    start: Option<Seq>,
    change: F,
}

impl<F: Fn(&mut Delivery, Millis) + Send + Sync + 'static> Write for Change<F> {
    type Output = Delivery;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Delivery> {
        let new = Delivery { cursor: self.start.unwrap_or(tx.next_seq() - 1), ..Delivery::default() };
        let mut row = tx.first(select(&self.target)).await?.unwrap_or(new);
        (self.change)(&mut row, tx.now());
        let put = sql!(
            "INSERT INTO deliveries \
               (target, cursor_seq, free_at, holder, failures, last_error, delivered_at, disabled, dropped, touched_at) \
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (target) DO UPDATE SET \
               cursor_seq = excluded.cursor_seq, free_at = excluded.free_at, holder = excluded.holder, \
               failures = excluded.failures, last_error = excluded.last_error, \
               delivered_at = excluded.delivered_at, disabled = excluded.disabled, dropped = excluded.dropped, \
               touched_at = excluded.touched_at",
            &self.target,
            &row.cursor,
            &row.free_at,
            row.holder.as_ref(),
            &row.failures,
            row.last_error.as_ref(),
            row.delivered_at.as_ref(),
            &row.disabled,
            &row.dropped,
            &tx.now(),
        );
        tx.execute(put).await?;
        Ok(row)
    }
}

struct Forget {
    target: Fingerprint,
    moment: Millis,
}

impl Write for Forget {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let forget = sql!("DELETE FROM deliveries WHERE target = ? AND touched_at < ?", &self.target, &self.moment);
        tx.execute(forget).await.map(drop)
    }
}
