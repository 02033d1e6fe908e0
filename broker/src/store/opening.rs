//! What is done to a database before it is served, or without serving it. Each takes a connection of its own.

use std::io::{self, ErrorKind};
use std::path::Path;

use needsyou_migrations::{POSTGRES, SQLITE};
use sqlx::migrate::MigrateError;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::{SqliteJournalMode, SqliteLockingMode};
use sqlx::{ConnectOptions, Connection as _, PgConnection};

use super::engine::{Connection, PATIENCE, postgres_options, sqlite_options};
use super::sql::sql;
use super::{Error, Location};

type Result<T> = std::result::Result<T, OpenError>;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it was written by a newer version of needsyou (format {0}); upgrade this one")]
    Newer(i64),
    #[error("it is in an older format; restart the broker with this version, or use the broker's own")]
    Older,
    #[error("another needsyou is serving it; stop that one, or use PostgreSQL to run several")]
    Served,
    #[error("it needs upgrading, and another program has it open, perhaps an older needsyou; stop that first")]
    OpenElsewhere,
    /// Its server may yet come up.
    #[error("{0}")]
    NotUp(String),
    #[error("{0}")]
    Migration(String),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] Error),
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(version) => Self::Newer(version),
            other => Self::Migration(other.to_string()),
        }
    }
}

/// How a database compares with what this version writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Older,
    Current,
}

impl Location {
    /// Whether the database's server, if it has one, lets us in.
    pub async fn knock(&self) -> Result<()> {
        match self {
            Self::Sqlite(_) => Ok(()),
            Self::Postgres(options) => Ok(reach(options).await?.close().await?),
        }
    }

    /// Changes nothing. A format that is newer than this version's is an error.
    pub async fn format(&self) -> Result<Format> {
        let mut db = self.connect().await?;
        let stored = db.fetch::<i64>(sql!("SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations")).await;
        db.close().await?;
        match stored?.pop().unwrap_or(0) {
            stored if SQLITE.iter().any(|migration| migration.version > stored) => Ok(Format::Older),
            stored if SQLITE.version_exists(stored) => Ok(Format::Current),
            stored => Err(OpenError::Newer(stored)),
        }
    }

    /// Copies a SQLite database of any format, live or not, to an empty file.
    pub async fn copy_to(&self, file: &Path) -> Result<()> {
        let mut db = self.connect().await?;
        let copied = db.execute(sql!("VACUUM INTO ?", &*file.to_string_lossy())).await;
        Ok(copied.and(db.close().await)?)
    }

    pub(super) async fn migrate(&self) -> Result<()> {
        let mut db = match self {
            Self::Sqlite(file) => {
                // A broker that took no lock of ours would go on writing in the format that it knows.
                let upgrades = matches!(self.format().await, Ok(Format::Older));
                let locking = if upgrades { SqliteLockingMode::Exclusive } else { SqliteLockingMode::Normal };
                match sqlite_options(file).locking_mode(locking).journal_mode(SqliteJournalMode::Wal).connect().await {
                    Err(error) if upgrades && code(&error) == SQLITE_BUSY => return Err(OpenError::OpenElsewhere),
                    db => Connection::Sqlite(db?),
                }
            }
            Self::Postgres(_) => self.connect().await?,
        };
        let migrated = match &mut db {
            Connection::Sqlite(db) => SQLITE.run(db).await,
            Connection::Postgres(db) => POSTGRES.run(db).await,
        };
        let closed = db.close().await;
        migrated?;
        Ok(closed?)
    }

    async fn connect(&self) -> Result<Connection> {
        Ok(match self {
            Self::Sqlite(file) => Connection::Sqlite(sqlite_options(file).connect().await?),
            Self::Postgres(options) => Connection::Postgres(reach(options).await?),
        })
    }
}

const SQLITE_BUSY: &str = "5";

fn code(error: &sqlx::Error) -> String {
    error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned()
}

async fn reach(options: &PgConnectOptions) -> Result<PgConnection> {
    let reaching = async {
        let mut db = postgres_options(options).connect().await?;
        // A pooler may let us in with no server behind it.
        sqlx::raw_sql("SELECT 1").execute(&mut db).await.map(|_| db)
    };
    match tokio::time::timeout(PATIENCE, reaching).await {
        Err(_) => Err(OpenError::NotUp("it did not answer in time".to_owned())),
        Ok(Err(error)) if is_passing(&error, options) => Err(OpenError::NotUp(error.to_string())),
        Ok(reached) => Ok(reached?),
    }
}

/// Whether a server that is starting could give this error. A wrong password, name or certificate stays wrong.
fn is_passing(error: &sqlx::Error, options: &PgConnectOptions) -> bool {
    // PgBouncer has one code for all its refusals, those that it passes on from the server included.
    const WORDS: [&str; 6] = [
        "the database system is",
        "cannot connect to server",
        "server conn crashed",
        "server down",
        "server_login_retry",
        "wait_timeout",
    ];
    match error {
        sqlx::Error::Io(error) => match error.kind() {
            // What is missing is either the server's socket or a certificate.
            ErrorKind::NotFound => options.get_socket().is_some() || options.get_host().starts_with('/'),
            kind => !matches!(kind, ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::PermissionDenied),
        },
        // It is stopping, has crashed, is starting, or has no room.
        sqlx::Error::Database(refusal) => {
            ["57P01", "57P02", "57P03", "53300"].contains(&&*code(error))
                || WORDS.iter().any(|words| refusal.message().contains(words))
        }
        _ => false,
    }
}
