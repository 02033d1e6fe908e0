//! Deleting what is old, a little at a time.

use super::sql::{Arg, Sql, runs, sql};
use super::{Result, Tx};
use crate::approval::Seq;
use crate::clock::{DAY, Millis};

const AT_ONCE: i64 = 256;

/// Where a pass has got to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pruned {
    /// The last event that was looked at.
    pub through: Seq,
    pub finished: bool,
}

impl Tx<'_> {
    /// Looks at the next few events from before `cutoff`, and deletes them with the requests that they began.
    ///
    /// A request stays, with all its events, while it is pending, can be claimed, backs a rule or a
    /// definition, or has an event that is newer than `cutoff`. The log's last event stays, since the next
    /// `seq` follows from it, and so do the events that a notification target has yet to read.
    pub async fn prune(&mut self, after: Seq, cutoff: Millis) -> Result<Pruned> {
        let unread = self
            .first(sql!("SELECT cursor_seq FROM deliveries WHERE disabled = 0 ORDER BY cursor_seq LIMIT 1"))
            .await?;
        let end = self.memory.head.unwrap_or(0).min(unread.unwrap_or(Seq::MAX));
        let old = "SELECT seq FROM (SELECT seq, at FROM events WHERE seq > ? AND seq < ? ORDER BY seq LIMIT ?) AS next \
                   WHERE at < ? ORDER BY seq";
        let seqs: Vec<Seq> = self.all(sql!(old, &after, &end, &AT_ONCE, &cutoff)).await?;
        let Some(&through) = seqs.last() else {
            self.prune_the_rest(cutoff).await?;
            return Ok(Pruned { through: after, finished: true });
        };
        let now = self.now();
        let spent = sql!(
            "SELECT num FROM tool_call_approvals a WHERE num > ? AND num <= ? AND resolved_at < ? \
               AND COALESCE(claim_by, 0) < ? \
               AND NOT EXISTS (SELECT 1 FROM events e WHERE e.approval_num = a.num AND (e.at >= ? OR e.seq >= ?)) \
               AND a.id NOT IN (SELECT approval_id FROM rules WHERE expires_at > ?) \
               AND NOT (kind = 'definition' AND EXISTS (SELECT 1 FROM definitions d \
                 WHERE d.tenant_id = a.tenant_id AND a.num IN (d.approval_num, d.approved_num))) \
               AND NOT (gateway IS NOT NULL AND (status = 'allow_always' OR resolved_at > ?))",
            &after,
            &through,
            &cutoff,
            &now,
            &cutoff,
            &end,
            &now,
            // A Gateway tells 30 days of its history, and what was deleted sooner would be imported again.
            &(now - 31 * DAY),
        );
        let nums: Vec<Seq> = self.all_current(spent).await?;
        for run in runs(&nums) {
            let among = |start: Sql| start.values([run.iter().map(Arg::from)]);
            self.execute(among(sql!("DELETE FROM events WHERE approval_num IN"))).await?;
            self.execute(among(sql!("DELETE FROM large_requests WHERE num IN"))).await?;
            self.execute(among(sql!("DELETE FROM tool_call_approvals WHERE num IN"))).await?;
        }
        let others = "DELETE FROM events WHERE seq > ? AND seq <= ? AND at < ? AND approval_num IS NULL";
        self.execute(sql!(others, &after, &through, &cutoff)).await?;
        Ok(Pruned { through, finished: false })
    }

    /// A run's untrusted mark is never deleted: nothing tells when a run is over.
    async fn prune_the_rest(&mut self, cutoff: Millis) -> Result<()> {
        self.execute(sql!("DELETE FROM rules WHERE expires_at < ?", &cutoff)).await?;
        self.execute(sql!("DELETE FROM small_amounts WHERE day < ?", &(cutoff / DAY))).await.map(drop)
    }
}
