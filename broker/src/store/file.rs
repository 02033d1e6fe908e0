//! A SQLite database as a file: one broker serves it, and notices when it is taken away.
//!
//! SQLite goes on writing to the files that it opened, even once nobody could open them again.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::engine::{Connection, Pool};
use super::os::{self, Identity};
use super::{Error, OpenError, Result};
use crate::private_file;

/// How long a broker that is on its way out has to let go.
const LOCK_WITHIN: Duration = Duration::from_secs(2);

/// Set once the file is lost. Nothing is read or written after that.
pub(super) type Loss = Arc<OnceLock<Error>>;

/// The right to serve a file. It must outlive every connection, since closing a file releases SQLite's locks on it.
pub(super) struct Lock {
    path: PathBuf,
    file: File,
    _held: File,
}

impl Lock {
    /// Makes the file if there is none.
    pub async fn take(path: &Path) -> Result<Self, OpenError> {
        // SQLite gives its journal the permissions of this file.
        private_file::create_if_missing(path)?;
        let (file, give_up) = (File::options().read(true).write(true).open(path)?, Instant::now() + LOCK_WITHIN);
        loop {
            match os::try_lock(&file, path)? {
                Some(held) => return Ok(Self { path: std::path::absolute(path)?, file, _held: held }),
                None if Instant::now() < give_up => sleep(LOCK_WITHIN / 40).await,
                None => return Err(OpenError::Served),
            }
        }
    }

    /// The header's `user_version`, if the header is that of a database with a write-ahead log.
    fn stamp(&self) -> Option<i32> {
        let mut header = [0; 64];
        self.file.read_exact_at(&mut header, 0).ok()?;
        header.last_chunk().filter(|_| header[18] == 2).copied().map(i32::from_be_bytes)
    }
}

/// One of the database's files, as it was at the start.
struct Part {
    path: PathBuf,
    identity: Identity,
}

impl Part {
    fn new(path: PathBuf) -> io::Result<Self> {
        Ok(Self { identity: os::identity(&path)?, path })
    }

    fn fault(&self) -> Option<String> {
        let fault = match os::identity(&self.path) {
            Ok(identity) if identity == self.identity => return None,
            Ok(_) => "was replaced".to_owned(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => "was deleted or moved".to_owned(),
            Err(error) => format!("is out of reach ({error})"),
        };
        // A caller with no token is told this, so the folder is left out.
        Some(format!("{} {fault}", self.path.file_name().unwrap_or_default().display()))
    }
}

pub(super) struct ServedFile {
    /// While this is open, no connection that closes deletes the journal.
    keeper: Connection,
    database: Part,
    journal: Part,
    index: Part,
    /// A copy that is written over the file keeps its identity, but lacks this run's stamp. The stamp that was found
    /// counts too, since another program's read can keep the new one in the journal for a while.
    stamps: [Option<i32>; 2],
    loss: Loss,
    lock: Lock,
}

impl ServedFile {
    pub async fn new(lock: Lock, pool: &Pool, loss: Loss) -> Result<Self, OpenError> {
        let (mut keeper, stamp) = (pool.connect().await?, rand::random());
        keeper.stamp(stamp).await?;
        let real = fs::canonicalize(&lock.path)?;
        Ok(Self {
            keeper,
            database: Part::new(lock.path.clone())?,
            journal: Part::new(os::suffixed(&real, "-wal"))?,
            index: Part::new(os::suffixed(&real, "-shm"))?,
            stamps: [Some(stamp), lock.stamp()],
            loss,
            lock,
        })
    }

    /// Fails, from then on, if the next start would not find what is written now.
    pub async fn check(&mut self) -> Result<()> {
        if self.loss.get().is_none()
            && let Some(fault) = self.fault()
        {
            self.loss.get_or_init(|| Error(format!("{fault} while in use; put it right and restart the broker")));
            if let Err(error) = self.salvage().await {
                tracing::error!(%error, "the latest writes are only in {}", self.journal.path.display());
            }
        }
        self.loss.get().cloned().map_or(Ok(()), Err)
    }

    fn fault(&self) -> Option<String> {
        let moved = [&self.database, &self.journal, &self.index].into_iter().find_map(Part::fault);
        moved.or_else(|| self.is_overwritten().then(|| "its file was overwritten".to_owned()))
    }

    fn is_overwritten(&self) -> bool {
        !self.stamps.contains(&self.lock.stamp())
    }

    /// Moves what only the journal has into the file that it belongs to, wherever either now is. It must never be
    /// played into another database.
    async fn salvage(&mut self) -> Result<()> {
        if !self.is_overwritten() {
            return self.keeper.fold_journal().await;
        }
        if self.journal.fault().is_none() {
            let aside = os::suffixed(&self.journal.path, ".old");
            fs::rename(&self.journal.path, aside).map_err(|error| Error(error.to_string()))?;
        }
        Ok(())
    }

    /// Leaves the one file whole. Every other connection is closed by now.
    pub async fn close(mut self) -> Result<()> {
        if let Err(loss) = self.check().await {
            // The last connection to close writes the journal into the file, and either may be another's by now.
            std::mem::forget(self.keeper);
            return Err(loss);
        }
        let folded = self.keeper.fold_journal().await;
        self.keeper.close().await.and(folded)
    }
}
