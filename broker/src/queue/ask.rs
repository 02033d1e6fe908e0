//! An agent's ask, from its body to all that can be worked out before the transaction.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::admit::{Admit, RuleKeys};
use super::transition::Proposal;
use super::{Queue, refuse_secrets};
use crate::approval::{AgentId, Approval, ApprovalId, Fingerprint, Json, Kind, Name, TenantId, Tier, TokenId};
use crate::caller::Caller;
use crate::card::{self, Baseline, Draft, Subject};
use crate::clock::{DAY, MINUTE, Millis};
use crate::error::{Error, Result};
use crate::policy::{self, Call, Withheld};

const RUN_COMMAND_HOLD: Millis = 10 * MINUTE;
const LONGEST_CWD: usize = 4096;

/// Each of these is shown as a mark of a dozen bytes.
const MOST_HIDDEN: usize = 1 << 20;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Ask {
    pub tool_name: Name,
    pub args: Json,
    /// `tool` (the default), `delegation` or `notice`.
    pub kind: Option<Kind>,
    pub agent_id: Option<AgentId>,
    pub project_id: Option<Name>,
    pub task_id: Option<Name>,
    pub run_id: Option<Name>,
    /// The folder that the call is made in, where a relative path starts. A rule holds only there.
    pub cwd: Option<String>,
    /// Which server the call goes to, where several offer tools of one name. A rule holds only for that one.
    pub server: Option<Name>,
    /// The agent's own words.
    pub reason: Option<String>,
    /// How long to wait for a person: 30 minutes by default, 30 days at most.
    pub ttl_ms: Option<i64>,
    /// How long an allow can be claimed: 5 minutes by default, a day at most.
    pub claim_within_ms: Option<i64>,
    /// Return this very request's pending card or unclaimed allow, if there is one.
    pub rejoin: Option<bool>,
    /// The values that `args` would replace.
    pub before: Option<Json>,
    /// Names for the ids in `args`.
    pub labels: Option<BTreeMap<String, String>>,
    /// This run has read untrusted content.
    pub untrusted: Option<bool>,
    /// False keeps Always off the card, and keeps rules and switches from answering.
    pub remember: Option<bool>,
    /// The harness would have asked a person, so the starter policy does not let this through.
    pub always_ask: Option<bool>,
}

impl Ask {
    pub fn new(tool_name: Name, args: Value) -> Self {
        Self {
            tool_name,
            args: Json(args),
            kind: None,
            agent_id: None,
            project_id: None,
            task_id: None,
            run_id: None,
            cwd: None,
            server: None,
            reason: None,
            ttl_ms: None,
            claim_within_ms: None,
            rejoin: None,
            before: None,
            labels: None,
            untrusted: None,
            remember: None,
            always_ask: None,
        }
    }

    fn checked_kind(&self) -> Result<Kind> {
        match self.kind.unwrap_or(Kind::Tool) {
            kind @ (Kind::Tool | Kind::Delegation | Kind::Notice) => Ok(kind),
            Kind::Definition => Err(Error::invalid("A definition is saved with PUT /api/definitions/{key}.")),
            kind => Err(Error::invalid(format!("The kind {kind} comes only from a Gateway."))),
        }
    }

    fn check_size(&self) -> Result<()> {
        if self.cwd.as_ref().is_some_and(|cwd| cwd.len() > LONGEST_CWD) {
            return Err(Error::invalid(format!("cwd is longer than {LONGEST_CWD} bytes.")));
        }
        let labels = self.labels.iter().flatten().flat_map(|(id, name)| [id, name]);
        let in_texts: usize = labels.chain(&self.reason).map(|text| card::count_hidden(text)).sum();
        let in_values: usize = self.before.iter().chain([&self.args]).map(|json| card::count_hidden_in(json)).sum();
        if in_texts + in_values > MOST_HIDDEN {
            return Err(Error::TooLarge(
                "The ask has more than 1,048,576 invisible characters; split it into smaller calls.",
            ));
        }
        Ok(())
    }

    /// The two command tools get a card that shows a command, so they must have one.
    fn check_command(&self) -> Result<()> {
        let argv = self.args["argv"].as_array().filter(|argv| argv.iter().all(Value::is_string));
        let absolute = argv.and_then(|argv| argv.first()?.as_str()).is_some_and(|program| program.starts_with('/'));
        match &*self.tool_name {
            "run_command" if !absolute => Err(Error::invalid(
                "run_command takes {argv, cwd}, where argv is a list of strings that begins with an absolute path.",
            )),
            _ => Ok(()),
        }
    }
}

fn span(field: &str, given: Option<Millis>, default: Millis, (most, in_words): (Millis, &str)) -> Result<Millis> {
    let refusal = || Error::invalid(format!("{field} must be positive and at most {most} ({in_words})."));
    Some(given.unwrap_or(default)).filter(|span| (1..=most).contains(span)).ok_or_else(refusal)
}

impl Queue {
    /// Records an ask, and gives its row: pending, or answered at once.
    pub async fn ask(&self, caller: &Caller, ask: Ask, idempotency_key: Option<&str>) -> Result<Arc<Approval>> {
        self.admit(self.prepare(caller, ask, idempotency_key)?).await
    }

    /// The first half of [`Self::ask`], which takes time in proportion to the ask's size.
    pub fn prepare(&self, caller: &Caller, ask: Ask, idempotency_key: Option<&str>) -> Result<Admit> {
        let kind = ask.checked_kind()?;
        ask.check_command()?;
        ask.check_size()?;
        let agent_id = caller.acting_as(ask.agent_id.clone())?;
        let subject = Subject {
            kind,
            tool_name: &ask.tool_name,
            args: &ask.args,
            agent_id: agent_id.as_deref(),
            project_id: ask.project_id.as_deref(),
            task_id: ask.task_id.as_deref(),
            run_id: ask.run_id.as_deref(),
            cwd: ask.cwd.as_deref().filter(|cwd| !cwd.is_empty()),
            server: ask.server.as_deref(),
            reason: ask.reason.as_deref(),
            before: ask.before.as_deref().map(|before| (Baseline::Agent, before)),
            labels: ask.labels.as_ref(),
            remote_gateway: None,
        };
        refuse_secrets([
            ("toolName", Some(subject.tool_name)),
            ("agentId", ask.agent_id.as_deref()),
            ("projectId", subject.project_id),
            ("taskId", subject.task_id),
            ("runId", subject.run_id),
        ])?;
        let is_run_command = subject.tool_name == "run_command";
        let ttl = span("ttlMs", ask.ttl_ms, 30 * MINUTE, (30 * DAY, "30 days"))?;
        let claim_within = span("claimWithinMs", ask.claim_within_ms, 5 * MINUTE, (DAY, "a day"))?;

        let draft = Draft::new(&subject);
        let (key, tenant, operator) = (self.store.key(), &caller.token.tenant_id, self.policy());
        let call = Call { tool_name: subject.tool_name, args: &ask.args, cwd: subject.cwd, server: subject.server };
        let mut assessment = operator.matches(&call).assess(subject.agent_id);
        if ask.always_ask == Some(true) && operator.is_starter() {
            assessment.tier.take_if(|(tier, _)| *tier == Tier::Allow);
        }
        let untrusted = ask.untrusted == Some(true) || assessment.untrusted;
        let reasons = [
            (is_run_command, Withheld::Command),
            (untrusted, Withheld::Untrusted),
            (ask.remember == Some(false), Withheld::NotToBeRemembered),
            (!draft.confident, Withheld::Unreadable),
        ];
        let pins = policy::read_pins(key, kind, &call, draft.effect(), &assessment);
        let (tool, format1) =
            (self.tool_key(tenant, kind, call.tool_name), policy::format1_key(key, tenant, kind, &call, &assessment));
        Ok(Admit {
            queue: self.clone(),
            caller: caller.clone(),
            rule_keys: RuleKeys { likeness: policy::likeness(key, &tool, &pins), tool, format1 },
            pins,
            assessment,
            withheld: reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason)),
            untrusted,
            run_keys: self.run_keys(tenant, &caller.token.id, subject.agent_id, subject.run_id),
            idempotency: idempotency_key.map(|key| self.idempotency(caller, key, &ask)),
            rejoin: ask.rejoin == Some(true),
            ttl: if is_run_command { ttl.min(RUN_COMMAND_HOLD) } else { ttl },
            claim_within,
            cwd: subject.cwd.map(|cwd| card::abridge::text(&card::readable(cwd)).into()),
            proposal: Proposal {
                id: ApprovalId::fresh(),
                tenant: tenant.clone(),
                kind,
                args_hash: key.call(&ask.tool_name, &ask.args),
                tool_name: ask.tool_name,
                agent_id,
                draft,
            },
            project_id: ask.project_id,
            task_id: ask.task_id,
            run_id: ask.run_id,
        })
    }

    /// The second half of [`Self::ask`].
    pub async fn admit(&self, prepared: Admit) -> Result<Arc<Approval>> {
        self.store.write(prepared).await
    }

    pub(super) fn tool_key(&self, tenant: &TenantId, kind: Kind, tool_name: &str) -> Fingerprint {
        self.store.key().digest(&["rules of", tenant, kind.into(), tool_name], [])
    }

    /// A run is known by its id together with its token or its agent, since one run may use several of either.
    pub(super) fn run_keys(
        &self,
        tenant: &TenantId,
        token: &TokenId,
        agent_id: Option<&str>,
        run_id: Option<&str>,
    ) -> Vec<Fingerprint> {
        let Some(run_id) = run_id else { return Vec::new() };
        let owners = [Some(("token", &**token)), agent_id.map(|id| ("agent", id))];
        let key = |(kind, owner)| self.store.key().digest(&["run", tenant, run_id, kind, owner], []);
        owners.into_iter().flatten().map(key).collect()
    }

    fn idempotency(&self, caller: &Caller, key: &str, ask: &Ask) -> (Fingerprint, Fingerprint) {
        let mut whole = serde_json::to_value(ask).expect("an ask has string keys");
        // Without its absent members, the digest stays the same when a release adds one.
        whole.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
        (
            self.store.key().digest(&["idempotency", &caller.token.id, key], []),
            self.store.key().digest(&["ask"], [&whole]),
        )
    }
}
