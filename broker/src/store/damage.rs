//! Rows that cannot be read. One of them must not keep the rest from being served.
//!
//! A damaged request or rule is treated as absent, so it allows nothing. A damaged policy, tool or agent is an
//! error, since to do without it could allow more.

use std::collections::BTreeSet;

use parking_lot::Mutex;

use super::row::{FromRow, Row};
use super::sql::{Sql, sql};
use super::{Error, Result, Store};

/// Every list that passes a row meets it again, and the log needs to say so only once.
static NAMED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// A row, or the gap that a damaged one leaves.
pub(super) struct Slot<T>(pub Option<T>);

impl<T: FromRow> FromRow for Slot<T> {
    fn from_row(row: &mut Row) -> Result<Self> {
        match (T::from_row(row), T::SKIPPED_IF_DAMAGED) {
            (Err(_), Some(table)) => {
                // The cause is left out, since it may quote a request's arguments.
                let name = format!("the row of {table} with {}", row.key());
                if NAMED.lock().insert(name.clone()) {
                    tracing::error!("{name} is damaged at or before its column {}, and is left out", row.column());
                }
                Ok(Self(None))
            }
            (Err(error), None) => Err(Error(format!("{error}, in the column {}", row.column()))),
            (Ok(read), _) => Ok(Self(Some(read))),
        }
    }
}

impl Store {
    /// The first `limit` sound rows. A page that came up short would be taken for the last.
    pub(super) async fn page<T: FromRow>(&self, ordered: Sql, limit: i64) -> Result<Vec<T>> {
        let mut asked = limit;
        loop {
            let slots: Vec<Slot<T>> = self.all(ordered.clone().then(sql!("LIMIT ?", &asked))).await?;
            let is_last = (slots.len() as i64) < asked;
            let mut rows: Vec<T> = slots.into_iter().filter_map(|Slot(row)| row).collect();
            if is_last || rows.len() as i64 >= limit {
                rows.truncate(limit as usize);
                return Ok(rows);
            }
            asked *= 2;
        }
    }
}
