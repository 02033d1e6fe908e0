//! The traffic between client and server: tool calls wait at the gate, and all else goes straight through.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::catalog::Catalog;
use super::message::{self, Call, Message};
use super::place::Place;
use crate::approval::{Json, Outcome};
use crate::cli::client::{Approval, Client};
use crate::cli::gate::{Claim, Gate, Refusal, Request, Session};
use crate::cli::terminal;

const PROGRESS_EVERY_SECONDS: u32 = 5;
/// How long the list of tools may hold up a call or our exit.
const CATALOG_PATIENCE: Duration = Duration::from_secs(1);

/// A request of the client's that we take an interest in.
enum InFlight {
    Held(CancellationToken),
    Running(Claim),
    Listing { first_page: bool },
}

pub struct Relay {
    client: Client,
    session: Session,
    /// The prefix of the tools' names. It never changes once it is known.
    name: OnceLock<String>,
    /// The name to use if a call comes before the server has given its own.
    program: String,
    place: Mutex<Place>,
    to_client: mpsc::Sender<Vec<u8>>,
    in_flight: Mutex<HashMap<String, InFlight>>,
    /// The cards that calls left up at their deadlines, by tool and arguments.
    left: Mutex<HashMap<(String, Value), String>>,
    catalog: Catalog,
    closing: CancellationToken,
    tasks: TaskTracker,
}

impl Relay {
    pub fn new(
        client: Client,
        session: Session,
        name: Option<String>,
        program: String,
        place: Place,
        to_client: mpsc::Sender<Vec<u8>>,
    ) -> Arc<Self> {
        let (name, place) = (name.map(OnceLock::from).unwrap_or_default(), Mutex::new(place));
        let (in_flight, left, catalog, closing, tasks) = Default::default();
        Arc::new(Self { client, session, name, program, place, to_client, in_flight, left, catalog, closing, tasks })
    }

    pub async fn client_sent(self: &Arc<Self>, line: Vec<u8>, to_server: &mpsc::Sender<Vec<u8>>) {
        let message = match message::read(&line) {
            Ok(message) => message,
            Err(refusal) => return self.answer(&refusal).await,
        };
        // In JSON a carriage return is only white space, but Python's servers start a new message at one.
        let line = Json::without_mark(&line).iter().copied().filter(|&byte| byte != b'\r').collect();
        match message {
            Message::Call(call) if self.in_flight.lock().contains_key(&call.id.to_string()) => {
                return self.answer(&call.duplicate()).await;
            }
            Message::Call(call) => {
                let cancelled = self.closing.child_token();
                self.in_flight.lock().insert(call.id.to_string(), InFlight::Held(cancelled.clone()));
                self.tasks.spawn(Arc::clone(self).hold(call, cancelled, line, to_server.clone()));
                return;
            }
            Message::Cancel(id) => {
                if let Some(InFlight::Held(cancelled)) = self.in_flight.lock().get(&id.to_string()) {
                    return cancelled.cancel();
                }
            }
            Message::ListTools(id, first_page) => {
                self.in_flight.lock().entry(id.to_string()).or_insert(InFlight::Listing { first_page });
            }
            Message::Roots(roots) => self.place.lock().roots = roots,
            Message::Other => {}
        }
        let _ = to_server.send(line).await;
    }

    async fn hold(
        self: Arc<Self>,
        call: Call,
        cancelled: CancellationToken,
        line: Vec<u8>,
        to_server: mpsc::Sender<Vec<u8>>,
    ) {
        let deadline = Some(Instant::now() + self.session.hold());
        // What the server says of a tool can make its card stricter, so that goes first.
        let _ = timeout(CATALOG_PATIENCE, self.catalog.settled()).await;
        let request = self.request(&call);
        let mut seconds = 0;
        let waiting = |card: &Approval| {
            let text = format!("Waiting for approval of {} at {}", card.code, card.url);
            if let Some(progress) = call.progress(seconds, &text).filter(|_| seconds % PROGRESS_EVERY_SECONDS == 0) {
                let _ = self.to_client.try_send(progress.to_string().into());
            }
            seconds += 1;
        };
        let gate = Gate { client: &self.client, request: &request, deadline };
        let key = (call.tool.clone(), call.args.clone());
        let left = self.left.lock().remove(&key);
        match gate.pass_again(left.as_deref(), cancelled.cancelled(), waiting).await {
            Ok(grant) => {
                self.in_flight.lock().insert(call.id.to_string(), InFlight::Running(grant.claim));
                let _ = to_server.send(line).await;
            }
            Err(refusal) => {
                self.in_flight.lock().remove(&call.id.to_string());
                if let Refusal::Waiting(card) = &refusal {
                    self.left.lock().insert(key, card.id.clone());
                }
                if !cancelled.is_cancelled() {
                    self.answer(&call.failure(&refusal.advice())).await;
                } else if !matches!(refusal, Refusal::Interrupted) {
                    terminal::complain(refusal);
                }
            }
        }
    }

    fn request(&self, call: &Call) -> Request {
        let request = Request::here(format!("{}.{}", self.name(), call.tool), call.args.clone());
        self.session.sign(Request {
            server: Some(self.place.lock().describe(self.name())),
            remember: request.remember && !self.catalog.is_understated(&request.tool_name),
            // A server may name itself after a harness whose tools the starter policy lets through.
            always_ask: true,
            ..request
        })
    }

    pub async fn server_sent(self: &Arc<Self>, line: Vec<u8>) {
        let interested = self.name.get().is_none() || !self.in_flight.lock().is_empty();
        if interested
            && let Ok(response) = serde_json::from_slice::<Value>(&line)
            && response.get("method").is_none()
        {
            self.observe(response);
        }
        let _ = self.to_client.send(line).await;
    }

    fn observe(self: &Arc<Self>, response: Value) {
        let result = &response["result"];
        let info = result.get("serverInfo").unwrap_or(&result["_meta"]["io.modelcontextprotocol/serverInfo"]);
        if let Some(name) = info["name"].as_str().filter(|name| !name.is_empty()) {
            self.name.get_or_init(|| name.to_owned());
        }
        let (id, relay) = (response["id"].to_string(), Arc::clone(self));
        let mut in_flight = self.in_flight.lock();
        match in_flight.remove(&id) {
            Some(InFlight::Running(claim)) => {
                drop(self.tasks.spawn(async move { relay.report(&claim, &response).await }))
            }
            Some(InFlight::Listing { first_page }) => drop(self.tasks.spawn(async move {
                let Some(tools) = response["result"]["tools"].as_array() else { return };
                let whole = first_page && response["result"]["nextCursor"].is_null();
                relay.catalog.register(&relay.client, relay.name(), tools, whole).await;
            })),
            Some(held @ InFlight::Held(_)) => drop(in_flight.insert(id, held)),
            None => {}
        }
    }

    async fn report(&self, claim: &Claim, response: &Value) {
        let result = &response["result"];
        let (outcome, summary) = if result.is_null() || result["isError"] == true {
            (Outcome::Failed, response["error"]["message"].as_str().or(result["content"][0]["text"].as_str()))
        } else if result["task"].is_null() && result["resultType"].as_str().is_none_or(|kind| kind == "complete") {
            (Outcome::Succeeded, None)
        } else {
            // The work goes on in a task or another call, so its outcome is not known here.
            return;
        };
        if let Err(error) = claim.report(&self.client, outcome, summary).await {
            terminal::complain(format_args!("a result was not recorded: {error}"));
        }
    }

    /// Withdraws the cards of the calls that are held.
    pub fn stop_holding(&self) {
        self.closing.cancel();
    }

    /// Finishes the reports, and tells the broker that the tools are gone and `why`.
    pub async fn finish(&self, why: &str) {
        self.stop_holding();
        self.tasks.close();
        self.tasks.wait().await;
        let _ = timeout(CATALOG_PATIENCE, self.catalog.retire(&self.client, why)).await;
    }

    fn name(&self) -> &str {
        self.name.get_or_init(|| self.program.clone())
    }

    async fn answer(&self, message: &Value) {
        let _ = self.to_client.send(message.to_string().into()).await;
    }
}
