//! What a results folder remembers of its programs' files. Each call keeps a file of its own, so shards need no lock.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use floodlab_core::Fingerprint;
use serde::{Deserialize, Serialize};

pub const FOLDER: &str = "calls";
/// How often a running call touches its file.
pub const HEARTBEAT: Duration = Duration::from_secs(1);

/// A program as it once was, and the hash under which its rows were made.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub command: Vec<String>,
    pub files: BTreeMap<String, Fingerprint>,
    pub code: Fingerprint,
}

/// One call of `floodlab run`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Call {
    /// The config's folder.
    pub home: String,
    /// The code of each of its programs.
    pub codes: Vec<Fingerprint>,
    /// Those versions that no earlier call had.
    pub versions: Vec<Version>,
    pub boards: BTreeSet<String>,
    /// The files that appeared during a program's first run, and those that took this call's messages.
    pub created: BTreeSet<String>,
    /// The files that changed during a program's first run.
    pub changed: BTreeSet<String>,
    /// When its runs began, by the file system's clock.
    pub start: Option<SystemTime>,
    pub finished: bool,
    /// When its file was last touched.
    #[serde(skip)]
    end: Option<SystemTime>,
}

impl Call {
    /// The calls in a results folder. Forgetting a damaged one can only repeat runs.
    pub fn all_in(results: &Path) -> Vec<Self> {
        let read = |path: PathBuf| {
            let call = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
            Some(Self { end: modified(&path), ..call })
        };
        let paths = fs::read_dir(results.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|ending| ending == "json")).filter_map(read).collect()
    }

    pub fn was_running_at(&self, time: SystemTime) -> bool {
        let slack = if self.finished { Duration::ZERO } else { 2 * HEARTBEAT };
        self.start.zip(self.end).is_some_and(|(start, end)| (start..end + slack).contains(&time))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let draft = path.with_extension("draft");
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&draft, serde_json::to_vec(self)?)?;
            fs::rename(&draft, path)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}
