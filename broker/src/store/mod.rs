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
mod limits;
mod listing;
mod memory;
mod mirrored;
mod retention;
mod row;
mod rules;
mod sql;
mod tokens;
mod transaction;
mod writer;

use std::path::Path;

pub use definitions::Definition;
pub use deliveries::Delivery;
pub use directory::{Agent, Tool};
pub use engine::{Location, OpenError};
pub use events::{AuditEntry, AuditQuery, Order};
pub use listing::{DayStats, HistoryCursor};
pub use memory::{TenantState, Update};
pub use mirrored::{Missed, Relayed, Source};
use prometheus_client::metrics::histogram::Histogram;
pub use retention::Pruned;
pub use rules::{Reach, RuleRecord};
pub use tokens::{Session, Token};
use tokio::sync::{mpsc, watch};
pub use transaction::Tx;
pub use writer::{Write, Writer};

use self::engine::Pool;
use self::row::FromRow;
use self::sql::{Sql, sql};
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
    key: FingerprintKey,
    jobs: mpsc::Sender<writer::Message>,
    head: watch::Receiver<Seq>,
    commit_times: Histogram,
}

impl Store {
    /// Connects and migrates. Nothing is written until the [`Writer`] is started.
    pub async fn open(location: &Location, clock: Clock) -> Result<(Self, Writer), OpenError> {
        let readers = Pool::open(location).await?;
        let key = FingerprintKey::new(&readers.fingerprint_key().await?);
        let (writer, jobs, head) = Writer::new(readers.clone(), clock);
        Ok((Self { readers, key, jobs, head, commit_times: writer.commit_times.clone() }, writer))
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

    /// Copies a live SQLite database to a new file.
    pub async fn copy_to(&self, file: &Path) -> Result<()> {
        self.readers.execute(sql!("VACUUM INTO ?", &*file.to_string_lossy())).await.map(drop)
    }

    async fn all<T: FromRow>(&self, sql: Sql) -> Result<Vec<T>> {
        self.readers.fetch(sql).await
    }

    async fn first<T: FromRow>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }
}
