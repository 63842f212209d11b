//! What a reader must know before trusting the numbers.

use std::collections::BTreeMap;

use floodlab_core::Status;
use floodlab_core::text::{counted, one_line};
use polars::prelude::IdxCa;

use crate::dataset::{Dataset, RunLabel};
use crate::optima::Optima;

/// A broken solver can fail in a new way on every board, so only this many lines of each kind are spelled out.
const EXAMPLES: usize = 5;

/// Runs that crashed, failed the replay or had to be killed, by solver and error, and then runs that are missing.
pub fn failures(data: &Dataset) -> Vec<String> {
    let mut kinds: BTreeMap<_, BTreeMap<&str, Vec<&RunLabel>>> = BTreeMap::new();
    for run in data.runs.iter().filter(|run| verb(run).is_some()) {
        kinds.entry((run.solver, verb(run))).or_default().entry(&run.error).or_default().push(run);
    }
    let mut lines = Vec::new();
    for ((solver, verb), errors) in kinds {
        let (solver, verb) = (&data.solvers[solver], verb.unwrap_or_default());
        let mut errors: Vec<_> = errors.into_iter().collect();
        errors.sort_by_key(|(_, runs)| std::cmp::Reverse(runs.len()));
        for (error, runs) in errors.iter().take(EXAMPLES) {
            let (boards, first) = (counted(runs.len(), "board"), board_name(data, runs[0]));
            let error = if error.is_empty() { "no message" } else { error.trim() };
            lines.push(format!("{solver} {verb} on {boards} (first: {first}): {error}"));
        }
        let rest: usize = errors.iter().skip(EXAMPLES).map(|(_, runs)| runs.len()).sum();
        if rest > 0 {
            lines.push(format!("{solver} {verb} on {}: see runs.csv", counted(rest, "more board")));
        }
    }
    let (planned, done) = (data.manifest.planned_runs, data.runs.len());
    if done < planned {
        lines.push(format!("missing: {} of {planned} planned runs; every number covers only the rest", planned - done));
    }
    lines.iter().map(|line| one_line(line)).collect()
}

/// What went wrong with a run, if anything did. A solver that stops itself at a limit leaves no error.
fn verb(run: &RunLabel) -> Option<&'static str> {
    match run.status {
        Status::Crashed => Some("crashed"),
        Status::Invalid => Some("gave an invalid answer"),
        Status::Timeout if !run.error.is_empty() => Some("timed out"),
        Status::OutOfMemory if !run.error.is_empty() => Some("ran out of memory"),
        _ => None,
    }
}

/// Claims that a valid solution refutes, by solver.
pub fn contradictions(data: &Dataset, optima: &Optima) -> Vec<String> {
    let mut refuted: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for run in
        (0..).zip(optima.runs.flags("refuted").iter()).filter_map(|(run, flag)| (flag == Some(true)).then_some(run))
    {
        refuted.entry(data.runs[run].solver).or_default().push(run);
    }
    let mut lines = Vec::new();
    for (solver, runs) in refuted {
        let solver = &data.solvers[solver];
        for &run in runs.iter().take(EXAMPLES) {
            let (bound, run) = (optima.runs["claim"].get(run).unwrap_or(0.0), &data.runs[run]);
            let claim = match run.status {
                Status::Unsolvable => "that there is no solution".to_owned(),
                Status::Optimal => format!("an optimum of {bound}"),
                _ => format!("a lower bound of {bound}"),
            };
            let length = |runs: &IdxCa| optima.runs["length"].get(runs.get(run.board)? as usize);
            let solutions = data
                .run_numbers
                .iter()
                .zip(&data.solvers)
                .filter_map(|(runs, name)| Some((length(runs)? as usize, name)));
            let Some((moves, finder)) = solutions.min_by_key(|&(moves, _)| moves) else { continue };
            let (board, moves) = (board_name(data, run), counted(moves, "move"));
            lines.push(format!("on board {board}, {solver} claims {claim}, but {finder} solved it in {moves}"));
        }
        if runs.len() > EXAMPLES {
            lines.push(format!("{solver} is refuted on {}", counted(runs.len() - EXAMPLES, "more board")));
        }
    }
    lines.iter().map(|line| one_line(line)).collect()
}

fn board_name(data: &Dataset, run: &RunLabel) -> String {
    let board = &data.boards[run.board];
    match data.classes[board.class].variant.as_str() {
        "" => board.id.clone(),
        variant => format!("{} [{variant}]", board.id),
    }
}
