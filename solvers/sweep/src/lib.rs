//! A bit-sliced Flood-It solver: [`Sweep`] proves the optimum, and [`Beam`] gets near it fast.
//!
//! Both go through the states layer by layer, 512 at a time. `docs/sweep.md` explains the algorithm and argues
//! each of its pruning rules.
//!
//! ```
//! use floodlab_flood::Board;
//! use floodlab_core::{Budget, Grid, Neighbors, Solver, Status};
//! use floodlab_sweep::Sweep;
//!
//! let grid = Grid::new(3, 3, Neighbors::Four)?;
//! let board = Board::new(grid, 3, vec![0, 1, 2, 0, 0, 1, 2, 1, 1], 0)?;
//! let outcome = Sweep.solve(&board, &Budget::unlimited());
//! assert_eq!((outcome.status, outcome.moves), (Status::Optimal, Some(vec![1, 2])));
//! # Ok::<(), floodlab_flood::BoardError>(())
//! ```

mod columns;
mod crew;
mod dominance;
mod engine;
mod expander;
mod expansion;
mod index;
mod ladder;
mod lanes;
mod large;
mod layer;
mod merge;
mod pace;
mod pass;
mod relaxed;
mod spell;
mod sums;
#[cfg(test)]
mod tests;
mod wiring;

use std::mem::take;

use fearless_simd::{Level, dispatch};
use floodlab_core::{Budget, Declaration, Declared, Domain, Limits, Outcome, Parameter, Problem, Settings, Solver};
use floodlab_flood::{Board, Move, RegionGraph};

use floodlab_game::Game;
use floodlab_greedy::Greedy;
use floodlab_landmarks::complete;

use crate::engine::{Knowledge, Mode};

/// The cells from which greedy takes more than a few milliseconds.
const LARGE_BOARD: usize = 1 << 15;
/// The cells up to which a narrow beam takes no more than some tens of milliseconds.
const NARROW_BEAM_CELLS: usize = 10_000;

/// The exact solver. At a limit it returns the best solution and the best lower bound that it has.
#[derive(Clone, Copy, Debug)]
pub struct Sweep;

impl Declared for Sweep {
    const DECLARATION: Declaration = Declaration {
        name: "sweep",
        summary: "Bit-sliced search by layers, with dominance; the fastest way to a proof",
        exact: true,
        parameters: &[],
    };

    fn from_settings(_: &Settings) -> Self {
        Self
    }
}

impl Solver<Board> for Sweep {
    fn solve(&self, board: &Board, budget: &Budget) -> Outcome<Move> {
        solve(Level::new(), board, Mode::Exact, budget)
    }

    fn uses_threads(&self) -> bool {
        true
    }
}

/// The sweep with a cap on each layer. It says `optimal` only where its lower bound meets its solution.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The states that a layer keeps, at least 1.
    pub width: usize,
}

impl Declared for Beam {
    const DECLARATION: Declaration = Declaration {
        name: "beam",
        summary: "The sweep, keeping only the most promising states of each layer",
        exact: false,
        parameters: &[Parameter {
            name: "width",
            help: "States kept in each layer",
            domain: Domain::Integer(1, 10_000_000),
            default: "32",
        }],
    };

    fn from_settings(settings: &Settings) -> Self {
        Self { width: settings.get("width") }
    }
}

impl Solver<Board> for Beam {
    fn solve(&self, board: &Board, budget: &Budget) -> Outcome<Move> {
        solve(Level::new(), board, Mode::Beam { width: self.width.max(1) }, budget)
    }

    fn uses_threads(&self) -> bool {
        true
    }
}

/// The vector instructions that the engine uses on this CPU.
pub fn vector_path() -> &'static str {
    match Level::new() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "avx512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "avx2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "neon",
        _ => "portable",
    }
}

fn solve(level: Level, board: &Board, mode: Mode, budget: &Budget) -> Outcome<Move> {
    // Greedy gives a solution to fall back on at a limit. It is instant on a small board, so it can wait until it is
    // needed. On a large one it goes first, where it costs little beside a beam.
    let (is_large, is_beam) = (board.cells().len() > LARGE_BOARD, matches!(mode, Mode::Beam { .. }));
    let mut known = Knowledge::default();
    let graph = RegionGraph::within(board, budget);
    if graph.as_ref().is_ok_and(|graph| graph.pieces() > 1) {
        return Outcome::unsolvable();
    }
    let ended = graph.and_then(|graph| {
        if is_large {
            known.offer(complete(&graph, []), budget);
        }
        if !is_beam {
            large::improve(&graph, budget, &mut known)?;
        }
        if known.is_proved() {
            Ok(())
        } else {
            dispatch!(level, simd => engine::run(simd, &graph, mode, budget, &mut known))
        }
    });
    if is_beam && !known.unfinished.is_empty() {
        let finished = finish(level, board, take(&mut known.unfinished), budget);
        known.best = known.best.into_iter().chain(finished).min_by_key(Vec::len);
    }
    if ended.is_err()
        && !is_large
        && let Some(moves) = board.search(&Greedy::default(), &Budget::unlimited()).moves
    {
        known.offer(moves, budget);
    }
    match (ended, known.best) {
        (_, Some(moves)) if moves.len() == known.lower_bound => Outcome::optimal(moves),
        (Ok(()), Some(moves)) => Outcome::feasible(moves, known.lower_bound),
        (Ok(()), None) => unreachable!("a search with no solution to beat always finds one"),
        (Err(limit), moves) => Outcome::stopped(limit, moves, known.lower_bound),
    }
}

/// Completes the `moves` of a beam that hit a limit, by a method that takes milliseconds on all but huge boards.
fn finish(level: Level, board: &Board, mut moves: Vec<Move>, budget: &Budget) -> Option<Vec<Move>> {
    let (rest, budget) =
        (board.after(&moves).ok()?, Budget::new(Limits { memory: budget.limits().memory, ..Limits::default() }));
    let mut known = Knowledge::default();
    if board.cells().len() <= NARROW_BEAM_CELLS {
        let (graph, mode) = (RegionGraph::within(&rest, &budget).ok()?, Mode::Beam { width: 32 });
        _ = dispatch!(level, simd => engine::run(simd, &graph, mode, &budget, &mut known));
    }
    moves.extend(known.best.or_else(|| rest.search(&Greedy::default(), &budget).moves)?);
    Some(moves)
}
