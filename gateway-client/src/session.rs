//! One live connection: calls out, replies and events in.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::SinkExt;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use crate::event::Outlet;
use crate::frame::{self, Frame};
use crate::handshake::{Socket, lost, next_message};
use crate::{CallError, Event, Problem};

type Reply = oneshot::Sender<Result<Value, CallError>>;

pub(crate) struct Call {
    pub(crate) method: String,
    pub(crate) params: Value,
    pub(crate) reply: Reply,
}

/// Serves calls until every client is dropped, or fails with what ended the connection.
pub(crate) async fn serve(
    mut socket: Socket,
    longest_silence: Duration,
    calls: &mut mpsc::Receiver<Call>,
    outlet: &Outlet,
) -> Result<(), Problem> {
    let mut session = Session::default();
    let mut deadline = Instant::now() + longest_silence;
    loop {
        tokio::select! {
            message = timeout_at(deadline, next_message(&mut socket)) => {
                let message = message.map_err(|_| Problem::Silent)??;
                deadline = Instant::now() + longest_silence;
                if let Message::Text(text) = message {
                    session.receive(&text, outlet);
                }
            }
            call = calls.recv() => match call {
                // A caller that gave up was told that it failed. Do not act on it late.
                Some(call) if call.reply.is_closed() => {}
                Some(call) => {
                    let sending = socket.send(session.register(call));
                    timeout_at(deadline, sending).await.map_err(|_| Problem::Silent)?.map_err(lost)?;
                }
                None => {
                    let _ = timeout_at(deadline, socket.close(None)).await;
                    return Ok(());
                }
            },
        }
    }
}

#[derive(Default)]
struct Session {
    waiting: HashMap<String, Reply>,
    last_id: u64,
    last_seq: Option<u64>,
}

impl Session {
    fn register(&mut self, call: Call) -> Message {
        self.waiting.retain(|_, reply| !reply.is_closed());
        self.last_id += 1;
        let id = self.last_id.to_string();
        let message = frame::request(&id, &call.method, &call.params);
        self.waiting.insert(id, call.reply);
        message
    }

    fn receive(&mut self, text: &str, outlet: &Outlet) {
        match Frame::decode(text) {
            // A two-phase method replies twice. The caller gets the first.
            Some(Frame::Reply { id, result }) => {
                if let Some(reply) = self.waiting.remove(&id) {
                    let _ = reply.send(result.map_err(CallError::from));
                }
            }
            Some(Frame::Event { name, payload, seq }) => {
                if let Some(seq) = seq
                    && self.last_seq.replace(seq).is_some_and(|last| seq.saturating_sub(last) > 1)
                {
                    outlet.send(Event::Gap);
                }
                outlet.deliver(name, payload);
            }
            None => {
                tracing::warn!(bytes = text.len(), "skipped a frame from the Gateway that could not be read");
                outlet.send(Event::Gap);
            }
        }
    }
}
