//! `free-sweep`: anytime and exact. `docs/free-sweep.md` argues each of its rules.
//!
//! It works on each piece of the board in [`rounds`] of growing effort. A round plays Flood-It from the most promising
//! [`starts`], and then climbs the [`levels`] of connected sets: to raise the bound, and to beat the best solution.

mod atlas;
mod cores;
mod knowledge;
mod levels;
mod maximal;
mod plan;
mod rounds;
mod starts;
#[cfg(test)]
mod tests;
mod totals;

use floodlab_core::{Budget, Declaration, Declared, Outcome, Settings, Solver};
use floodlab_flood::RegionSet;

use self::rounds::Rounds;
use crate::{Board, Move};

type Set<const N: usize> = RegionSet<[u64; N]>;

/// The exact solver. At a limit it returns the best solution and the best lower bound that it has.
#[derive(Clone, Copy, Debug)]
pub struct FreeSweep;

impl Declared for FreeSweep {
    const DECLARATION: Declaration = Declaration {
        name: "free-sweep",
        summary: "Search over connected sets, after the sweep from the best starts; the fastest way to a proof",
        exact: true,
        parameters: &[],
    };

    fn from_settings(_: &Settings) -> Self {
        Self
    }
}

impl Solver<Board> for FreeSweep {
    fn solve(&self, board: &Board, budget: &Budget) -> Outcome<Move> {
        let mut rounds = match Rounds::begin(board, budget) {
            Ok(rounds) => rounds,
            Err(limit) => return Outcome::stopped(limit, None, board.colors_to_remove()),
        };
        let (ended, moves, lower_bound) = (rounds.improve(), rounds.solution(), rounds.lower_bound());
        match ended {
            _ if moves.len() == lower_bound => Outcome::optimal(moves),
            Ok(()) => Outcome::feasible(moves, lower_bound),
            Err(limit) => Outcome::stopped(limit, Some(moves), lower_bound),
        }
    }
}
