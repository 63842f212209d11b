//! A results folder as data frames.

mod metrics;
mod progress;
mod reading;
mod selection;

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use floodlab_core::Status;
use floodlab_results::{Folder, Manifest, Naming, Run, SolverDetails};
use polars::prelude::*;

pub use self::metrics::{metric_column, parse_metrics};
pub use self::progress::{Progress, improvements};
pub use self::selection::Selection;
use crate::frame::{Frame, Numbers};
use crate::optima;

/// An experiment and its runs. Boards and classes are numbered in the order of their first runs.
pub struct Dataset {
    pub config: String,
    pub manifest: Manifest,
    /// What readers see of each solver, in the order of the config: its label, or else its spec.
    pub solvers: Vec<String>,
    /// Each solver as `runs.csv` has it.
    pub specs: Vec<String>,
    /// Those that have runs, in the order of the config.
    pub families: Vec<Family>,
    pub classes: Vec<Class>,
    pub boards: Vec<BoardLabel>,
    pub runs: Vec<RunLabel>,
    /// The names of all the metrics that count.
    pub metric_names: Vec<String>,
    /// Those that are numbers. Each has a [`metric_column`] in `run_frame`.
    pub metrics: Vec<String>,
    pub progress: Progress,
    /// The keys `class`, `origin`, which all variants of a start share, and `relaxed`, which is the same start with one
    /// rule lifted; the `known_length` and `known_bound` that files state; and what [`optima`] adds.
    pub board_frame: Frame,
    /// The keys `board`, `solver`, `class` and `family`, the numbers of each run, and what [`optima`] adds.
    pub run_frame: Frame,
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
    pub has_failed: bool,
    pub repetition: u32,
    pub error: Box<str>,
}

/// The boards of one `[[boards]]` of the config.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Family {
    /// Its place in the config, and its key in the frames.
    pub number: usize,
    /// Empty if the config has one family and does not name it.
    pub name: String,
}

/// Boards that are alike, and so are averaged together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    pub family: Family,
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
    /// The selected runs. What is known of their boards' optima comes from all runs.
    pub fn read(dir: &Path, selection: &Selection) -> Result<Self> {
        let whole = Self::read_all(dir, |_| Ok(()))?;
        if selection.is_everything() {
            return Ok(whole);
        }
        let is_selected = selection.runs(&whole)?;
        let rows = IdxCa::from_iter_values("rows".into(), (0..).zip(&is_selected).filter(|it| *it.1).map(|it| it.0));

        // Reading again numbers the boards and classes that are left. Solvers keep their numbers, and so their looks.
        let mut folder = Folder::open(dir)?;
        folder.manifest.solvers.clone_from(&whole.specs);
        let mut is_selected = is_selected.into_iter();
        let mut part = reading::read(folder, |_| Ok(is_selected.next() == Some(true)))?;

        let mut boards = vec![0; part.boards.len()];
        for (run, row) in part.runs.iter().zip(rows.into_no_null_iter()) {
            boards[run.board] = whole.runs[row as usize].board as IdxSize;
        }
        part.board_frame.complete_from(&whole.board_frame, &IdxCa::from_vec("boards".into(), boards))?;
        part.run_frame.complete_from(&whole.run_frame, &rows)?;
        Ok(part)
    }

    /// Also shows each row, for what is too large to keep.
    pub fn read_all(dir: &Path, mut visit: impl FnMut(&Run) -> Result<()>) -> Result<Self> {
        let mut data = reading::read(Folder::open(dir)?, |run| visit(run).map(|()| true))?;
        (data.board_frame, data.run_frame) = optima::frames(&data)?;
        Ok(data)
    }

    /// For each run, whether it passes the `test`.
    pub fn runs_where(&self, test: impl Fn(&RunLabel) -> bool) -> BooleanChunked {
        self.runs.iter().map(test).collect_ca("flag".into())
    }

    /// A solver that the manifest does not list has only the name in its runs.
    pub fn details(&self, solver: usize) -> Option<&SolverDetails> {
        self.manifest.solver_details.get(solver)
    }

    /// The name that all settings of a solver share.
    pub fn algorithm(&self, solver: usize) -> &str {
        self.details(solver).map_or(&self.specs[solver], |details| &details.name)
    }

    /// The solvers that `word` means, of which there must be some.
    pub fn solvers_called(&self, word: &str) -> Result<Vec<(usize, Naming)>> {
        let naming = |it: usize| Naming::of(word, &self.specs[it], self.algorithm(it), Some(&self.solvers[it]));
        let meant = Vec::from_iter((0..self.specs.len()).filter_map(|solver| Some((solver, naming(solver)?))));
        ensure!(!meant.is_empty(), "there is no solver `{word}` (the folder has {})", self.specs.join("; "));
        Ok(meant)
    }

    /// The one solver that `word` means.
    pub fn solver_called(&self, word: &str) -> Result<usize> {
        let meant = self.solvers_called(word)?;
        let exact = meant.iter().find(|(_, naming)| *naming == Naming::Exact);
        let specs = Vec::from_iter(meant.iter().map(|&(solver, _)| &*self.specs[solver])).join("; ");
        ensure!(exact.is_some() || meant.len() == 1, "`{word}` is several solvers: choose one of {specs}");
        Ok(exact.unwrap_or(&meant[0]).0)
    }

    pub fn is_outside(&self, solver: usize) -> bool {
        self.details(solver).is_some_and(|details| !details.command.is_empty())
    }

    pub fn class_of(&self, board: usize) -> &Class {
        &self.classes[self.boards[board].class]
    }

    /// Turns a column of the runs into a column for each solver, with the mean of its repetitions on each board. That is
    /// null if there is no run, and infinite if a run has no value.
    pub fn pivot(&self, of_runs: &Numbers) -> Vec<Numbers> {
        let mut sums = vec![vec![(0.0, 0.0); self.boards.len()]; self.solvers.len()];
        for (run, value) in self.runs.iter().zip(of_runs.iter()) {
            let (sum, count) = &mut sums[run.solver][run.board];
            (*sum, *count) = (*sum + value.unwrap_or(f64::INFINITY), *count + 1.0);
        }
        let mean = |(sum, count): (f64, f64)| (count > 0.0).then(|| sum / count);
        sums.into_iter().map(|sums| sums.into_iter().map(mean).collect()).collect()
    }
}
