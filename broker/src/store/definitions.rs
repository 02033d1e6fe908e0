//! Things that are approved once and run often.

use super::row::{AsJson, FromRow, Row, json};
use super::sql::{Sql, sql};
use super::{Result, Store, Tx};
use crate::approval::{AgentId, ApprovalId, Fingerprint, Name, Seq, Status, TenantId, TokenId};
use crate::clock::Millis;

#[derive(Debug, Clone, PartialEq)]
pub struct Definition {
    pub tenant: TenantId,
    pub key: Name,
    /// Its owner: this agent, or if there is none, this token.
    pub agent_id: Option<AgentId>,
    pub token_id: TokenId,
    pub name: Option<String>,
    pub description: Option<String>,
    pub uses: Vec<Name>,
    /// The card for its present behaviour.
    pub approval_num: Seq,
    /// The card for the last behaviour that was approved before that.
    pub approved_num: Option<Seq>,
    pub updated_at: Millis,

    // From the present card, which has the only copy.
    pub approval_id: ApprovalId,
    pub behaviour: Fingerprint,
    pub status: Status,
}

impl FromRow for Definition {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            tenant: row.get()?,
            key: row.get()?,
            agent_id: row.optional()?,
            token_id: row.get()?,
            name: row.optional()?,
            description: row.optional()?,
            uses: row.get::<AsJson<_>>()?.0,
            approval_num: row.get()?,
            approved_num: row.optional()?,
            updated_at: row.get()?,
            approval_id: row.get()?,
            behaviour: row.get()?,
            status: row.get()?,
        })
    }
}

fn select(tenant: &TenantId, key: Option<&Name>) -> Sql {
    let all = "SELECT d.tenant_id, d.key, d.agent_id, d.token_id, d.name, d.description, d.uses, d.approval_num, \
                 d.approved_num, d.updated_at, a.id, a.args_hash, a.status \
               FROM definitions d JOIN tool_call_approvals a ON a.num = d.approval_num WHERE d.tenant_id = ?";
    sql!(all, tenant).and("d.key = ?", key)
}

impl Store {
    pub async fn definition(&self, tenant: &TenantId, key: &Name) -> Result<Option<Definition>> {
        self.first(select(tenant, Some(key))).await
    }

    pub async fn definitions(&self, tenant: &TenantId, after: Option<Name>, limit: i64) -> Result<Vec<Definition>> {
        self.page(select(tenant, None).and("d.key > ?", after.as_ref()).then(sql!("ORDER BY d.key")), limit).await
    }
}

impl Tx<'_> {
    pub async fn definition(&mut self, tenant: &TenantId, key: &Name) -> Result<Option<Definition>> {
        Ok(self.all_current(select(tenant, Some(key))).await?.pop())
    }

    pub async fn put_definition(&mut self, definition: &Definition) -> Result<()> {
        self.delete_definition(&definition.tenant, &definition.key).await?;
        let insert = sql!(
            "INSERT INTO definitions \
               (tenant_id, key, agent_id, token_id, name, description, uses, approval_num, approved_num, updated_at) \
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            &definition.tenant,
            &definition.key,
            definition.agent_id.as_ref(),
            &definition.token_id,
            definition.name.as_ref(),
            definition.description.as_ref(),
            json(Some(&definition.uses)),
            &definition.approval_num,
            definition.approved_num.as_ref(),
            &definition.updated_at,
        );
        self.execute(insert).await.map(drop)
    }

    pub async fn delete_definition(&mut self, tenant: &TenantId, key: &Name) -> Result<()> {
        self.execute(sql!("DELETE FROM definitions WHERE tenant_id = ? AND key = ?", tenant, key)).await.map(drop)
    }
}
