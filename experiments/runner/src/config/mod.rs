//! Turns a TOML config into an [`Experiment`]. Every mistake is found here, with its line, before anything runs.

mod boards;
mod families;
mod known;
mod params;
mod slurm;
mod solvers;
mod tree;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use boards::{Listing, Source};
use bytesize::ByteSize;
use floodlab_core::{Fingerprint, Limits};
use floodlab_game::{Catalog, read_file};
use floodlab_results::{DEFAULT_SEED, Naming, Plan};
pub use slurm::SlurmSettings;
pub use solvers::{DEFAULT_STARTUP, PlannedSolver, Program};
use tree::{Document, Node};

use crate::boards::Families;
use crate::sources::{Call, plain};
use crate::{os, units};

const MAX_CONFIG: ByteSize = ByteSize::mib(4);
const DEFAULT_LIMITS: StatedLimits = StatedLimits { time: Duration::from_secs(60), memory: None, nodes: None };

/// A config that has been checked and can run.
pub struct Experiment {
    /// The config's file name, without its folder and extension.
    pub name: String,
    /// A few lines that tell a user how the files of `files` and `best_known` were understood.
    pub files_read: Vec<String>,
    pub(crate) catalog: &'static Catalog,
    pub(crate) text: String,
    pub(crate) seed: u64,
    pub(crate) boards: Families,
    pub(crate) solvers: Vec<PlannedSolver>,
    pub(crate) limits: StatedLimits,
    pub(crate) slurm: SlurmSettings,
    /// What the results folder is to remember of the programs' files.
    pub(crate) call: Call,
}

/// The limits for each run. Without a stated memory limit, each machine has its own.
#[derive(Clone, Copy)]
pub struct StatedLimits {
    pub time: Duration,
    pub memory: Option<usize>,
    pub nodes: Option<u64>,
}

impl StatedLimits {
    /// Reads only the limits of a config.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        Ok(Document::parse(path, text)?.root().open_table()?.read("limits", read_limits)?.unwrap_or(DEFAULT_LIMITS))
    }

    /// The limits on this machine, if so many runs share it.
    pub fn resolve(self, at_once: usize) -> Limits {
        let memory = self.memory.unwrap_or_else(|| os::memory_share(at_once));
        Limits { time: Some(self.time), nodes: self.nodes, memory: Some(memory), threads: 1 }
    }
}

impl Experiment {
    /// Reads a config file.
    pub fn load(path: &Path, catalog: &'static Catalog) -> Result<Self> {
        Self::load_copy(path, path, catalog)
    }

    /// Reads the file `copy` as if it were at `path`.
    pub fn load_copy(copy: &Path, path: &Path, catalog: &'static Catalog) -> Result<Self> {
        let bytes = read_file(copy, MAX_CONFIG).with_context(|| format!("cannot read {}", copy.display()))?;
        Self::parse(path, &encoding_rs::UTF_8.decode(&bytes).0, catalog)
    }

    /// Reads `text` as if it were the file at `path`.
    pub fn parse(path: &Path, text: &str, catalog: &'static Catalog) -> Result<Self> {
        let document = Document::parse(path, text)?;
        let top = document.root().table(&["seed", "boards", "limits", "solvers", "slurm"])?;
        let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));

        let seed = top.read("seed", |seed| seed.integer(0..=u64::MAX))?.unwrap_or(DEFAULT_SEED);
        let limits = top.read("limits", read_limits)?.unwrap_or(DEFAULT_LIMITS);
        let slurm = top.read("slurm", |slurm| slurm::read(slurm, limits))?.unwrap_or_default();
        let boards = top.require("boards")?;
        let game = families::game(boards, catalog)?;
        let solvers = solvers::read(top.require("solvers")?, folder, catalog, game.about.name)?;
        let runs_per_board = solvers.iter().map(|solver| solver.repetitions as usize).sum();
        let mut source = Source { game, folder, seed, runs_per_board, listing: Listing::default() };
        let boards = families::read(boards, &mut source)?;
        let (mut call, listing) = (Call::default(), source.listing);
        call.boards.extend(listing.paths.iter().map(|path| plain(&path.to_string_lossy())));

        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let files_read = [listing.read.lines(), listing.notes].concat();
        Ok(Self { name, files_read, catalog, text: text.into(), seed, boards, solvers, limits, slurm, call })
    }

    pub(crate) fn plan(&self) -> Plan {
        Plan::new(self.boards.len(), self.solvers.iter().map(|solver| solver.repetitions))
    }

    /// The solvers that `names`, or labels, stand for. A name without parameters stands for all that have it.
    pub(crate) fn specs_of(&self, names: &[String]) -> Result<Vec<String>> {
        let is_named = |solver: &PlannedSolver, name: &String| {
            Naming::of(name, &solver.spec, &solver.name, solver.label.as_deref()).is_some()
        };
        if let Some(stray) = names.iter().find(|name| !self.solvers.iter().any(|solver| is_named(solver, name))) {
            let known = Vec::from_iter(self.solvers.iter().map(|solver| solver.spec.as_str()));
            anyhow::bail!("--rerun: {}", floodlab_game::unknown("solver", stray, &known));
        }
        let named = self.solvers.iter().filter(|solver| names.iter().any(|name| is_named(solver, name)));
        Ok(named.map(|solver| solver.spec.clone()).collect())
    }

    /// A hash of all that decides a solver's rows, apart from the boards and seeds.
    pub(crate) fn fingerprint(&self, solver: &PlannedSolver) -> Fingerprint {
        let StatedLimits { time, memory, nodes } = self.limits;
        let limits = [time.as_nanos() as u64, memory.unwrap_or(0) as u64, nodes.unwrap_or(0)];
        // The spec does not tell `1` from `"1"`.
        let code = solver.params.values().fold(solver.code, |code, value| code.and([u8::from(value.is_string())]));
        limits.into_iter().fold(code.and(&solver.spec), Fingerprint::and_number)
    }
}

fn read_limits(node: Node) -> Result<StatedLimits> {
    let table = node.table(&["time", "memory", "nodes"])?;
    Ok(StatedLimits {
        time: table.read("time", |time| time.convert(units::time))?.unwrap_or(DEFAULT_LIMITS.time),
        memory: table.read("memory", |memory| memory.convert(units::memory))?,
        nodes: table.read("nodes", |nodes| nodes.integer(1..=u64::MAX))?,
    })
}
