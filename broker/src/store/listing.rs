//! Pages and totals of past requests. Each filter has an index, so a deep page costs what the first does.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use super::approvals::select;
use super::row::{FromRow, Row};
use super::sql::{Sql, sql};
use super::{Result, Store};
use crate::approval::{AgentId, Approval, Filter, Seq, Sight, StatusFilter};
use crate::clock::Millis;

/// The `WHERE` clause that matches [`Sight::sees`].
pub(super) fn seen_by(sight: &Sight) -> Sql {
    let seen = sql!("WHERE tenant_id = ?", &sight.tenant)
        .and("agent_id = ?", sight.agent_id.as_ref())
        .and("team_id = ?", sight.team_id.as_ref())
        .and("token_id = ?", sight.token_id.as_ref());
    if sight.mirrored { seen } else { seen.then(sql!("AND gateway IS NULL")) }
}

/// A place in history: a decision's time and id.
#[derive(Debug, Clone, Copy)]
pub struct HistoryCursor(pub Millis, pub Seq);

impl fmt::Display for HistoryCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

impl FromStr for HistoryCursor {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (at, seq) = text.split_once('.').unwrap_or((text, ""));
        Ok(Self(at.parse()?, seq.parse()?))
    }
}

/// The requests raised on one UTC day.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DayStats {
    /// The day's first millisecond.
    day: i64,
    asked: i64,
    allowed: i64,
    denied: i64,
    /// Pending, expired, cancelled or blocked.
    other: i64,
    /// How long a person took to decide, on average.
    #[schema(required)]
    mean_decide_ms: Option<i64>,
}

impl FromRow for DayStats {
    fn from_row(row: &mut Row) -> Result<Self> {
        let (day, asked, allowed, denied): (i64, i64, i64, i64) = (row.get()?, row.get()?, row.get()?, row.get()?);
        Ok(Self { day, asked, allowed, denied, other: asked - allowed - denied, mean_decide_ms: row.optional()? })
    }
}

impl Store {
    /// Rows before number `before`, newest first.
    pub async fn approvals(
        &self,
        sight: &Sight,
        (filter, status): (&Filter, StatusFilter),
        before: Option<Seq>,
        limit: i64,
    ) -> Result<Vec<Approval>> {
        let narrow = sight.agent_id.is_some() || filter.agent_id.is_some() || filter.run_id.is_some();
        let matching = seen_by(sight)
            .and("agent_id = ?", filter.agent_id.as_ref())
            .and("project_id = ?", filter.project_id.as_ref())
            .and("run_id = ?", filter.run_id.as_ref())
            .and("tool_name = ?", filter.tool_name.as_ref())
            .and("kind = ?", filter.kind.as_ref())
            .and("num < ?", before.as_ref())
            .then(match &status {
                // Without the condition of its partial index, the narrower one of the agent or the run is chosen.
                StatusFilter::Only(status) if narrow => sql!("AND status = ?", status),
                StatusFilter::Only(status) => sql!("AND status <> 'pending' AND status = ?", status),
                StatusFilter::Ended => sql!("AND resolved_at IS NOT NULL"),
                StatusFilter::All => sql!(""),
            });
        let page = |sql: Sql| self.page::<Approval>(select(sql.then(sql!("ORDER BY num DESC"))), limit);
        let mut rows = page(matching.clone().and("team_id = ?", filter.team_id.as_ref())).await?;
        // With OR, neither engine walks an index in order. A row with no agent has no team, so the halves are disjoint.
        if filter.team_id.is_some() && filter.agent_id.is_none() && !sight.is_limited() {
            rows.extend(page(matching.then(sql!("AND agent_id IS NULL"))).await?);
            rows.sort_unstable_by_key(|row| Reverse(row.num));
            rows.truncate(limit as usize);
        }
        Ok(rows)
    }

    /// Decided rows, newest decision first.
    pub async fn history(
        &self,
        sight: &Sight,
        agent_id: Option<&AgentId>,
        before: Option<HistoryCursor>,
        limit: i64,
    ) -> Result<Vec<Approval>> {
        let HistoryCursor(at, seq) = before.unwrap_or(HistoryCursor(Millis::MAX, Seq::MAX));
        let page = "AND decided_seq IS NOT NULL AND (resolved_at, decided_seq) < (?, ?) \
                    ORDER BY resolved_at DESC, decided_seq DESC";
        self.page(select(seen_by(sight).and("agent_id = ?", agent_id).then(sql!(page, &at, &seq))), limit).await
    }

    /// Totals by day since then, over the newest 100,000 requests, oldest day first.
    pub async fn stats(&self, sight: &Sight, agent_id: Option<&AgentId>, since: Millis) -> Result<Vec<DayStats>> {
        let totals = sql!(
            "SELECT created_at / 86400000 * 86400000, COUNT(*), \
               COUNT(*) FILTER (WHERE status IN ('allow_once', 'allow_always')), COUNT(*) FILTER (WHERE status = 'deny'), \
               CAST(AVG(resolved_at - created_at) FILTER (WHERE decided_by_type = 'person' AND token_id IS NOT NULL \
                 OR decided_by_type IN ('person', 'gateway') AND gateway IS NOT NULL) AS BIGINT) \
             FROM (SELECT created_at, resolved_at, status, decided_by_type, token_id, gateway FROM tool_call_approvals"
        );
        let by_day =
            sql!("ORDER BY num DESC LIMIT 100000) AS newest WHERE created_at >= ? GROUP BY 1 ORDER BY 1", &since);
        self.all(totals.then(seen_by(sight).and("agent_id = ?", agent_id)).then(by_day)).await
    }
}
