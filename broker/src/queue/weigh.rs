//! Gathers what policy needs to know of an ask.

use super::admit::{Admit, RuleKeys};
use crate::approval::{Actor, ActorType, Status, Tier};
use crate::card::Effect;
use crate::error::Result;
use crate::policy::{Amount, Candidate, Facts, Verdict, Withheld, decide};
use crate::store::Tx;

const COMMANDS_PER_RUN: usize = 10;

impl Admit {
    pub(super) async fn weigh(&self, tx: &mut Tx<'_>) -> Result<(Tier, Verdict)> {
        let tenant = tx.tenant(&self.proposal.tenant).await?;
        let mut withheld = self.withheld;
        if withheld.is_none() && tx.is_untrusted(&self.run_keys).await? {
            withheld = Some(Withheld::Untrusted);
        }
        let small_amounts_today = match self.assessment.amount {
            Amount::Cents(_) => tx.small_amounts_today(&self.proposal.tenant).await?,
            Amount::None | Amount::Odd => 0,
        };
        let request = Candidate {
            pins: Some(&self.pins),
            args_hash: &self.proposal.args_hash,
            amount_cents: if let Amount::Cents(cents) = self.assessment.amount { Some(cents) } else { None },
            tier: Tier::Blocked,
            token_id: Some(&self.caller.token.id),
            agent_id: self.proposal.agent_id.as_ref(),
            project_id: self.project_id.as_ref(),
        };
        let RuleKeys { likeness, tool, format1 } = &self.rule_keys;
        let rules =
            [tx.rules_with_key(likeness).await?, tx.rules_with_key(tool).await?, tx.rules_with_key(format1).await?];
        Ok(decide(&Facts {
            tool_name: &self.proposal.tool_name,
            assessment: &self.assessment,
            tenant: &tenant.policy,
            destroys: self.proposal.draft.effect() == Effect::Destroys,
            marked_destructive: tenant.destructive_tools.contains(&self.proposal.tool_name),
            withheld,
            rules: Some((request, &rules)),
            small_amounts_today,
            now: tx.now(),
        }))
    }

    /// A run may not wear a person down with commands: ten asks, and none after a denial.
    pub(super) async fn within_run_limits(&self, tx: &mut Tx<'_>, verdict: Verdict) -> Result<Verdict> {
        let limited = *self.proposal.tool_name == *"run_command" && !matches!(verdict, Verdict::Block(_));
        let Some(run) = self.run_id.as_ref().filter(|_| limited) else { return Ok(verdict) };
        let asker = (&self.caller.token.id, self.proposal.agent_id.as_ref());
        let earlier = tx.commands_in_run(&self.proposal.tenant, asker, run).await?;
        let block = |why| Verdict::Block(Actor::new(ActorType::Policy, why));
        Ok(match earlier.len() {
            _ if earlier.contains(&Status::Deny) => block("a command of this run was denied"),
            COMMANDS_PER_RUN.. => block("this run has asked for ten commands"),
            _ => verdict,
        })
    }
}
