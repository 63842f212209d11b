//! The checks that an answer must pass to become a row of `runs.csv`.

use anyhow::{Result, bail, ensure};
use floodlab_core::Status;
use floodlab_core::text::one_line;
use floodlab_game::{Instance, Solution};
use floodlab_results::Run;

use crate::protocol::{Answer, Cost};

const MAX_ERROR_CHARS: usize = 2500;
/// No answer could hold a solution of so many moves.
const MAX_BOUND: usize = 1_000_000_000;
/// Months of work at a billion nodes a second, and still exact as a float.
const MAX_NODES: u64 = 1 << 53;

/// The circumstances of a run, which its row records.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub jobs: usize,
    pub memory_limit: Option<usize>,
}

/// Replays the answer, and records it or why it is invalid.
pub fn judge(board: &Instance, solver: &str, answer: Answer, cost: Cost, conditions: Conditions) -> Run {
    let (status, solution, lower_bound, error) = match check(board, &answer) {
        Ok((status, solution, lower_bound)) => (status, solution, lower_bound, answer.error.unwrap_or_default()),
        Err(fault) => {
            let given = answer.moves.map(|moves| format!("; its moves were {moves}"));
            (Status::Invalid, None, 0, format!("{fault:#}{}", given.unwrap_or_default()))
        }
    };
    let (grid, colors, _) = board.board.outline();
    Run {
        board: board.id.clone(),
        puzzle: board.board.about().name.into(),
        variant: board.variant.clone(),
        width: grid.width(),
        height: grid.height(),
        colors,
        solver: solver.into(),
        status,
        length: solution.as_ref().map(|solution| solution.length),
        moves: solution.map(|solution| solution.text).unwrap_or_default(),
        lower_bound,
        nodes: answer.nodes.filter(|&nodes| nodes <= MAX_NODES),
        cpu_seconds: cost.cpu.as_nanos() as f64 / 1e9,
        wall_seconds: cost.wall.as_nanos() as f64 / 1e9,
        peak_bytes: cost.peak_bytes,
        error: one_line(&error).chars().take(MAX_ERROR_CHARS).collect(),
        jobs: conditions.jobs,
        memory_limit_bytes: conditions.memory_limit,
        ..Run::default()
    }
}

/// The status, solution and lower bound of an answer that holds up.
fn check(board: &Instance, answer: &Answer) -> Result<(Status, Option<Solution>, usize)> {
    ensure!(answer.lower_bound <= Some(MAX_BOUND), "its lower bound is absurd: it is over {MAX_BOUND}");
    ensure!(answer.nodes <= Some(MAX_NODES), "its count of nodes is absurd: it is over {MAX_NODES}");
    let Some(moves) = &answer.moves else {
        let status = answer.status.unwrap_or(Status::GaveUp);
        match status {
            Status::Optimal | Status::Feasible => bail!("it says {status}, but gives no moves"),
            Status::Unsolvable => board.board.check_unsolvable()?,
            _ => {}
        }
        return Ok((status, None, answer.lower_bound.unwrap_or(0)));
    };
    let solution = board.board.replay(moves, &board.palette)?;
    let (status, length) = (answer.status.unwrap_or(Status::Feasible), solution.length);
    let bound = answer.lower_bound.unwrap_or(if status == Status::Optimal { length } else { 0 });
    ensure!(bound <= length, "its lower bound, {bound}, is above its own solution of {length} moves");
    ensure!(status != Status::Optimal || bound == length, "it says optimal, but its lower bound is only {bound}");
    ensure!(!matches!(status, Status::Unsolvable | Status::GaveUp), "it says {status}, but gives a solution");
    Ok((status, Some(solution), bound))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(answer: &str) -> Option<Status> {
        let (board, palette) = (floodlab_flood::testing::board("012/001"), floodlab_generator::Palette::numbered(3));
        let board = Instance::new(String::new(), String::new(), board, palette);
        check(&board, &serde_json::from_str(answer).unwrap()).ok().map(|found| found.0)
    }

    #[test]
    fn sound_answers_keep_their_status() {
        assert_eq!(verdict(r#"{"moves":[1,2],"mood":"good"}"#), Some(Status::Feasible));
        assert_eq!(verdict(r#"{"moves":[1,2],"status":"optimal"}"#), Some(Status::Optimal));
        assert_eq!(verdict(r#"{"moves":[1,1,2],"status":"timeout"}"#), Some(Status::Timeout));
        assert_eq!(verdict(r#"{"moves":null}"#), Some(Status::GaveUp));
    }

    #[test]
    fn unsound_answers_are_refused() {
        for answer in [
            r#"{"moves":[1]}"#,
            r#"{"moves":[257,2]}"#,
            r#"{"moves":[-1,1,2]}"#,
            r#"{"moves":[1,2],"lower_bound":3}"#,
            r#"{"moves":[1,2],"lower_bound":1,"status":"optimal"}"#,
            r#"{"moves":[1,2],"status":"gave_up"}"#,
            r#"{"moves":null,"status":"optimal"}"#,
            r#"{"moves":null,"status":"unsolvable"}"#,
        ] {
            assert_eq!(verdict(answer), None, "{answer}");
        }
    }
}
