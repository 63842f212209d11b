//! The file in `shards/` to which one process adds its rows.
//!
//! Its name says that it is open until the process has finished. An open journal is read, but never removed.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use floodlab_core::Fingerprint;
use same_file::is_same_file;

use crate::files::{cannot_write, header, if_there, list, open, unique_name};
use crate::locks::is_free;
use crate::{RUNS, Run, SHARDS, Shard};

const OPEN: &str = "open";
const WHOLE_RUN: &str = "all";

/// A file of rows that grows by one row at a time.
pub struct Journal {
    path: PathBuf,
    runs: PathBuf,
    /// Gone after a failed write, as a later row would be joined to the torn one.
    writer: Option<csv::Writer<File>>,
}

impl Journal {
    /// A whole run's journal is a second name for `runs.csv`, which so grows as the user watches, unless another has one.
    pub(crate) fn start(folder: &Path, shard: Option<Shard>) -> Result<Self> {
        let (shards, runs) = (folder.join(SHARDS), folder.join(RUNS));
        fs::create_dir_all(&shards).with_context(|| cannot_write(&shards))?;
        let part = shard.map_or(WHOLE_RUN.into(), |Shard { number, count }| format!("{number}-of-{count}"));
        let name = || shards.join(format!("{}.{part}.{}.{OPEN}.csv", unique_name(), this_boot().unwrap_or_default()));
        let mut path = name();
        if shard.is_none()
            && fs::hard_link(&runs, &path).is_ok()
            && list(&shards, "csv")?.iter().any(|other| *other != path && is_open(other) && has(other, WHOLE_RUN))
        {
            close(&std::mem::replace(&mut path, name()), &runs)?;
        }
        let file = open(&path)?;
        // The lock is a sign of life for `close_abandoned`.
        let _ = file.try_lock();
        if file.metadata()?.len() == 0 {
            writeln!(&file, "{}", header::<Run>()?).with_context(|| cannot_write(&path))?;
        }
        Ok(Self { path, runs, writer: Some(csv::WriterBuilder::new().has_headers(false).from_writer(file)) })
    }

    /// Writes a row through to the file.
    pub fn append(&mut self, row: &Run) -> Result<()> {
        let mut writer = self.writer.take().with_context(|| cannot_write(&self.path))?;
        writer.serialize(row).and_then(|()| Ok(writer.flush()?)).with_context(|| cannot_write(&self.path))?;
        self.writer = Some(writer);
        Ok(())
    }

    /// Waits until the rows are on the disk, and hands the file over to be merged.
    pub fn finish(&mut self) -> Result<()> {
        let writer = self.writer.take().with_context(|| cannot_write(&self.path))?;
        writer.get_ref().sync_all().with_context(|| cannot_write(&self.path))?;
        close(&self.path, &self.runs)
    }
}

/// Closes the journals of this machine whose processes have died. The caller knows that its locks work.
pub fn close_abandoned(folder: &Path) -> Result<()> {
    let Some(boot) = this_boot() else { return Ok(()) };
    for path in list(&folder.join(SHARDS), "csv")?.iter().filter(|path| is_open(path) && has(path, &boot)) {
        if File::options().append(true).open(path).is_ok_and(|file| is_free(file.try_lock())) {
            close(path, &folder.join(RUNS))?;
        }
    }
    Ok(())
}

fn close(path: &Path, runs: &Path) -> Result<()> {
    let closed = match is_same_file(path, runs) {
        Ok(true) => fs::remove_file(path),
        _ => fs::rename(path, path.with_extension("").with_extension("csv")),
    };
    if_there(closed).map(drop).with_context(|| cannot_write(path))
}

pub fn is_open(path: &Path) -> bool {
    has(path, OPEN)
}

fn has(path: &Path, part: &str) -> bool {
    path.file_name().unwrap_or_default().to_string_lossy().split('.').any(|word| word == part)
}

/// Names the running kernel, which is as far as every lock reaches.
fn this_boot() -> Option<String> {
    Some(Fingerprint::of(fs::read("/proc/sys/kernel/random/boot_id").ok()?).to_string())
}
