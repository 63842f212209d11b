//! Notes when a call runs and what its programs write, so that their output is not taken for their source.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use floodlab_core::parallel::lock;

use super::history::{Call, FOLDER, HEARTBEAT, modified};
use crate::config::PlannedSolver;

/// Longer than a tick of the clock that stamps files.
const FILE_CLOCK_TICK: Duration = Duration::from_millis(20);

pub struct Watch {
    results: PathBuf,
    path: PathBuf,
    call: Mutex<Call>,
    /// The programs that have ended a run.
    seen: Mutex<HashSet<String>>,
}

impl Watch {
    /// Saves `call` at once if it has news, as it may have nothing to run.
    pub fn new(results: &Path, call: &Call) -> Result<Self> {
        let path = results.join(FOLDER).join(format!("{:016x}.json", RandomState::new().hash_one(())));
        if !(call.versions.is_empty() && call.created.is_empty() && call.boards.is_empty()) {
            call.save(&path)?;
        }
        Ok(Self { results: results.into(), path, call: Mutex::new(call.clone()), seen: Mutex::default() })
    }

    /// Records the time that `work` takes, in a way that survives a kill.
    pub fn during(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        if lock(&self.call).codes.is_empty() {
            return work();
        }
        self.update(|_| {})?;
        self.update(|call| call.start = modified(&self.path))?;
        thread::scope(|scope| {
            let (_working, ended) = channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                    let _ = File::open(&self.path).and_then(|file| file.set_modified(SystemTime::now()));
                }
            });
            work()
        })?;
        thread::sleep(FILE_CLOCK_TICK);
        self.update(|call| call.finished = true)
    }

    /// Puts down to a program what changed until the end of its first run. A later change may well be a person's edit.
    pub fn after_run(&self, solver: &PlannedSolver) -> Result<()> {
        let Some(program) = solver.program.as_ref().filter(|_| lock(&self.seen).insert(solver.name.clone())) else {
            return Ok(());
        };
        let files = program.scope.search(&self.results).unwrap_or_default().files;
        self.update(|call| {
            for (path, time) in files {
                if call.start.is_some_and(|start| start <= time) {
                    let existed = program.sources.iter().any(|(source, _)| *source == path);
                    if existed { &mut call.changed } else { &mut call.created }.insert(path);
                }
            }
        })
    }

    fn update(&self, change: impl FnOnce(&mut Call)) -> Result<()> {
        let mut call = lock(&self.call);
        change(&mut call);
        call.save(&self.path)
    }
}
