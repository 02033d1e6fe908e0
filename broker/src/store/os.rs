//! What [`super::file`] needs of the operating system.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// A file's device and inode.
pub(super) type Identity = (u64, u64);

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.to_owned();
    path.as_mut_os_string().push(suffix);
    path
}

/// This does not ask for the file's times, which would make Linux store a new one at the next sync.
#[cfg(target_os = "linux")]
pub(super) fn identity(path: &Path) -> io::Result<Identity> {
    use rustix::fs::{AtFlags, CWD, StatxFlags, makedev, statx};
    let found = statx(CWD, path, AtFlags::empty(), StatxFlags::INO)?;
    Ok((makedev(found.stx_dev_major, found.stx_dev_minor), found.stx_ino))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn identity(path: &Path) -> io::Result<Identity> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().map(|found| (found.dev(), found.ino()))
}

/// Gives a file that holds the lock, unless another does. This locks the database's first byte, which SQLite never
/// does, so it holds by whatever path the file is reached.
#[cfg(target_os = "linux")]
pub(super) fn try_lock(database: &File, _: &Path) -> io::Result<Option<File>> {
    use nix::errno::Errno;
    use nix::fcntl::{FcntlArg, fcntl};
    use nix::libc::{F_WRLCK, SEEK_SET, flock};
    let byte = flock { l_type: F_WRLCK as _, l_whence: SEEK_SET as _, l_start: 0, l_len: 1, l_pid: 0 };
    match fcntl(database, FcntlArg::F_OFD_SETLK(&byte)) {
        Ok(_) => database.try_clone().map(Some),
        Err(Errno::EAGAIN | Errno::EACCES) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Elsewhere a lock on the database would shut SQLite out too, so a file beside it is locked.
#[cfg(not(target_os = "linux"))]
pub(super) fn try_lock(_: &File, path: &Path) -> io::Result<Option<File>> {
    let path = suffixed(&path.canonicalize()?, "-lock");
    crate::private_file::create_if_missing(&path)?;
    let file = File::open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Ok(None),
        locked => Ok(locked.map(|()| Some(file))?),
    }
}
