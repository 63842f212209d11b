//! Differences between two solvers on the same boards.

use polars::prelude::*;

use super::Grid;
use crate::frame::Numbers;
use crate::significance::{holm, wilcoxon};
use crate::statistics::Sample;

/// With more solvers than this, only the pairs with the reference solver or the best ranked one are worked out.
const MOST_SOLVERS: usize = 24;

/// How one solver does against another.
pub struct Pair {
    pub solver: usize,
    pub against: usize,
    /// On the boards that both solved.
    pub extra_moves: Sample,
    /// Of the extra moves.
    pub p_value: Option<f64>,
    /// Corrected for all the pairs of its comparison.
    pub p_holm: Option<f64>,
    /// On the boards that both finished.
    pub log_time_ratio: Sample,
}

impl Pair {
    /// The wins, ties and losses of `solver`.
    pub fn score(&self) -> [usize; 3] {
        let Sample { size, negative, positive, .. } = self.extra_moves;
        [negative, size - negative - positive, positive]
    }
}

/// Each of the `solvers` against `reference`, and then against each other solver before it.
pub(super) fn all(grid: &Grid, solvers: &[usize], reference: usize, leader: Option<usize>) -> Vec<Pair> {
    let mut solvers = solvers.to_vec();
    solvers.sort_by_key(|&solver| solver != reference);
    let is_central = |solver| solvers.len() <= MOST_SOLVERS || solver == reference || Some(solver) == leader;
    let pairs =
        solvers.iter().zip(1..).flat_map(|(&against, next)| solvers[next..].iter().map(move |&it| (it, against)));

    let log = |seconds: &Numbers| seconds.apply(|time| time.filter(|time| time.is_finite()).map(f64::ln));
    let log_times = Vec::from_iter(grid.seconds.iter().map(log));
    let sample = |values: &Numbers| {
        if grid.has_variants() { Sample::of_starts(values, &grid.origins) } else { Sample::of(values) }
    };
    let compare = |(solver, against): (usize, usize)| {
        let extra_moves = &grid.lengths[solver] - &grid.lengths[against];
        Pair {
            solver,
            against,
            extra_moves: sample(&extra_moves),
            p_value: wilcoxon(grid.per_start(extra_moves.iter())),
            p_holm: None,
            log_time_ratio: sample(&(&log_times[solver] - &log_times[against])),
        }
    };
    let mut pairs = Vec::from_iter(pairs.filter(|&(a, b)| is_central(a) || is_central(b)).map(compare));
    let corrected = holm(&Vec::from_iter(pairs.iter().filter_map(|pair| pair.p_value)));
    for (pair, p_holm) in pairs.iter_mut().filter(|pair| pair.p_value.is_some()).zip(corrected) {
        pair.p_holm = Some(p_holm);
    }
    pairs
}
