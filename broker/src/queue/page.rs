//! Pages of a list, bounded in items and in bytes.

use crate::approval::{Approval, LARGEST_ROW};
use crate::card::abridge::json_len;
use crate::error::Result;
use crate::store::{self, AuditEntry, Definition, Tool};

pub const LARGEST_PAGE: usize = 8 << 20;

/// How many items are read at a time, so that what is read and then left out is bounded too.
const AT_ONCE: i64 = 128;

/// Something that comes in pages.
pub trait Listed {
    /// About how many bytes of JSON it takes up, and no fewer.
    fn size(&self) -> usize;
}

/// Some of a list, and the place to go on from if more follows.
#[derive(Debug)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next_cursor: Option<String>,
}

impl<T: Listed> Page<T> {
    /// Fills a page with what `keeps` admits. `fetch` gives up to so many items after a place.
    pub async fn fill<C: ToString, F: Future<Output = store::Result<Vec<T>>>>(
        (mut cursor, limit): (Option<C>, i64),
        place: impl Fn(&T) -> C,
        keeps: impl Fn(&T) -> bool,
        fetch: impl Fn(Option<C>, i64) -> F,
    ) -> Result<Self> {
        let (mut items, mut bytes) = (Vec::<T>::new(), 0);
        loop {
            let asked = AT_ONCE.min(limit + 1);
            let fetched = fetch(cursor, asked).await?;
            let is_last = (fetched.len() as i64) < asked;
            cursor = fetched.last().map(&place);
            for item in fetched.into_iter().filter(&keeps) {
                bytes += item.size();
                if let Some(last) = items.last().filter(|_| items.len() as i64 == limit || bytes > LARGEST_PAGE) {
                    return Ok(Self { next_cursor: Some(place(last).to_string()), items });
                }
                items.push(item);
            }
            if is_last {
                return Ok(Self { items, next_cursor: None });
            }
        }
    }
}

impl Listed for Approval {
    fn size(&self) -> usize {
        self.size().min(LARGEST_ROW)
    }
}

impl Listed for Tool {
    fn size(&self) -> usize {
        texts(
            [&*self.name, &self.description, &self.owner]
                .into_iter()
                .chain(self.diagnostics.iter().map(String::as_str)),
        )
    }
}

impl Listed for Definition {
    fn size(&self) -> usize {
        let named = [Some(&*self.key), self.name.as_deref(), self.description.as_deref(), self.agent_id.as_deref()];
        texts(named.into_iter().flatten().chain(self.uses.iter().map(|key| &**key)))
    }
}

impl Listed for AuditEntry {
    fn size(&self) -> usize {
        serde_json::to_string(self).map_or(0, |json| json.len() + 1)
    }
}

fn texts<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    const KEYS_AND_NUMBERS: usize = 256;
    KEYS_AND_NUMBERS + texts.map(|text| json_len(text) + 1).sum::<usize>()
}
