//! The step functions that plots draw for each solver.

use super::rounded;
use crate::dataset::Dataset;
use crate::frame::{Group, Numbers};
use crate::statistics::Share;

/// A profile has about this many steps at most, which is finer than the eye.
const MOST_STEPS: usize = 250;

#[derive(Clone)]
pub struct Curve {
    pub solver: usize,
    /// From each x to the next, the curve has that y. It has none before the first.
    pub steps: Vec<(f64, f64)>,
    /// The boards that the solver solved or finished, out of those that the curve is about.
    pub counted: Share,
}

/// For each ratio to the least cost on a board, the share from 0 to 1 of the boards on which a solver is within it.
/// The boards are those on which any solver has a finite cost.
pub(super) fn profiles(costs: &[Numbers], solvers: &[usize]) -> Vec<Curve> {
    let mut least = vec![f64::INFINITY; costs.first().map_or(0, Numbers::len)];
    for &solver in solvers {
        for (least, cost) in least.iter_mut().zip(costs[solver].iter()) {
            *least = least.min(cost.unwrap_or(f64::INFINITY));
        }
    }
    let whole = least.iter().filter(|least| least.is_finite()).count();
    let profile = |&solver: &usize| {
        let ratio = |(cost, &least): (Option<f64>, &f64)| {
            let cost = cost.filter(|cost| cost.is_finite())?;
            Some(if cost == least { 1.0 } else { rounded(cost / least) }).filter(|ratio| ratio.is_finite())
        };
        let mut ratios = Vec::from_iter(costs[solver].iter().zip(&least).filter_map(ratio));
        ratios.sort_unstable_by(f64::total_cmp);
        let (mut steps, mut within, mut drawn) = (Vec::new(), 0, 0);
        for equal in ratios.chunk_by(|a, b| a == b) {
            within += equal.len();
            if steps.is_empty() || within == ratios.len() || (within - drawn) * MOST_STEPS >= whole {
                steps.push((equal[0], within as f64 / whole as f64));
                drawn = within;
            }
        }
        Curve { solver, steps, counted: Share { part: ratios.len(), whole } }
    };
    solvers.iter().map(profile).filter(|curve| !curve.steps.is_empty()).collect()
}

/// The mean gap of the runs that find a solution, from the time when they all have one.
pub(super) fn convergence(data: &Dataset, runs: &Group) -> Option<Curve> {
    let lengths = runs.numbers("length");
    let bests = &lengths - &runs.numbers("moves_low");
    let (mut changes, mut start) = (Vec::new(), None);
    for ((run, weight), best) in runs.rows().zip(runs.weights(&lengths)).zip(bests.iter()) {
        let (Some(best), steps @ [(first, _), ..]) = (best, data.progress.steps(run)) else { continue };
        start = start.max(Some(usize::from(*first)));
        let mut before = 0.0;
        for &(tick, length) in steps {
            let gap = if best == 0.0 { 0.0 } else { 100.0 * (f64::from(length) - best) / best };
            changes.resize(changes.len().max(usize::from(tick) + 1), 0.0);
            changes[usize::from(tick)] += weight * (gap - std::mem::replace(&mut before, gap));
        }
    }
    let (start, mut gap, mut steps) = (start?, 0.0, Vec::new());
    for (tick, change) in changes.into_iter().enumerate() {
        gap += change;
        if tick == start || tick > start && change != 0.0 {
            steps.push((data.progress.seconds(tick), rounded(gap).max(0.0)));
        }
    }
    Some(Curve { solver: runs.key("solver"), steps, counted: runs.solved() })
}
