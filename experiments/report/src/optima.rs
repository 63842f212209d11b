//! What all the runs together prove about each board's optimum, and so about each run.

use anyhow::Result;
use floodlab_core::Status;
use polars::prelude::*;

use crate::dataset::Dataset;
use crate::frame::{Frame, Numbers, aggregate};

/// The frames of a [`Dataset`], with more columns.
pub struct Optima {
    /// - `best_length`: of any solver.
    /// - `best_bound`: the highest that is trusted, if there is a solution. A stated optimum is one.
    /// - `optimum`: where the two meet, or else as stated.
    /// - `at_most`: the optimum, or else the best length, if there is a solution.
    /// - `disputed`: a solution or a trusted bound contradicts the stated optimum, which is then not used.
    /// - `on_file_word`: its stated optimum is used, and no built-in solver proved it.
    /// - `solvable`: not proved unsolvable.
    pub boards: Frame,
    /// - `solved`, `solvable`: the run has a solution, and its board is not proved unsolvable.
    /// - `refuted`: a solution is shorter than the run claims to be possible.
    /// - `trusted`: no setting of its solver is refuted on any board. Only then does its claim count.
    /// - `on_own_word`: an outside program settled the board, and no built-in solver did.
    /// - `has_optimum`: its board's optimum is known.
    /// - `proved`: it settled its board, with an optimum or a proof that there is no solution.
    /// - `finished`: it ended by itself with an answer. Only then is its time also `needed_seconds`.
    /// - `shared`: its board was solved by every solver that solved any.
    /// - `moves_low`, `moves_high`, `percent_low`, `percent_high`: its gap to `at_most` and to the best bound.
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
        let refuted = best_length.take(board)?.lt(claim).fill_null_with_values(false)?;
        let culprits = data.run_frame.key("solver").filter(&refuted)?.unique()?;
        let culprits = Vec::from_iter(culprits.into_no_null_iter().map(|solver| data.family(solver as usize)));
        let is_trusted = Vec::from_iter((0..data.solvers.len()).map(|solver| !culprits.contains(&data.family(solver))));
        let trusted = data.runs_where(|run| is_trusted[run.solver]);
        let claim = claim.set(&!&trusted, Some(0.0))?;
        let highest = |claim: &Numbers| aggregate(&by_board, claim, |groups| groups.max());
        let claimed = highest(&claim)?;
        let outside = data.runs_where(|run| data.is_outside(run.solver));
        let built_in = if outside.any() { highest(&claim.set(&outside, Some(0.0))?)? } else { claimed.clone() };

        let stated = &data.board_frame["stated"];
        let disputed = (best_length.lt(stated) | claimed.gt(stated)).fill_null_with_values(false)?;
        let stated = stated.set(&disputed, None)?;
        let or = |first: &Numbers, second: &Numbers| -> Numbers {
            first.iter().zip(second.iter()).map(|(first, second)| first.or(second)).collect()
        };
        let best_bound = or(&stated, &claimed);
        let optimum = or(&stated, &best_length.set(&best_length.not_equal_missing(&best_bound), None)?);
        let at_most = or(&optimum, &best_length).set(&best_length.is_null(), None)?;
        let (best, bound) = (at_most.take(board)?, best_bound.take(board)?);
        let solvable = best_bound.lt(f64::INFINITY);
        let on_word = (optimum.is_not_null() | !&solvable) & built_in.lt(&best_bound);
        runs.add([
            ("on_own_word", on_word.take(board)? & claim.equal(&bound)),
            ("has_optimum", optimum.is_not_null().take(board)?),
        ])?;
        boards.add([
            ("solvable", solvable),
            ("disputed", disputed),
            ("on_file_word", on_word & stated.is_not_null()),
        ])?;
        boards.add([
            ("optimum", optimum),
            ("at_most", at_most),
            ("best_bound", best_bound.set(&best_length.is_null(), None)?),
            ("best_length", best_length),
        ])?;

        let solutions = aggregate(&by_board, &length.apply_values(|_| 1.0), |groups| groups.sum())?;
        let solved = length.is_not_null();
        let solvers = data.run_frame.key("solver").filter(&solved)?.n_unique()?;
        let proved = &data.runs_where(|run| matches!(run.status, Status::Optimal | Status::Unsolvable)) & &trusted;
        let answered = data.runs_where(|run| matches!(run.status, Status::Optimal | Status::Feasible)) & !&refuted;
        let finished = &answered | &proved;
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
            ("trusted", trusted),
            ("proved", proved),
            ("finished", finished),
        ])?;
        Ok(Self { boards, runs })
    }
}
