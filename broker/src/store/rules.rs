//! The rules that Always mints.

use std::sync::Arc;

use super::row::{AsJson, FromRow, Row, json};
use super::sql::{Arg, Sql, runs, sql};
use super::{Result, Store, Tx};
use crate::approval::{
    AgentId, Approval, Encoded, Fingerprint, Name, Pins, RuleId, Scope, Status, TenantId, Tier, TokenId,
};
use crate::card::Field;
use crate::clock::Millis;
use crate::policy::{Rule, Terms};

macro_rules! columns {
    () => {
        "id, tenant_id, rule_key, scope, tool_name, token_id, agent_id, project_id, tier, terms, amount_cents, \
         approval_id, created_at, expires_at"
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
            terms: {
                let (terms, amount_cents) = (row.optional()?, row.optional()?);
                terms.map_or(Terms::Format1 { amount_cents }, |AsJson(terms)| terms)
            },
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

/// What a rule looks at in a request that has ended.
#[derive(Debug)]
pub struct PastRequest {
    pub pins: Option<Encoded<Pins>>,
    pub args_hash: Fingerprint,
    pub tier: Tier,
    pub token_id: Option<TokenId>,
    pub agent_id: Option<AgentId>,
    pub project_id: Option<Name>,
    pub status: Status,
}

impl FromRow for PastRequest {
    const SKIPPED_IF_DAMAGED: Option<&str> = Some("tool_call_approvals");

    fn from_row(row: &mut Row) -> Result<Self> {
        Ok(Self {
            args_hash: row.get()?,
            pins: row.optional()?,
            tier: row.get()?,
            token_id: row.optional()?,
            agent_id: row.optional()?,
            project_id: row.optional()?,
            status: row.get()?,
        })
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

    /// The newest ended requests since then that `rule`, made from `card`, might have covered.
    pub async fn past_requests(
        &self,
        rule: &Rule,
        card: &Approval,
        since: Millis,
        limit: i64,
    ) -> Result<Vec<PastRequest>> {
        let of_tool = sql!(
            "SELECT args_hash, pins, tier, token_id, agent_id, project_id, status FROM tool_call_approvals \
             WHERE tenant_id = ? AND tool_name = ? AND rule_key IS NOT NULL AND status <> 'pending' AND created_at > ? \
               AND kind || '' = ?",
            &rule.tenant,
            &rule.tool_name,
            &since,
            &card.kind,
        );
        let narrowed = of_tool
            .and("rule_key = ?", Some(&rule.key).filter(|_| rule.terms.keep_likeness()))
            .and("token_id = ?", Some(&rule.token_id).filter(|_| rule.scope == Scope::Agent));
        self.page(narrowed.then(sql!("ORDER BY created_at DESC")), limit).await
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
                ", pins, minted_by, uses) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, ?, ?, 0)"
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
            json(Some(&rule.terms)),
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
