//! What every floodlab solver shares.
//!
//! A [`Solver`] takes a board and a [`Budget`] and returns an [`Outcome`]. The textbook algorithms are
//! written once, as a [`Search`] over any [`Puzzle`]. The [`flood`] module holds Flood-It itself.
//!
//! ```
//! use floodlab_core::flood::{Board, replay};
//! use floodlab_core::{Grid, Neighbors};
//!
//! let grid = Grid::new(3, 2, Neighbors::Four)?;
//! let board = Board::new(grid, 3, vec![0, 1, 2, 0, 0, 1], 0)?;
//! assert!(replay(&board, &[1, 2]).is_ok());
//! assert!(replay(&board, &[1]).is_err());
//! # Ok::<(), floodlab_core::BoardError>(())
//! ```

mod budget;
mod declaration;
mod fingerprint;
pub mod flood;
mod grid;
mod outcome;
pub mod parallel;
mod puzzle;
pub mod testing;
pub mod text;
mod tree;

pub use budget::{Budget, Limit, Limits};
pub use declaration::{Declaration, Declared, Domain, Parameter, SettingError, Settings};
pub use fingerprint::Fingerprint;
pub use grid::{BoardError, Grid, MAX_CELLS, Neighbors};
pub use outcome::{Outcome, Status};
pub use puzzle::{Bound, Move, Puzzle, Score, Search, Solver, Walk};
pub use tree::{NodeId, SearchTree};

/// The positions of the bits that are set in `word`, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
