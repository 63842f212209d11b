//! Tricolor, the puzzle in which no square may be clicked twice in a row. `docs/tricolor.md` has the rules.
//!
//! [`Exact`] solves one board, and a [`Census`] all boards at once. A [`Board`] also runs any
//! [`Search`](floodlab_core::Search).
//!
//! ```
//! use floodlab_core::{Budget, Solver};
//! use floodlab_restricted_click::{Board, Exact, Options, replay};
//!
//! let board = Board::new(&"RRRB.BRWR.WBWR.RRBW".parse()?, &"R".parse()?, Options::default())?;
//! let clicks = Exact.solve(&board, &Budget::unlimited()).moves.unwrap();
//! assert_eq!(clicks.len(), 9);
//! assert!(replay(&board, &clicks).is_ok());
//! # Ok::<(), floodlab_restricted_click::Error>(())
//! ```

mod board;
mod census;
mod coloring;
mod exact;
mod game;
mod layout;
mod patterns;
mod puzzle;
mod replay;
mod rules;
mod study;
pub mod testing;
mod two_halves;

pub use board::Board;
pub use census::{Census, Distances};
pub use exact::Exact;
pub use layout::{LETTERS, Layout, MAX_SQUARES};
pub use replay::{ReplayError, replay};
pub use rules::{Clicks, Options};
pub use study::hardest_goals_on_4x2;
pub use two_halves::TwoHalves;

/// The square to click, from 0.
pub type Move = u8;

/// Why some text or some numbers do not make a Tricolor board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
