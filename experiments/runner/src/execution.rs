//! One call of `floodlab run`: the runs that the results folder lacks, done by supervised workers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use floodlab_core::parallel::{in_order, lock};
use floodlab_core::{Limits, Status};
use floodlab_game::Instance;
use floodlab_results::{Build, Environment, Inputs, Progress, Run, Seeds, Shard, Store, Task};

use crate::manifest::{board_row, boards_key, manifest, sources, this_machine};
use crate::protocol::Trial;
use crate::sources::Watch;
use crate::supervisor::Supervisor;
use crate::verdict::{Conditions, judge};
use crate::{Experiment, os};

/// How to run an experiment. None of it changes which rows the experiment has.
pub struct RunOptions {
    /// The results folder.
    pub folder: PathBuf,
    /// Runs at once, each on one core.
    pub jobs: usize,
    /// The part of the plan to run. `None` is all of it.
    pub shard: Option<Shard>,
    /// Whether to repeat the runs that crashed or were invalid.
    pub retry_failed: bool,
    /// The solvers whose rows are to be made again, by name, with their parameters, or by label.
    pub rerun: Vec<String>,
    /// Whether the runs will be done on other machines, which have their own memory.
    pub elsewhere: bool,
    /// For the manifest.
    pub build: Build,
    /// The instruction set of the vector solvers, for the manifest.
    pub vector_path: &'static str,
}

/// An experiment with its folder open and locked.
pub struct Execution<'a> {
    pub(crate) experiment: &'a Experiment,
    pub(crate) options: RunOptions,
    store: Store,
    watch: Watch,
    limits: Limits,
    /// The numbers of the runs to do.
    pub(crate) pending: Vec<u32>,
    planned: usize,
}

impl<'a> Execution<'a> {
    /// Makes or resumes the results folder, and sets aside the rows that no longer belong.
    pub fn open(experiment: &'a Experiment, options: RunOptions) -> Result<Self> {
        let RunOptions { jobs, shard, retry_failed, elsewhere, vector_path, .. } = options;
        let rerun = experiment.specs_of(&options.rerun)?;
        // Other shards may be using the machine's other cores, and their memory unless Slurm has set some apart.
        let shares_memory = shard.is_some() && os::allocated_memory().is_none();
        let mut limits = experiment.limits.resolve(if shares_memory { jobs.max(os::cores()) } else { jobs });
        let allowed = match elsewhere {
            true => experiment.slurm.memory_for_each_run(experiment.limits, jobs)?,
            false => limits.memory,
        };
        limits.memory = allowed.or(limits.memory);

        // The default memory limit varies with the machine and the jobs, so it is no part of a fingerprint.
        let starved = |row: &Run| row.status == Status::OutOfMemory && row.memory_limit_bytes < allowed;
        let acceptable = |row: &Run| !(starved(row) || retry_failed && row.failed());
        let environment = Environment { build: options.build.clone(), machine: this_machine(vector_path), jobs };
        let manifest = manifest(experiment, environment, limits.memory.unwrap_or_default(), shard);
        let columns = &experiment.catalog.columns();
        let inputs = Inputs {
            config: &experiment.text,
            sources: experiment
                .solvers
                .iter()
                .flat_map(sources)
                .map(|(source, content)| (source.copy, content))
                .collect(),
            columns,
            boards_key: boards_key(experiment),
            boards: &mut experiment
                .boards
                .iter()
                .map(|(family, board)| (board_row(family, &board), board.store(columns))),
        };
        let store = Store::open(&options.folder, inputs, manifest, shard, &rerun, acceptable)?;

        let watch = Watch::new(&options.folder, &experiment.call)?;
        let plan = experiment.plan();
        let ours = (0..plan.runs()).filter(|&run| shard.is_none_or(|shard| plan.shard_of(run, shard.count) == shard));
        let ours = ours.filter(|&run| store.progress[run] != Progress::Shared);
        let pending =
            ours.clone().filter(|&run| store.progress[run] == Progress::Missing).map(|run| run as u32).collect();
        let planned = ours.count();
        Ok(Self { experiment, options, store, watch, limits, pending, planned })
    }

    /// The runs in the plan, or in this shard of it.
    pub fn planned(&self) -> usize {
        self.planned
    }

    /// Those of them that have no row yet.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// For each solver, the rows that opening the folder set aside.
    pub fn set_aside(&self) -> &BTreeMap<String, usize> {
        &self.store.standing.set_aside
    }

    /// Does the pending runs. Each row is written as it finishes, and then shown to `observe`.
    pub fn run(self, observe: impl Fn(&Instance, &Run) + Sync) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let (journal, runs) = (Mutex::new(self.store.journal()?), self.pending.iter().map(|&run| run as usize));
        let plan = self.experiment.plan();
        self.watch.during(|| {
            self.experiment.execute(runs, self.options.jobs, self.limits, |run, board, row| {
                self.watch.after_run(&self.experiment.solvers[plan.task(run).solver])?;
                lock(&journal).append(&row)?;
                observe(board, &row);
                Ok(())
            })
        })?;
        lock(&journal).finish()
    }
}

impl Experiment {
    /// Does `runs` in supervised workers, and passes each one's number, board and row to `take` as it finishes.
    pub(crate) fn execute(
        &self,
        runs: impl Iterator<Item = usize> + Send,
        jobs: usize,
        limits: Limits,
        take: impl Fn(usize, &Instance, Run) -> Result<()> + Sync,
    ) -> Result<()> {
        let conditions = Conditions { jobs, memory_limit: limits.memory };
        let plan = self.plan();
        let mut supervisors = Vec::from_iter((0..jobs.min(plan.runs())).map(|_| Supervisor::default()));
        // Rows are taken at once and not in order, so that a kill loses none that had finished.
        in_order(
            &mut supervisors,
            runs,
            |supervisor, run| {
                let Task { board, solver, repetition } = plan.task(run);
                let ((family, board), solver) = (self.boards.get(board), &self.solvers[solver]);
                let seed = Seeds::new(self.seed, &board.id).of(repetition);
                let trial = Trial { board: &board, repetition, seed, params: &solver.params };
                let (answer, cost) = supervisor.run(solver, trial, limits)?;
                let row = Run {
                    family: family.name.clone(),
                    repetition,
                    seed: Some(seed),
                    board_fingerprint: Some(board.fingerprint()),
                    solver_fingerprint: Some(self.fingerprint(solver)),
                    ..judge(&board, &solver.spec, answer, cost, conditions)
                };
                take(run, &board, row)
            },
            Ok,
        )
    }
}
