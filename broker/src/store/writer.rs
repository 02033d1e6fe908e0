//! The one task that writes. It takes whatever is queued, applies it in one transaction, and answers
//! each caller after the commit. Between batches it follows what other processes have logged.

use std::time::{Duration, Instant};

use futures_util::future::{BoxFuture, OptionFuture};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio::task::JoinHandle;

use super::engine::{Connection, PATIENCE, Pool, within};
use super::file::ServedFile;
use super::memory::{Memory, Observer};
use super::{Error, Result, Store, Tx, Update};
use crate::approval::Seq;
use crate::clock::Clock;

const BATCH: usize = 256;

/// How often to read the log unprompted. This bounds the delay when a hint is lost, or there is none.
const POLL: Duration = Duration::from_millis(500);

/// One change to the database.
///
/// `apply` may run twice, if another write spoils its first transaction, so it has no effect outside
/// `tx`. Returning an error does not undo it: a write refuses before it changes what it would regret.
pub trait Write: Send + Sync + 'static {
    type Output: Send;
    type Error: From<Error> + Send;

    fn apply(&self, tx: &mut Tx<'_>) -> impl Future<Output = Result<Self::Output, Self::Error>> + Send;
}

pub(super) enum Message {
    Write(Box<dyn Job>),
    CatchUp(oneshot::Sender<Result<()>>),
}

pub(super) trait Job: Send {
    fn apply<'a>(&'a mut self, tx: &'a mut Tx<'_>) -> BoxFuture<'a, ()>;
    fn answer(self: Box<Self>, committed: Result<()>);
}

struct Queued<W: Write> {
    write: W,
    outcome: Option<Result<W::Output, W::Error>>,
    caller: oneshot::Sender<Result<W::Output, W::Error>>,
}

impl<W: Write> Job for Queued<W> {
    fn apply<'a>(&'a mut self, tx: &'a mut Tx<'_>) -> BoxFuture<'a, ()> {
        Box::pin(async { self.outcome = Some(self.write.apply(tx).await) })
    }

    fn answer(self: Box<Self>, committed: Result<()>) {
        let Self { outcome, caller, .. } = *self;
        if let Some(outcome) = committed.map_or_else(|error| Some(Err(error.into())), |()| outcome) {
            // A caller that has hung up changes nothing.
            let _ = caller.send(outcome);
        }
    }
}

fn stopped<E>(_: E) -> Error {
    Error("the broker is stopping".to_owned())
}

impl Store {
    /// Applies a change, and returns once it is on disk. Refusals wait for that too, since they may
    /// rest on an earlier write of the same batch.
    pub async fn write<W: Write>(&self, write: W) -> Result<W::Output, W::Error> {
        let (caller, outcome) = oneshot::channel();
        self.jobs.send(Message::Write(Box::new(Queued { write, outcome: None, caller }))).await.map_err(stopped)?;
        outcome.await.map_err(stopped)?
    }

    /// Returns once the observer has been told all that any replica has acknowledged.
    pub async fn catch_up(&self) -> Result<()> {
        if self.is_shared() { self.ping().await } else { Ok(()) }
    }

    /// Whether the writer is running and can read the log.
    pub async fn ping(&self) -> Result<()> {
        let (caller, outcome) = oneshot::channel();
        self.jobs.send(Message::CatchUp(caller)).await.map_err(stopped)?;
        outcome.await.map_err(stopped)?
    }
}

/// Where a batch failed, which decides what may be tried again.
enum Failure {
    /// Nothing was applied.
    Begin(Error),
    /// One of the writes may be to blame.
    Statement(Error),
    /// The batch may or may not be on disk. The log will tell.
    Commit(Error),
}

pub struct Writer {
    pool: Pool,
    db: Option<Connection>,
    clock: Clock,
    memory: Memory,
    observer: Observer,
    jobs: mpsc::Receiver<Message>,
    head: watch::Sender<Seq>,
    pub(super) commit_times: Histogram,
    /// The SQLite file, if this is the broker that serves it.
    pub(super) file: Option<ServedFile>,
}

impl Writer {
    pub(super) fn new(pool: Pool, clock: Clock) -> (Self, mpsc::Sender<Message>, watch::Receiver<Seq>) {
        let (sender, jobs) = mpsc::channel(4 * BATCH);
        let (head, watcher) = watch::channel(0);
        let (memory, commit_times) = (Memory::default(), Histogram::new(exponential_buckets(0.000_125, 2., 16)));
        let observer = Box::new(|_: Update<'_>| {});
        let writer = Self { pool, db: None, clock, memory, observer, jobs, head, commit_times, file: None };
        (writer, sender, watcher)
    }

    /// Loads what is pending, tells `observer`, and starts the task. It ends once `stop` has come and
    /// what was queued by then is written.
    pub async fn start(
        mut self,
        observer: impl FnMut(Update<'_>) + Send + 'static,
        stop: impl Future<Output = ()> + Send + 'static,
    ) -> Result<JoinHandle<()>> {
        self.observer = Box::new(observer);
        self.follow().await?;
        Ok(tokio::spawn(self.run(stop)))
    }

    async fn run(mut self, stop: impl Future<Output = ()>) {
        let (pool, bell) = (self.pool.clone(), Notify::new());
        let (mut listening, mut stop) = (std::pin::pin!(pool.listen(&bell)), std::pin::pin!(stop));
        let mut messages = Vec::new();
        loop {
            tokio::select! {
                biased;
                () = &mut stop, if !self.jobs.is_closed() => self.jobs.close(),
                () = &mut listening => {}
                count = self.jobs.recv_many(&mut messages, BATCH) => if count == 0 { break },
                () = bell.notified() => {}
                () = tokio::time::sleep(POLL) => {}
            }
            self.serve(messages.drain(..)).await;
        }
        if let Err(error) = self.close().await {
            tracing::warn!(%error, "the database was not closed cleanly");
        }
    }

    /// One connection at a time, since SQLite tidies up only in a connection that finds itself the last.
    async fn close(self) -> Result<()> {
        let connections = async {
            self.pool.close().await;
            OptionFuture::from(self.db.map(Connection::close)).await.unwrap_or(Ok(()))
        };
        let closed = within(PATIENCE, connections).await;
        OptionFuture::from(self.file.map(ServedFile::close)).await.unwrap_or(Ok(())).and(closed)
    }

    async fn check_file(&mut self) -> Result<()> {
        OptionFuture::from(self.file.as_mut().map(ServedFile::check)).await.unwrap_or(Ok(()))
    }

    async fn serve(&mut self, messages: impl Iterator<Item = Message>) {
        let (mut jobs, mut followers) = (Vec::new(), Vec::new());
        for message in messages {
            match message {
                Message::Write(job) => jobs.push(job),
                Message::CatchUp(follower) => followers.push(follower),
            }
        }
        let idle = jobs.is_empty();
        if !idle && self.write(jobs).await {
            followers.into_iter().for_each(|follower| drop(follower.send(Ok(()))));
        } else if idle || !followers.is_empty() {
            let followed = self.follow().await;
            followers.into_iter().for_each(|follower| drop(follower.send(followed.clone())));
        }
    }

    async fn follow(&mut self) -> Result<()> {
        let was_connected = self.db.is_some();
        let mut followed = self.connect_and_catch_up(false).await;
        if followed.is_err() && was_connected {
            followed = self.connect_and_catch_up(false).await;
        }
        if let Err(error) = &followed {
            if was_connected {
                tracing::error!(%error, "the database cannot be read");
            }
            (self.observer)(Update::Unreachable);
        }
        followed
    }

    /// After a failure there is no connection, and so no transaction.
    async fn connect_and_catch_up(&mut self, begin: bool) -> Result<()> {
        let connected = self.db.take();
        self.check_file().await?;
        let mut db = match connected {
            Some(db) => db,
            None => {
                let mut db = within(PATIENCE, self.pool.connect()).await?;
                within(PATIENCE, self.memory.check_place(&mut db)).await.map(|()| db)?
            }
        };
        let head = if begin { within(2 * PATIENCE, db.begin()).await? } else { None };
        if head.is_none() || head != self.memory.head {
            self.memory.catch_up(&mut db, &mut self.observer).await?;
        }
        self.db = Some(db);
        self.announce_head();
        Ok(())
    }

    fn announce_head(&self) {
        let head = self.memory.head.unwrap_or(0);
        self.head.send_if_modified(|known| std::mem::replace(known, head) != head);
    }

    /// Applies and answers the jobs, and says whether they were committed together.
    async fn write(&mut self, mut jobs: Vec<Box<dyn Job>>) -> bool {
        let was_connected = self.db.is_some();
        let mut outcome = self.transact(&mut jobs).await;
        // An idle connection to a server may have died unnoticed.
        if matches!(outcome, Err(Failure::Begin(_))) && was_connected && self.pool.is_shared() {
            outcome = self.transact(&mut jobs).await;
        }
        let together = outcome.is_ok();
        let one_by_one = matches!(outcome, Err(Failure::Statement(_))) && jobs.len() > 1;
        if let Err(failure) = &outcome {
            tracing::error!(error = %failure.error(), writes = jobs.len(), "a transaction failed");
        }
        for mut job in jobs {
            if one_by_one && !matches!(outcome, Err(Failure::Begin(_))) {
                outcome = self.transact(std::slice::from_mut(&mut job)).await;
            }
            job.answer(outcome.as_ref().copied().map_err(|failure| failure.error().clone()));
        }
        together
    }

    async fn transact(&mut self, jobs: &mut [Box<dyn Job>]) -> Result<(), Failure> {
        let began = Instant::now();
        self.connect_and_catch_up(true).await.map_err(Failure::Begin)?;
        let mut db = self.db.take().expect("a transaction has just begun");
        let mut tx = Tx::new(&mut db, &mut self.memory, self.clock.now());
        let alone = jobs.len() == 1;
        let applying = async {
            for job in jobs {
                job.apply(&mut tx).await;
                tx.check()?;
            }
            // With no other write to spare, a failed statement need not be told from a failed commit.
            if alone { Ok(()) } else { tx.prepare().await }
        };
        within(2 * PATIENCE, applying).await.map_err(Failure::Statement)?;
        let events = within(2 * PATIENCE, tx.commit()).await.map_err(Failure::Commit)?;
        self.check_file().await.map_err(Failure::Commit)?;
        self.db = Some(db);
        self.commit_times.observe(began.elapsed().as_secs_f64());
        (self.observer)(Update::Events(&events));
        self.announce_head();
        Ok(())
    }
}

impl Failure {
    fn error(&self) -> &Error {
        let (Self::Begin(error) | Self::Statement(error) | Self::Commit(error)) = self;
        error
    }
}
