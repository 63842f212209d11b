//! What all the runs together prove about each board's optimum, and so about each run.

use anyhow::Result;
use floodlab_core::Status;
use polars::prelude::*;

use crate::dataset::Dataset;
use crate::frame::{Frame, Numbers, aggregate};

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

/// The board frame and the run frame of a [`Dataset`], with more columns. Of a board:
///
/// - `best_length`: of any solver.
/// - `best_bound`: the highest that is trusted or that a file states, if there is a solution.
/// - `at_most`: the lesser of the best length and the known length, if there is a solution.
/// - `optimum`: where a bound meets a length.
/// - `disputed`: a solution or a trusted bound contradicts what its files state, which is then not used.
/// - `on_file_word`: its optimum is known by a stated bound, and no built-in solver proved it.
/// - `solvable`: not proved unsolvable.
///
/// Of a run:
///
/// - `solved`, `solvable`: the run has a solution, and its board is not proved unsolvable.
/// - `refuted`: a solution is shorter than the run claims to be possible.
/// - `trusted`: no setting of its solver is refuted on any board. Only then does its claim count.
/// - `on_own_word`: an outside program settled the board, and no built-in solver did.
/// - `has_optimum`: its board's optimum is known.
/// - `proved`: it settled its board, with an optimum or a proof that there is no solution.
/// - `finished`: it ended by itself with an answer. Only then is its time also `needed_seconds`.
/// - `answered`: it finished, or was stopped with a solution.
/// - `moves_low`, `moves_high`, `percent_low`, `percent_high`: its gap to `at_most` and to the best bound.
/// - `primal_integral`: Berthold's, against `at_most`, if its board is not proved unsolvable.
#[expect(deprecated, reason = "polars points to its lazy API, which is too slow to build")]
pub fn frames(data: &Dataset) -> Result<(Frame, Frame)> {
    let (mut boards, mut runs) = (data.board_frame.clone(), data.run_frame.clone());
    let (length, claim) = (&data.run_frame["length"], &data.run_frame["claim"]);
    let by_board = data.run_frame.group_by("board")?;
    let board = data.run_frame.key("board");

    let best_length = aggregate(&by_board, length, |groups| groups.min())?;
    let refuted = best_length.take(board)?.lt(claim).fill_null_with_values(false)?;
    let culprits = data.run_frame.key("solver").filter(&refuted)?.unique()?;
    let culprits = Vec::from_iter(culprits.into_no_null_iter().map(|solver| data.algorithm(solver as usize)));
    let is_trusted = Vec::from_iter((0..data.solvers.len()).map(|solver| !culprits.contains(&data.algorithm(solver))));
    let trusted = data.runs_where(|run| is_trusted[run.solver]);
    let claim = claim.set(&!&trusted, Some(0.0))?;
    let highest = |claim: &Numbers| aggregate(&by_board, claim, |groups| groups.max());
    let claimed = highest(&claim)?;
    let outside = data.runs_where(|run| data.is_outside(run.solver));
    let built_in = if outside.any() { highest(&claim.set(&outside, Some(0.0))?)? } else { claimed.clone() };

    let (known_length, known_bound) = (&data.board_frame["known_length"], &data.board_frame["known_bound"]);
    let either = |first: &Numbers, second: &Numbers, choose: fn(f64, f64) -> f64| -> Numbers {
        first.iter().zip(second.iter()).map(|(first, second)| first.into_iter().chain(second).reduce(choose)).collect()
    };
    let bounds = |known_length: &Numbers, known_bound: &Numbers| {
        (either(known_length, &best_length, f64::min), either(known_bound, &claimed, f64::max))
    };
    let (shortest, best_bound) = bounds(known_length, known_bound);
    let disputed = shortest.lt(&best_bound).fill_null_with_values(false)?;
    let known_bound = known_bound.set(&disputed, None)?;
    let (shortest, best_bound) = bounds(&known_length.set(&disputed, None)?, &known_bound);
    let optimum = shortest.set(&shortest.not_equal_missing(&best_bound), None)?;
    let at_most = shortest.set(&best_length.is_null(), None)?;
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
        ("on_file_word", on_word & known_bound.equal_missing(&best_bound)),
    ])?;
    boards.add([
        ("optimum", optimum),
        ("at_most", at_most),
        ("best_bound", best_bound.set(&best_length.is_null(), None)?),
        ("best_length", best_length),
    ])?;

    let solved = length.is_not_null();
    let proved = &data.runs_where(|run| matches!(run.status, Status::Optimal | Status::Unsolvable)) & &trusted;
    let ended = data.runs_where(|run| matches!(run.status, Status::Optimal | Status::Feasible)) & !&refuted;
    let finished = &ended | &proved;
    // A board that starts solved has gap 0. On any other, a bound of 0 leaves the gap without an upper end.
    let starts_solved = &best.equal(0.0) & &solved;
    let percent = |optimum: &Numbers| (((length - optimum) * 100.0) / optimum.clone()).set(&starts_solved, Some(0.0));
    let solvable = boards.flags("solvable").take(board)?;
    runs.add([
        ("primal_integral", data.progress.primal_integrals(&best).set(&!&solvable, None)?),
        ("needed_seconds", runs["wall_seconds"].set(&!&finished, None)?),
        ("percent_low", percent(&best)?),
        ("percent_high", percent(&bound)?),
        ("moves_low", length.clone() - best),
        ("moves_high", length.clone() - bound),
    ])?;
    runs.add([
        ("solvable", solvable),
        ("answered", &finished | &(&solved & &!(&data.runs_where(|run| run.has_failed) | &refuted))),
        ("solved", solved),
        ("refuted", refuted),
        ("trusted", trusted),
        ("proved", proved),
        ("finished", finished),
    ])?;
    Ok((boards, runs))
}
