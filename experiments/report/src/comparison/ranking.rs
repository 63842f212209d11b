//! The solvers ranked by length on each board.

use super::Grid;
use crate::significance::{critical_difference, friedman};

pub struct Ranking {
    /// Those on which every solver ran and one has a solution. All variants of a start count as one.
    pub boards: usize,
    /// Each solver and its mean rank, the best first. Rank 1 is the shortest, and no solution ranks last.
    pub mean_ranks: Vec<(usize, f64)>,
    pub friedman_p: f64,
    /// Nemenyi's, at the 5% level.
    pub critical_difference: f64,
}

impl Ranking {
    pub(super) fn of(grid: &Grid, solvers: &[usize]) -> Option<Self> {
        let ran = solvers.iter().map(|&solver| grid.seconds[solver].is_not_null()).reduce(|a, b| a & b)?;
        let solved = solvers.iter().map(|&solver| grid.lengths[solver].is_not_null()).reduce(|a, b| a | b)?;
        let counts = ran & solved;
        let lengths = |&solver: &usize| {
            let length =
                |(counts, length): (Option<bool>, Option<f64>)| counts?.then(|| length.unwrap_or(f64::INFINITY));
            grid.per_start(counts.iter().zip(grid.lengths[solver].iter()).map(length))
        };
        let columns = Vec::from_iter(solvers.iter().map(lengths));
        let (ranks, friedman_p) = friedman(&columns)?;
        let mut mean_ranks = Vec::from_iter(solvers.iter().copied().zip(ranks));
        mean_ranks.sort_by(|a, b| a.1.total_cmp(&b.1));
        let boards = columns[0].len();
        Some(Self { boards, mean_ranks, friedman_p, critical_difference: critical_difference(solvers.len(), boards) })
    }
}
