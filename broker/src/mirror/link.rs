//! One Gateway: its client, and the events that it sends.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use dashmap::DashMap;
use futures_util::future::join_all;
use needsyou_gateway_client::{ApprovalRequest, Client, Device, Event, Host, Options, Posture, Resolved};
use parking_lot::Mutex;
use tokio::sync::{Notify, broadcast, mpsc, oneshot};

use super::probe::is_probe;
use super::reconcile::unstorable;
use super::settings::Target;
use super::sighting::Reader;
use super::status::Indicator;
use crate::approval::{Outcome, Seq};
use crate::error::Result;
use crate::queue::{Queue, Sighting, Verdict};
use crate::store::Source;

const AT_ONCE: usize = 64;
/// Past either, what the database missed comes back from the Gateway's history, which keeps less of each request.
const MOST_UNSTORED: usize = 1024;
const MOST_UNSTORED_BYTES: usize = 32 << 20;
/// A card does not wait longer than this to learn whether its command would run unanswered.
const POSTURE_PATIENCE: Duration = Duration::from_secs(2);

/// A request, and how it ended if it has.
pub(super) type News = (ApprovalRequest, Option<Verdict>);

/// What a link's listener reads.
pub(super) struct Inbox {
    events: mpsc::Receiver<Event>,
    /// Each is answered once the events that came before it are handled.
    catch_ups: mpsc::Receiver<oneshot::Sender<()>>,
}

#[derive(Debug)]
pub(super) struct Link {
    pub target: Target,
    pub client: Client,
    pub queue: Queue,
    pub indicator: Indicator,
    pub device_file: PathBuf,
    pub device_id: String,
    /// Rung when something may have been missed.
    pub doubt: Notify,
    /// The id of each probe that arrives.
    pub probes: broadcast::Sender<String>,
    /// A lock for each row whose answer is being relayed.
    pub turns: DashMap<Seq, Arc<tokio::sync::Mutex<()>>>,
    catch_ups: mpsc::Sender<oneshot::Sender<()>>,
    posture: Mutex<Option<Arc<Posture>>>,
    unstored: Mutex<VecDeque<Arc<Sighting>>>,
}

impl Target {
    pub fn options(&self, device_file: &Path) -> anyhow::Result<Options> {
        let device = Device::open(device_file).map_err(|cause| {
            anyhow!(
                "The device identity in {} cannot be used ({cause}); delete the file to get a new one.",
                device_file.display()
            )
        })?;
        let mut options = Options::new(self.endpoint.clone(), device);
        (options.secret, options.pin, options.display_name) = (self.secret.clone(), self.pin, "needsyou".to_owned());
        Ok(options)
    }
}

impl Link {
    pub fn open(
        target: Target,
        data_dir: &Path,
        queue: Queue,
        indicator: Indicator,
    ) -> anyhow::Result<(Arc<Self>, Inbox)> {
        let (gateway, endpoint) = (&*target.source.name, &target.endpoint);
        let device_file = data_dir.join(format!("device-{gateway}.json"));
        let options = target.options(&device_file)?;
        tracing::info!(gateway, "linking to the OpenClaw Gateway at {endpoint}");
        if !endpoint.is_tls() && !endpoint.is_loopback() {
            tracing::warn!(gateway, "this link is not encrypted; use wss:// unless the network itself is");
        }
        let device_id = options.device.id();
        let (client, events) = Client::start(options);
        let (ask_to_catch_up, catch_ups) = mpsc::channel(1);
        let link = Self {
            target,
            client,
            queue,
            indicator,
            device_file,
            device_id,
            doubt: Notify::new(),
            probes: broadcast::Sender::new(AT_ONCE),
            turns: DashMap::new(),
            catch_ups: ask_to_catch_up,
            posture: Mutex::default(),
            unstored: Mutex::default(),
        };
        Ok((Arc::new(link), Inbox { events, catch_ups }))
    }

    /// Events are heard while a listing is under way, and the queue merges the two.
    pub async fn run(self: Arc<Self>, inbox: Inbox) {
        tokio::join!(self.listen(inbox), self.keep_reconciling());
    }

    pub fn source(&self) -> &Source {
        &self.target.source
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { target: &self.target, key: self.queue.store.key(), posture: None, now: self.queue.clock.now() }
    }

    async fn listen(self: &Arc<Self>, Inbox { mut events, mut catch_ups }: Inbox) {
        loop {
            let mut batch = Vec::new();
            let waiter = tokio::select! {
                Some(waiter) = catch_ups.recv() => {
                    events.recv_many(&mut batch, events.len()).await;
                    Some(waiter)
                }
                received = events.recv_many(&mut batch, AT_ONCE) => if received == 0 { return } else { None },
            };
            self.handle(batch).await;
            if let Some(waiter) = waiter {
                waiter.send(()).ok();
            }
        }
    }

    async fn handle(self: &Arc<Self>, events: Vec<Event>) {
        let (mut requested, mut resolved) = (Vec::new(), Vec::new());
        for event in events {
            match event {
                Event::Requested(request) if is_probe(&request) => drop(self.probes.send(request.id)),
                Event::Requested(request) => requested.push(request),
                Event::Resolved(event) => resolved.push(self.read_ending(event)),
                Event::Gap => self.doubt.notify_one(),
                _ => {}
            }
        }
        let report = |error| {
            self.indicator.set(unstorable(error));
            self.doubt.notify_one();
        };
        self.raise(requested).await.unwrap_or_else(report);
        self.store(join_all(resolved).await.into_iter().flatten().collect()).await.unwrap_or_else(report);
    }

    /// The event says `deny` for a timeout too, so only the record is believed.
    async fn read_ending(&self, Resolved { request, applied }: Resolved) -> Option<News> {
        let record =
            self.client.approval(&request.id).await.ok().flatten().filter(|record| record.created_at_ms.is_some());
        let Some((verdict, record)) = record.and_then(|record| Some((self.reader().verdict(&record)?, record))) else {
            self.doubt.notify_one();
            return None;
        };
        let request = if request.request.is_null() { record.request().unwrap_or(request) } else { request };
        let request =
            ApprovalRequest { created_at_ms: record.created_at_ms, expires_at_ms: record.expires_at_ms, ..request };
        let outcome = applied.map(|applied| if applied { Outcome::Succeeded } else { Outcome::Failed });
        Some((request, Some(Verdict { outcome, ..verdict })))
    }

    /// Makes cards of waiting requests.
    pub async fn raise(self: &Arc<Self>, mut requests: Vec<ApprovalRequest>) -> Result<()> {
        // A row is known by its request's time, so that must be the one which the record will bear.
        for request in requests.iter_mut().filter(|request| request.created_at_ms.is_none()) {
            request.created_at_ms =
                self.client.approval(&request.id).await.ok().flatten().and_then(|record| record.created_at_ms);
        }
        if !requests.is_empty() {
            tokio::time::timeout(POSTURE_PATIENCE, self.posture(false)).await.ok();
        }
        self.store(requests.into_iter().map(|request| (request, None)).collect()).await
    }

    pub async fn store(self: &Arc<Self>, news: Vec<News>) -> Result<()> {
        let mut sightings = Vec::new();
        for (request, verdict) in news.into_iter().filter(|(request, _)| !is_probe(request)) {
            let (link, posture) = (Arc::clone(self), self.posture.lock().clone());
            // Masking takes time in proportion to a request's size, and frames reach 25 MiB.
            let read = move || Reader { posture: posture.as_deref(), ..link.reader() }.sighting(request, verdict);
            sightings.extend(tokio::task::spawn_blocking(read).await.map(Arc::new));
        }
        self.write(sightings).await
    }

    /// Waits until every event that has arrived is in the database.
    pub async fn catch_up(&self) -> Result<()> {
        let (done, caught_up) = oneshot::channel();
        if self.catch_ups.send(done).await.is_ok() {
            caught_up.await.ok();
        }
        self.store_unstored().await
    }

    /// Tries again what the database could not take.
    pub async fn store_unstored(&self) -> Result<()> {
        let unstored = self.unstored.lock().drain(..).collect();
        self.write(unstored).await
    }

    /// Each is a write of its own, so that one fails alone. They still share a commit.
    async fn write(&self, sightings: Vec<Arc<Sighting>>) -> Result<()> {
        let written = join_all(sightings.iter().map(|sighting| self.queue.mirror(Arc::clone(sighting)))).await;
        let (mut unstored, mut outcome) = (self.unstored.lock(), Ok(()));
        for (sighting, written) in sightings.into_iter().zip(written) {
            let Err(error) = written else { continue };
            outcome = Err(error);
            let bytes: usize = unstored.iter().map(|kept| kept.proposal.draft.args_summary.len()).sum();
            if unstored.len() < MOST_UNSTORED && bytes < MOST_UNSTORED_BYTES {
                unstored.push_back(sighting);
            }
        }
        outcome
    }

    /// Whether agents ask, and what their timeouts do. The configuration is costly for a Gateway to give, so it is
    /// read only if `afresh` or if the approvals document has changed.
    pub async fn posture(&self, afresh: bool) -> Result<Arc<Posture>> {
        let known = self.posture.lock().clone().filter(|_| !afresh);
        if let Some(known) = known
            && known.agrees_with(&self.client.exec_approvals(&Host::Gateway).await?)
        {
            return Ok(known);
        }
        let posture = Arc::new(self.client.posture().await?);
        *self.posture.lock() = Some(Arc::clone(&posture));
        Ok(posture)
    }
}
