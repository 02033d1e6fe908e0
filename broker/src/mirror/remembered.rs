//! What Always left on a Gateway, as rules that can be listed and revoked.
//!
//! The Gateway keeps hashes, so only our own rows can say which command an entry stands for.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use needsyou_gateway_client::{AllowlistEntry, CallError, ExecApprovals, Host, McpGrant, StandingGrant};
use serde_json::Value;
use tokio::time::timeout;

use super::link::Link;
use super::sighting::{DEFAULT_AGENT, storable};
use crate::approval::{Approval, Kind, Name, RuleId, Sight};
use crate::caller::Caller;
use crate::card::{self, Field, Format};
use crate::error::Result;
use crate::queue::{RuleSource, RuleView};

/// The list of rules does not wait longer than this for one Gateway or node.
const PATIENCE: Duration = Duration::from_secs(3);

/// The name of the Gateway that a rule's id belongs to.
pub(super) fn gateway_of(id: &RuleId) -> Option<&str> {
    id.rsplit_once('~').map(|(name, _)| name)
}

/// Where a Gateway keeps a rule.
#[derive(Debug)]
enum Place {
    Allowlist { host: Host, agent: String, entries: Vec<AllowlistEntry> },
    McpTool { agent: String, grant: McpGrant },
    Job { grant_id: String },
}

type Remembered = (RuleView, Place);

/// A command that someone always allowed, as its row has it.
struct Allowed<'a> {
    row: &'a Approval,
    command: String,
    cwd: Option<String>,
}

impl Link {
    pub(super) async fn rules(&self, sight: &Sight) -> Result<Vec<RuleView>> {
        Ok(self.remembered(sight).await?.into_iter().map(|(rule, _)| rule).collect())
    }

    pub(super) async fn revoke_rule(&self, caller: &Caller, id: &RuleId) -> Result<bool> {
        let Some((rule, place)) = self.remembered(&caller.sight).await?.into_iter().find(|(rule, _)| rule.id == *id)
        else {
            return Ok(false);
        };
        let revoked = match &place {
            Place::Allowlist { host, agent, entries } => {
                self.client.edit_exec_approvals(host, |file| file.remove_entries(agent, entries)).await
            }
            Place::McpTool { agent, grant } => {
                self.client.edit_exec_approvals(&Host::Gateway, |file| file.remove_mcp_grant(agent, grant)).await
            }
            Place::Job { grant_id } => self.client.revoke_standing_grant(grant_id).await,
        }?;
        if revoked {
            self.queue.note_revoked(&self.source().tenant, &rule, caller.actor()).await?;
        }
        Ok(revoked)
    }

    async fn remembered(&self, sight: &Sight) -> Result<Vec<Remembered>> {
        let rows = self.queue.store.always_allowed(self.source()).await?;
        let hosts = by_host(&rows);
        let documents = join_all(hosts.keys().map(|host| promptly(self.client.exec_approvals(host))));
        let (documents, grants) = tokio::join!(documents, promptly(self.client.standing_grants()));

        let mut found = Vec::new();
        for ((host, allowed), document) in hosts.iter().zip(documents) {
            let document = match document {
                // A node that is switched off hides only its own.
                Err(_) if *host != Host::Gateway => continue,
                document => document?,
            };
            for agent in document.agent_ids() {
                found.extend(self.commands(host, &document, agent, allowed));
                found.extend(
                    document
                        .mcp_grants(agent)
                        .into_iter()
                        .filter(|_| *host == Host::Gateway)
                        .map(|grant| self.mcp_tool(agent, grant)),
                );
            }
        }
        let grants = match grants {
            // An older Gateway has no such grants, and no such method.
            Err(CallError::Rejected(_)) => Vec::new(),
            grants => grants?,
        };
        let now = self.queue.clock.now();
        let in_force =
            |grant: &StandingGrant| grant.revoked_at_ms.is_none() && grant.expires_at_ms.is_none_or(|end| end > now);
        found.extend(grants.into_iter().filter(in_force).map(|grant| self.job(grant, &rows)));

        let agents = self.queue.store.agents(&sight.tenant).await?;
        found.retain(|(rule, _)| {
            let team = agents
                .iter()
                .find(|agent| Some(&agent.id) == rule.agent_id.as_ref())
                .and_then(|agent| agent.team_id.as_ref());
            sight.sees_agent(rule.agent_id.as_ref(), team)
        });
        Ok(found)
    }

    /// One rule for each command on record that has entries, then one for each entry that is left over.
    fn commands(&self, host: &Host, document: &ExecApprovals, agent: &str, allowed: &[Allowed<'_>]) -> Vec<Remembered> {
        let node = if let Host::Node(id) = host { Some(id.as_str()) } else { None };
        let rule = |entries: Vec<AllowlistEntry>, pins: [(&str, Option<&str>); 2], row: Option<&Approval>| {
            let patterns = entries
                .iter()
                .flat_map(|entry| [entry.pattern.as_str(), entry.arg_pattern.as_deref().unwrap_or_default()]);
            let identity: Vec<_> = ["exec", node.unwrap_or_default()].into_iter().chain(patterns).collect();
            let rule = self.rule(agent, &identity, pins.into_iter().chain([("Node", node)]), row);
            (rule, Place::Allowlist { host: host.clone(), agent: agent.to_owned(), entries })
        };
        let (mut unnamed, mut rules) = (document.entries(agent), Vec::new());
        unnamed.retain(|entry| !entry.is_marker());
        for Allowed { row, command, cwd } in
            allowed.iter().filter(|allowed| allowed.row.agent_id.as_deref().unwrap_or(DEFAULT_AGENT) == agent)
        {
            if unnamed.is_empty() {
                break;
            }
            let entries = document.entries_for(agent, command, cwd.as_deref());
            if unnamed.extract_if(.., |entry| entries.contains(entry)).count() > 0 {
                rules.push(rule(entries, [("Command", Some(command)), ("Folder", cwd.as_deref())], Some(row)));
            }
        }
        rules.extend(unnamed.iter().map(|entry| {
            let arguments = if entry.arg_pattern.is_some() || entry.pattern.starts_with('=') {
                "those of one command that is not on record here"
            } else {
                "any"
            };
            rule(vec![entry.clone()], [("Program", Some(&entry.pattern)), ("Arguments", Some(arguments))], None)
        }));
        rules
    }

    fn mcp_tool(&self, agent: &str, grant: McpGrant) -> Remembered {
        let rule = RuleView {
            tool_name: storable(Some(&format!("{}/{}", grant.server, grant.tool))).unwrap_or_else(|| Name::new("mcp")),
            created_at: grant.added_at.map(|at| at as i64),
            ..self.rule(agent, &["mcp", &grant.server, &grant.tool], [], None)
        };
        (rule, Place::McpTool { agent: agent.to_owned(), grant })
    }

    fn job(&self, grant: StandingGrant, rows: &[Approval]) -> Remembered {
        let row = rows.iter().find(|row| row.gateway_request_id.as_deref() == Some(&grant.minted_by_approval_id));
        let pins = [
            ("Command", Some(grant.command.as_str())),
            ("Folder", grant.cwd.as_deref()),
            ("Scheduled job", grant.cron_job_name.as_deref()),
        ];
        let rule = RuleView {
            created_at: Some(grant.created_at_ms),
            expires_at: grant.expires_at_ms,
            uses: Some(grant.use_count),
            ..self.rule(&grant.agent_id, &["job", &grant.grant_id], pins, row)
        };
        (rule, Place::Job { grant_id: grant.grant_id })
    }

    /// The id is a digest of what the rule allows, so it is the same on every listing and every replica.
    fn rule<'a>(
        &self,
        agent: &str,
        identity: &[&str],
        pins: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
        row: Option<&Approval>,
    ) -> RuleView {
        let (gateway, ending) = (&self.source().name, row.and_then(|row| row.state.ending.as_ref()));
        let digest = self.queue.store.key().digest(&[&["remembered", agent], identity].concat(), []);
        let field = |(label, value): (&str, Option<&str>)| {
            Some(Field {
                label: label.to_owned(),
                value: card::readable(value?).into_owned(),
                format: Format::Code,
                gloss: None,
                name: None,
            })
        };
        RuleView {
            id: RuleId::new(format!("{gateway}~{}", digest[..16].to_ascii_lowercase())),
            source: RuleSource::Gateway,
            tool_name: Name::new("exec"),
            scope: None,
            agent_id: storable(Some(agent).filter(|agent| *agent != "*")),
            project_id: None,
            gateway: Some(gateway.clone()),
            offer: None,
            label: None,
            pins: pins.into_iter().filter_map(field).collect(),
            created_by: row.and_then(Approval::decider).map(|actor| actor.name.clone()),
            created_at: ending.map(|ending| ending.at),
            expires_at: None,
            uses: None,
            approval_id: row.map(|row| row.id.clone()),
        }
    }
}

/// The commands on record, under the machine that remembers each. A scheduled job's are kept apart by the Gateway.
fn by_host(rows: &[Approval]) -> BTreeMap<Host, Vec<Allowed<'_>>> {
    let mut hosts = BTreeMap::from([(Host::Gateway, Vec::new())]);
    for row in rows.iter().filter(|row| row.kind == Kind::Exec) {
        let args: Value = serde_json::from_str(&row.args_summary).unwrap_or_default();
        let text = |member: &str| args[member].as_str().map(str::to_owned);
        if let Some(command) = text("command").filter(|_| args["cronExecutionSource"].is_null()) {
            hosts.entry(text("nodeId").map_or(Host::Gateway, Host::Node)).or_default().push(Allowed {
                row,
                command,
                cwd: text("cwd"),
            });
        }
    }
    hosts
}

async fn promptly<T>(call: impl Future<Output = Result<T, CallError>>) -> Result<T, CallError> {
    timeout(PATIENCE, call).await.unwrap_or(Err(CallError::TimedOut))
}
