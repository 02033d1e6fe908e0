//! Between Rust values and the columns of either engine.

use std::fmt::Display;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{Column as _, Row as _};

use super::sql::Arg;
use super::{Error, Result};
use crate::approval::{
    ActorType, AgentId, ApprovalId, Encoded, EventKind, Fingerprint, Kind, Name, Risk, Role, RuleId, Scope, Status,
    TeamId, TenantId, Tier, TokenId,
};

pub(super) enum Source {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// One row, read from left to right.
pub(super) struct Row {
    source: Source,
    read: usize,
}

impl Row {
    pub fn decode<T: FromRow>(source: Source) -> Result<T> {
        T::from_row(&mut Self { source, read: 0 })
    }

    /// The next column.
    pub fn get<T: Column>(&mut self) -> Result<T> {
        self.optional()?.ok_or_else(|| damaged(format_args!("its {} is null", self.column())))
    }

    /// The next column, which may be null.
    pub fn optional<T: Column>(&mut self) -> Result<Option<T>> {
        self.read += 1;
        T::read(self)
    }

    /// The name of the column that was read last.
    pub fn column(&self) -> &str {
        match &self.source {
            Source::Sqlite(row) => row.column(self.read - 1).name(),
            Source::Postgres(row) => row.column(self.read - 1).name(),
        }
    }

    /// The first column and its value, to find the row by.
    pub fn key(&mut self) -> String {
        let place = std::mem::replace(&mut self.read, 1);
        let value = match self.text() {
            Ok(text) => text.map(str::to_owned),
            Err(_) => self.int().ok().flatten().map(|int| int.to_string()),
        };
        let key = format!("{} = {}", self.column(), value.unwrap_or_default().escape_debug());
        self.read = place;
        key
    }

    fn int(&self) -> Result<Option<i64>> {
        Ok(match &self.source {
            Source::Sqlite(row) => row.try_get_unchecked(self.read - 1)?,
            Source::Postgres(row) => row.try_get(self.read - 1)?,
        })
    }

    fn text(&self) -> Result<Option<&str>> {
        Ok(match &self.source {
            Source::Sqlite(row) => row.try_get_unchecked(self.read - 1)?,
            Source::Postgres(row) => row.try_get(self.read - 1)?,
        })
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error(format!("a stored row cannot be read: {cause}"))
}

pub(super) trait FromRow: Sized {
    /// The row's table, if it is safe to [leave out](super::damage) a row that cannot be read.
    const SKIPPED_IF_DAMAGED: Option<&str> = None;

    fn from_row(row: &mut Row) -> Result<Self>;
}

impl<T: Column> FromRow for T {
    fn from_row(row: &mut Row) -> Result<Self> {
        row.get()
    }
}

/// A value that is stored in one column.
pub(super) trait Column: Sized {
    fn to_arg(value: Option<&Self>) -> Arg;
    fn read(row: &Row) -> Result<Option<Self>>;
}

impl Column for i64 {
    fn to_arg(value: Option<&Self>) -> Arg {
        Arg::Int(value.copied())
    }

    fn read(row: &Row) -> Result<Option<Self>> {
        row.int()
    }
}

impl Column for bool {
    fn to_arg(value: Option<&Self>) -> Arg {
        Arg::Int(value.map(|&yes| yes.into()))
    }

    fn read(row: &Row) -> Result<Option<Self>> {
        Ok(row.int()?.map(|int| int != 0))
    }
}

impl Column for Arc<[u8]> {
    fn to_arg(value: Option<&Self>) -> Arg {
        Arg::Bytes(value.cloned())
    }

    fn read(row: &Row) -> Result<Option<Self>> {
        let bytes: Option<&[u8]> = match &row.source {
            Source::Sqlite(source) => source.try_get_unchecked(row.read - 1)?,
            Source::Postgres(source) => source.try_get(row.read - 1)?,
        };
        Ok(bytes.map(Into::into))
    }
}

impl<T: Serialize + DeserializeOwned> Column for Encoded<T> {
    fn to_arg(value: Option<&Self>) -> Arg {
        Arg::Text(value.map(|value| value.raw().get().into()))
    }

    fn read(row: &Row) -> Result<Option<Self>> {
        row.text()?.map(|text| Self::from_text(text.to_owned()).map_err(damaged)).transpose()
    }
}

macro_rules! text_columns {
    ($($($type:ty),+ => |$value:ident| $write:expr, |$text:ident| $read:expr;)*) => {$($(
        impl Column for $type {
            fn to_arg(value: Option<&Self>) -> Arg {
                Arg::Text(value.map(|$value| $write))
            }

            fn read(row: &Row) -> Result<Option<Self>> {
                row.text()?.map(|$text| $read).transpose()
            }
        }
    )+)*};
}

text_columns! {
    String => |text| text.as_str().into(), |text| Ok(text.into());
    Arc<str> => |text| Arc::clone(text), |text| Ok(text.into());
    Fingerprint => |digest| Arc::clone(&digest.0), |text| Ok(Self(text.into()));
    AgentId, ApprovalId, Name, RuleId, TeamId, TenantId, TokenId => |id| id.shared(), |text| Ok(Self::new(text));
    ActorType, EventKind, Kind, Risk, Role, Scope, Status, Tier =>
        |word| <&str>::from(word).into(), |text| text.parse().map_err(damaged);
}

/// A value that is stored as JSON text.
pub(super) struct AsJson<T>(pub T);

/// The argument for a column that is read as [`AsJson`].
pub(super) fn json<T: Serialize>(value: Option<&T>) -> Arg {
    Arg::Text(value.map(|value| serde_json::to_string(value).expect("stored values have string keys").into()))
}

impl<T: Serialize + DeserializeOwned> Column for AsJson<T> {
    fn to_arg(value: Option<&Self>) -> Arg {
        json(value.map(|value| &value.0))
    }

    fn read(row: &Row) -> Result<Option<Self>> {
        row.text()?.map(|text| serde_json::from_str(text).map(Self).map_err(damaged)).transpose()
    }
}
