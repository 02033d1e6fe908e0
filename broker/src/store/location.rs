//! Which database to use.

use std::fmt;
use std::path::PathBuf;

use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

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

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sqlite(one), Self::Sqlite(other)) => one == other,
            (Self::Postgres(one), Self::Postgres(other)) => format!("{one:?}") == format!("{other:?}"),
            _ => false,
        }
    }
}
