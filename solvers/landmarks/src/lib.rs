//! A beam search for large Flood-It boards, whose work for each move is the front of the flood and not the board.
//!
//! It steers by the distances to a few far regions. `docs/large-boards.md` explains the method.
//!
//! ```
//! use floodlab_core::{Budget, Solver};
//! use floodlab_flood::{replay, testing};
//! use floodlab_landmarks::Landmarks;
//!
//! let board = testing::scrambled_board(60, 60, 6, 1);
//! let outcome = Landmarks { width: 16 }.solve(&board, &Budget::unlimited());
//! assert!(replay(&board, &outcome.moves.unwrap()).is_ok());
//! ```

mod band;
mod beam;
mod playout;
mod score;
mod targets;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};
use floodlab_core::{Budget, Declaration, Declared, Domain, Limit, Outcome, Parameter, Settings, Solver};
use floodlab_flood::{Board, Move, RegionGraph};

use crate::beam::Trail;
pub use crate::playout::{blind_bound, complete};

/// The beam search. At a limit it finishes its best state greedily.
#[derive(Clone, Copy, Debug)]
pub struct Landmarks {
    /// The states that a layer keeps, at least 1.
    pub width: usize,
}

impl Landmarks {
    /// A solution for a connected graph, and the limit that cut the search short, if one did.
    pub fn search(&self, graph: &RegionGraph, budget: &Budget) -> (Vec<Move>, Result<(), Limit>) {
        self.search_with(Level::new(), graph, budget)
    }

    fn search_with(&self, level: Level, graph: &RegionGraph, budget: &Budget) -> (Vec<Move>, Result<(), Limit>) {
        let mut trail = Trail::default();
        let ended = dispatch!(level, simd => beam::search(simd, graph, self.width.max(1), budget, &mut trail));
        (complete(graph, trail.paid()), ended)
    }
}

impl Declared for Landmarks {
    const DECLARATION: Declaration = Declaration {
        name: "landmarks",
        summary: "A beam that steers by the distances to far regions; for large boards",
        exact: false,
        parameters: &[Parameter {
            name: "width",
            help: "States kept in each layer",
            domain: Domain::Integer(1, 1_000_000),
            default: "64",
        }],
    };

    fn from_settings(settings: &Settings) -> Self {
        Self { width: settings.get("width") }
    }
}

impl Solver<Board> for Landmarks {
    fn solve(&self, board: &Board, budget: &Budget) -> Outcome<Move> {
        RegionGraph::solve(board, budget, |graph| {
            let lower_bound = blind_bound(graph);
            budget.report_bound(lower_bound);
            match self.search(graph, budget) {
                (moves, _) if moves.len() == lower_bound => Outcome::optimal(moves),
                (moves, Ok(())) => Outcome::feasible(moves, lower_bound),
                (moves, Err(limit)) => Outcome::stopped(limit, Some(moves), lower_bound),
            }
        })
    }

    fn uses_threads(&self) -> bool {
        true
    }
}
