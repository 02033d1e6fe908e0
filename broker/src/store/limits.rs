//! What a day or a run has used up.

use super::sql::{Arg, sql};
use super::{Result, Tx};
use crate::approval::{AgentId, Fingerprint, Name, Status, TenantId, TokenId};
use crate::clock::DAY;

impl Tx<'_> {
    /// How many asks the tenant has had allowed today, in UTC, for their small amount.
    pub async fn small_amounts_today(&mut self, tenant: &TenantId) -> Result<i64> {
        let today =
            sql!("SELECT allowed FROM small_amounts WHERE tenant_id = ? AND day = ?", tenant, &(self.now() / DAY));
        Ok(self.first(today).await?.unwrap_or(0))
    }

    pub async fn count_small_amount(&mut self, tenant: &TenantId) -> Result<()> {
        let count = "INSERT INTO small_amounts (tenant_id, day, allowed) VALUES (?, ?, 1) \
                     ON CONFLICT (tenant_id, day) DO UPDATE SET allowed = small_amounts.allowed + 1";
        self.execute(sql!(count, tenant, &(self.now() / DAY))).await.map(drop)
    }

    /// Says whether the mark is new.
    pub async fn mark_untrusted(&mut self, run_keys: &[Fingerprint]) -> Result<bool> {
        let now = self.now();
        let marks = sql!("INSERT INTO untrusted_runs (run_key, marked_at) VALUES")
            .values(run_keys.iter().map(|key| [key.into(), (&now).into()]));
        self.execute(marks.then(sql!("ON CONFLICT DO NOTHING"))).await.map(|added| added > 0)
    }

    pub async fn is_untrusted(&mut self, run_keys: &[Fingerprint]) -> Result<bool> {
        if run_keys.is_empty() {
            return Ok(false);
        }
        let marked =
            sql!("SELECT marked_at FROM untrusted_runs WHERE run_key IN").values([run_keys.iter().map(Arg::from)]);
        Ok(self.first::<i64>(marked).await?.is_some())
    }

    /// The statuses of the `run_command` asks that one asker has made in a run, blocked ones aside.
    pub async fn commands_in_run(
        &mut self,
        tenant: &TenantId,
        (token, agent): (&TokenId, Option<&AgentId>),
        run: &Name,
    ) -> Result<Vec<Status>> {
        // The tool's name is compared through an expression, so that the run's index is the one chosen.
        let asked = "SELECT status FROM tool_call_approvals WHERE tenant_id = ? AND run_id = ? AND token_id = ? \
                     AND COALESCE(agent_id, '') = ? AND tool_name || '' = 'run_command' AND status <> 'blocked'";
        self.all_current(sql!(asked, tenant, run, token, agent.map_or("", |agent| agent))).await
    }
}
