//! The checks that an answer must pass to become a row of `runs.csv`.

use anyhow::{Context, Result, bail, ensure};
use floodlab_core::Status;
use floodlab_core::text::one_line;
use floodlab_game::Instance;
use floodlab_results::{Run, Trace};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::progress::{Progress, describe};
use crate::protocol::{Answer, Cost};

const MAX_ERROR_CHARS: usize = 2500;
const MAX_METRICS_BYTES: usize = 4096;
/// Months of work at a billion nodes a second, and still exact as a float.
const MAX_NODES: u64 = 1 << 53;

/// The circumstances of a run, which its row records.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub jobs: usize,
    pub memory_limit: Option<usize>,
}

/// Replays the answer, and records the best valid solution, and what was invalid.
pub fn judge(board: &Instance, solver: &str, mut answer: Answer, cost: Cost, conditions: Conditions) -> Run {
    let (is_program, wall_seconds) = (answer.progress.is_some(), cost.wall.as_nanos() as f64 / 1e9);
    let mut progress = answer.progress.take().unwrap_or_default();
    for report in &answer.reports {
        progress.report(board, report.seconds.min(wall_seconds), report.moves.as_ref(), report.lower_bound);
    }
    let has_trace = progress.has_improved();
    let checked = check(board, &answer, &mut progress, wall_seconds);
    let checked = checked.map_err(|fault| describe(&fault, answer.moves.as_ref()));
    let (status, mut error) = match progress.fault.take().map_or(checked, Err) {
        Ok(status) => {
            let is_proved = is_program && status == Status::Feasible && progress.length() == Some(progress.lower_bound);
            (if is_proved { Status::Optimal } else { status }, answer.error.unwrap_or_default())
        }
        Err(fault) => {
            progress.drop_bounds();
            (Status::Invalid, fault)
        }
    };
    let metrics = answer.metrics.as_deref().map_or(Ok(String::new()), metrics).unwrap_or_else(|fault| {
        error = format!("its metrics were dropped: {fault:#}\n{error}");
        String::new()
    });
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
        length: progress.length(),
        lower_bound: progress.lower_bound,
        trace: if has_trace { progress.take_trace() } else { Trace::default() },
        moves: progress.best.map_or_default(|solution| solution.text),
        metrics,
        nodes: answer.nodes.filter(|&nodes| nodes <= MAX_NODES),
        cpu_seconds: cost.cpu.as_nanos() as f64 / 1e9,
        wall_seconds,
        peak_bytes: cost.peak_bytes,
        error: one_line(&error).chars().take(MAX_ERROR_CHARS).collect(),
        jobs: conditions.jobs,
        memory_limit_bytes: conditions.memory_limit,
        ..Run::default()
    }
}

/// Adds an answer to `progress`, and returns its status. A valid solution is kept whatever else is wrong.
fn check(board: &Instance, answer: &Answer, progress: &mut Progress, seconds: f64) -> Result<Status> {
    let given = answer.moves.as_ref().map(|moves| board.board.replay(moves, &board.palette)).transpose()?;
    let claim = claim(board, answer, given.as_ref().map(|solution| solution.length).or(progress.length()));
    let added = progress.add(seconds, given, claim.as_ref().map_or(0, |&(_, bound)| bound));
    claim.and_then(|(status, _)| added.map(|()| status))
}

/// The status and the bound of an answer, given the `length` of its moves, or else of the best that it reported.
fn claim(board: &Instance, answer: &Answer, length: Option<usize>) -> Result<(Status, usize)> {
    ensure!(answer.nodes <= Some(MAX_NODES), "its count of nodes is absurd: it is over {MAX_NODES}");
    let stated = answer.status.filter(|&status| status != Status::GaveUp || answer.moves.is_some());
    let status = stated.unwrap_or(if length.is_some() { Status::Feasible } else { Status::GaveUp });
    let bound = answer.lower_bound.or(length.filter(|_| status == Status::Optimal)).unwrap_or(0);
    match (status, length) {
        (Status::Optimal | Status::Feasible, None) => bail!("it says {status}, but gives no moves"),
        (Status::Optimal, Some(length)) if bound < length => {
            bail!("it says optimal, but its lower bound is only {bound}")
        }
        (Status::Unsolvable | Status::GaveUp, Some(_)) => bail!("it says {status}, but gives a solution"),
        (Status::Unsolvable, None) => board.board.check_unsolvable()?,
        _ => {}
    }
    Ok((status, bound))
}

/// The metrics as a row keeps them.
fn metrics(json: &RawValue) -> Result<String> {
    ensure!(json.get().len() <= MAX_METRICS_BYTES, "they are over {MAX_METRICS_BYTES} bytes");
    let metrics: Map<_, _> = serde_json::from_str(json.get()).context("they must be a JSON object")?;
    Ok(if metrics.is_empty() { String::new() } else { Value::from(metrics).to_string() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(answer: &str) -> Option<Status> {
        let (board, palette) = (floodlab_flood::testing::board("012/001"), floodlab_generator::Palette::numbered(3));
        let board = Instance::new(String::new(), String::new(), board, palette);
        check(&board, &serde_json::from_str(answer).unwrap(), &mut Progress::default(), 0.0).ok()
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
