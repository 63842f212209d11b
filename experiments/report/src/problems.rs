//! What a reader must know before trusting the numbers.

use std::collections::{BTreeMap, BTreeSet};

use floodlab_core::Status;
use floodlab_core::text::{counted, one_line};
use floodlab_results::Environment;
use polars::prelude::*;

use crate::dataset::{Dataset, RunLabel};
use crate::findings::Findings;

/// A broken solver can fail in a new way on every board, so only this many lines of each kind are spelled out.
const EXAMPLES: usize = 5;

/// Runs that crashed, were invalid or were killed with no solution, by solver and error, and then missing runs.
pub fn failures(data: &Dataset) -> Vec<String> {
    let mut kinds: BTreeMap<_, BTreeMap<&str, Vec<&RunLabel>>> = BTreeMap::new();
    for (run, length) in data.runs.iter().zip(data.run_frame["length"].iter()) {
        if let Some(verb) = verb(run).filter(|_| run.has_failed || length.is_none()) {
            kinds.entry((run.solver, verb)).or_default().entry(&run.error).or_default().push(run);
        }
    }
    let boards = |runs: &[&RunLabel]| BTreeSet::from_iter(runs.iter().map(|run| run.board)).len();
    let mut lines = Vec::new();
    for ((solver, verb), errors) in kinds {
        let solver = &data.solvers[solver];
        let mut errors: Vec<_> = errors.into_iter().collect();
        errors.sort_by_key(|(_, runs)| std::cmp::Reverse(runs.len()));
        for (error, runs) in errors.iter().take(EXAMPLES) {
            let (boards, first) = (counted(boards(runs), "board"), board_name(data, runs[0].board));
            let error = if error.is_empty() { "no message" } else { error.trim() };
            lines.push(format!("{solver} {verb} on {boards} (first: {first}): {error}"));
        }
        let rest: usize = errors.iter().skip(EXAMPLES).map(|(_, runs)| boards(runs)).sum();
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

/// Claims that a valid solution refutes, by solver, and then what files state and the runs contradict.
pub fn contradictions(data: &Dataset) -> Vec<String> {
    let mut refuted: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for run in rows_with(data.run_frame.flags("refuted")) {
        refuted.entry(data.runs[run].solver).or_default().push(run);
    }
    let finders = if refuted.is_empty() { Vec::new() } else { finders(data) };
    let mut lines = Vec::new();
    for (solver, runs) in refuted {
        let solver = &data.solvers[solver];
        for &run in runs.iter().take(EXAMPLES) {
            let (bound, run) = (data.run_frame["claim"].get(run).unwrap_or(0.0), &data.runs[run]);
            let claim = match run.status {
                Status::Unsolvable => "that there is no solution".to_owned(),
                Status::Optimal => format!("an optimum of {bound}"),
                _ => format!("a lower bound of {bound}"),
            };
            let Some((moves, finder)) = finders[run.board] else { continue };
            let (board, moves, finder) = (board_name(data, run.board), counted(moves, "move"), &data.solvers[finder]);
            lines.push(format!("on board {board}, {solver} claims {claim}, but {finder} solved it in {moves}"));
        }
        if runs.len() > EXAMPLES {
            lines.push(format!("{solver} is refuted on {}", counted(runs.len() - EXAMPLES, "more run")));
        }
    }
    for board in rows_with(data.board_frame.flags("disputed")) {
        let [length, bound, best] =
            ["known_length", "known_bound", "best_length"].map(|name| data.board_frame[name].get(board));
        let shortest = length.into_iter().chain(best).fold(f64::INFINITY, f64::min);
        let (claim, moves, fact) = match bound.filter(|&bound| shortest < bound) {
            Some(bound) => ("a lower bound", bound, format!("there is a solution of {shortest}")),
            None => {
                ("a best known length", length.unwrap_or(0.0), "a solver claims that no solution is so short".into())
            }
        };
        let (name, claim) = (board_name(data, board), if length == bound { "an optimum" } else { claim });
        lines.push(format!("on board {name}, the file states {claim} of {moves}, but {fact}"));
    }
    lines.iter().map(|line| one_line(line)).collect()
}

/// For each board, the length of its shortest solution, and the first solver of the config that found one so short.
fn finders(data: &Dataset) -> Vec<Option<(usize, usize)>> {
    let mut finders = vec![None; data.boards.len()];
    for (run, length) in data.runs.iter().zip(data.run_frame["length"].iter()) {
        let found = length.map(|length| (length as usize, run.solver));
        finders[run.board] = finders[run.board].into_iter().chain(found).min();
    }
    finders
}

/// Whose word the optima rest on, and whose is not taken.
pub fn sources(Findings { data, by_solver, .. }: &Findings) -> Vec<String> {
    let unchecked = |boards, source: &str| {
        let boards = (boards > 0).then(|| counted(boards, "board"))?;
        Some(format!("On {boards}, the optimum rests on the word of {source}: no built-in solver proved it."))
    };
    let of_solvers = by_solver.iter().filter_map(|runs| match &data.solvers[runs.key("solver")] {
        name if runs.count("trusted") == 0 => {
            Some(format!("No proof or bound of {name} is used, since that solver is refuted."))
        }
        name => {
            let boards = BTreeSet::from_iter(
                runs.rows()
                    .zip(runs.flags("on_own_word").iter())
                    .filter_map(|(run, flag)| flag?.then_some(data.runs[run].board)),
            );
            unchecked(boards.len(), &format!("the outside program {name}"))
        }
    });
    let boards = &data.board_frame;
    let unreached = (boards["at_most"].lt(&boards["best_length"]) & !boards.flags("on_file_word")).num_trues();
    let unreached = (unreached > 0).then(|| {
        format!(
            "On {}, gaps are measured from a best known length that no solver reached.",
            counted(unreached, "board")
        )
    });
    let of_files = unchecked(boards.flags("on_file_word").num_trues(), "the board file or of best_known");
    of_solvers.chain(of_files).chain(unreached).collect()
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

/// For what is worked out over all boards of a family, if they are of several variants.
pub fn pooled_variants(data: &Dataset) -> Option<String> {
    let of_family = |family: usize| {
        data.classes.iter().filter(move |class| class.family.number == family).map(|class| &class.variant)
    };
    let variants = data.families.iter().map(|family| BTreeSet::from_iter(of_family(family.number)).len()).max()?;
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
