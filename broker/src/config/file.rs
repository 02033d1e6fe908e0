//! The operator's TOML file.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use anyhow::{Context, anyhow};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{mirror, notify, policy};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct File {
    pub listen: Option<String>,
    pub public_url: Option<String>,
    pub data_dir: Option<String>,
    pub database_url: Option<String>,
    pub gateway_url: Option<String>,
    pub gateway_token: Option<String>,
    pub admin_token: Option<String>,
    pub sweep_seconds: Option<u32>,
    pub max_pending: Option<u32>,
    pub max_pending_per_token: Option<u32>,
    pub max_pending_per_agent: Option<u32>,
    pub rate_per_minute: Option<u32>,
    pub allowed_origins: Vec<String>,
    pub retain_days: Option<u32>,
    pub log_format: Option<String>,
    #[serde(deserialize_with = "tables")]
    pub tool: Vec<policy::Entry>,
    #[serde(deserialize_with = "tables")]
    pub gateway: Vec<mirror::Table>,
    #[serde(deserialize_with = "tables")]
    pub notify: Vec<notify::Table>,
}

impl File {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        // The parser's own report quotes the line, which may hold a secret.
        toml::from_str(&text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            let cause = match error.message() {
                "invalid type: map, expected a sequence" => "this table takes double brackets, as in [[tool]]".into(),
                message => message.replace("expected u32", "expected a whole number"),
            };
            anyhow!("{}, line {line}: {}", path.display(), crate::card::readable(&cause))
        })
    }
}

/// Reads `[[tables]]`, each wholly inside the parser's visit to it. Otherwise a fault that is found only once all of a
/// table's keys are known is given the line of the first table.
fn tables<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Table<T>(T);
    struct Visit<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_map(Visit(PhantomData)).map(Self)
        }
    }

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Visit<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table")
        }

        fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(keys))
        }
    }

    Ok(Vec::<Table<T>>::deserialize(deserializer)?.into_iter().map(|Table(table)| table).collect())
}
