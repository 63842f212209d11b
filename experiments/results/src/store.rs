//! Writes a results folder.
//!
//! Each process adds its rows to a [`Journal`] of its own. A shard among several writes nothing else, apart from the
//! experiment's description if the folder lacks it, and that is the same whichever shard writes it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use floodlab_core::Fingerprint;

use crate::files::{header, open, replace, update};
use crate::ledger::Ledger;
use crate::locks::{self, RUN_LOCK, is_free, lock_for_editing};
use crate::{
    BOARDS, BoardRow, CONFIG, FORMAT, Journal, MANIFEST, Manifest, Progress, Rerun, Run, SET_ASIDE, SHARDS, Shard,
    Standing, journal,
};

/// Says what `boards.csv` was written from.
const BOARDS_STAMP: &str = ".boards.stamp";

/// A folder that is ready for new rows.
pub struct Store {
    folder: PathBuf,
    manifest: Manifest,
    shard: Option<Shard>,
    /// For each run of the plan.
    pub progress: Vec<Progress>,
    /// The folder as it was found.
    pub standing: Standing,
    _locks: Vec<File>,
}

impl Store {
    /// Makes or resumes `folder`. An earlier row stays if it fits the plan and is `acceptable`, unless its solver is one to `rerun`.
    pub fn open(
        folder: &Path,
        inputs: Inputs,
        mut manifest: Manifest,
        shard: Option<Shard>,
        rerun: &[String],
        acceptable: impl Fn(&Run) -> bool,
    ) -> Result<Self> {
        let shown = folder.display();
        // The manifest is the first file with a visible name, and is asked for last as a shard may be writing it.
        let mut names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let empty = names.all(|name| name.as_encoded_bytes().starts_with(b"."));
        ensure!(empty || folder.join(MANIFEST).exists(), "{shown} has files but no {MANIFEST}: choose another --out");

        let _edit_lock = lock_for_editing(folder)?;
        let (run_lock, alone) = try_run_lock(folder)?;
        ensure!(
            alone || shard.is_some() && is_free(run_lock.try_lock_shared()),
            "another run is using {shown}: wait for it, or choose another --out"
        );
        let mut locks = vec![run_lock];
        if shard.is_some() && alone && locks[0].unlock().is_ok() {
            ensure!(is_free(locks[0].try_lock_shared()), "another run has just started in {shown}");
        }

        let earlier = Manifest::read(folder)?;
        let same_plan = earlier.as_ref().is_some_and(|earlier| earlier.plan_fingerprint == manifest.plan_fingerprint);
        ensure!(alone || same_plan, "shards with other boards, solvers, labels or limits are running in {shown}");
        let is_described = same_plan && earlier.as_ref().is_some_and(|earlier| earlier.format == FORMAT);
        let same_split = earlier.as_ref().is_some_and(|earlier| earlier.shards == manifest.shards);
        let is_new = earlier.is_none();
        if let Some(earlier) = earlier {
            if !is_described {
                manifest.made_like(&earlier).write(folder)?;
            }
            manifest.succeed(earlier);
        } else {
            manifest.write(folder)?;
        }
        if let Some(Shard { number, count }) = shard {
            let lock = open(&folder.join(SHARDS).join(format!(".{number}-of-{count}.lock")))?;
            ensure!(is_free(lock.try_lock()), "this shard is already running in {shown}");
            locks.push(lock);
        }
        inputs.write(folder, manifest.plan_fingerprint)?;

        if !rerun.is_empty() {
            Ledger::read(folder, &manifest, &acceptable)?.revoke(Rerun { solvers: rerun, shard })?;
        }
        let ledger = Ledger::read(folder, &manifest, acceptable)?;
        let progress = Vec::from_iter(ledger.progress());
        ensure!(progress.len() == manifest.planned_runs, "a run with other boards has just started in {shown}");
        let has_whole_plan = shard.is_none_or(|shard| shard.count == 1);
        let standing = if has_whole_plan { ledger.settle()? } else { ledger.standing() };
        // A call that runs nothing leaves the record of where the rows were made as it is.
        if standing.missing > 0 && !is_new && (has_whole_plan || !same_split || !is_described) {
            manifest.write(folder)?;
        }
        Ok(Self { folder: folder.into(), shard, manifest, progress, standing, _locks: locks })
    }

    /// Starts the file for this process's rows.
    pub fn journal(&self) -> Result<Journal> {
        self.manifest.note_environment(&self.folder)?;
        Journal::start(&self.folder, self.shard)
    }
}

/// What an experiment is made of, beside its manifest.
pub struct Inputs<'a> {
    /// The text of the config.
    pub config: &'a str,
    /// The outside solvers' files: the path of each copy, and its content.
    pub sources: BTreeMap<PathBuf, &'a [u8]>,
    /// The puzzles' own columns of `boards.csv`.
    pub columns: &'a [&'a str],
    /// Changes whenever `boards` does in a way that the plan's fingerprint misses.
    pub boards_key: Fingerprint,
    /// Each board, with its text for each of those columns.
    pub boards: &'a mut dyn Iterator<Item = (BoardRow, Vec<String>)>,
}

impl Inputs<'_> {
    /// A config that differs from the folder's is kept with the set-aside rows.
    fn write(self, folder: &Path, plan: Fingerprint) -> Result<()> {
        if let Ok(old) = fs::read(folder.join(CONFIG))
            && old != self.config.as_bytes()
        {
            update(&folder.join(SET_ASIDE).join(format!("config-{}.toml", Fingerprint::of(&old))), &old)?;
        }
        update(&folder.join(CONFIG), self.config.as_bytes())?;
        self.sources.into_iter().try_for_each(|(copy, content)| update(&folder.join(copy), content))?;

        let (path, columns) = (folder.join(BOARDS), format!("{},{}", header::<BoardRow>()?, self.columns.join(",")));
        let key = plan.join(self.boards_key).and(&columns).and_number(FORMAT);
        let stamp = || fs::metadata(&path).map(|file| format!("{key} {} {:?}", file.len(), file.modified().ok()));
        if stamp().is_ok_and(|stamp| fs::read_to_string(folder.join(BOARDS_STAMP)).is_ok_and(|old| old == stamp)) {
            return Ok(());
        }
        replace(&path, |file| {
            writeln!(file, "{columns}")?;
            let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
            for board in self.boards {
                writer.serialize(board)?;
            }
            Ok(writer.flush()?)
        })?;
        update(&folder.join(BOARDS_STAMP), stamp()?.as_bytes())
    }
}

/// Makes `runs.csv` hold exactly the rows of the folder's plan, those of its shards included.
///
/// Calls `read` under the edit lock.
pub fn merge<T>(folder: &Path, read: impl FnOnce(Standing) -> Result<T>) -> Result<T> {
    Manifest::require(folder)?;
    let _edit_lock = lock_for_editing(folder)?;
    let (run_lock, alone) = try_run_lock(folder)?;
    ensure!(alone || is_free(run_lock.try_lock_shared()), "a run is using {}: wait for it", folder.display());
    let mut manifest = Manifest::require(folder)?;
    manifest.gather_environments(folder)?;
    read(Ledger::read(folder, &manifest, |_| true)?.settle()?)
}

/// The run lock's file, and whether it is now ours alone. If so, what killed runs on this machine left can be merged.
fn try_run_lock(folder: &Path) -> Result<(File, bool)> {
    let run_lock = open(&folder.join(RUN_LOCK))?;
    let alone = is_free(run_lock.try_lock());
    if alone && locks::work_here(folder)? {
        journal::close_abandoned(folder)?;
    }
    Ok((run_lock, alone))
}
