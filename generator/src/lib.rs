//! Where boards come from: seeds ([`random_cells`]) and files ([`read_boards`]). It reads solutions too.
//! A board here is only colored cells, which a puzzle gives their meaning.
//!
//! ```
//! use floodlab_generator::{Palette, ReadOptions, random_cells, read_boards, write_board};
//!
//! let cells = random_cells(1, 4, 3, 6, 0);
//! let mut text = Vec::new();
//! write_board(&mut text, 4, &cells, &Palette::numbered(6))?;
//! assert_eq!(text, b"5433/3512/1300\n");
//!
//! let file = read_boards("boards.txt", &text, &ReadOptions::default())?;
//! assert_eq!(file.describe(), "1 board, 4x3, 6 colors, start top left");
//! assert_eq!(file.boards[0].cells, cells);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod formats;
mod palette;
mod random;
mod recipe;
mod shape;
mod solutions;
mod walls;

pub use file::{BoardFile, FileBoard, ReadError, ReadOptions, read_boards};
pub use formats::{Format, Labels, MAX_BOARDS, Wall, title_lines, write_board};
pub use palette::{MAX_COLORS, Palette, WALL};
pub use random::random_cells;
pub use recipe::{Recipe, Share, Weights};
pub use shape::{Size, Start};
pub use solutions::{ColorNames, SolutionFile, read_solutions};

/// Why some text is not a size, a start, a format or a palette, or why a start is not on a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(String);
