//! One batch's transaction.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use super::engine::Connection;
use super::memory::Memory;
use super::row::FromRow;
use super::sql::Sql;
use super::{Error, Result, approvals, events};
use crate::approval::{Actor, Approval, Event, EventKind, Pending, Reference, Request, Seq};
use crate::clock::Millis;

/// A changed row that is not written yet.
#[derive(Debug)]
pub(super) struct Unwritten {
    /// The row as the database has it; `None` if it is new.
    pub stored: Option<Arc<Approval>>,
    pub row: Arc<Approval>,
}

/// The database, with no other writer inside it.
///
/// Changes to requests and the log pile up here and are written with a few statements of many rows,
/// at the commit or before any query that could see them.
#[derive(Debug)]
pub struct Tx<'a> {
    db: &'a mut Connection,
    pub(super) memory: &'a mut Memory,
    now: Millis,
    unwritten: BTreeMap<Seq, Unwritten>,
    events: Vec<Event>,
    /// How many of `events` are written.
    logged: usize,
    /// For each change to `memory.pending`, how to take it back.
    undo: Vec<(Seq, Option<Arc<Approval>>)>,
    failure: Option<Error>,
}

impl<'a> Tx<'a> {
    pub(super) fn new(db: &'a mut Connection, memory: &'a mut Memory, now: Millis) -> Self {
        Self {
            db,
            memory,
            now,
            unwritten: BTreeMap::new(),
            events: Vec::new(),
            logged: 0,
            undo: Vec::new(),
            failure: None,
        }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn pending(&self) -> &Pending {
        &self.memory.pending
    }

    /// The `seq` that the next event gets.
    pub fn next_seq(&self) -> Seq {
        self.events.last().map(|event| event.seq).or(self.memory.head).unwrap_or(0) + 1
    }

    pub fn log(&mut self, event: Event) {
        self.memory.forget(&event);
        self.events.push(Event { seq: self.next_seq(), at: self.now, ..event });
    }

    /// Adds a row, whose number must be [`Self::next_seq`], and logs it.
    pub fn insert(&mut self, row: Approval, kind: EventKind, actor: Actor) -> Arc<Approval> {
        debug_assert_eq!(row.num, self.next_seq());
        self.put(None, row, kind, actor)
    }

    /// Changes a row that was read in this transaction, and logs it. The commit fails if `old` is not current.
    pub fn update(&mut self, old: &Arc<Approval>, new: Approval, kind: EventKind, actor: Actor) -> Arc<Approval> {
        self.put(Some(Arc::clone(old)), new, kind, actor)
    }

    /// Changes the tier and offers of a pending row that was read in this transaction, and logs it.
    pub async fn revise(&mut self, old: &Arc<Approval>, request: Request) -> Result<Arc<Approval>> {
        self.flush().await?;
        self.execute(approvals::revision(&request)).await?;
        let new = Approval { request: Arc::new(request), ..Approval::clone(old) };
        Ok(self.update(old, new, EventKind::Revised, Actor::broker()))
    }

    fn put(&mut self, old: Option<Arc<Approval>>, new: Approval, kind: EventKind, actor: Actor) -> Arc<Approval> {
        let row = Arc::new(new);
        let stored = match self.unwritten.remove(&row.num) {
            Some(earlier) if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, &earlier.row)) => earlier.stored,
            Some(_) => {
                self.failure = Some(Error("a request was changed from a state that it is no longer in".to_owned()));
                old
            }
            None => old,
        };
        self.unwritten.insert(row.num, Unwritten { stored, row: Arc::clone(&row) });
        self.undo.push((row.num, self.memory.pending.get(&Reference::Num(row.num)).cloned()));
        self.memory.pending.apply(&row);
        self.log(Event {
            seq: 0,
            kind,
            at: 0,
            tenant: row.tenant.clone(),
            actor,
            approval: Some(Arc::clone(&row)),
            subject: Some(row.id.shared()),
            agent_id: row.agent_id.clone(),
            tool_name: Some(row.tool_name.clone()),
            detail: None,
        });
        row
    }

    /// Queries any table but `tool_call_approvals` and `events`.
    pub(super) async fn all<T: FromRow>(&mut self, sql: Sql) -> Result<Vec<T>> {
        let rows = self.db.fetch(sql).await;
        self.noting(rows)
    }

    pub(super) async fn first<T: FromRow>(&mut self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }

    /// Queries `tool_call_approvals`, this transaction's changes included.
    pub(super) async fn all_current<T: FromRow>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.flush().await?;
        self.all(sql).await
    }

    /// Returns how many rows changed.
    pub(super) async fn execute(&mut self, sql: Sql) -> Result<u64> {
        let changed = self.db.execute(sql).await;
        self.noting(changed)
    }

    fn noting<T>(&mut self, result: Result<T>) -> Result<T> {
        result.inspect_err(|error| self.failure = Some(error.clone()))
    }

    /// Fails if any statement has, whatever the caller made of that.
    pub(super) fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    async fn flush(&mut self) -> Result<()> {
        let statements = approvals::writes(mem::take(&mut self.unwritten).into_values());
        self.execute_all(statements).await
    }

    async fn execute_all(&mut self, statements: Vec<Sql>) -> Result<()> {
        for statement in statements {
            self.execute(statement).await?;
        }
        Ok(())
    }

    /// The statements for all that has piled up.
    fn take_writes(&mut self) -> Vec<Sql> {
        let mut statements = approvals::writes(mem::take(&mut self.unwritten).into_values());
        statements.extend(events::writes(&self.events[self.logged..]));
        self.logged = self.events.len();
        statements
    }

    /// Writes all that has piled up, so that only the commit itself is left to fail.
    pub(super) async fn prepare(&mut self) -> Result<()> {
        let statements = self.take_writes();
        self.execute_all(statements).await
    }

    /// Writes what is left, commits, and gives the events that are now on disk.
    pub(super) async fn commit(mut self) -> Result<Vec<Event>> {
        let statements = self.take_writes();
        self.db.commit(statements, !self.events.is_empty()).await?;
        if let Some(last) = self.events.last() {
            (self.memory.head, self.memory.head_at) = (Some(last.seq), Some(last.at));
        }
        self.undo.clear();
        Ok(mem::take(&mut self.events))
    }
}

/// Unless it was committed, memory goes back to where it was.
impl Drop for Tx<'_> {
    fn drop(&mut self) {
        for (num, was_pending) in self.undo.drain(..).rev() {
            self.memory.pending.remove(num);
            was_pending.iter().for_each(|row| self.memory.pending.apply(row));
        }
        if !self.events.is_empty() {
            self.memory.forget_lookups();
        }
    }
}
