//! All SQL, written once for SQLite and PostgreSQL.
//!
//! Reads go to a pool. Changes are [`Write`]s, which one task applies in batches, each in a
//! transaction that excludes every other writer, on this replica or another.

mod approvals;
mod damage;
mod definitions;
mod deliveries;
mod directory;
mod engine;
mod events;
mod file;
mod large;
mod limits;
mod listing;
mod location;
mod memory;
mod mirrored;
mod opening;
mod os;
mod retention;
mod row;
mod rules;
mod sql;
mod tokens;
mod transaction;
mod writer;

pub use definitions::Definition;
pub use deliveries::Delivery;
pub use directory::{Agent, Tool};
pub use events::{AuditEntry, AuditQuery, Order};
pub use large::unpack;
pub use listing::{DayStats, HistoryCursor};
pub use location::Location;
pub use memory::{TenantState, ToolChange, Update};
pub use mirrored::{Missed, Relayed, Source};
pub use opening::{Format, OpenError};
use prometheus_client::metrics::histogram::Histogram;
pub use retention::Pruned;
pub use rules::{PastRequest, RuleRecord};
pub use tokens::{Session, Token};
use tokio::sync::{mpsc, watch};
pub use transaction::Tx;
pub use writer::{Write, Writer};

use self::engine::Pool;
use self::file::{Lock, Loss, ServedFile};
use self::row::FromRow;
use self::sql::Sql;
use crate::approval::{FingerprintKey, Seq};
use crate::clock::Clock;

/// The database could not be read or written. Unless a commit was cut short, nothing was changed.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self(error.to_string())
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A handle to the database.
#[derive(Debug, Clone)]
pub struct Store {
    readers: Pool,
    loss: Loss,
    key: FingerprintKey,
    jobs: mpsc::Sender<writer::Message>,
    head: watch::Receiver<Seq>,
    commit_times: Histogram,
}

impl Store {
    /// Opens the database to serve it: makes or migrates it, and keeps other brokers from a SQLite file.
    pub async fn open(location: &Location, clock: Clock) -> Result<(Self, Writer), OpenError> {
        let lock = match location {
            Location::Sqlite(file) => Some(Lock::take(file).await?),
            Location::Postgres(_) => None,
        };
        location.migrate().await?;
        let (store, mut writer) = Self::connect(location, clock).await?;
        if let Some(lock) = lock {
            writer.file = Some(ServedFile::new(lock, &store.readers, store.loss.clone()).await?);
        }
        store.move_large_rows().await?;
        Ok((store, writer))
    }

    /// Opens the database for a command. A broker may be serving it, so it must have this version's format already.
    pub async fn visit(location: &Location, clock: Clock) -> Result<(Self, Writer), OpenError> {
        match location.format().await? {
            Format::Current => Ok(Self::connect(location, clock).await?),
            Format::Older => Err(OpenError::Older),
        }
    }

    /// No [`Write`] is applied until the [`Writer`] is started.
    async fn connect(location: &Location, clock: Clock) -> Result<(Self, Writer)> {
        let readers = Pool::new(location);
        let key = FingerprintKey::new(&readers.fingerprint_key().await?);
        let (writer, jobs, head) = Writer::new(readers.clone(), clock);
        let commit_times = writer.commit_times.clone();
        Ok((Self { readers, loss: Loss::default(), key, jobs, head, commit_times }, writer))
    }

    pub fn key(&self) -> &FingerprintKey {
        &self.key
    }

    /// The `seq` of the last event that this replica has seen committed.
    pub fn head(&self) -> watch::Receiver<Seq> {
        self.head.clone()
    }

    /// How long each of this replica's transactions took, in seconds.
    pub fn commit_times(&self) -> Histogram {
        self.commit_times.clone()
    }

    /// Whether other replicas may be serving from this database.
    pub fn is_shared(&self) -> bool {
        self.readers.is_shared()
    }

    async fn all<T: FromRow>(&self, sql: Sql) -> Result<Vec<T>> {
        match self.loss.get() {
            Some(loss) => Err(loss.clone()),
            None => self.readers.fetch(sql).await,
        }
    }

    async fn first<T: FromRow>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }
}
