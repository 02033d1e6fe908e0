//! What a Gateway says only in passing, noted as each frame is read.
//!
//! Replies and events share a socket, so a reply is never read before an event that came ahead of it, however far
//! behind the consumer of events is.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::event::BACKLOG;
use crate::{ApprovalKind, ApprovalRecord, ApprovalRequest, Terms};

/// More than can wait for a consumer.
const MOST_ENDINGS: usize = 2 * BACKLOG;
/// An id is chosen by whoever raises the request. With its answerer's name, it is kept only up to this size.
const MOST_ENDING_BYTES: usize = 2048;

#[derive(Debug, Clone, Default)]
pub(crate) struct Heard(Arc<Mutex<Notes>>);

#[derive(Debug, Default)]
struct Notes {
    /// The requests that wait, as of this connection, and when each was heard of.
    waiting: HashMap<String, (Terms, Instant)>,
    /// The latest requests to end, oldest first, and the name of the client that answered each.
    ended: VecDeque<(String, Option<String>)>,
}

impl Heard {
    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// While we were away, any id may have passed to another request.
    pub(crate) fn connected(&self) {
        self.notes().waiting.clear();
    }

    pub(crate) fn requested(&self, request: &ApprovalRequest) {
        let mut notes = self.notes();
        notes.ended.retain(|(id, _)| *id != request.id);
        notes.waiting.insert(request.id.clone(), (request.terms(), Instant::now()));
    }

    pub(crate) fn resolved(&self, id: &str, by: Option<&str>) {
        let mut notes = self.notes();
        notes.waiting.remove(id);
        if notes.ended.len() == MOST_ENDINGS {
            notes.ended.pop_front();
        }
        if id.len() + by.map_or(0, str::len) <= MOST_ENDING_BYTES {
            notes.ended.push_back((id.to_owned(), by.map(str::to_owned)));
        }
    }

    /// Takes in a list that was asked for at `asked_at`. What events have said since is newer.
    pub(crate) fn listed(&self, kind: ApprovalKind, requests: &[ApprovalRequest], asked_at: Instant) {
        let Notes { waiting, ended } = &mut *self.notes();
        waiting.retain(|_, (terms, heard_at)| terms.kind != kind || *heard_at >= asked_at);
        let ended: HashSet<_> = ended.iter().map(|(id, _)| id).collect();
        for request in requests.iter().filter(|request| !ended.contains(&request.id)) {
            waiting.entry(request.id.clone()).or_insert_with(|| (request.terms(), asked_at));
        }
    }

    pub(crate) fn waiting(&self, id: &str) -> Option<Terms> {
        self.notes().waiting.get(id).map(|(terms, _)| terms.clone())
    }

    /// Adds the name of who answered, which a record lacks.
    pub(crate) fn complete(&self, mut record: ApprovalRecord) -> ApprovalRecord {
        let notes = self.notes();
        record.resolved_by = notes.ended.iter().filter(|(id, _)| *id == record.id).find_map(|(_, by)| by.clone());
        record
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn request(id: &str) -> ApprovalRequest {
        ApprovalRequest::read(ApprovalKind::Exec, json!({ "id": id })).unwrap()
    }

    #[test]
    fn a_list_neither_revives_nor_drops_what_an_event_told_meanwhile() {
        let heard = Heard::default();
        heard.listed(ApprovalKind::Exec, &[request("gone")], Instant::now() - std::time::Duration::from_secs(1));
        let asked_at = Instant::now();
        heard.requested(&request("new"));
        heard.resolved("ended", None);
        heard.listed(ApprovalKind::Exec, &[request("ended"), request("old")], asked_at);
        assert_eq!(["gone", "new", "ended", "old"].map(|id| heard.waiting(id).is_some()), [false, true, false, true]);
    }

    #[test]
    fn a_reused_id_does_not_inherit_an_answerer() {
        let heard = Heard::default();
        let name = || heard.complete(serde_json::from_value(json!({ "id": "a", "status": "allowed" })).unwrap());
        heard.resolved("a", Some("phone"));
        heard.resolved("a", None);
        assert_eq!(name().resolved_by.as_deref(), Some("phone"));
        heard.requested(&request("a"));
        assert_eq!(name().resolved_by, None);
    }
}
