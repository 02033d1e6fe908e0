//! All that differs between SQLite and PostgreSQL.

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use sqlx::migrate::MigrateError;
use sqlx::pool::PoolOptions;
use sqlx::postgres::{PgConnectOptions, PgListener};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection as _, Database, PgConnection, PgPool, SqliteConnection, SqlitePool};
use tokio::sync::Notify;

use super::damage::Slot;
use super::events::last_seq;
use super::row::{FromRow, Row, Source};
use super::sql::{Sql, sql};
use super::{Error, Result};
use crate::approval::Seq;
use crate::{private_file, secret};

/// How long to wait for a connection, a lock or an answer before calling the database unavailable.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// Enough prepared statements for every length of the writer's many-row ones.
const WRITER_STATEMENTS: usize = 256;

/// Where the database is.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Location {
    pub fn parse(url: &str) -> Result<Self, String> {
        match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => url.parse().map(|options| Self::Postgres(Box::new(options))),
            Some(("sqlite", rest)) if !rest.contains(":memory:") => {
                url.parse().map(|options: SqliteConnectOptions| Self::Sqlite(options.get_filename().into()))
            }
            _ => return Err("it must be postgres://… or sqlite://FILE".to_owned()),
        }
        .map_err(|error| error.to_string())
    }
}

/// Never shows a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(file) => write!(f, "SQLite at {}", file.display()),
            Self::Postgres(options) => write!(f, "PostgreSQL at {}:{}", options.get_host(), options.get_port()),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it was written by a newer version of needsyou (format {0}); upgrade this one")]
    Newer(i64),
    #[error("{0}")]
    Migration(String),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] Error),
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(version) => Self::Newer(version),
            other => Self::Migration(other.to_string()),
        }
    }
}

/// Runs a statement on either variant of an enum of executors.
macro_rules! dispatch {
    (fetch $self:ident, $sql:ident) => {
        match $self {
            Self::Sqlite(db) => decode($sql.for_sqlite().fetch_all(db).await?, Source::Sqlite),
            Self::Postgres(db) => decode($sql.for_postgres().fetch_all(db).await?, Source::Postgres),
        }
    };
    (execute $self:ident, $sql:ident) => {
        Ok(match $self {
            Self::Sqlite(db) => $sql.for_sqlite().execute(db).await?.rows_affected(),
            Self::Postgres(db) => $sql.for_postgres().execute(db).await?.rows_affected(),
        })
    };
}

fn decode<R, T: FromRow>(rows: Vec<R>, source: fn(R) -> Source) -> Result<Vec<T>> {
    rows.into_iter().filter_map(|row| Row::decode(source(row)).map(|Slot(row)| row).transpose()).collect()
}

/// Gives up on a database that has gone silent.
pub(super) async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| Err(Error("it did not answer in time".to_owned())))
}

#[derive(Debug, Clone)]
pub(super) enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

fn pool_options<DB: Database>(connections: u32) -> PoolOptions<DB> {
    PoolOptions::new().max_connections(connections).acquire_timeout(PATIENCE)
}

async fn answers(connection: &mut PgConnection) -> sqlx::Result<bool> {
    let answer = tokio::time::timeout(PATIENCE / 5, connection.ping()).await;
    answer.map_err(io::Error::from)?.map(|()| true)
}

/// Rings `bell` at each notification, until the connection fails or goes silent.
async fn hear(options: PgConnectOptions, bell: &Notify) -> Result<()> {
    // In a pool of its own, it holds up no reader if it never closes.
    let mut listener = PgListener::connect_with(&pool_options(1).connect_lazy_with(options)).await?;
    listener.eager_reconnect(false);
    loop {
        // Saying it again after a quiet spell shows that the connection is alive.
        within(PATIENCE, async { Ok(sqlx::raw_sql("LISTEN needsyou").execute(&mut listener).await?) }).await?;
        while let Ok(heard) = tokio::time::timeout(PATIENCE, listener.try_recv()).await {
            let Some(_) = heard? else { return Ok(()) };
            bell.notify_one();
        }
    }
}

impl Pool {
    pub async fn open(location: &Location) -> Result<Self, OpenError> {
        match location {
            Location::Sqlite(file) => {
                // SQLite gives its journal the permissions of this file.
                private_file::create_if_missing(file)?;
                let options = SqliteConnectOptions::new()
                    .filename(file)
                    .journal_mode(SqliteJournalMode::Wal)
                    .synchronous(SqliteSynchronous::Full)
                    .pragma("fullfsync", "ON")
                    .busy_timeout(PATIENCE)
                    .row_buffer_size(1024)
                    .disable_statement_logging();
                let pool = pool_options(4).test_before_acquire(false).connect_lazy_with(options);
                needsyou_migrations::SQLITE.run(&pool).await?;
                Ok(Self::Sqlite(pool))
            }
            Location::Postgres(options) => {
                let options = options.clone().application_name("needsyou").disable_statement_logging();
                // A pool would retry a refused connection until it timed out, and hide the cause.
                let mut connection = within(PATIENCE, async { Ok(options.connect().await?) }).await?;
                needsyou_migrations::POSTGRES.run(&mut connection).await?;
                connection.close().await.map_err(Error::from)?;
                // The pool's own checks have no time limit, so silent connections would use it up for good.
                let pool = pool_options(7)
                    .test_before_acquire(false)
                    .before_acquire(|connection, _| Box::pin(answers(connection)))
                    .after_release(|connection, _| Box::pin(answers(connection)));
                Ok(Self::Postgres(pool.connect_lazy_with(options)))
            }
        }
    }

    /// The database's key, made by whichever replica comes first.
    pub async fn fingerprint_key(&self) -> Result<String> {
        loop {
            if let Some(key) = self.fetch(sql!("SELECT value FROM settings WHERE name = 'key'")).await?.pop() {
                return Ok(key);
            }
            self.execute(sql!("INSERT INTO settings VALUES ('key', ?) ON CONFLICT DO NOTHING", &secret::random()))
                .await?;
        }
    }

    pub async fn fetch<T: FromRow>(&self, sql: Sql) -> Result<Vec<T>> {
        within(2 * PATIENCE, async { dispatch!(fetch self, sql) }).await
    }

    pub async fn execute(&self, sql: Sql) -> Result<u64> {
        dispatch!(execute self, sql)
    }

    /// Whether other replicas may be writing too.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// A connection outside the pool, for the writer.
    pub async fn connect(&self) -> Result<Connection> {
        match self {
            Self::Sqlite(pool) => {
                // A checkpoint holds up one commit, so they are made rare; and the ends of all the indexes stay cached.
                let options = SqliteConnectOptions::clone(&pool.connect_options())
                    .pragma("wal_autocheckpoint", "12000")
                    .pragma("journal_size_limit", "67108864")
                    .pragma("cache_size", "-8000")
                    .pragma("temp_store", "MEMORY")
                    .statement_cache_capacity(WRITER_STATEMENTS);
                Ok(Connection::Sqlite(options.connect().await?))
            }
            Self::Postgres(pool) => {
                let options = PgConnectOptions::clone(&pool.connect_options());
                let mut connection = options.statement_cache_capacity(WRITER_STATEMENTS).connect().await?;
                // A replica that is cut off in mid-transaction must not keep the lock from the others.
                sqlx::raw_sql("SET idle_in_transaction_session_timeout = '5s'").execute(&mut connection).await?;
                // Each statement has an index to use, and a plan made while the tables were small would ignore it.
                let by_index = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; \
                                SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off";
                sqlx::raw_sql(by_index).execute(&mut connection).await?;
                let durable = "SELECT set_config('synchronous_commit', 'on', false) \
                               WHERE current_setting('synchronous_commit') = 'off'";
                sqlx::raw_sql(durable).execute(&mut connection).await?;
                Ok(Connection::Postgres(connection))
            }
        }
    }

    /// Rings `bell` when another replica may have committed. It is only a hint: the log has the facts.
    pub async fn listen(&self, bell: &Notify) {
        let Self::Postgres(pool) = self else { return std::future::pending().await };
        loop {
            hear(PgConnectOptions::clone(&pool.connect_options()), bell).await.ok();
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}

/// Dropping it rolls back whatever it had begun.
#[derive(Debug)]
pub(super) enum Connection {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Connection {
    pub async fn fetch<T: FromRow>(&mut self, sql: Sql) -> Result<Vec<T>> {
        dispatch!(fetch self, sql)
    }

    pub async fn execute(&mut self, sql: Sql) -> Result<u64> {
        dispatch!(execute self, sql)
    }

    /// Begins a transaction, and once no other writer is inside one, gives the log's last `seq`.
    pub async fn begin(&mut self) -> Result<Option<Seq>> {
        let sqlite = concat!("BEGIN IMMEDIATE; ", last_seq!());
        // The lock's number spells "needsyou".
        let postgres = concat!(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT FROM pg_advisory_xact_lock(7954875806798933877); ",
            last_seq!()
        );
        self.control(sqlite, postgres).await?.map(Row::decode).transpose()
    }

    /// Runs the last statements, and returns once the transaction is on disk. `logged` says whether other
    /// replicas have news to read.
    pub async fn commit(&mut self, last: Vec<Sql>, logged: bool) -> Result<()> {
        // Each call to SQLite wakes its thread and then ours. Only short scripts recur enough to be prepared whole.
        if matches!(self, Self::Sqlite(_)) && last.iter().map(Sql::arity).sum::<usize>() <= 64 {
            let script = last.into_iter().rfold(sql!("COMMIT"), |rest, first| first.then(sql!(";")).then(rest));
            return self.execute(script).await.map(drop);
        }
        for statement in last {
            self.execute(statement).await?;
        }
        self.control("COMMIT", if logged { "NOTIFY needsyou; COMMIT" } else { "COMMIT" }).await.map(drop)
    }

    /// Runs several statements in one round trip, and gives their last row.
    async fn control(&mut self, sqlite: &'static str, postgres: &'static str) -> Result<Option<Source>> {
        Ok(match self {
            Self::Sqlite(db) => sqlx::query(sqlite).fetch_all(db).await?.pop().map(Source::Sqlite),
            Self::Postgres(db) => sqlx::raw_sql(postgres).fetch_all(db).await?.pop().map(Source::Postgres),
        })
    }

    /// Closes in good order, which on SQLite also folds the journal into the database.
    pub async fn close(self) -> Result<()> {
        Ok(match self {
            Self::Sqlite(db) => db.close().await,
            Self::Postgres(db) => db.close().await,
        }?)
    }
}
