//! Recipes, scheduled jobs and automations: approved once, and again whenever their behaviour changes.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::transition::{Proposal, end, raise};
use super::{Page, Queue, refuse_secrets, text};
use crate::approval::{
    ApprovalId, Asker, Ending, Event, EventKind, Fingerprint, Json, Kind, Name, Reference, Request, Role, Seq, Status,
    TenantId,
};
use crate::caller::Caller;
use crate::card::{Baseline, Draft, Subject};
use crate::error::{Error, Result};
use crate::store::{self, Definition, Tx, Write};

const MOST_USES: usize = 100;

/// How many definitions one check follows `uses` to.
const MOST_REACHED: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DefinitionState {
    Pending,
    Approved,
    Rejected,
    /// Only from a check, of a key that is not saved.
    Missing,
}

impl From<Status> for DefinitionState {
    fn from(card: Status) -> Self {
        match card {
            Status::Pending => Self::Pending,
            Status::AllowOnce | Status::AllowAlways => Self::Approved,
            Status::Deny | Status::Expired | Status::Cancelled | Status::Blocked => Self::Rejected,
        }
    }
}

#[derive(Debug)]
pub struct Check {
    pub state: DefinitionState,
    /// Why it may not run; `None` if it may.
    pub obstacle: Option<String>,
}

/// A document, split into what is approved and what may change freely.
struct Document {
    name: Option<String>,
    description: Option<String>,
    behaviour: Value,
    uses: Vec<Name>,
}

impl Document {
    fn read(Json(document): Json) -> Result<Self> {
        let Value::Object(mut members) = document else { return Err(Error::invalid("A definition is a JSON object.")) };
        members.shift_remove("approvalStatus");
        // Anything but text here could carry behaviour past the approval.
        let mut cosmetic = |field| match members.shift_remove(field) {
            Some(Value::String(words)) => text::remark(field, Some(&words)),
            None | Some(Value::Null) => Ok(None),
            Some(_) => Err(Error::invalid(format!("{field} must be a string."))),
        };
        let (name, description) = (cosmetic("name")?, cosmetic("description")?);
        if members.get("uses").and_then(Value::as_array).is_some_and(|uses| uses.len() > MOST_USES) {
            return Err(Error::invalid(format!("uses may list at most {MOST_USES} definitions.")));
        }
        let uses: Option<Vec<Name>> = serde::Deserialize::deserialize(members.get("uses").unwrap_or(&Value::Null))
            .or(Err(Error::invalid("uses must be a list of definition keys.")))?;
        let uses = uses.unwrap_or_default();
        refuse_secrets(uses.iter().map(|key| ("A key in uses", Some(&**key))))?;
        Ok(Self { name, description, behaviour: Value::Object(members), uses })
    }
}

fn tool_name(key: &str) -> Name {
    Name::new(format!("definition:{key}"))
}

fn owns(caller: &Caller, definition: &Definition) -> bool {
    let token = &caller.token;
    token.role == Role::Agent
        && Asker::new(token.agent_id.as_ref(), Some(&token.id))
            == Asker::new(definition.agent_id.as_ref(), Some(&definition.token_id))
}

/// The card of the last behaviour that a person approved.
fn last_approved(definition: &Definition) -> Option<Seq> {
    if definition.status.is_allowed() { Some(definition.approval_num) } else { definition.approved_num }
}

impl Queue {
    pub async fn save_definition(&self, caller: &Caller, key: Name, document: Json) -> Result<Definition> {
        refuse_secrets([("The key", Some(&*key))])?;
        let (tenant, tool_name) = (&caller.token.tenant_id, tool_name(&key));
        let Document { name, description, behaviour, uses } = Document::read(document)?;
        let words = [name.as_deref(), description.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(": ");
        loop {
            let baseline = self.store.definition(tenant, &key).await?.as_ref().and_then(last_approved);
            let before = self.arguments_of(baseline).await?;
            let subject = Subject {
                agent_id: caller.token.agent_id.as_deref(),
                reason: Some(&*words).filter(|words| !words.is_empty()),
                before: before.as_ref().map(|before| (Baseline::Approved, before)),
                ..Subject::new(Kind::Definition, &tool_name, &behaviour)
            };
            let proposal = Proposal {
                id: ApprovalId::fresh(),
                tenant: tenant.clone(),
                kind: Kind::Definition,
                tool_name: tool_name.clone(),
                agent_id: caller.token.agent_id.clone(),
                args_hash: self.behaviour_hash(&key, &behaviour),
                draft: Draft::new(&subject),
            };
            let (queue, caller, key) = (self.clone(), caller.clone(), key.clone());
            let (name, description, uses) = (name.clone(), description.clone(), uses.clone());
            let save = Save { queue, caller, key, name, description, uses, proposal, baseline };
            if let Some(definition) = self.store.write(save).await? {
                return Ok(definition);
            }
        }
    }

    async fn arguments_of(&self, card: Option<Seq>) -> Result<Option<Value>> {
        let Some(num) = card else { return Ok(None) };
        let Some(row) = self.store.approval(&Reference::Num(num)).await? else { return Ok(None) };
        let whole = self.store.packed(&row).await?.map(|packed| store::unpack(&row, &packed)).transpose()?;
        Ok(serde_json::from_str(whole.as_ref().map_or(&row.args_summary, |whole| &whole.args_summary)).ok())
    }

    fn behaviour_hash(&self, key: &str, behaviour: &Value) -> Fingerprint {
        self.store.key().call(&tool_name(key), behaviour)
    }

    /// Whether this very behaviour is approved, with all that it uses.
    pub async fn check_definition(&self, tenant: &TenantId, key: Name, document: Json) -> Result<Check> {
        let behaviour = self.behaviour_hash(&key, &Document::read(document)?.behaviour);
        let saved = self.store.definition(tenant, &key).await?;
        let state = saved.as_ref().map_or(DefinitionState::Missing, |saved| saved.status.into());
        let verdict = |obstacle| Ok(Check { state, obstacle });
        if saved.as_ref().is_some_and(|saved| saved.behaviour != behaviour) {
            return verdict(Some("This is not the behaviour that was saved.".to_owned()));
        }
        let (mut seen, mut unchecked) = (HashSet::from([key.clone()]), vec![(key, saved)]);
        while let Some((key, definition)) = unchecked.pop() {
            let Some(approved) = definition.filter(|definition| definition.status.is_allowed()) else {
                return verdict(Some(format!("{:?} is not approved.", &*key)));
            };
            let unseen: Vec<_> = approved.uses.into_iter().filter(|used| seen.insert(used.clone())).collect();
            if seen.len() > MOST_REACHED {
                return verdict(Some(format!("It uses more than {MOST_REACHED} definitions in all.")));
            }
            for used in unseen {
                let definition = self.store.definition(tenant, &used).await?;
                unchecked.push((used, definition));
            }
        }
        verdict(None)
    }

    /// Whether the caller owns a definition or, for a person, may see it.
    async fn sees_definition<'a>(&self, caller: &'a Caller) -> Result<impl Fn(&Definition) -> bool + use<'a>> {
        let sight = &caller.sight;
        let agents = if sight.team_id.is_some() { self.agents(sight).await? } else { Vec::new() };
        Ok(move |definition: &Definition| {
            let agent = definition.agent_id.as_ref();
            let team = agents.iter().find(|known| Some(&known.id) == agent).and_then(|known| known.team_id.as_ref());
            if caller.token.role == Role::Agent { owns(caller, definition) } else { sight.sees_agent(agent, team) }
        })
    }

    pub async fn definition(&self, caller: &Caller, key: &Name) -> Result<Definition> {
        let found = self.store.definition(&caller.sight.tenant, key).await?;
        found.filter(self.sees_definition(caller).await?).ok_or(Error::NotFound("definition"))
    }

    pub async fn definitions(&self, caller: &Caller, paging: (Option<Name>, i64)) -> Result<Page<Definition>> {
        let fetch = |after, count| self.store.definitions(&caller.sight.tenant, after, count);
        Page::fill(paging, |saved: &Definition| saved.key.clone(), self.sees_definition(caller).await?, fetch).await
    }

    /// For its owner or an admin.
    pub async fn delete_definition(&self, caller: &Caller, key: Name) -> Result<()> {
        self.store.write(Delete { caller: caller.clone(), key }).await
    }
}

async fn withdraw_card(tx: &mut Tx<'_>, definition: &Definition, reason: &str, caller: &Caller) -> Result<()> {
    if let Some(card) = tx.approval(&Reference::Num(definition.approval_num)).await? {
        end(tx, &card, Ending::cancelled(reason, tx.now()), caller.actor());
    }
    Ok(())
}

fn event(kind: EventKind, definition: &Definition, caller: &Caller) -> Event {
    let event = Event::about(&definition.key, kind, &definition.tenant, caller.actor());
    Event { agent_id: definition.agent_id.clone(), tool_name: Some(tool_name(&definition.key)), ..event }
}

const NOT_YOURS: Error = Error::Conflict("This key belongs to another agent.");

struct Save {
    queue: Queue,
    caller: Caller,
    key: Name,
    name: Option<String>,
    description: Option<String>,
    uses: Vec<Name>,
    proposal: Proposal,
    /// The card that the difference was drawn against.
    baseline: Option<Seq>,
}

impl Write for Save {
    /// `None` if the baseline has changed since the card was drawn.
    type Output = Option<Definition>;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Definition>> {
        let Self { caller, proposal, .. } = self;
        caller.confirm(tx).await?;
        let old = tx.definition(&proposal.tenant, &self.key).await?;
        if old.as_ref().is_some_and(|old| !owns(caller, old)) {
            return Err(NOT_YOURS);
        }
        if old.as_ref().and_then(last_approved) != self.baseline {
            return Ok(None);
        }
        let (name, description) = (self.name.clone(), self.description.clone());
        let definition = match old {
            Some(old) if old.behaviour == proposal.args_hash && old.status != Status::Cancelled => {
                Definition { name, description, updated_at: tx.now(), ..old }
            }
            old => self.ask_anew(tx, old.as_ref()).await?,
        };
        tx.put_definition(&definition).await?;
        tx.log(event(EventKind::DefinitionSaved, &definition, caller));
        Ok(Some(definition))
    }
}

impl Save {
    async fn ask_anew(&self, tx: &mut Tx<'_>, old: Option<&Definition>) -> Result<Definition> {
        let Self { queue, caller, proposal, .. } = self;
        match old.filter(|old| old.status == Status::Pending) {
            Some(old) => withdraw_card(tx, old, "superseded", caller).await?,
            None => queue.make_room(tx, proposal, caller)?,
        }
        let request = Request { token_id: Some(caller.token.id.clone()), ..queue.request(tx, proposal, None).await? };
        let card = raise(tx, (request, &proposal.draft), caller.actor(), None).await?;
        Ok(Definition {
            tenant: proposal.tenant.clone(),
            key: self.key.clone(),
            agent_id: proposal.agent_id.clone(),
            token_id: caller.token.id.clone(),
            name: self.name.clone(),
            description: self.description.clone(),
            uses: self.uses.clone(),
            approval_num: card.num,
            approved_num: self.baseline,
            updated_at: tx.now(),
            approval_id: card.id.clone(),
            behaviour: card.args_hash.clone(),
            status: card.status(),
        })
    }
}

struct Delete {
    caller: Caller,
    key: Name,
}

impl Write for Delete {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let Self { caller, key } = self;
        caller.confirm(tx).await?;
        let definition = tx.definition(&caller.token.tenant_id, key).await?.ok_or(Error::NotFound("definition"))?;
        if caller.token.role != Role::Admin && !owns(caller, &definition) {
            return Err(NOT_YOURS);
        }
        withdraw_card(tx, &definition, "withdrawn", caller).await?;
        tx.delete_definition(&definition.tenant, key).await?;
        tx.log(event(EventKind::DefinitionDeleted, &definition, caller));
        Ok(())
    }
}
