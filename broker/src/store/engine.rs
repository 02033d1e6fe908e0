//! All that differs between SQLite and PostgreSQL.

use std::io;
use std::path::Path;
use std::time::Duration;

use sqlx::pool::PoolOptions;
use sqlx::postgres::{PgConnectOptions, PgListener};
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection as _, Database, PgConnection, PgPool, SqliteConnection, SqlitePool,
};
use tokio::sync::Notify;

use super::damage::Slot;
use super::events::last_seq;
use super::row::{FromRow, Row, Source};
use super::sql::{Sql, sql};
use super::{Error, Location, Result};
use crate::approval::Seq;
use crate::secret;

/// How long to wait for a connection, a lock or an answer before calling the database unavailable.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// Enough prepared statements for every length of the writer's many-row ones.
const WRITER_STATEMENTS: usize = 256;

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

/// These neither make a file nor change its kind of journal.
pub(super) fn sqlite_options(file: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(file)
        .synchronous(SqliteSynchronous::Full)
        .pragma("fullfsync", "ON")
        .busy_timeout(PATIENCE)
        .row_buffer_size(1024)
        .disable_statement_logging()
}

pub(super) fn postgres_options(given: &PgConnectOptions) -> PgConnectOptions {
    // PgBouncer refuses a client that sets `extra_float_digits`, and no column is a float.
    given.clone().application_name("needsyou").extra_float_digits(None).disable_statement_logging()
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
    /// Connections are made as they are needed.
    pub fn new(location: &Location) -> Self {
        match location {
            Location::Sqlite(file) => {
                Self::Sqlite(pool_options(4).test_before_acquire(false).connect_lazy_with(sqlite_options(file)))
            }
            Location::Postgres(options) => {
                // The pool's own checks have no time limit, so silent connections would use it up for good.
                let pool = pool_options(7)
                    .test_before_acquire(false)
                    .before_acquire(|connection, _| Box::pin(answers(connection)))
                    .after_release(|connection, _| Box::pin(answers(connection)));
                Self::Postgres(pool.connect_lazy_with(postgres_options(options)))
            }
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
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
        within(2 * PATIENCE, async { dispatch!(fetch self, sql) }).await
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

    /// Puts a number in a SQLite file's header.
    pub async fn stamp(&mut self, stamp: i32) -> Result<()> {
        if let Self::Sqlite(db) = self {
            let script = format!("PRAGMA user_version = {stamp}; PRAGMA wal_checkpoint(PASSIVE)");
            sqlx::raw_sql(AssertSqlSafe(script)).execute(db).await?;
        }
        Ok(())
    }

    /// Writes all of SQLite's journal into the database, and empties it.
    pub async fn fold_journal(&mut self) -> Result<()> {
        let blocked = self.fetch::<bool>(sql!("PRAGMA wal_checkpoint(TRUNCATE)")).await?;
        if blocked == [true] { Err(Error("another program is using the database".to_owned())) } else { Ok(()) }
    }

    pub async fn close(self) -> Result<()> {
        Ok(match self {
            Self::Sqlite(db) => db.close().await,
            Self::Postgres(db) => db.close().await,
        }?)
    }
}
