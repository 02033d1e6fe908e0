//! What the operator's commands do straight to the database, whether or not a broker is running.
//!
//! None of them migrates it, since that broker may be of an older version.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::cannot_open;
use crate::access::Access;
use crate::clock::Clock;
use crate::config::Config;
use crate::store::{Format, Location, Store};

/// Unlike `serve`, these never make a database: one that is missing means a wrong setting.
fn existing(config: &Config) -> anyhow::Result<&Location> {
    if let Location::Sqlite(file) = &config.database {
        let fix = "start `needsyou serve`, or give this command the same settings";
        ensure!(file.exists(), "there is no database at {}; {fix}", file.display());
    }
    Ok(&config.database)
}

/// A link that signs one browser in as an admin.
pub async fn sign_in_link(config: &Config) -> anyhow::Result<String> {
    let opened = Store::visit(existing(config)?, Clock::default()).await;
    let (store, writer) = opened.with_context(|| cannot_open(config))?;
    // The writer ends when the last handle to its store is dropped.
    let writer = writer.start(|_| {}, std::future::pending()).await?;
    let code = Access::new(store, Clock::default(), None).create_owner_link().await;
    writer.await?;
    Ok(config.public_url.sign_in_link(&code?))
}

/// Says where the database is, if it can be read.
pub async fn check_database(config: &Config) -> anyhow::Result<String> {
    Ok(match existing(config)?.format().await.with_context(|| cannot_open(config))? {
        Format::Current => config.database.to_string(),
        Format::Older => format!("{}, in an older format, which this version's `serve` will upgrade", config.database),
    })
}

/// Writes a consistent copy of a SQLite database. It appears whole or not at all.
pub async fn backup(config: &Config, file: &Path) -> anyhow::Result<()> {
    if let Location::Postgres(_) = config.database {
        bail!("this copies a SQLite database; for PostgreSQL, use pg_dump");
    }
    ensure!(!file.exists(), "{} exists already", file.display());
    let database = existing(config)?;
    let copying = async {
        let file = std::path::absolute(file)?;
        let folder = file.parent().unwrap_or(&file);
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        database.copy_to(draft.path()).await?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&file)?;
        anyhow::Ok(File::open(folder)?.sync_all()?)
    };
    copying.await.with_context(|| format!("cannot write {}", file.display()))
}
