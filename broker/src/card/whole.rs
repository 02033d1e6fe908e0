//! A large request in full. Its card repeats its arguments, so the two are compressed together and stored as one.

use std::io;
use std::sync::Arc;

use zstd::zstd_safe::CParameter;

use super::abridge;
use super::model::Card;

/// A request whose texts take more than this is stored apart from its row. The rest of 64 KiB is for its names.
const MOST_IN_A_ROW: usize = 60 << 10;

/// How far back a repeat may lie: 128 MiB, which is as far as a reader looks by default.
const WINDOW_LOG: u32 = 27;

/// More than any request comes to. Only its true size is allocated.
const LARGEST: usize = 1 << 30;

#[derive(Debug)]
pub struct Whole {
    pub card: Card,
    pub args_summary: String,
}

impl Whole {
    /// If it is too large for a row, gives it shortened, with the bytes that [`Self::unpack`] makes it whole from.
    pub fn split(self) -> (Self, Option<Arc<[u8]>>) {
        let mut text = serde_json::to_vec(&self.card).expect("a card has string keys");
        let reason = self.card.reason.as_deref().unwrap_or_default();
        if text.len() + abridge::json_len(&self.args_summary) + abridge::json_len(reason) <= MOST_IN_A_ROW {
            return (self, None);
        }
        // Neither text has a line feed of its own.
        text.reserve_exact(1 + self.args_summary.len());
        text.push(b'\n');
        text.extend(self.args_summary.as_bytes());
        let packed = compress(&{ text }).expect("bytes in memory can be compressed");
        (self.abridged(), Some(packed.into()))
    }

    pub fn abridged(self) -> Self {
        Self { card: abridge::card(self.card), args_summary: abridge::summary(&self.args_summary) }
    }

    /// `short` is the row's card, which has what was added after the split.
    pub fn unpack(packed: &[u8], short: Card) -> io::Result<Self> {
        let text = String::from_utf8(zstd::bulk::decompress(packed, LARGEST)?).map_err(io::Error::other)?;
        let (card, args_summary) = text.split_once('\n').ok_or(io::ErrorKind::InvalidData)?;
        let mut card: Card = serde_json::from_str(card)?;
        let added = short.warnings.into_iter().skip(card.warnings.len().min(abridge::MOST_ITEMS + 1));
        card.warnings.extend(added);
        let card = Card { headline: short.headline, actor: short.actor, always: short.always, ..card };
        Ok(Self { card, args_summary: args_summary.to_owned() })
    }
}

fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(1)?;
    compressor.set_parameter(CParameter::EnableLongDistanceMatching(true))?;
    compressor.set_parameter(CParameter::WindowLog(WINDOW_LOG))?;
    compressor.set_parameter(CParameter::ChecksumFlag(true))?;
    compressor.compress(text)
}
