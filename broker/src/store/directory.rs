//! What a tenant has on record: its agents, its tools and its policy.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::row::{AsJson, FromRow, Row, json};
use super::sql::{Sql, sql};
use super::{Result, Store, TenantState, Tx};
use crate::approval::{AgentId, Name, Risk, TeamId, TenantId, TokenId};
use crate::policy::TenantPolicy;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Agent {
    pub id: AgentId,
    #[schema(required)]
    pub name: Option<Name>,
    #[schema(required)]
    pub team_id: Option<TeamId>,
}

impl FromRow for Agent {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self { id: row.get()?, name: row.optional()?, team_id: row.optional()? })
    }
}

/// A tool, as its host describes it.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Tool {
    pub name: Name,
    pub description: String,
    pub owner: String,
    pub risk: Risk,
    pub available: bool,
    pub diagnostics: Vec<String>,
    /// Whose it is: this agent's, or if there is none, this token's.
    #[serde(skip)]
    pub agent_id: Option<AgentId>,
    #[serde(skip)]
    pub token_id: Option<TokenId>,
}

impl FromRow for Tool {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            name: row.get()?,
            description: row.get()?,
            owner: row.get()?,
            risk: row.get()?,
            available: row.get()?,
            diagnostics: row.get::<AsJson<_>>()?.0,
            agent_id: row.optional()?,
            token_id: row.optional()?,
        })
    }
}

fn agents(tenant: &TenantId) -> Sql {
    sql!("SELECT id, name, team_id FROM agents WHERE tenant_id = ?", tenant)
}

fn tools(tenant: &TenantId) -> Sql {
    sql!(
        "SELECT name, description, owner, risk, available, diagnostics, agent_id, token_id FROM tools WHERE tenant_id = ?",
        tenant
    )
}

fn policy(tenant: &TenantId) -> Sql {
    sql!("SELECT policy FROM tenant_policies WHERE tenant_id = ?", tenant)
}

impl Store {
    pub async fn agents(&self, tenant: &TenantId) -> Result<Vec<Agent>> {
        self.all(agents(tenant).then(sql!("ORDER BY id"))).await
    }

    pub async fn tools(&self, tenant: &TenantId, after: Option<Name>, limit: i64) -> Result<Vec<Tool>> {
        self.page(tools(tenant).and("name > ?", after.as_ref()).then(sql!("ORDER BY name")), limit).await
    }

    pub async fn tenant_policy(&self, tenant: &TenantId) -> Result<TenantPolicy> {
        Ok(self.first(policy(tenant)).await?.map(|AsJson(policy)| policy).unwrap_or_default())
    }
}

impl Tx<'_> {
    /// A change shows here once its event is logged.
    pub async fn tenant(&mut self, tenant: &TenantId) -> Result<Arc<TenantState>> {
        if let Some(state) = self.memory.tenants.get(tenant) {
            return Ok(Arc::clone(state));
        }
        let destructive = sql!("SELECT name FROM tools WHERE tenant_id = ? AND risk = 'destructive'", tenant);
        let state = Arc::new(TenantState {
            policy: self.first(policy(tenant)).await?.map(|AsJson(policy)| policy).unwrap_or_default(),
            agents: self
                .all::<Agent>(agents(tenant))
                .await?
                .into_iter()
                .map(|agent| (agent.id.clone(), agent))
                .collect(),
            destructive_tools: self.all::<Name>(destructive).await?.into_iter().collect(),
        });
        self.memory.tenants.insert(tenant.clone(), Arc::clone(&state));
        Ok(state)
    }

    pub async fn agent(&mut self, tenant: &TenantId, id: &AgentId) -> Result<Option<Agent>> {
        self.first(agents(tenant).and("id = ?", Some(id))).await
    }

    pub async fn put_agent(&mut self, tenant: &TenantId, agent: &Agent) -> Result<()> {
        let put = "INSERT INTO agents (tenant_id, id, name, team_id) VALUES (?, ?, ?, ?) \
                   ON CONFLICT (tenant_id, id) DO UPDATE SET name = excluded.name, team_id = excluded.team_id";
        self.execute(sql!(put, tenant, &agent.id, agent.name.as_ref(), agent.team_id.as_ref())).await.map(drop)
    }

    pub async fn tool(&mut self, tenant: &TenantId, name: &Name) -> Result<Option<Tool>> {
        self.first(tools(tenant).and("name = ?", Some(name))).await
    }

    pub async fn put_tool(&mut self, tenant: &TenantId, tool: &Tool) -> Result<()> {
        let put = sql!(
            "INSERT INTO tools (tenant_id, name, description, owner, risk, available, diagnostics, agent_id, token_id) \
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (tenant_id, name) DO UPDATE SET \
               description = excluded.description, owner = excluded.owner, risk = excluded.risk, \
               available = excluded.available, diagnostics = excluded.diagnostics, \
               agent_id = excluded.agent_id, token_id = excluded.token_id",
            tenant,
            &tool.name,
            &tool.description,
            &tool.owner,
            &tool.risk,
            &tool.available,
            json(Some(&tool.diagnostics)),
            tool.agent_id.as_ref(),
            tool.token_id.as_ref(),
        );
        self.execute(put).await.map(drop)
    }

    pub async fn delete_tool(&mut self, tenant: &TenantId, name: &Name) -> Result<()> {
        self.execute(sql!("DELETE FROM tools WHERE tenant_id = ? AND name = ?", tenant, name)).await.map(drop)
    }

    pub async fn count_tools(&mut self, tenant: &TenantId, token: &TokenId) -> Result<i64> {
        let count = sql!("SELECT COUNT(*) FROM tools WHERE tenant_id = ? AND token_id = ?", tenant, token);
        Ok(self.first(count).await?.unwrap_or(0))
    }

    pub async fn put_tenant_policy(&mut self, tenant: &TenantId, policy: &TenantPolicy) -> Result<()> {
        let put = "INSERT INTO tenant_policies (tenant_id, policy) VALUES (?, ?) \
                   ON CONFLICT (tenant_id) DO UPDATE SET policy = excluded.policy";
        self.execute(sql!(put, tenant, json(Some(policy)))).await.map(drop)
    }
}
