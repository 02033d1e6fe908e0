//! A statement and its arguments, for either engine.

use std::fmt::Write;
use std::sync::Arc;

use sqlx::query::Query;
use sqlx::{AssertSqlSafe, Postgres, Sqlite};

use super::row::Column;

/// The schema has only these three types. PostgreSQL needs to know the type of a null too.
#[derive(Debug, Clone)]
pub(super) enum Arg {
    Int(Option<i64>),
    Text(Option<Arc<str>>),
    Bytes(Option<Arc<[u8]>>),
}

impl<T: Column> From<&T> for Arg {
    fn from(value: &T) -> Self {
        T::to_arg(Some(value))
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(Some(text.into()))
    }
}

impl<T: Column> From<Option<&T>> for Arg {
    fn from(value: Option<&T>) -> Self {
        T::to_arg(value)
    }
}

/// `sql!("… WHERE a = ? AND b = ?", &a, b.as_ref())`
macro_rules! sql {
    ($text:expr $(, $arg:expr)* $(,)?) => {
        $crate::store::sql::Sql::new($text, vec![$($arg.into()),*])
    };
}
pub(super) use sql;

/// Text comes only from string literals and every value is bound, so nothing can be injected.
///
/// Placeholders are written `?`: SQLite looks each `$1` up by name, which is quadratic in a statement
/// of many rows.
#[derive(Debug, Clone)]
pub(super) struct Sql {
    text: String,
    args: Vec<Arg>,
}

impl Sql {
    pub fn new(text: &'static str, args: Vec<Arg>) -> Self {
        Self { text: text.to_owned(), args }
    }

    pub fn arity(&self) -> usize {
        self.args.len()
    }

    pub fn then(mut self, more: Self) -> Self {
        self.text.push(' ');
        self.text.push_str(&more.text);
        self.args.extend(more.args);
        self
    }

    /// Adds `AND condition` if there is a value for its one placeholder.
    pub fn and<T: Column>(self, condition: &'static str, value: Option<&T>) -> Self {
        match value {
            Some(value) => self.then(sql!("AND")).then(sql!(condition, value)),
            None => self,
        }
    }

    /// Adds `(?, ?), (?, ?)` for these rows.
    pub fn values<R: IntoIterator<Item = Arg>>(mut self, rows: impl IntoIterator<Item = R>) -> Self {
        for (index, row) in rows.into_iter().enumerate() {
            self.text.push_str(if index == 0 { " (" } else { ", (" });
            for (index, arg) in row.into_iter().enumerate() {
                self.text.push_str(if index == 0 { "?" } else { ",?" });
                self.args.push(arg);
            }
            self.text.push(')');
        }
        self
    }

    pub fn for_sqlite(self) -> Query<'static, Sqlite, sqlx::sqlite::SqliteArguments> {
        self.args.into_iter().fold(sqlx::query(AssertSqlSafe(self.text)), |query, arg| match arg {
            Arg::Int(value) => query.bind(value),
            Arg::Text(value) => query.bind(value),
            Arg::Bytes(value) => query.bind(value),
        })
    }

    pub fn for_postgres(self) -> Query<'static, Postgres, sqlx::postgres::PgArguments> {
        let mut pieces = self.text.split('?');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (number, piece) in (1..).zip(pieces) {
            write!(text, "${number}{piece}").expect("a String takes any text");
        }
        self.args.into_iter().fold(sqlx::query(AssertSqlSafe(text)), |query, arg| match arg {
            Arg::Int(value) => query.bind(value),
            Arg::Text(value) => query.bind(value),
            Arg::Bytes(value) => query.bind(value),
        })
    }
}

/// Splits rows into statements' worth. Each length is a prepared statement, so there are not many.
pub(super) fn runs<T>(rows: &[T]) -> impl Iterator<Item = &[T]> {
    rows.chunks(32)
}
