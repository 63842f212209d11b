//! What every floodlab solver shares.
//!
//! A [`Solver`] takes a board, which is a [`Problem`], and a [`Budget`], and returns an [`Outcome`]. The textbook
//! algorithms are written once, as a [`Search`] over any [`Puzzle`]. This crate names no puzzle.

mod budget;
mod declaration;
mod fingerprint;
mod grid;
mod outcome;
pub mod parallel;
mod puzzle;
mod reports;
pub mod text;
mod topology;
mod tree;

pub use budget::{Budget, Limit, Limits};
pub use declaration::{Declaration, Declared, Domain, Parameter, SettingError, Settings};
pub use fingerprint::Fingerprint;
pub use grid::{Grid, GridError, MAX_CELLS, Neighbors};
pub use outcome::{Outcome, Status};
pub use puzzle::{Move, Problem, Puzzle, Score, Search, Solver, Walk};
pub use reports::Report;
pub use topology::{Graph, MAX_EDGES, Strip, Topology};
pub use tree::{NodeId, ROOT, SearchTree};

/// The positions of the bits that are set in `word`, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = word.lowest_one().map(|bit| bit as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
