//! What a reader must know before trusting the numbers.

use std::collections::{BTreeMap, BTreeSet};

use floodlab_core::Status;
use floodlab_core::text::{counted, one_line};
use floodlab_results::Environment;
use polars::prelude::*;

use crate::dataset::{Dataset, RunLabel};
use crate::findings::Findings;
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
            let (boards, first) = (counted(runs.len(), "board"), board_name(data, runs[0].board));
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

/// Claims that a valid solution refutes, by solver, and then stated optima that the runs contradict.
pub fn contradictions(data: &Dataset, optima: &Optima) -> Vec<String> {
    let mut refuted: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for run in rows_with(optima.runs.flags("refuted")) {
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
            let (board, moves) = (board_name(data, run.board), counted(moves, "move"));
            lines.push(format!("on board {board}, {solver} claims {claim}, but {finder} solved it in {moves}"));
        }
        if runs.len() > EXAMPLES {
            lines.push(format!("{solver} is refuted on {}", counted(runs.len() - EXAMPLES, "more board")));
        }
    }
    for board in rows_with(optima.boards.flags("disputed")) {
        let number = |name| optima.boards[name].get(board).unwrap_or(f64::INFINITY);
        let (name, stated, best) = (board_name(data, board), number("stated"), number("best_length"));
        let fact = match best < stated {
            true => format!("there is a solution of {best}"),
            false => "a solver claims that no solution is so short".into(),
        };
        lines.push(format!("on board {name}, the file states an optimum of {stated}, but {fact}"));
    }
    lines.iter().map(|line| one_line(line)).collect()
}

/// Whose word the optima rest on, and whose is not taken.
pub fn sources(Findings { data, optima, by_solver, .. }: &Findings) -> Vec<String> {
    let unchecked = |boards, source: &str| {
        let boards = (boards > 0).then(|| counted(boards, "board"))?;
        Some(format!("On {boards}, the optimum rests on the word of {source}: no built-in solver proved it."))
    };
    let of_solvers = by_solver.iter().filter_map(|runs| match &data.solvers[runs.key("solver")] {
        name if runs.count("trusted") == 0 => {
            Some(format!("No proof or bound of {name} is used, since that solver is refuted."))
        }
        name => unchecked(runs.count("on_own_word"), &format!("the outside program {name}")),
    });
    of_solvers.chain(unchecked(optima.boards.flags("on_file_word").num_trues(), "the board file")).collect()
}

/// The machines and builds that the times come from, if there are several.
pub fn mixed_environments(data: &Dataset) -> Option<String> {
    let describe = |Environment { machine, build, .. }: &Environment| {
        let (cores, rustc) = (counted(machine.cores, "core"), &build.rustc);
        let machine = format!("{}, {cores}, {}", machine.cpu, machine.vector_path);
        format!("{machine}, floodlab {} ({}, {}, {rustc})", build.version, build.profile, build.target)
    };
    let all = data.manifest.other_environments.iter().chain([&data.manifest.environment]);
    let all = Vec::from_iter(BTreeSet::from_iter(all.map(describe)));
    (all.len() > 1).then(|| format!("Times come from different machines or builds: {}.", all.join("; ")))
}

/// For what is worked out over all boards, if they are of several variants.
pub fn pooled_variants(data: &Dataset) -> Option<String> {
    let variants = BTreeSet::from_iter(data.classes.iter().map(|class| &class.variant)).len();
    (variants > 1).then(|| format!("This pools {variants} variants, which summary.csv keeps apart."))
}

fn rows_with(flags: &BooleanChunked) -> impl Iterator<Item = usize> {
    flags.iter().enumerate().filter_map(|(row, flag)| flag?.then_some(row))
}

fn board_name(data: &Dataset, board: usize) -> String {
    let board = &data.boards[board];
    match data.classes[board.class].variant.as_str() {
        "" => board.id.clone(),
        variant => format!("{} [{variant}]", board.id),
    }
}
