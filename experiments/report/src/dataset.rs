//! A results folder as data frames.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use floodlab_core::Status;
use floodlab_results::{Folder, Manifest, Run, SolverDetails};
use polars::prelude::*;

use crate::frame::{Frame, Numbers};

type NumberOfRun = fn(&Run) -> Option<f64>;

/// No search gets this deep, and no run takes this many seconds.
const ABSURD: f64 = 1e9;

/// The numbers of each run. A line here gives every group of runs a new column.
const COLUMNS: &[(&str, NumberOfRun)] = &[
    ("length", length),
    ("claim", |run| Some(claim(run))),
    ("nodes", |run| run.nodes.map(|nodes| nodes as f64)),
    ("cpu_seconds", |run| Some(run.cpu_seconds)),
    ("wall_seconds", |run| Some(run.wall_seconds)),
    ("peak_bytes", |run| Some(run.peak_bytes as f64)),
];

/// An experiment and its runs. Boards and classes are numbered in the order of their first runs.
pub struct Dataset {
    pub config: String,
    pub manifest: Manifest,
    /// In the order of the config.
    pub solvers: Vec<String>,
    pub classes: Vec<Class>,
    pub boards: Vec<BoardLabel>,
    pub runs: Vec<RunLabel>,
    /// The keys `class`, `origin`, which all variants of a start share, and `relaxed`, which is the same start with one
    /// rule lifted; and the optimum `stated` by the board's file.
    pub board_frame: Frame,
    /// The keys `board`, `solver` and `class`, and the [`COLUMNS`].
    pub run_frame: Frame,
    /// For each solver, its run on each board. Filled in by hand, as reading needs it to notice a second run.
    pub run_numbers: Vec<IdxCa>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BoardLabel {
    pub id: String,
    pub class: usize,
}

/// What there is to a run besides its numbers.
pub struct RunLabel {
    pub board: usize,
    pub solver: usize,
    pub status: Status,
    pub error: Box<str>,
}

/// Boards that are alike, and so are averaged together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    pub puzzle: String,
    /// The rule set, if the experiment has several.
    pub variant: String,
    pub size: Size,
    pub colors: usize,
    pub has_fixed_colors: bool,
}

/// Sizes are ordered by their number of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    cells: usize,
    pub width: usize,
    pub height: usize,
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl Dataset {
    pub fn read(dir: &Path) -> Result<Self> {
        let folder = Folder::open(dir)?;
        let (mut solvers, mut classes, mut boards) =
            (PlIndexSet::default(), PlIndexSet::default(), PlIndexSet::default());
        solvers.extend(folder.manifest.solvers.iter().cloned());
        let (mut runs, mut run_numbers) = (Vec::new(), Vec::<Vec<Option<IdxSize>>>::new());
        let builder = |&(name, _): &(&str, _)| PrimitiveChunkedBuilder::<Float64Type>::new(name.into(), 0);
        let mut columns = Vec::from_iter(COLUMNS.iter().map(builder));
        folder.for_each_run(|run| {
            let run = checked(run);
            columns.iter_mut().zip(COLUMNS).for_each(|(column, (_, of))| column.append_option(of(&run)));
            let Run { puzzle, variant, width, height, colors, status, error, .. } = run;
            let has_fixed_colors = folder.manifest.puzzles.iter().any(|it| it.name == puzzle && it.has_fixed_colors);
            let size = Size { cells: width.saturating_mul(height), width, height };
            let (class, _) = classes.insert_full(Class { puzzle, variant, size, colors, has_fixed_colors });
            let (board, _) = boards.insert_full(BoardLabel { id: run.board, class });
            let (solver, _) = solvers.insert_full(run.solver);
            run_numbers.resize(solvers.len(), Vec::new());
            run_numbers[solver].resize(boards.len(), None);
            let earlier = run_numbers[solver][board].replace(runs.len() as IdxSize);
            ensure!(earlier.is_none(), "a second run of {} on board {}", solvers[solver], boards[board].id);
            runs.push(RunLabel { board, solver, status, error: error.into() });
            Ok(())
        })?;
        run_numbers.resize(solvers.len(), Vec::new());
        run_numbers.iter_mut().for_each(|numbers| numbers.resize(boards.len(), None));

        let boards = Vec::from_iter(boards);
        let keys = [
            key("board", runs.iter().map(|run| run.board)),
            key("solver", runs.iter().map(|run| run.solver)),
            key("class", runs.iter().map(|run| boards[run.board].class)),
        ];
        let columns = keys.into_iter().chain(columns.into_iter().map(|column| column.finish().into_column()));
        Ok(Self {
            board_frame: board_frame(&folder, &boards, &classes)?,
            run_frame: Frame::new(columns.collect())?,
            run_numbers: run_numbers.into_iter().map(IdxCa::from_iter).collect(),
            config: folder.config,
            manifest: folder.manifest,
            solvers: Vec::from_iter(solvers),
            classes: Vec::from_iter(classes),
            boards,
            runs,
        })
    }

    /// For each run, whether it passes the `test`.
    pub fn runs_where(&self, test: impl Fn(&RunLabel) -> bool) -> BooleanChunked {
        self.runs.iter().map(test).collect_ca("flag".into())
    }

    /// A solver that the manifest does not list has only the name in its runs.
    fn details(&self, solver: usize) -> Option<&SolverDetails> {
        self.manifest.solver_details.get(solver)
    }

    /// The name that all settings of a solver share.
    pub fn family(&self, solver: usize) -> &str {
        self.details(solver).map_or(&self.solvers[solver], |details| &details.name)
    }

    pub fn is_outside(&self, solver: usize) -> bool {
        self.details(solver).is_some_and(|details| !details.command.is_empty())
    }

    /// Turns a column of the runs into a column for each solver, with a row for each board.
    pub fn pivot(&self, of_runs: &Numbers) -> Result<Vec<Numbers>> {
        self.run_numbers.iter().map(|runs| Ok(of_runs.take(runs)?)).collect()
    }
}

fn key(name: &str, numbers: impl Iterator<Item = usize>) -> Column {
    IdxCa::from_vec(name.into(), numbers.map(|number| number as IdxSize).collect()).into_column()
}

fn board_frame(folder: &Folder, boards: &[BoardLabel], classes: &PlIndexSet<Class>) -> Result<Frame> {
    let (mut relaxed, mut stated) = (vec![None::<IdxSize>; boards.len()], vec![None; boards.len()]);
    let mut origins = Vec::from_iter(0..boards.len());
    // `boards.csv` is large, and adds nothing about boards of one variant without stated optima.
    if folder.manifest.puzzles.iter().any(|puzzle| puzzle.liftable_rule.is_some())
        || classes.iter().any(|class| class.variant != classes[0].variant)
        || folder.manifest.has_stated_optima
    {
        let numbers: PlHashMap<_, _> = boards.iter().map(|board| &board.id).zip(0..).collect();
        let mut first_variants = PlHashMap::default();
        folder.for_each_board(|row| {
            let Some(&board) = numbers.get(&row.board) else { return Ok(()) };
            if let Some(&strict) = row.relaxes.and_then(|id| numbers.get(&id)) {
                relaxed[strict] = Some(board as IdxSize);
            }
            stated[board] = row.stated_optimum.map(|moves| moves as f64).filter(|&moves| moves < ABSURD);
            origins[board] = *first_variants.entry(row.origin).or_insert(board);
            Ok(())
        })?;
    }
    Frame::new(vec![
        key("class", boards.iter().map(|board| board.class)),
        key("origin", origins.into_iter()),
        Column::new("relaxed".into(), relaxed),
        Column::new("stated".into(), stated),
    ])
}

/// A row that cannot be true counts as an invalid answer, so that it spoils no other.
fn checked(run: Run) -> Run {
    let numbers = [
        ("length", run.length.unwrap_or(0) as f64),
        ("lower_bound", run.lower_bound as f64),
        ("cpu_seconds", run.cpu_seconds),
        ("wall_seconds", run.wall_seconds),
    ];
    let error = match numbers.iter().find(|(_, number)| !(0.0..ABSURD).contains(number)) {
        Some((name, number)) => format!("its {name}, {number:e}, cannot be true"),
        None if matches!(run.status, Status::Optimal | Status::Feasible) && run.length.is_none() => {
            format!("the status is {}, but the length is empty", run.status)
        }
        None => return run,
    };
    Run { status: Status::Invalid, error, cpu_seconds: 0.0, wall_seconds: 0.0, ..run }
}

/// Of a solution that passed the replay.
fn length(run: &Run) -> Option<f64> {
    run.length.filter(|_| !run.failed() && run.status != Status::Unsolvable).map(|length| length as f64)
}

/// The solver claims that no solution is shorter.
fn claim(run: &Run) -> f64 {
    match run.status {
        _ if run.failed() => 0.0,
        Status::Unsolvable => f64::INFINITY,
        Status::Optimal => run.lower_bound.max(run.length.unwrap_or(0)) as f64,
        _ => run.lower_bound as f64,
    }
}
