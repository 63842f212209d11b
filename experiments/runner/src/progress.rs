//! The best that a run has shown so far, and when it improved.

use anyhow::{Result, ensure};
use floodlab_game::{Instance, Moves, Solution};
use floodlab_results::{Improvement, Trace};
use serde::de::IgnoredAny;

/// No answer could hold a solution of so many moves.
const MAX_BOUND: usize = 1_000_000_000;
/// The most improvements that a row keeps.
const MAX_POINTS: usize = 1000;

/// Every solution in it has been replayed.
#[derive(Default)]
pub struct Progress {
    pub best: Option<Solution>,
    pub lower_bound: usize,
    /// What was wrong with the first report that did not hold up.
    pub fault: Option<String>,
    points: Vec<Improvement>,
}

impl Progress {
    pub fn length(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.length)
    }

    /// Takes a report that came before the answer. Moves that could not count are spared the replay, so that a program
    /// which reports every try is not held up.
    pub fn report(&mut self, board: &Instance, seconds: f64, moves: Option<&Moves>, lower_bound: usize) {
        let count = |moves: &Moves| serde_json::from_str::<Vec<IgnoredAny>>(moves.get()).map_or(0, |moves| moves.len());
        let moves = moves.filter(|moves| self.length().is_none_or(|length| count(moves) < length));
        let replayed = moves.map(|moves| board.board.replay(moves, &board.palette)).transpose();
        if let Err(fault) = replayed.and_then(|solution| self.add(seconds, solution, lower_bound)) {
            self.fault.get_or_insert_with(|| format!("in a report of progress: {}", describe(&fault, moves)));
        }
    }

    /// Keeps what is better than before. A bound that cannot be true is an error, but costs no solution.
    pub fn add(&mut self, seconds: f64, solution: Option<Solution>, lower_bound: usize) -> Result<()> {
        let before = (self.length(), self.lower_bound);
        let solution = solution.filter(|solution| self.length().is_none_or(|length| solution.length < length));
        self.best = solution.or(self.best.take());
        let raised = self.raise_bound(lower_bound);
        if (self.length(), self.lower_bound) != before {
            self.mark(seconds);
        }
        raised
    }

    fn raise_bound(&mut self, lower_bound: usize) -> Result<()> {
        let lower_bound = lower_bound.max(self.lower_bound);
        ensure!(lower_bound <= MAX_BOUND, "its lower bound is absurd: it is over {MAX_BOUND}");
        if let Some(length) = self.length() {
            ensure!(
                lower_bound <= length,
                "its lower bound, {lower_bound}, is above its own solution of {length} moves"
            );
        }
        self.lower_bound = lower_bound;
        Ok(())
    }

    fn mark(&mut self, seconds: f64) {
        let (length, lower_bound) = (self.length(), self.lower_bound);
        // To the microsecond, which keeps rows short, and never later than it was.
        self.points.push(Improvement { seconds: (seconds * 1e6).floor() / 1e6, length, lower_bound });
        if self.points.len() > 10 * MAX_POINTS {
            thin(&mut self.points);
        }
    }

    pub fn has_improved(&self) -> bool {
        !self.points.is_empty()
    }

    /// Forgets the bounds of a solver that cannot be believed.
    pub fn drop_bounds(&mut self) {
        self.lower_bound = 0;
        self.points.retain(|point| point.length.is_some());
        self.points.dedup_by_key(|point| point.length);
        self.points.iter_mut().for_each(|point| point.lower_bound = 0);
    }

    pub fn take_trace(&mut self) -> Trace {
        thin(&mut self.points);
        Trace(std::mem::take(&mut self.points))
    }
}

/// What is wrong, with the moves that it is about.
pub fn describe(fault: &anyhow::Error, moves: Option<&Moves>) -> String {
    format!("{fault:#}{}", moves.map_or_default(|moves| format!("; its moves were {moves}")))
}

/// Of too many points, keeps the first, and the last in each of some equal steps of log time.
fn thin(points: &mut Vec<Improvement>) {
    if points.len() > MAX_POINTS {
        let log_time = |point: &Improvement| point.seconds.max(1e-6).ln();
        let (first, span) = (log_time(&points[0]), log_time(&points[points.len() - 1]) - log_time(&points[0]));
        let step = |point: &Improvement| ((log_time(point) - first) / span * (MAX_POINTS - 2) as f64) as usize;
        let lasts = points[1..].chunk_by(|a, b| step(a) == step(b)).filter_map(<[_]>::last);
        *points = [&points[0]].into_iter().chain(lasts).copied().collect();
    }
}
