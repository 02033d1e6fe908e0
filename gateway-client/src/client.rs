//! The handle on a link.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{sleep, timeout};

use crate::event::{BACKLOG, Outlet};
use crate::heard::Heard;
use crate::session::Call;
use crate::{CallError, Event, LinkState, Options, link};

/// A link to one Gateway. Clones share it, and dropping the last one closes it.
#[derive(Debug, Clone)]
pub struct Client {
    calls: mpsc::Sender<Call>,
    state: watch::Receiver<LinkState>,
    call_timeout: Duration,
    pub(crate) heard: Heard,
}

impl Client {
    /// Starts connecting on the current Tokio runtime, and returns at once with the link and its events.
    /// The events may be dropped if they are not wanted.
    pub fn start(mut options: Options) -> (Self, mpsc::Receiver<Event>) {
        let (calls, queued) = mpsc::channel(64);
        let (sender, events) = mpsc::channel(BACKLOG);
        let (report, state) = watch::channel(LinkState::Connecting);
        let client = Self { calls, state, call_timeout: options.timing.call, heard: Heard::default() };
        let other_events = std::mem::take(&mut options.other_events);
        let outlet = Outlet { sender, other_events, heard: client.heard.clone() };
        tokio::spawn(link::run(options, queued, outlet, report));
        (client, events)
    }

    /// The link's state, now and as it changes.
    pub fn state(&self) -> watch::Receiver<LinkState> {
        self.state.clone()
    }

    /// Calls any method. Calls run concurrently, and fail at once while the link is down. One that the Gateway
    /// was too busy to start is repeated within the timeout; no other is ever sent twice.
    pub async fn call<T: DeserializeOwned>(&self, method: &str, params: Value) -> Result<T, CallError> {
        let attempts = async {
            loop {
                let (reply, answer) = oneshot::channel();
                let call = Call { method: method.to_owned(), params: params.clone(), reply };
                self.calls.send(call).await.map_err(|_| CallError::NotConnected)?;
                match answer.await.map_err(|_| CallError::Disconnected)? {
                    Err(CallError::Rejected(rejection)) if rejection.is_busy() => {
                        sleep(Duration::from_millis(rejection.retry_after_ms.unwrap_or(250).max(10))).await;
                    }
                    result => return Ok(serde_json::from_value(result?)?),
                }
            }
        };
        timeout(self.call_timeout, attempts).await.unwrap_or(Err(CallError::TimedOut))
    }
}
