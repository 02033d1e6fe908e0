//! Lists that come a page at a time.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::Client;

/// A route that lists, and the member of its reply that holds the items.
#[derive(Clone, Copy)]
pub struct List(&'static [&'static str], &'static str);

impl List {
    pub const APPROVALS: Self = Self(&["tools", "approvals"], "approvals");
    pub const HISTORY: Self = Self(&["approvals"], "records");
    pub const TOOLS: Self = Self(&["tools"], "tools");
}

/// The items that were read, and where the rest begins.
pub struct Listed<T> {
    pub items: Vec<T>,
    pub next_cursor: Option<String>,
}

impl Client {
    /// Reads a list to its end, or its first `most` items. A page of large requests ends early, and only what
    /// `keep` makes of each item outlives its page.
    pub async fn list<T: DeserializeOwned, Kept>(
        &self,
        List(route, member): List,
        query: &[(&str, &str)],
        most: Option<usize>,
        keep: impl Fn(T) -> Kept,
    ) -> anyhow::Result<Listed<Kept>> {
        let mut listed = Listed { items: Vec::new(), next_cursor: None };
        loop {
            let left = most.map(|most| (most - listed.items.len()).to_string());
            let paging = [("limit", left.as_deref()), ("cursor", listed.next_cursor.as_deref())];
            let paging = paging.into_iter().filter_map(|(name, value)| Some((name, value?)));
            let query: Vec<_> = query.iter().copied().chain(paging).collect();
            let page: HashMap<String, Box<RawValue>> = self.get(route, &query).await?;
            let part = |name| page.get(name).map_or(RawValue::NULL, |part| part);
            listed.items.extend(Vec::deserialize(part(member))?.into_iter().map(&keep));
            listed.next_cursor = Option::deserialize(part("nextCursor"))?;
            if listed.next_cursor.is_none() || most.is_some_and(|most| listed.items.len() >= most) {
                return Ok(listed);
            }
        }
    }
}
