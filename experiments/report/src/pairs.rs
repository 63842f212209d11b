//! Differences between two solvers on the same boards.

use anyhow::Result;
use polars::prelude::*;

use crate::dataset::Dataset;
use crate::optima::Optima;
use crate::statistics::Sample;

/// With more solvers than this, only the pairs with the reference solver are worked out.
const MOST_SOLVERS: usize = 24;
/// No clock tells shorter times apart, and a time of zero has no ratio.
const LEAST_SECONDS: f64 = 1e-7;

/// How one solver does against another.
pub struct Pair {
    pub solver: usize,
    pub against: usize,
    /// On the boards that both solved.
    pub extra_moves: Sample,
    /// On the boards that both finished.
    pub log_time_ratio: Sample,
}

/// Each solver against `reference`, and then against each other solver before it.
pub fn all(data: &Dataset, optima: &Optima, reference: usize) -> Result<Vec<Pair>> {
    let lengths = data.pivot(&optima.runs["length"])?;
    let log_times = data.pivot(&optima.runs["needed_seconds"].apply_values(|time| time.max(LEAST_SECONDS).ln()))?;
    let others = || (0..lengths.len()).filter(|&solver| solver != reference);
    let among_others = others()
        .flat_map(|against| others().filter(move |&solver| solver > against).map(move |solver| (solver, against)));
    let pairs =
        others().map(|solver| (solver, reference)).chain(among_others.take_while(|_| lengths.len() <= MOST_SOLVERS));
    let origins = data.board_frame.key("origin");
    let has_variants = origins.into_no_null_iter().zip(0..).any(|(origin, board)| origin != board);
    let sample = |values| if has_variants { Sample::of_starts(&values, origins) } else { Sample::of(&values) };
    let compare = |(solver, against): (usize, usize)| Pair {
        solver,
        against,
        extra_moves: sample(&lengths[solver] - &lengths[against]),
        log_time_ratio: sample(&log_times[solver] - &log_times[against]),
    };
    Ok(pairs.map(compare).collect())
}
