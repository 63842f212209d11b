//! How long the optima are, whoever found them.

use anyhow::Result;
use floodlab_core::Status;
use polars::prelude::*;

use crate::dataset::{Class, Dataset};
use crate::frame::{Group, Numbers};
use crate::statistics::{Sample, Share};

/// The optima of one class of boards.
pub struct Difficulty<'a> {
    pub class: &'a Class,
    /// The boards with a solution, out of those not proved unsolvable.
    pub solved: Share,
    pub proved: usize,
    /// Over the solved boards, as is `at_most`.
    pub best_bound: Sample,
    pub at_most: Sample,
    /// The moves that the puzzle's liftable rule adds, on the starts whose optimum is proved with it and without it.
    pub rule_cost: Sample,
}

pub fn by_class(data: &Dataset) -> Result<Vec<Difficulty<'_>>> {
    let (mut boards, optimum) = (data.board_frame.clone(), &data.board_frame["optimum"]);
    let rule_cost = match data.manifest.puzzles.iter().find_map(|puzzle| puzzle.rule_keeper.as_ref()) {
        Some(keeper) => &finished_lengths(data, keeper) - optimum,
        None => optimum - &optimum.take(boards.key("relaxed"))?,
    };
    boards.add([("rule_cost", rule_cost)])?;
    let describe = |boards: Group| {
        let [best_bound, at_most, rule_cost] =
            ["best_bound", "at_most", "rule_cost"].map(|name| Sample::of(&boards.numbers(name)));
        Difficulty {
            class: &data.classes[boards.key("class")],
            solved: Share { part: at_most.size, whole: boards.count("solvable") },
            proved: boards.len() - boards.numbers("optimum").null_count(),
            best_bound,
            at_most,
            rule_cost,
        }
    };
    let mut classes = Vec::from_iter(boards.groups(["class"]).into_iter().map(describe));
    classes.sort_by_key(|difficulty| difficulty.class);
    Ok(classes)
}

/// For each board, the length with which `algorithm` finished, if it did.
fn finished_lengths(data: &Dataset, algorithm: &str) -> Numbers {
    let mut lengths = vec![None; data.boards.len()];
    for (run, length) in data.runs.iter().zip(data.run_frame["length"].iter()) {
        if run.status == Status::Feasible && data.algorithm(run.solver) == algorithm {
            lengths[run.board] = length;
        }
    }
    lengths.into_iter().collect()
}
