//! What all the runs together prove about each board's optimum, and so about each run.

use anyhow::Result;
use floodlab_core::Status;
use polars::prelude::*;

use crate::dataset::Dataset;
use crate::frame::{Frame, Numbers, aggregate};

/// The frames of a [`Dataset`], with more columns.
pub struct Optima {
    /// - `best_length`: of any solver.
    /// - `best_bound`: the highest that no solution refutes, if there is a solution.
    /// - `optimum`: where the two meet.
    /// - `solvable`: not proved unsolvable.
    pub boards: Frame,
    /// - `solved`, `solvable`: the run has a solution, and its board is not proved unsolvable.
    /// - `refuted`: a solution is shorter than the run claims to be possible.
    /// - `proved`: it settled its board, with an optimum or a proof that there is no solution.
    /// - `finished`: it ended by itself with an answer. Only then is its time also `needed_seconds`.
    /// - `shared`: its board was solved by every solver that solved any.
    /// - `moves_low`, `moves_high`, `percent_low`, `percent_high`: its gap to the best length and to the best bound.
    pub runs: Frame,
}

/// The least and the most that a number can be. They are equal if it is known exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn exact(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }
}

impl Optima {
    #[expect(deprecated, reason = "polars points to its lazy API, which is too slow to build")]
    pub fn of(data: &Dataset) -> Result<Self> {
        let (mut boards, mut runs) = (data.board_frame.clone(), data.run_frame.clone());
        let (length, claim) = (&data.run_frame["length"], &data.run_frame["claim"]);
        let by_board = data.run_frame.group_by(&["board"])?;
        let board = data.run_frame.key("board");

        let best_length = aggregate(&by_board, length, |groups| groups.min())?;
        let best = best_length.take(board)?;
        let refuted = best.lt(claim).fill_null_with_values(false)?;
        let best_bound = aggregate(&by_board, &claim.set(&refuted, Some(0.0))?, |groups| groups.max())?;
        let bound = best_bound.take(board)?;
        let solutions = aggregate(&by_board, &length.apply_values(|_| 1.0), |groups| groups.sum())?;
        boards.add([("solvable", best_bound.lt(f64::INFINITY))])?;
        boards.add([
            ("optimum", best_length.set(&best_length.not_equal(&best_bound), None)?),
            ("best_bound", best_bound.set(&best_length.is_null(), None)?),
            ("best_length", best_length),
        ])?;

        let solved = length.is_not_null();
        let solvers = data.run_frame.key("solver").filter(&solved)?.n_unique()?;
        let proved = data.has_status(&[Status::Optimal, Status::Unsolvable]) & !&refuted;
        let finished = &data.has_status(&[Status::Feasible]) | &proved;
        // A board that starts solved has gap 0. On any other, a bound of 0 leaves the gap without an upper end.
        let starts_solved = &best.equal(0.0) & &solved;
        let percent =
            |optimum: &Numbers| (((length - optimum) * 100.0) / optimum.clone()).set(&starts_solved, Some(0.0));
        runs.add([
            ("needed_seconds", runs["wall_seconds"].set(&!&finished, None)?),
            ("percent_low", percent(&best)?),
            ("percent_high", percent(&bound)?),
            ("moves_low", length.clone() - best),
            ("moves_high", length.clone() - bound),
        ])?;
        runs.add([
            ("solvable", boards.flags("solvable").take(board)?),
            ("shared", &solutions.equal(solvers as f64).take(board)? & &solved),
            ("solved", solved),
            ("refuted", refuted),
            ("proved", proved),
            ("finished", finished),
        ])?;
        Ok(Self { boards, runs })
    }
}
