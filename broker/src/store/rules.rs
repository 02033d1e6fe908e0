//! The rules that Always mints.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::row::{AsJson, FromRow, Row, json};
use super::sql::{Arg, Sql, runs, sql};
use super::{Result, Store, Tx};
use crate::approval::{Fingerprint, Name, RuleId, Scope, TenantId, Tier, TokenId};
use crate::card::Field;
use crate::clock::Millis;
use crate::policy::Rule;

macro_rules! columns {
    () => {
        "id, tenant_id, rule_key, scope, tool_name, token_id, agent_id, project_id, tier, amount_cents, approval_id, \
         created_at, expires_at"
    };
}

impl FromRow for Rule {
    const SKIPPED_IF_DAMAGED: Option<&str> = Some("rules");

    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            id: row.get()?,
            tenant: row.get()?,
            key: row.get()?,
            scope: row.get()?,
            tool_name: row.get()?,
            token_id: row.get()?,
            agent_id: row.optional()?,
            project_id: row.optional()?,
            tier: row.get()?,
            amount_cents: row.optional()?,
            approval_id: row.get()?,
            created_at: row.get()?,
            expires_at: row.get()?,
        })
    }
}

/// A rule with what a person wants to know of it.
#[derive(Debug)]
pub struct RuleRecord {
    pub rule: Rule,
    pub pins: Vec<Field>,
    pub uses: i64,
    pub minted_by: Option<Name>,
}

impl FromRow for RuleRecord {
    const SKIPPED_IF_DAMAGED: Option<&str> = Some("rules");

    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            rule: Rule::from_row(row)?,
            // The rule works without them, so it must stay listed, to be revoked.
            pins: row.get().map(|AsJson(pins)| pins).unwrap_or_default(),
            uses: row.get()?,
            minted_by: row.optional()?,
        })
    }
}

/// What a rule would do, told before it is minted.
#[derive(Debug, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    /// How many other waiting requests it would allow.
    pub pending: i64,
    /// How many requests of the last 30 days it would have matched.
    pub past: i64,
    pub past_denied: i64,
}

impl FromRow for Reach {
    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self { pending: 0, past: row.get()?, past_denied: row.get()? })
    }
}

fn select(condition: Sql) -> Sql {
    sql!(concat!("SELECT ", columns!(), " FROM rules WHERE")).then(condition)
}

impl Store {
    /// A tenant's live rules, newest first.
    pub async fn rules(&self, tenant: &TenantId, now: Millis) -> Result<Vec<RuleRecord>> {
        let live = concat!(
            "SELECT ",
            columns!(),
            ", pins, uses, (SELECT name FROM tokens WHERE tokens.id = minted_by) FROM rules \
             WHERE tenant_id = ? AND expires_at > ? ORDER BY created_at DESC, id DESC"
        );
        self.all(sql!(live, tenant, &now)).await
    }

    /// The ended requests since then that [`Rule::covers`] would match.
    pub async fn past_reach(&self, rule: &Rule, since: Millis) -> Result<Reach> {
        let matching = sql!(
            "SELECT COUNT(*), COUNT(*) FILTER (WHERE status = 'deny') FROM tool_call_approvals \
             WHERE tenant_id = ? AND tool_name = ? AND rule_key = ? AND status <> 'pending' AND created_at > ? \
               AND tier IN ('confirm', ?) AND COALESCE(amount_cents, -1) BETWEEN ? AND ?",
            &rule.tenant,
            &rule.tool_name,
            &rule.key,
            &since,
            &rule.tier.max(Tier::Confirm),
            &rule.amount_cents.map_or(-1, |_| 0),
            &rule.amount_cents.unwrap_or(-1),
        );
        let in_scope = match rule.scope {
            Scope::Agent => {
                sql!("AND token_id = ? AND agent_id IS NOT DISTINCT FROM ?", &rule.token_id, rule.agent_id.as_ref())
            }
            Scope::Project => sql!("AND project_id = ?", rule.project_id.as_ref()),
            Scope::Everywhere => sql!(""),
        };
        Ok(self.first(matching.then(in_scope)).await?.unwrap_or_default())
    }
}

impl Tx<'_> {
    /// The rules with this key, lapsed ones included. Most asks have none, which takes no query.
    pub async fn rules_with_key(&mut self, key: &Fingerprint) -> Result<Arc<[Rule]>> {
        let (known, new) = (self.memory.rules.take(), std::mem::take(&mut self.memory.new_rules));
        let mut unread: Vec<Fingerprint> = Vec::new();
        if known.is_none() {
            unread = self.all(sql!("SELECT DISTINCT rule_key FROM rules")).await?;
        }
        for ids in runs(&new) {
            let keys = sql!("SELECT rule_key FROM rules WHERE id IN").values([ids.iter().map(Arg::from)]);
            unread.extend(self.all::<Fingerprint>(keys).await?);
        }
        let mut known = known.unwrap_or_default();
        known.extend(unread.into_iter().map(|key| (key, None)));
        let rules = match known.get_mut(key) {
            Some(Some(rules)) => Arc::clone(rules),
            Some(unread) => {
                let rules = self.all(select(sql!("rule_key = ? ORDER BY created_at DESC", key))).await?;
                Arc::clone(unread.insert(rules.into()))
            }
            None => Arc::default(),
        };
        self.memory.rules = Some(known);
        Ok(rules)
    }

    pub async fn rule(&mut self, id: &RuleId) -> Result<Option<Rule>> {
        self.first(select(sql!("id = ?", id))).await
    }

    /// The rules that a token asked for or minted.
    pub async fn rules_of(&mut self, token: &TokenId) -> Result<Vec<Rule>> {
        self.all(select(sql!("token_id = ? OR minted_by = ?", token, token))).await
    }

    pub async fn insert_rule(&mut self, rule: &Rule, pins: &Vec<Field>, minted_by: &TokenId) -> Result<()> {
        let insert = sql!(
            concat!(
                "INSERT INTO rules (",
                columns!(),
                ", pins, minted_by, uses) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)"
            ),
            &rule.id,
            &rule.tenant,
            &rule.key,
            &rule.scope,
            &rule.tool_name,
            &rule.token_id,
            rule.agent_id.as_ref(),
            rule.project_id.as_ref(),
            &rule.tier,
            rule.amount_cents.as_ref(),
            &rule.approval_id,
            &rule.created_at,
            &rule.expires_at,
            json(Some(pins)),
            minted_by,
        );
        self.execute(insert).await.map(drop)
    }

    pub async fn count_uses(&mut self, id: &RuleId, uses: i64) -> Result<()> {
        self.execute(sql!("UPDATE rules SET uses = uses + ? WHERE id = ?", &uses, id)).await.map(drop)
    }

    pub async fn delete_rule(&mut self, id: &RuleId) -> Result<()> {
        self.execute(sql!("DELETE FROM rules WHERE id = ?", id)).await.map(drop)
    }
}
