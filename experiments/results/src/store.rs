//! Writes a results folder.
//!
//! A whole run adds its rows to `runs.csv`, and each shard to a file of its own. Two locks keep them apart. The edit
//! lock is held briefly, to change anything else. The run lock is held for as long as rows may be added: by a whole
//! run alone, or by shards together. It is only ever taken under the edit lock.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use floodlab_core::Fingerprint;

use crate::files::{header, open, replace};
use crate::ledger::Ledger;
use crate::{BOARDS, BoardRow, CONFIG, Journal, MANIFEST, Manifest, RUNS, Run, SET_ASIDE, SHARDS, Shard, Standing};

const EDIT_LOCK: &str = ".edit.lock";
const RUN_LOCK: &str = ".run.lock";

/// A folder that is ready for new rows.
pub struct Store {
    /// Where the rows go.
    pub journal: Journal,
    /// For each run of the plan, whether it has its row already.
    pub done: Vec<bool>,
    /// The folder as it was found.
    pub standing: Standing,
    /// Gives the right to add rows, until it is dropped.
    pub run_lock: File,
}

impl Store {
    /// Makes or resumes `folder`. An earlier row stays if it fits the plan and is `acceptable`.
    pub fn open(
        folder: &Path,
        inputs: Inputs,
        mut manifest: Manifest,
        shard: Option<Shard>,
        acceptable: impl Fn(&Run) -> bool,
    ) -> Result<Self> {
        let shown = folder.display();
        // The manifest is the first file with a visible name, and is asked for last as a shard may be writing it.
        let mut names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let empty = names.all(|name| name.as_encoded_bytes().starts_with(b"."));
        ensure!(empty || folder.join(MANIFEST).exists(), "{shown} has files but no {MANIFEST}: choose another --out");

        let _edit_lock = lock_for_editing(folder)?;
        let run_lock = open(&folder.join(RUN_LOCK))?;
        let alone = taken(run_lock.try_lock())?;
        if shard.is_some() && alone {
            run_lock.unlock()?;
        }
        let admitted = if shard.is_some() { taken(run_lock.try_lock_shared())? } else { alone };
        ensure!(admitted, "another run is using {shown}: wait for it, or choose another --out");

        let earlier = Manifest::read(folder)?;
        let same_plan = earlier.as_ref().is_some_and(|earlier| earlier.plan_fingerprint == manifest.plan_fingerprint);
        ensure!(alone || same_plan, "shards with other boards, solvers or limits are running in {shown}");
        if let Some(earlier) = earlier {
            manifest.succeed(earlier);
        }
        if !same_plan {
            manifest.write(folder)?;
        }
        if alone {
            inputs.write(folder)?;
        }
        let ledger = Ledger::read(folder, &manifest, acceptable)?;
        let standing = if alone { ledger.settle(true)? } else { ledger.standing() };
        // A call that runs nothing leaves the record of where the rows were made as it is.
        if same_plan && standing.missing > 0 {
            manifest.write(folder)?;
        }

        let shard_path = |Shard { number, count }| folder.join(SHARDS).join(format!("{number}-of-{count}.csv"));
        let path = shard.map_or(folder.join(RUNS), shard_path);
        let file = open(&path)?;
        ensure!(shard.is_none() || taken(file.try_lock())?, "this shard is already running in {shown}");
        Ok(Self { journal: Journal::new(path, file)?, done: ledger.done(), standing, run_lock })
    }
}

/// What an experiment is made of, beside its manifest.
pub struct Inputs<'a> {
    /// The text of the config.
    pub config: &'a str,
    /// The outside solvers' files: the path of each copy, and its content.
    pub sources: Vec<(PathBuf, &'a [u8])>,
    /// The puzzles' own columns of `boards.csv`.
    pub columns: &'a [&'a str],
    /// Each board, with its text for each of those columns.
    pub boards: &'a mut dyn Iterator<Item = (BoardRow, Vec<String>)>,
}

impl Inputs<'_> {
    /// A config that differs from the folder's is kept with the set-aside rows.
    fn write(self, folder: &Path) -> Result<()> {
        let write = |path: PathBuf, content: &[u8]| replace(&path, |file| Ok(file.write_all(content)?));
        if let Ok(old) = fs::read(folder.join(CONFIG))
            && old != self.config.as_bytes()
        {
            write(folder.join(SET_ASIDE).join(format!("config-{}.toml", Fingerprint::of(&old))), &old)?;
        }
        write(folder.join(CONFIG), self.config.as_bytes())?;
        self.sources.into_iter().try_for_each(|(copy, content)| write(folder.join(copy), content))?;
        replace(&folder.join(BOARDS), |file| {
            writeln!(file, "{},{}", header::<BoardRow>()?, self.columns.join(","))?;
            let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
            for board in self.boards {
                writer.serialize(board)?;
            }
            Ok(writer.flush()?)
        })
    }
}

/// Makes `runs.csv` hold exactly the rows of the folder's plan, those of its shards included.
///
/// Calls `read` while nothing else can change the folder.
pub fn merge<T>(folder: &Path, read: impl FnOnce(Standing) -> Result<T>) -> Result<T> {
    Manifest::require(folder)?;
    let _edit_lock = lock_for_editing(folder)?;
    let run_lock = open(&folder.join(RUN_LOCK))?;
    let alone = taken(run_lock.try_lock())?;
    ensure!(alone || taken(run_lock.try_lock_shared())?, "a run is using {}: wait for it", folder.display());
    read(Ledger::read(folder, &Manifest::require(folder)?, |_| true)?.settle(alone)?)
}

fn lock_for_editing(folder: &Path) -> Result<File> {
    let file = open(&folder.join(EDIT_LOCK))?;
    file.lock().with_context(|| format!("cannot lock {}", folder.display()))?;
    Ok(file)
}

fn taken(attempt: Result<(), TryLockError>) -> Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(cause)) => Err(cause).context("cannot lock the results folder"),
    }
}
