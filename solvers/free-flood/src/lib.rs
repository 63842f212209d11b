//! Free-Flood-It: each move recolors any one region, until the board has one color.
//!
//! ```
//! use floodlab_free_flood::{replay, testing};
//!
//! let board = testing::board("121/232/121");
//! assert!(replay(&board, &[(4, 2), (4, 1)]).is_ok());
//! assert!(replay(&board, &[(4, 2)]).is_err());
//! ```

mod board;
mod fixed_start;
mod game;
mod notation;
mod piece;
mod puzzle;
mod regions;
mod replay;
mod sources;
mod sweep;
pub mod testing;
mod walk;

pub use board::{Board, BoardError};
pub use fixed_start::FixedStart;
pub use regions::Regions;
pub use replay::{ReplayError, replay};
pub use sweep::FreeSweep;

/// A cell, and the color that its region takes. Both count from 0.
pub type Move = (u32, u8);
