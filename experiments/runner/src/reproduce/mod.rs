//! Runs a results folder again, and compares each row with the one on record.

mod solvers;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use floodlab_core::parallel::lock;
use floodlab_core::text::counted;
use floodlab_core::{Fingerprint, Status};
use floodlab_game::{Catalog, Instance};
use floodlab_results::{CONFIG, Folder, Plan, Run, Task};
use tempfile::TempDir;

use crate::Experiment;
use crate::boards::{Boards, Families, Family};
use crate::config::StatedLimits;

/// How many differences are spelled out.
const EXAMPLES: usize = 20;

/// An experiment rebuilt from its results folder.
pub struct Reproduction {
    experiment: Experiment,
    /// For each run of the plan, what the folder has.
    expected: Vec<Option<Recorded>>,
    /// For each solver, whether it has changed, and so may find other solutions.
    excused: Vec<bool>,
    notes: Vec<String>,
    /// Holds the outside solvers' files.
    _scratch: TempDir,
}

/// How the new rows compare with the folder's.
#[derive(Default)]
pub struct Comparison {
    /// Rows that agree.
    pub same: usize,
    /// Rows that do not.
    pub different: usize,
    /// Rows that cannot be expected to agree, as one of the two runs hit its time or memory limit.
    pub limited: usize,
    /// Rows of a changed solver that differ, but refute no row and are refuted by none.
    pub changed: usize,
    /// The first few differences, by the number of their run.
    pub examples: BTreeMap<usize, String>,
}

/// What a comparison needs of a row.
#[derive(Clone, Copy)]
struct Recorded {
    status: Status,
    length: Option<usize>,
    moves: Fingerprint,
    lower_bound: usize,
    nodes: Option<u64>,
    memory_limit: Option<usize>,
}

impl Reproduction {
    /// Reads `folder`, and changes nothing in it. If `strict`, a built-in solver that has changed must repeat its rows too.
    pub fn prepare(folder: &Path, strict: bool, catalog: &'static Catalog) -> Result<Self> {
        let record = Folder::open(folder)?;
        let boards = restore_boards(&record, catalog)?;
        let repetitions = record.manifest.solver_details.iter().map(|solver| solver.repetitions);
        let (mut expected, planned) = (Vec::new(), Plan::new(boards.len(), repetitions).runs());
        let standing = record.for_each_planned_run(|run, row| {
            // Only now is the plan known to be of a sound size.
            expected.resize(planned, None);
            expected[run] = Some(Recorded::of(&row));
        })?;
        ensure!(!expected.is_empty(), "{} has no runs to reproduce", folder.display());

        let scratch = TempDir::new()?;
        let solvers = solvers::restore(&record, boards[0].board.about().name, scratch.path(), catalog)?;
        let limits = StatedLimits::parse(&folder.join(CONFIG), &record.config)?;
        let Folder { manifest, config: text, .. } = record;
        let experiment = Experiment {
            files_read: Default::default(),
            name: manifest.name,
            catalog,
            text,
            seed: manifest.seed,
            boards: Families(vec![Family {
                name: String::new(),
                boards: Boards::Listed(boards),
                known: BTreeMap::new(),
            }]),
            solvers,
            limits,
            slurm: Default::default(),
            call: Default::default(),
        };

        let (mut notes, mut excused) = (Vec::new(), Vec::new());
        for (solver, details) in experiment.solvers.iter().zip(&manifest.solver_details) {
            let has_changed = solver.program.is_none() && experiment.fingerprint(solver) != details.fingerprint;
            excused.push(has_changed && !strict);
            if let Some(program) = &solver.program {
                notes.push(format!(
                    "{} runs as {:?}, from the folder's copies of its files",
                    solver.name, program.words
                ));
            } else if has_changed {
                let check = if strict { "" } else { ", so only its proofs and bounds must agree" };
                notes.push(format!(
                    "{} is built from other source or settings than when the folder was made{check}",
                    solver.spec
                ));
            }
        }
        notes.dedup();
        let missing = standing.missing;
        notes.extend((missing > 0).then(|| format!("The folder lacks {} of its plan", counted(missing, "run"))));
        Ok(Self { experiment, expected, excused, notes, _scratch: scratch })
    }

    /// What a user should know before trusting the comparison.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The runs that the folder has a row for.
    pub fn runs(&self) -> usize {
        self.expected.iter().flatten().count()
    }

    /// Does those runs again, and calls `tick` after each.
    pub fn run(&self, jobs: usize, tick: impl Fn() + Sync) -> Result<Comparison> {
        let (comparison, plan) = (Mutex::new(Comparison::default()), self.experiment.plan());
        let runs = (0..self.expected.len()).filter(|&run| self.expected[run].is_some());
        self.experiment.execute(runs, jobs, self.experiment.limits.resolve(jobs), |run, _, row| {
            let Task { board, solver, .. } = plan.task(run);
            let peers = self.expected[plan.runs_on(board)].iter().flatten().copied();
            self.expected[run].inspect(|then| match self.excused[solver] {
                true => lock(&comparison).add_changed(run, then, peers, &row),
                false => lock(&comparison).add(run, then, &row),
            });
            tick();
            Ok(())
        })?;
        Ok(std::mem::take(&mut lock(&comparison)))
    }
}

fn restore_boards(folder: &Folder, catalog: &Catalog) -> Result<Vec<Instance>> {
    let mut boards = Vec::new();
    folder.for_each_board_with_columns(|row, columns| {
        let (board, palette) = (catalog.game(&row.puzzle)?.restore(columns)?, row.palette.parse()?);
        let board =
            Instance { id: row.board, origin: row.origin, variant: row.variant, board, palette, stated_optimum: None };
        ensure!(
            board.fingerprint() == row.fingerprint,
            "the board does not match its fingerprint, so it has been edited"
        );
        boards.push(board);
        Ok(())
    })?;
    Ok(boards)
}

impl Comparison {
    fn add(&mut self, run: usize, then: &Recorded, row: &Run) {
        let now = Recorded::of(row);
        // A solver may work differently when memory is tight, and the default limit varies with the machine and the jobs.
        let is_tight = |limit: Option<usize>| limit.is_some_and(|limit| row.peak_bytes > limit / 8);
        let had_other_room =
            then.memory_limit != row.memory_limit_bytes && is_tight(then.memory_limit.min(row.memory_limit_bytes));
        let is_fault = row.failed() || then.refutes(&now) || now.refutes(then);
        if !is_fault && (then.is_limited() || now.is_limited()) {
            self.limited += 1;
        } else if then.changes(&now).is_empty() {
            self.same += 1;
        } else if !is_fault && had_other_room {
            self.limited += 1;
        } else {
            self.add_difference(run, row, &then.changes(&now));
        }
    }

    /// Checks the row of a changed solver against `peers`, all the folder's rows for its board.
    fn add_changed(&mut self, run: usize, then: &Recorded, mut peers: impl Iterator<Item = Recorded>, row: &Run) {
        let now = Recorded::of(row);
        let changes = then.changes(&now);
        if changes.is_empty() {
            self.same += 1;
        } else if peers.any(|peer| peer.refutes(&now) || now.refutes(&peer)) {
            self.add_difference(run, row, &format!("{changes}, which contradicts a row of the folder"));
        } else if row.failed() && now.status != then.status {
            self.add_difference(run, row, &changes);
        } else {
            self.changed += 1;
        }
    }

    fn add_difference(&mut self, run: usize, row: &Run, changes: &str) {
        self.different += 1;
        let error = if row.error.is_empty() { String::new() } else { format!(" ({})", row.error) };
        let repetition = if row.repetition > 0 { format!(", repetition {}", row.repetition) } else { String::new() };
        self.examples.insert(run, format!("{} on {}{repetition}: {changes}{error}", row.solver, row.board));
        if self.examples.len() > EXAMPLES {
            self.examples.pop_last();
        }
    }
}

impl Recorded {
    fn of(row: &Run) -> Self {
        let Run { status, length, lower_bound, nodes, memory_limit_bytes: memory_limit, .. } = *row;
        Self { status, length, moves: Fingerprint::of(&row.moves), lower_bound, nodes, memory_limit }
    }

    fn is_limited(&self) -> bool {
        matches!(self.status, Status::Timeout | Status::OutOfMemory)
    }

    fn refutes(&self, other: &Self) -> bool {
        self.length.is_some_and(|length| length < other.lower_bound || other.status == Status::Unsolvable)
    }

    fn changes(&self, now: &Self) -> String {
        let fields = |of: &Self| {
            let number = |number: Option<u64>| number.map_or("none".into(), |number| number.to_string());
            let (length, bound) = (number(of.length.map(|length| length as u64)), of.lower_bound.to_string());
            [("status", of.status.to_string()), ("length", length), ("lower bound", bound), ("nodes", number(of.nodes))]
        };
        let pairs = fields(self).into_iter().zip(fields(now)).filter(|(then, now)| then != now);
        let mut changes: Vec<_> =
            pairs.map(|((name, then), (_, now))| format!("{name} was {then}, now {now}")).collect();
        changes.extend((self.length == now.length && self.moves != now.moves).then(|| "the moves differ".to_owned()));
        changes.join("; ")
    }
}
