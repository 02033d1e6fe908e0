//! Always: minting a rule, listing and revoking.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Queue;
use super::transition::{end, waiting};
use crate::approval::{
    Actor, AgentId, Approval, ApprovalId, Encoded, Ending, Event, EventKind, Name, OfferId, Pin, RuleId, Scope, Sight,
    Status, TeamId,
};
use crate::caller::Caller;
use crate::card::{self, Field, Format};
use crate::clock::Millis;
use crate::error::{Error, Result};
use crate::policy::{BadChoice, Rule, Terms, argument_label};
use crate::store::{RuleRecord, Tx, Write};

/// The rule that a person asks for.
#[derive(Debug, Default)]
pub struct Choice {
    pub offer: Option<OfferId>,
    pub vary: Vec<String>,
    pub scope: Option<Scope>,
}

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
    #[schema(required)]
    pub offer: Option<OfferId>,
    /// What it covers, in words. Null on a Gateway's, and on one from before there were offers.
    #[schema(required)]
    pub label: Option<String>,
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
            offer: rule.terms.offer(),
            label: rule.terms.offer().map(|_| rule.label()),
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

impl From<BadChoice> for Error {
    fn from(choice: BadChoice) -> Self {
        match choice {
            BadChoice::NotOffered => {
                Self::DecisionNotOffered("That offer is not made on this request; see its offers.")
            }
            BadChoice::NotVariable(pointer) => Self::invalid(format!(
                "vary cannot name {pointer:.80?}; the offer's own vary lists the arguments that it can."
            )),
        }
    }
}

pub(super) fn check_pressed_twice(needed: bool, confirm: Option<bool>) -> Result<()> {
    let cause = "This rule would destroy things, move money or allow any arguments without asking.";
    if needed && confirm != Some(true) { Err(Error::ConfirmationRequired(cause.to_owned())) } else { Ok(()) }
}

/// A Gateway remembers in one way only, which its card names.
pub(super) fn check_relayed(row: &Approval, choice: &Choice, confirm: Option<bool>) -> Result<()> {
    Terms::choose(None, &row.args_hash, choice.offer.unwrap_or(OfferId::Same), &choice.vary)?;
    check_pressed_twice(row.plain_offer().is_none_or(|offer| offer.confirm), confirm)
}

/// Whether `rule`, made from `card`, would allow another row that is waiting.
pub(super) fn would_free(rule: &Rule, card: &Approval, row: &Approval, now: Millis) -> bool {
    row.num != card.num
        && (&row.tenant, row.kind, &row.tool_name) == (&card.tenant, card.kind, &card.tool_name)
        && rule.covers_row(row, now)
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

/// What a rule holds fixed, from its card's masked arguments.
fn shown_pins(rule: &Rule, card: &Approval) -> Vec<Field> {
    let args: Value = serde_json::from_str(&card.args_summary).unwrap_or_default();
    let field = |label, value: &str| Field {
        label,
        value: card::visible(&card::abridge::text(value)).into_owned(),
        format: Format::Code,
        gloss: None,
        name: None,
    };
    let argument = |pointer: &str| match args.pointer(pointer) {
        Some(Value::String(text)) => field(argument_label(pointer), text),
        other => field(argument_label(pointer), &other.unwrap_or(&Value::Null).to_string()),
    };
    let server = |is_pinned: bool| {
        card.card.read().filter(|_| is_pinned)?.origin.into_iter().find(|origin| origin.label == "Server")
    };
    match &rule.terms {
        Terms::Same { pins, varied } => {
            let show = |pin: &Pin| {
                pin.limit
                    .as_ref()
                    .map_or_else(|| argument(&pin.pointer), |limit| field("Up to".to_owned(), &limit.shown))
            };
            let mut held: Vec<_> = pins.arguments.iter().filter(|pin| !varied.contains(&pin.pointer)).collect();
            held.sort_by_key(|pin| pin.limit.is_some());
            let folder = pins.folder.as_ref().and(card.cwd.as_ref()).map(|cwd| field("Folder".to_owned(), cwd));
            held.into_iter().map(show).chain(folder).chain(server(pins.server.is_some())).collect()
        }
        Terms::Exact(_) => vec![argument("")],
        Terms::Tool { server: pinned } => Vec::from_iter(server(pinned.is_some())),
        Terms::Format1 { .. } => Vec::new(),
    }
}

impl Queue {
    /// The rule that this choice would make from a card, if the person may make it.
    pub(super) fn rule_from(&self, sight: &Sight, card: &Approval, choice: &Choice, now: Millis) -> Result<Rule> {
        let token_id = card.token_id.clone().filter(|_| card.offers_always);
        let token_id = token_id.ok_or(Error::DecisionNotOffered("The broker cannot make a rule from this request."))?;
        let scope = choice.scope.unwrap_or(Scope::Agent);
        if scope == Scope::Project && card.project_id.is_none() {
            return Err(Error::invalid("This request names no project, so the scope cannot be project."));
        }
        let pins = card.pins.as_ref().and_then(Encoded::read);
        let terms = Terms::choose(pins, &card.args_hash, choice.offer.unwrap_or(OfferId::Same), &choice.vary)?;
        let likeness = card.likeness.clone().filter(|_| terms.keep_likeness());
        let rule = Rule {
            id: RuleId::fresh(),
            tenant: card.tenant.clone(),
            key: likeness.unwrap_or_else(|| self.tool_key(&card.tenant, card.kind, &card.tool_name)),
            scope,
            tool_name: card.tool_name.clone(),
            token_id,
            agent_id: card.agent_id.clone(),
            project_id: card.project_id.clone(),
            tier: card.tier,
            terms,
            approval_id: card.id.clone(),
            created_at: now,
            expires_at: now + Rule::LIFE,
        };
        if !is_within(sight, &rule, card.team_id.as_ref()) {
            return Err(Error::forbidden(
                "A token that is limited to a team or an agent may use only the scope agent.",
            ));
        }
        Ok(rule)
    }

    /// Stores a rule, and allows the waiting cards that it covers, or only those among `frees`.
    pub(super) async fn mint(
        &self,
        tx: &mut Tx<'_>,
        caller: &Caller,
        card: &Approval,
        mut rule: Rule,
        frees: Option<&[ApprovalId]>,
    ) -> Result<()> {
        let asker_lapses = tx.token(&rule.token_id).await?.and_then(|token| token.expires_at);
        rule.expires_at = rule.expires_at.min(asker_lapses.unwrap_or(Millis::MAX));
        tx.insert_rule(&rule, &shown_pins(&rule, card), &caller.token.id).await?;
        tx.log(event(EventKind::RuleCreated, &rule, caller.actor()));
        let (now, mut uses) = (tx.now(), 0);
        let was_shown = |row: &Approval| caller.sight.sees(row) && frees.is_none_or(|ids| ids.contains(&row.id));
        for row in waiting(tx, |row| was_shown(row) && would_free(&rule, card, row, now)) {
            let row = self.review(tx, &row).await?;
            if row.is_pending() && rule.covers_row(&row, now) {
                end(tx, &row, Ending::decided(Status::AllowOnce, rule.actor(), now), rule.actor());
                uses += 1;
            }
        }
        Ok(tx.count_uses(&rule.id, uses).await?)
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
