//! What the sweep does first on a board that is too large to prove soon: ever wider beams of `landmarks`.
//!
//! The schedule depends only on the board, and a beam that is cut short is dropped. So more time never gives a longer
//! solution.

use std::iter::successors;

use floodlab_core::{Budget, Limit};
use floodlab_flood::RegionGraph;
use floodlab_landmarks::{Landmarks, blind_bound, complete};

use crate::engine::Knowledge;
use crate::expander::HORIZON;

/// However shallow a graph of this many regions is, the engine's first probe is slow on it.
const MANY_REGIONS: usize = 1 << 14;
/// With no more regions than this at each distance, the engine's probes do as well as landmarks.
const SHORT_FRONT: usize = 20;
const FIRST_WIDTH: usize = 16;
/// Each beam is this many times wider than the last.
const GROWTH: usize = 4;
const MAX_WIDTH: usize = 1 << 16;

/// Adds to `known` until it is proved or the engine has better prospects. It leaves a small or narrow board alone.
pub fn improve(graph: &RegionGraph, budget: &Budget, known: &mut Knowledge) -> Result<(), Limit> {
    let depth = depth(graph);
    if graph.regions() <= MANY_REGIONS && (depth <= HORIZON || graph.regions() / depth <= SHORT_FRONT) {
        return Ok(());
    }
    known.lower_bound = blind_bound(graph);
    let first = known.best.take().unwrap_or_else(|| complete(graph, []));
    known.offer(first, budget);
    let widest = widest(graph, depth);
    for width in successors(Some(FIRST_WIDTH), |width| Some(width * GROWTH)).take_while(|&width| width <= widest) {
        if known.is_proved() {
            break;
        }
        let (moves, ended) = Landmarks { width }.search(graph, budget);
        ended?;
        known.offer(moves, budget);
    }
    Ok(())
}

/// The distance to the last region, which is the farthest. A region's lowest neighbor is one step nearer.
pub fn depth(graph: &RegionGraph) -> usize {
    let nearer = |&region: &usize| graph.neighbors(region).iter().min().map(|&neighbor| neighbor as usize);
    successors(Some(graph.regions() - 1), nearer).take_while(|&region| region != 0).count()
}

/// The widest beam that is worth its time. Dominance keeps the engine's layers small if the front is short or the
/// colors are few, so there a proof may be near however long the board is.
fn widest(graph: &RegionGraph, depth: usize) -> usize {
    let colors = (0..graph.regions()).fold(0_u64, |colors, region| colors | 1 << graph.color(region)).count_ones();
    let front = graph.regions() / depth;
    let choices = (colors as usize).saturating_sub(2).min(front / 3);
    let hardness = front.saturating_mul(choices * choices);
    (hardness.saturating_mul(hardness) / 128).min(MAX_WIDTH)
}

#[cfg(test)]
mod tests {
    use floodlab_core::{Limits, Solver, Status};
    use floodlab_flood::replay;
    use floodlab_flood::testing::scrambled_board;

    use super::*;
    use crate::Sweep;

    #[test]
    fn more_nodes_give_shorter_solutions_and_a_watcher_sees_them() {
        let board = scrambled_board(100, 100, 8, 1);
        let lengths = [0, 1000, 3000, 8000, 13_000].map(|nodes| {
            // The memory would not hold the engine's working space.
            let budget = Budget::new(Limits { nodes: Some(nodes), memory: Some(5 << 19), ..Limits::default() });
            let outcome = Sweep.solve(&board, &budget);
            let moves = outcome.moves.unwrap();
            assert!(replay(&board, &moves).is_ok());
            assert_eq!(outcome.status, Status::NodeLimit);
            assert_eq!(budget.reported(), (Some(moves.len()), outcome.lower_bound));
            moves.len()
        });
        assert!(lengths.iter().rev().is_sorted() && 3 * lengths[4] < 2 * lengths[0], "{lengths:?}");
    }

    #[test]
    fn long_easy_boards_are_proved() {
        for (width, height, colors) in [(1, 20_000, 6), (2, 300, 6), (300, 300, 2)] {
            let board = scrambled_board(width, height, colors, 1);
            let outcome = Sweep.solve(&board, &Budget::new(Limits { nodes: Some(100_000), ..Limits::default() }));
            assert_eq!(outcome.status, Status::Optimal, "{width}x{height}");
            assert!(replay(&board, &outcome.moves.unwrap()).is_ok());
        }
    }
}
