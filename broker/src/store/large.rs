//! The whole text of large requests, kept apart so that rows, and so memory and lists, stay small.

use std::sync::Arc;

use super::row::damaged;
use super::sql::sql;
use super::{Result, Store, Tx};
use crate::approval::{Approval, Encoded, Reference, Seq};
use crate::card::Whole;

impl Store {
    /// The bytes that make a shortened row whole; `None` if it is whole as it is.
    pub async fn packed(&self, row: &Approval) -> Result<Option<Arc<[u8]>>> {
        if !row.abridged {
            return Ok(None);
        }
        let packed = self.first(sql!("SELECT whole FROM large_requests WHERE num = ?", &row.num)).await?;
        packed.map(Some).ok_or_else(|| damaged(format_args!("the whole of {} is missing", row.code)))
    }

    /// Shortens the large rows of format 1, one at a time. Each step can be repeated, so a crash or a second replica
    /// does no harm.
    pub(super) async fn move_large_rows(&self) -> Result<()> {
        for num in self.all::<Seq>(sql!("SELECT num FROM large_requests WHERE to_move IS NOT NULL")).await? {
            let row = self.approval(&Reference::Num(num)).await?.filter(|row| !row.abridged);
            let whole =
                row.and_then(|row| Some(Whole { card: row.card.read()?, args_summary: row.args_summary.to_string() }));
            if let Some((Whole { card, args_summary }, Some(packed))) = whole.map(Whole::split) {
                self.readers.execute(sql!("UPDATE large_requests SET whole = ? WHERE num = ?", &packed, &num)).await?;
                let shorten =
                    "UPDATE tool_call_approvals SET abridged = 1, reason = ?, args_summary = ?, card = ? WHERE num = ?";
                self.readers
                    .execute(sql!(shorten, card.reason.as_ref(), &args_summary, &Encoded::new(&card), &num))
                    .await?;
            }
            self.readers.execute(sql!("UPDATE large_requests SET to_move = NULL WHERE num = ?", &num)).await?;
        }
        Ok(())
    }
}

/// Takes time and memory in proportion to the whole request.
pub fn unpack(row: &Approval, packed: &[u8]) -> Result<Whole> {
    let short = row.card.read().ok_or_else(|| damaged(format_args!("the card of {} is malformed", row.code)))?;
    Whole::unpack(packed, short).map_err(|_| damaged(format_args!("the whole of {} is malformed", row.code)))
}

impl Tx<'_> {
    pub async fn insert_packed(&mut self, num: Seq, packed: &Arc<[u8]>) -> Result<()> {
        self.execute(sql!("INSERT INTO large_requests (num, whole) VALUES (?, ?)", &num, packed)).await.map(drop)
    }
}
