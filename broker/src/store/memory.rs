//! What the writer remembers of the database, so that most requests need no read.
//!
//! It is the database as of one event. Every change to what it holds is logged, and each transaction
//! begins by reading the log to its end, so inside a transaction the two agree.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::engine::Connection;
use super::{Agent, Result, approvals, events};
use crate::approval::{AgentId, Event, EventKind, Fingerprint, Name, Pending, Risk, Seq, TenantId};
use crate::clock::Millis;
use crate::policy::{Rule, TenantPolicy};

/// What the writer tells its observer, in the order of the log and only once it is committed.
#[derive(Debug, Clone, Copy)]
pub enum Update<'a> {
    Events(&'a [Event]),
    /// A fresh start, when the events before `head` cannot be told.
    Reset {
        head: Seq,
        pending: &'a Pending,
    },
    /// The log cannot be read, so news may be missed until the next update.
    Unreachable,
}

/// What a tenant has stored that bears on an ask.
#[derive(Debug, Clone, Default)]
pub struct TenantState {
    pub policy: TenantPolicy,
    pub agents: HashMap<AgentId, Agent>,
    /// The tools that their hosts call destructive.
    pub destructive_tools: HashSet<Name>,
}

/// The detail of a `tool.changed` event. A tool that was deleted has neither member.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ToolChange {
    pub risk: Option<Risk>,
    pub available: Option<bool>,
}

pub(super) type Observer = Box<dyn FnMut(Update<'_>) + Send>;

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// `None` before the first load.
    pub head: Option<Seq>,
    /// When that event was logged, which tells it from another that has been given its number.
    pub head_at: Option<Millis>,
    pub pending: Pending,
    pub tenants: HashMap<TenantId, Arc<TenantState>>,
    /// Every key that has a rule, with its rules once they have been read. `None` until the first is needed.
    pub rules: Option<HashMap<Fingerprint, Option<Arc<[Rule]>>>>,
    /// The ids of rules that were made since, whose keys are not in `rules` yet.
    pub new_rules: Vec<Arc<str>>,
    /// Whether each secret that has written is still good, by its hash.
    pub secrets: HashMap<String, bool>,
}

impl Memory {
    /// Drops what `event` outdates, apart from `pending`.
    pub fn forget(&mut self, event: &Event) {
        match event.kind {
            EventKind::PolicyChanged | EventKind::AgentChanged => drop(self.tenants.remove(&event.tenant)),
            // A host may save many tools, and the asks between them must not each read all the rest again.
            EventKind::ToolChanged => {
                let change = event.detail.as_deref().and_then(|detail| serde_json::from_str(detail).ok());
                match (self.tenants.get_mut(&event.tenant).map(Arc::make_mut), &event.tool_name, change) {
                    (Some(state), Some(tool), Some(ToolChange { risk: Some(Risk::Destructive), .. })) => {
                        state.destructive_tools.insert(tool.clone());
                    }
                    (Some(state), Some(tool), Some(_)) => drop(state.destructive_tools.remove(tool)),
                    _ => drop(self.tenants.remove(&event.tenant)),
                }
            }
            EventKind::RuleCreated if self.rules.is_some() => self.new_rules.extend(event.subject.clone()),
            EventKind::RuleRevoked => self.rules = None,
            EventKind::TokenCreated | EventKind::TokenRevoked | EventKind::TokenRotated | EventKind::SessionEnded => {
                self.secrets.clear()
            }
            _ => {}
        }
    }

    pub fn forget_lookups(&mut self) {
        self.tenants.clear();
        self.rules = None;
        self.secrets.clear();
    }

    /// For a new connection. A failover may have lost the log's end, and others may have written past it since.
    pub async fn check_place(&mut self, db: &mut Connection) -> Result<()> {
        if let Some(head) = self.head
            && events::moment(db, head).await? != self.head_at
        {
            self.head = None;
        }
        Ok(())
    }

    /// Reads and tells what other writers have committed.
    pub async fn catch_up(&mut self, db: &mut Connection, observer: &mut Observer) -> Result<()> {
        loop {
            let news = match self.head {
                Some(head) => events::following(db, head).await?,
                None => None,
            };
            let Some(news) = news else {
                // Rows are read after the head, so they can only be ahead of it, and the next round evens that out.
                let head = events::head(db).await?;
                let mut pending = Pending::default();
                approvals::pending(db).await?.into_iter().for_each(|row| pending.apply(&Arc::new(row)));
                *self = Self { head: Some(head), head_at: events::moment(db, head).await?, pending, ..Self::default() };
                observer(Update::Reset { head, pending: &self.pending });
                continue;
            };
            for event in &news {
                self.forget(event);
                (self.head, self.head_at) = (Some(event.seq), Some(event.at));
                event.approval.iter().for_each(|row| self.pending.apply(row));
            }
            observer(Update::Events(&news));
            if news.len() < events::PAGE {
                return Ok(());
            }
        }
    }
}
