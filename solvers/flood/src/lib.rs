//! Flood-It: each move recolors the region at the start cell, until the board has one color.
//!
//! ```
//! use floodlab_core::{Grid, Neighbors};
//! use floodlab_flood::{Board, replay};
//!
//! let grid = Grid::new(3, 2, Neighbors::Four)?;
//! let board = Board::new(grid, 3, vec![0, 1, 2, 0, 0, 1], 0)?;
//! assert!(replay(&board, &[1, 2]).is_ok());
//! assert!(replay(&board, &[1]).is_err());
//! # Ok::<(), floodlab_flood::BoardError>(())
//! ```

mod blind;
mod board;
mod bound;
mod distances;
mod files;
mod game;
mod mosaic;
mod patches;
mod play;
mod puzzle;
mod random;
mod region_set;
mod regions;
mod replay;
mod rules;
pub mod testing;
mod walk;

pub use board::Board;
pub use bound::Bound;
pub use files::read_cells;
pub use floodlab_generator::{MAX_COLORS, WALL};
pub use mosaic::{BoardError, Encoded, Mosaic};
pub use puzzle::search;
pub use random::RandomCells;
pub use region_set::RegionSet;
pub use regions::RegionGraph;
pub use replay::{ReplayError, is_solvable, replay};
pub use rules::{file_variant, keys};
pub use walk::FloodWalk;

/// The color to play, from 0.
pub type Move = u8;
