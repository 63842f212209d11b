//! A solution as a picture needs it.

use anyhow::{Result, ensure};
use floodlab_core::Grid;
use floodlab_core::text::{counted, grouped};

/// In all the frames of a solution together.
const MAX_FRAME_CELLS: usize = 200_000_000;

/// A board, and how some moves change it.
pub struct Playback {
    /// The board's shape.
    pub grid: Grid,
    /// The color of each cell before the first move.
    pub cells: Vec<u8>,
    /// How each color looks, as 0xRRGGBB. If this is empty, the colors' names decide.
    pub shades: &'static [u32],
    /// What the moves do.
    pub changes: Changes,
}

/// What some moves do to a board.
pub enum Changes {
    /// One area grows, and takes the color of each move.
    Growth {
        /// The cell that it grows from.
        start: usize,
        /// The color of each move.
        colors: Vec<u8>,
        /// For each cell, the number of the move that takes it, or 0 if the area has it from the start.
        taken_by: Vec<u32>,
    },
    /// Each move is made on a cell, and may change any.
    Frames(Vec<Frame>),
}

impl Changes {
    /// A frame for each of so many `moves`, unless they would take too much memory.
    pub fn frames(grid: Grid, moves: usize, frames: impl Iterator<Item = Result<Frame>>) -> Result<Self> {
        ensure!(
            moves * grid.area() <= MAX_FRAME_CELLS,
            "a frame for each of {} is over the limit of {} cells in all",
            counted(moves, "move"),
            grouped(MAX_FRAME_CELLS)
        );
        frames.collect::<Result<_>>().map(Self::Frames)
    }
}

/// The board after a move.
pub struct Frame {
    /// Such as "click 5".
    pub title: String,
    /// The cell on which the move was made.
    pub mark: usize,
    /// The color of each cell.
    pub cells: Vec<u8>,
}
