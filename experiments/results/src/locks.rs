//! File locks, which spare needless work and give clear refusals. No row is lost where they do nothing.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::Result;

use crate::files::open;

const EDIT_LOCK: &str = ".edit.lock";
/// Held for as long as rows may be added: by a whole run alone, or by shards together. It is taken under the edit lock.
pub const RUN_LOCK: &str = ".run.lock";

/// Waits for the lock that is held briefly, to change anything but a journal.
pub fn lock_for_editing(folder: &Path) -> Result<File> {
    let file = open(&folder.join(EDIT_LOCK))?;
    // Some file systems refuse all locks.
    let _ = file.lock();
    Ok(file)
}

/// Whether locks keep at least this machine's processes apart. The caller holds the edit lock.
pub fn work_here(folder: &Path) -> Result<bool> {
    Ok(!is_free(open(&folder.join(EDIT_LOCK))?.try_lock()))
}

pub fn is_free(attempt: Result<(), TryLockError>) -> bool {
    !matches!(attempt, Err(TryLockError::WouldBlock))
}
