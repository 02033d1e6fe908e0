//! What lies past a cursor for one target.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::table::{Channel, Table};
use crate::approval::{Approval, Event, EventKind, Reference, Seq, TeamId};
use crate::clock::{Millis, SECOND};
use crate::queue::Queue;
use crate::store::Result;

/// How long the first request of a burst waits for the rest.
const GATHER: Millis = SECOND;

/// The content of one message.
pub enum Parcel {
    Requests { rows: Vec<Arc<Approval>>, through: Seq },
    Event(Event),
}

impl Parcel {
    /// Where the cursor stands once this is delivered.
    pub fn seq(&self) -> Seq {
        match self {
            Self::Requests { through, .. } => *through,
            Self::Event(event) => event.seq,
        }
    }

    pub fn event(&self) -> Option<&Event> {
        if let Self::Event(event) = self { Some(event) } else { None }
    }
}

pub struct Outlook {
    /// What is to be sent now, in order.
    pub parcels: Vec<Parcel>,
    /// Where the cursor stands once they are all delivered.
    pub through: Seq,
    /// When the next thing falls due, if something is waiting for its time.
    pub next: Option<Millis>,
}

impl Outlook {
    /// `head` must have been read before this is called, so that all the log up to it is seen.
    pub async fn past(cursor: Seq, head: Seq, table: &Table, queue: &Queue) -> Result<Self> {
        match &table.channel {
            Channel::Webhook { events, .. } => Self::of_events(cursor, head, table, events, queue).await,
            Channel::Ntfy { .. } | Channel::Slack => Self::of_requests(cursor, head, table, queue).await,
        }
    }

    /// People hear only of what is still pending, which the feed has already. A request's place in the log is its
    /// number, or its move into the target's team.
    async fn of_requests(cursor: Seq, head: Seq, table: &Table, queue: &Queue) -> Result<Self> {
        let moves = match &table.filter.team_id {
            Some(team) if cursor < head => queue.store.moves_into(&table.tenant, team, cursor).await?,
            _ => HashMap::new(),
        };
        let now = queue.clock.now();
        let waiting: BTreeMap<Seq, Arc<Approval>> = queue.feed.read(|pending| {
            let moved = moves.keys().filter_map(|&num| pending.get(&Reference::Num(num)));
            let ours = pending.after(cursor).chain(moved).filter(|row| table.covers(row) && !row.is_overdue(now));
            ours.map(|row| (*moves.get(&row.num).unwrap_or(&row.num), Arc::clone(row))).collect()
        });
        // The feed may be ahead of `head`, and a move in between would be passed over.
        let mut waiting = waiting.range(..=head).peekable();
        let gathered = waiting.peek().is_some_and(|(_, first)| table.due(first) + GATHER <= now);
        let due = std::iter::from_fn(|| waiting.next_if(|(_, row)| gathered && table.due(row) <= now));
        let rows: Vec<_> = due.map(|(_, row)| Arc::clone(row)).collect();
        let through = waiting.peek().map_or(head.max(cursor), |(place, _)| *place - 1);
        Ok(Self {
            through,
            next: waiting.peek().map(|(_, row)| table.due(row) + GATHER),
            parcels: (!rows.is_empty()).then_some(Parcel::Requests { rows, through }).into_iter().collect(),
        })
    }

    async fn of_events(cursor: Seq, head: Seq, table: &Table, kinds: &[EventKind], queue: &Queue) -> Result<Self> {
        let page = if cursor < head { queue.store.events_after(cursor).await? } else { Vec::new() };
        let through = page.last().map_or(head.max(cursor), |(event, _)| event.seq);
        let mut parcels = Vec::new();
        for event in page.into_iter().filter_map(|(event, team)| as_told(event, team, table, kinds)) {
            let wanted = match &event.approval {
                None => table.filter.team_id.is_none(),
                Some(row) if table.after == 0 || !table.covers(row) => table.covers(row),
                Some(row) => {
                    let (due, now) = (table.due(row), queue.clock.now());
                    match ended_at(&event, row, queue).await? {
                        None if now < due => return Ok(Self { parcels, through: event.seq - 1, next: Some(due) }),
                        ended => ended.is_none_or(|ended| due <= ended),
                    }
                }
            };
            parcels.extend(wanted.then_some(Parcel::Event(event)));
        }
        Ok(Self { parcels, through, next: None })
    }
}

/// An event as this target would be told it, if it takes such events. `team` is the request's when it happened.
fn as_told(event: Event, team: Option<TeamId>, table: &Table, kinds: &[EventKind]) -> Option<Event> {
    let ours = table.filter.team_id.as_ref();
    // What happened in another team stays there, even if the request has come here since.
    if event.tenant != table.tenant || (ours.is_some() && event.agent_id.is_some() && team.as_ref() != ours) {
        return None;
    }
    // To the team that it joins, a request is new.
    let joins = ours.is_some() && event.kind == EventKind::Moved && !kinds.contains(&EventKind::Moved);
    let event = if joins { event.as_requested() } else { event };
    kinds.contains(&event.kind).then_some(event)
}

/// When a request ended, or will have been found to, if it has.
async fn ended_at(event: &Event, row: &Arc<Approval>, queue: &Queue) -> Result<Option<Millis>> {
    // This one event shows its row as it was raised.
    let current = match event.kind {
        EventKind::Requested => queue.store.approval(&Reference::Num(row.num)).await?,
        _ => None,
    };
    let row = current.as_ref().unwrap_or(row);
    let overdue = row.expires_at.filter(|_| row.is_overdue(queue.clock.now()));
    Ok(overdue.or(row.state.ending.as_ref().map(|ending| ending.at)))
}
