//! Always: minting a rule, telling its reach first, listing and revoking.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::transition::{end, waiting};
use super::{Answer, Queue};
use crate::approval::{
    Actor, AgentId, Approval, ApprovalId, Ending, Event, EventKind, Name, Reference, RuleId, Scope, Sight, Status,
    TeamId, Tier,
};
use crate::caller::Caller;
use crate::card::{self, Field, Format};
use crate::clock::Millis;
use crate::error::{Error, Result};
use crate::policy::{Candidate, Rule, TenantPolicy};
use crate::store::{Reach, RuleRecord, Tx, Write};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleSource {
    Broker,
    Gateway,
}

/// Something that is allowed without asking: one of the broker's rules, or what a Gateway remembered.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Rule)]
pub struct RuleView {
    pub id: RuleId,
    pub source: RuleSource,
    pub tool_name: Name,
    #[schema(required)]
    pub scope: Option<Scope>,
    #[schema(required)]
    pub agent_id: Option<AgentId>,
    #[schema(required)]
    pub project_id: Option<Name>,
    #[schema(required)]
    pub gateway: Option<Name>,
    /// What must be the same for it to answer.
    pub pins: Vec<Field>,
    #[schema(required)]
    pub created_by: Option<Name>,
    #[schema(required)]
    pub created_at: Option<i64>,
    #[schema(required)]
    pub expires_at: Option<i64>,
    #[schema(required)]
    pub uses: Option<i64>,
    /// The card that it came from.
    #[schema(required)]
    pub approval_id: Option<ApprovalId>,
}

impl From<RuleRecord> for RuleView {
    fn from(RuleRecord { rule, pins, uses, minted_by }: RuleRecord) -> Self {
        Self {
            id: rule.id,
            source: RuleSource::Broker,
            tool_name: rule.tool_name,
            scope: Some(rule.scope),
            agent_id: rule.agent_id,
            project_id: rule.project_id,
            gateway: None,
            pins,
            created_by: minted_by,
            created_at: Some(rule.created_at),
            expires_at: Some(rule.expires_at),
            uses: Some(uses),
            approval_id: Some(rule.approval_id),
        }
    }
}

/// A limited approver has to do only with the rules that cover one agent in its sight.
fn is_within(sight: &Sight, rule: &Rule, team: Option<&TeamId>) -> bool {
    rule.tenant == sight.tenant
        && (!sight.is_limited() || (rule.scope == Scope::Agent && sight.sees_agent(rule.agent_id.as_ref(), team)))
}

fn rule_from(sight: &Sight, row: &Approval, scope: Option<Scope>, now: Millis) -> Result<Rule> {
    let rule = Rule::from_card(row, scope.unwrap_or(Scope::Agent), now);
    let rule = rule.ok_or_else(|| Error::invalid("This request names no project, so the scope cannot be project."))?;
    if !is_within(sight, &rule, row.team_id.as_ref()) {
        return Err(Error::forbidden("A token that is limited to a team or an agent may use only the scope agent."));
    }
    Ok(rule)
}

/// Whether `rule` answers a waiting row, at the tier that its tenant gives the tool now.
fn clears(rule: &Rule, row: &Approval, policy: &TenantPolicy, now: Millis) -> bool {
    let promoted = |tier: Tier| policy.promotion(&row.tool_name).map_or(tier, |(raised, _)| tier.max(raised));
    let covered =
        |request| rule.covers(&request, now) && rule.covers(&Candidate { tier: promoted(row.tier), ..request }, now);
    row.tenant == rule.tenant && Candidate::of(row).is_some_and(covered)
}

/// The rule that this answer asks for, if it may be minted.
pub(super) async fn propose(tx: &mut Tx<'_>, caller: &Caller, row: &Approval, answer: &Answer) -> Result<Rule> {
    let mut rule = rule_from(&caller.sight, row, answer.scope, tx.now())?;
    if !clears(&rule, row, &tx.tenant(&row.tenant).await?.policy, tx.now()) {
        return Err(Error::DecisionNotOffered("Policy for this tool is stricter than when it asked; allow it once."));
    }
    if answer.confirm != Some(true) && row.memorable.as_ref().is_some_and(|terms| terms.needs_confirming(row.tier)) {
        return Err(Error::ConfirmationRequired(
            "This rule would destroy things or move money without asking.".to_owned(),
        ));
    }
    let asker_lapses = tx.token(&rule.token_id).await?.and_then(|token| token.expires_at);
    rule.expires_at = rule.expires_at.min(asker_lapses.unwrap_or(Millis::MAX));
    Ok(rule)
}

/// Stores a rule, and allows the waiting cards that it covers.
pub(super) async fn mint(tx: &mut Tx<'_>, caller: &Caller, card: &Approval, rule: &Rule) -> Result<()> {
    tx.insert_rule(rule, &pins(card), &caller.token.id).await?;
    tx.log(event(EventKind::RuleCreated, rule, caller.actor()));
    let (tenant, now) = (tx.tenant(&rule.tenant).await?, tx.now());
    let covered = waiting(tx, |row| caller.sight.sees(row) && clears(rule, row, &tenant.policy, now));
    for row in &covered {
        end(tx, row, Ending::decided(Status::AllowOnce, rule.actor(), now), rule.actor());
    }
    Ok(tx.count_uses(&rule.id, covered.len() as i64).await?)
}

pub(super) async fn delete(tx: &mut Tx<'_>, rule: &Rule, actor: Actor) -> Result<()> {
    tx.delete_rule(&rule.id).await?;
    tx.log(event(EventKind::RuleRevoked, rule, actor));
    Ok(())
}

fn event(kind: EventKind, rule: &Rule, actor: Actor) -> Event {
    let event = Event::about(&rule.id, kind, &rule.tenant, actor)
        .with_detail(&serde_json::json!({ "scope": rule.scope, "approvalId": rule.approval_id }));
    Event { agent_id: rule.agent_id.clone(), tool_name: Some(rule.tool_name.clone()), ..event }
}

/// Names a pinned argument by the last step of its pointer.
pub(super) fn pin_label(pointer: &str) -> String {
    pointer.rsplit_once('/').map_or_else(|| "Details".to_owned(), |(_, key)| card::label(key))
}

/// What a rule from this card holds fixed, from the card's masked arguments.
fn pins(card: &Approval) -> Vec<Field> {
    let args: Value = serde_json::from_str(&card.args_summary).unwrap_or_default();
    let field = |label, value: &str| Field {
        label,
        value: card::visible(value).into_owned(),
        format: Format::Code,
        gloss: None,
        name: None,
    };
    let pinned = card.memorable.iter().flat_map(|terms| &terms.pins).map(|pin| match args.pointer(pin) {
        Some(Value::String(text)) => field(pin_label(pin), text),
        other => field(pin_label(pin), &other.unwrap_or(&Value::Null).to_string()),
    });
    let amount = card.memorable.as_ref().and_then(|terms| terms.amount_cents);
    pinned
        .chain(amount.map(|cents| field("Up to".to_owned(), &format!("{}.{:02}", cents / 100, cents % 100))))
        .collect()
}

impl Queue {
    /// What Always on this card would do.
    pub async fn reach(&self, sight: &Sight, reference: &Reference, scope: Option<Scope>) -> Result<Reach> {
        self.refresh(sight).await?;
        let (row, now) = (self.show(sight, reference).await?, self.clock.now());
        if row.memorable.is_none() {
            return Err(Error::DecisionNotOffered("The broker cannot make a rule from this request."));
        }
        let rule = rule_from(sight, &row, scope, now)?;
        let policy = self.store.tenant_policy(&row.tenant).await?;
        let cleared =
            |other: &Approval| other.num != row.num && sight.sees(other) && clears(&rule, other, &policy, now);
        let pending = self.feed.read(|pending| pending.iter().filter(|other| cleared(other)).count() as i64);
        Ok(Reach { pending, ..self.store.past_reach(&rule, now - Rule::LIFE).await? })
    }

    pub async fn rules(&self, sight: &Sight) -> Result<Vec<RuleView>> {
        let agents = if sight.team_id.is_some() { self.agents(sight).await? } else { Vec::new() };
        let team_of =
            |rule: &Rule| agents.iter().find(|agent| Some(&agent.id) == rule.agent_id.as_ref())?.team_id.as_ref();
        let records = self.store.rules(&sight.tenant, self.clock.now()).await?.into_iter();
        Ok(records.filter(|record| is_within(sight, &record.rule, team_of(&record.rule))).map(Into::into).collect())
    }

    /// Says whether the caller had such a rule of the broker's to revoke.
    pub async fn revoke_rule(&self, caller: &Caller, id: &RuleId) -> Result<bool> {
        self.store.write(Revoke { caller: caller.clone(), id: id.clone() }).await
    }
}

struct Revoke {
    caller: Caller,
    id: RuleId,
}

impl Write for Revoke {
    type Output = bool;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        self.caller.confirm(tx).await?;
        let Some(rule) = tx.rule(&self.id).await? else { return Ok(false) };
        let tenant = tx.tenant(&rule.tenant).await?;
        let team = rule.agent_id.as_ref().and_then(|id| tenant.agents.get(id)?.team_id.as_ref());
        let within = is_within(&self.caller.sight, &rule, team);
        if within {
            delete(tx, &rule, self.caller.actor()).await?;
        }
        Ok(within)
    }
}
