//! What the Gateway tells us unasked.

use serde_json::Value;
use tokio::sync::mpsc;

use crate::heard::Heard;
use crate::{ApprovalKind, ApprovalRequest};

/// How many events may wait for a consumer.
pub(crate) const BACKLOG: usize = 1024;

/// Something that happened on a link.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A connection began. Nothing from before it will be delivered, so list what is pending.
    Connected,
    /// Events were lost, because the Gateway skipped a `seq`, a frame was unreadable, or the consumer fell
    /// behind. List what is pending.
    Gap,
    /// An agent is waiting.
    Requested(ApprovalRequest),
    /// A request ended.
    Resolved(Resolved),
    /// An event named in [`Options::other_events`](crate::Options::other_events).
    Other {
        /// Its name.
        name: String,
        /// Its payload.
        payload: Value,
    },
}

/// Word that a request ended.
///
/// The event's `decision` is left out on purpose: it says `deny` for a timeout and an aborted run too. Ask
/// [`Client::approval`](crate::Client::approval) how it ended, and who answered.
#[derive(Debug, Clone, PartialEq)]
pub struct Resolved {
    /// The request, without its times.
    pub request: ApprovalRequest,
    /// On the second such event for a system-agent request: whether the change was made.
    pub applied: Option<bool>,
}

/// The sending end of the event stream. It never waits, because replies share the socket with events.
pub(crate) struct Outlet {
    pub(crate) sender: mpsc::Sender<Event>,
    pub(crate) other_events: Vec<String>,
    pub(crate) heard: Heard,
}

impl Outlet {
    pub(crate) fn send(&self, event: Event) {
        // The last place is kept for a gap, so whatever is dropped has one queued that the consumer has yet to read.
        let _ = self.sender.try_send(if self.sender.capacity() > 1 { event } else { Event::Gap });
    }

    pub(crate) fn deliver(&self, name: String, payload: Value) {
        let approval = ApprovalKind::ALL.into_iter().find_map(|kind| Some((kind, name.strip_prefix(kind.prefix())?)));
        let event = match approval {
            Some((kind, ".requested")) => ApprovalRequest::read(kind, payload)
                .inspect(|request| self.heard.requested(request))
                .map(Event::Requested),
            Some((kind, ".resolved")) => {
                let resolved_by = payload["resolvedBy"].as_str().map(str::to_owned);
                let applied = payload["applicationStatus"].as_str().map(|status| status == "applied");
                ApprovalRequest::read(kind, payload)
                    .inspect(|request| self.heard.resolved(&request.id, resolved_by.as_deref()))
                    .map(|request| Event::Resolved(Resolved { request, applied }))
            }
            _ if self.other_events.contains(&name) => Some(Event::Other { name, payload }),
            _ => return,
        };
        self.send(event.unwrap_or(Event::Gap));
    }
}
