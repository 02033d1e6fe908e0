//! Agents' names and teams.

use serde::Deserialize;
use utoipa::ToSchema;

use super::transition::waiting;
use super::{Queue, refuse_secrets};
use crate::approval::{Actor, AgentId, Approval, Event, EventKind, Name, Sight, TeamId, TenantId};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::store::{Agent, Tx, Write};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AgentBody {
    name: Option<Name>,
    team_id: Option<TeamId>,
}

impl Queue {
    pub async fn agents(&self, sight: &Sight) -> Result<Vec<Agent>> {
        let mut agents = self.store.agents(&sight.tenant).await?;
        agents.retain(|agent| sight.sees_agent(Some(&agent.id), agent.team_id.as_ref()));
        Ok(agents)
    }

    pub async fn put_agent(
        &self,
        admin: &Caller,
        id: AgentId,
        AgentBody { name, team_id }: AgentBody,
    ) -> Result<Agent> {
        refuse_secrets([("The id", Some(&*id)), ("name", name.as_deref()), ("teamId", team_id.as_deref())])?;
        self.store.write(PutAgent { admin: admin.clone(), agent: Agent { id, name, team_id } }).await
    }
}

/// Stores an agent, and moves its waiting cards to its team. Those that have ended stay where they were decided.
pub(super) async fn put_agent(tx: &mut Tx<'_>, tenant: &TenantId, agent: &Agent, actor: &Actor) -> Result<()> {
    if tx.agent(tenant, &agent.id).await?.as_ref() == Some(agent) {
        return Ok(());
    }
    tx.put_agent(tenant, agent).await?;
    let event = Event::about(&agent.id, EventKind::AgentChanged, tenant, actor.clone()).with_detail(agent);
    tx.log(Event { agent_id: Some(agent.id.clone()), ..event });
    let moves = |row: &Approval| {
        row.tenant == *tenant && row.agent_id.as_ref() == Some(&agent.id) && row.team_id != agent.team_id
    };
    for row in waiting(tx, moves) {
        tx.update(&row, Approval { team_id: agent.team_id.clone(), ..(*row).clone() }, EventKind::Moved, actor.clone());
    }
    Ok(())
}

struct PutAgent {
    admin: Caller,
    agent: Agent,
}

impl Write for PutAgent {
    type Output = Agent;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Agent> {
        self.admin.confirm(tx).await?;
        put_agent(tx, &self.admin.token.tenant_id, &self.agent, &self.admin.actor()).await?;
        Ok(self.agent.clone())
    }
}
