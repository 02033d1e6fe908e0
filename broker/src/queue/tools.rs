//! The tools that hosts offer. Each belongs to the agent, or else the token, that first saved it.

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{Page, Queue, refuse_secrets, text};
use crate::approval::{Asker, Event, EventKind, Kind, Name, Risk, Role, TenantId, Tier};
use crate::caller::Caller;
use crate::card::{self, Effect, Subject};
use crate::error::{Error, Result};
use crate::policy::{Call, Facts, decide};
use crate::store::{Tool, ToolChange, Tx, Write};

const TOOLS_PER_TOKEN: i64 = 2000;
const MOST_DIAGNOSTICS: usize = 16;
const LONGEST_DIAGNOSTIC: usize = 1 << 10;

const NOT_YOURS: Error = Error::Conflict("This tool belongs to another host; an admin can delete it.");

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolBody {
    description: Option<String>,
    owner: Option<String>,
    /// Only an admin can lower it. The default is `external`.
    risk: Option<Risk>,
    available: Option<bool>,
    /// Why it is not available: at most 16 lines of 1 KiB.
    diagnostics: Option<Vec<String>>,
}

impl Queue {
    /// Tools by name, each with the tier of a call to it that no `when` or `agents` narrows.
    pub async fn tools(&self, tenant: &TenantId, paging: (Option<Name>, i64)) -> Result<Page<(Tool, Tier)>> {
        let (operator, policy, args) = (self.policy(), self.store.tenant_policy(tenant).await?, json!({}));
        let with_tier = |tool: Tool| {
            let (tier, _) = decide(&Facts {
                tool_name: &tool.name,
                assessment: &operator
                    .matches(&Call { tool_name: &tool.name, args: &args, cwd: None, server: None })
                    .assess(None),
                tenant: &policy,
                destroys: card::effect(&Subject::new(Kind::Tool, &tool.name, &args)) == Effect::Destroys,
                marked_destructive: tool.risk == Risk::Destructive,
                withheld: None,
                rules: None,
                small_amounts_today: 0,
                now: 0,
            });
            (tool, tier)
        };
        let fetch = |after, count| self.store.tools(tenant, after, count);
        let Page { items, next_cursor } = Page::fill(paging, |tool: &Tool| tool.name.clone(), |_| true, fetch).await?;
        Ok(Page { items: items.into_iter().map(with_tier).collect(), next_cursor })
    }

    pub async fn put_tool(&self, caller: &Caller, name: Name, body: ToolBody) -> Result<Tool> {
        refuse_secrets([("The name", Some(&*name))])?;
        let lines = body.diagnostics.unwrap_or_default();
        if lines.len() > MOST_DIAGNOSTICS || lines.iter().any(|line| line.len() > LONGEST_DIAGNOSTIC) {
            return Err(Error::invalid("diagnostics may be at most 16 lines of 1 KiB."));
        }
        let is_host = caller.token.role == Role::Agent;
        let tool = Tool {
            name,
            description: text::remark("description", body.description.as_deref())?.unwrap_or_default(),
            owner: text::remark("owner", body.owner.as_deref())?.unwrap_or_else(|| caller.token.name.to_string()),
            risk: body.risk.unwrap_or(Risk::External),
            available: body.available.unwrap_or(true),
            diagnostics: lines
                .iter()
                .filter_map(|line| text::remark("diagnostics", Some(line)).transpose())
                .collect::<Result<_>>()?,
            agent_id: caller.token.agent_id.clone(),
            token_id: is_host.then(|| caller.token.id.clone()),
        };
        self.store.write(Put { queue: self.clone(), caller: caller.clone(), tool }).await
    }

    /// For its owner or an admin.
    pub async fn delete_tool(&self, caller: &Caller, name: Name) -> Result<()> {
        self.store.write(Delete { caller: caller.clone(), name }).await
    }
}

/// Whether a host other than `caller` owns it. One whose token has ended owns nothing.
async fn is_anothers(tx: &mut Tx<'_>, caller: &Caller, tool: &Tool) -> Result<bool> {
    let own = Asker::new(caller.token.agent_id.as_ref(), Some(&caller.token.id));
    match &tool.token_id {
        Some(token) if Asker::new(tool.agent_id.as_ref(), Some(token)) != own => Ok(tx.token(token).await?.is_some()),
        _ => Ok(false),
    }
}

fn log(tx: &mut Tx<'_>, caller: &Caller, name: &Name, change: &ToolChange) {
    let event = Event::about(name, EventKind::ToolChanged, &caller.token.tenant_id, caller.actor()).with_detail(change);
    tx.log(Event { tool_name: Some(name.clone()), ..event });
}

struct Put {
    queue: Queue,
    caller: Caller,
    tool: Tool,
}

impl Write for Put {
    type Output = Tool;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<Tool> {
        let Self { queue, caller, .. } = self;
        caller.confirm(tx).await?;
        let (tenant, mut tool) = (&caller.token.tenant_id, self.tool.clone());
        let known = tx.tool(tenant, &tool.name).await?;
        if let Some(known) = &known {
            let is_admin = caller.token.role == Role::Admin;
            if !is_admin {
                tool.risk = tool.risk.max(known.risk);
            }
            if is_admin || is_anothers(tx, caller, known).await? {
                (tool.agent_id, tool.token_id) = (known.agent_id.clone(), known.token_id.clone());
                if !is_admin && tool != *known {
                    return Err(NOT_YOURS);
                }
            }
        } else if tx.count_tools(tenant, &caller.token.id).await? >= TOOLS_PER_TOKEN {
            return Err(Error::Conflict("This token has 2,000 tools already, its limit; delete some."));
        }
        if known.as_ref() != Some(&tool) {
            tx.put_tool(tenant, &tool).await?;
            log(tx, caller, &tool.name, &ToolChange { risk: Some(tool.risk), available: Some(tool.available) });
        }
        if tool.risk == Risk::Destructive && known.is_none_or(|known| known.risk < tool.risk) {
            queue.review_waiting(tx, |row| row.tenant == *tenant && row.tool_name == tool.name).await?;
        }
        Ok(tool)
    }
}

struct Delete {
    caller: Caller,
    name: Name,
}

impl Write for Delete {
    type Output = ();
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let Self { caller, name } = self;
        caller.confirm(tx).await?;
        let tool = tx.tool(&caller.token.tenant_id, name).await?.ok_or(Error::NotFound("tool"))?;
        if caller.token.role != Role::Admin {
            if tool.token_id.is_none() || is_anothers(tx, caller, &tool).await? {
                return Err(NOT_YOURS);
            }
            if tool.risk == Risk::Destructive {
                return Err(Error::forbidden(
                    "Only an admin can delete a destructive tool, since that makes it milder.",
                ));
            }
        }
        tx.delete_tool(&caller.token.tenant_id, name).await?;
        log(tx, caller, name, &ToolChange::default());
        Ok(())
    }
}
