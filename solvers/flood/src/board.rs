//! A Flood-It board as cells.

use floodlab_core::{Grid, GridError, Neighbors};
use serde::{Deserialize, Serialize};

use crate::MAX_COLORS;

/// Why some numbers do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BoardError {
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("a board has 1 to {MAX_COLORS} colors, not {0}")]
    Colors(usize),
    #[error("expected {expected} cells, found {found}")]
    CellCount { expected: usize, found: usize },
    #[error("cell {cell} has color {color}, but the board has only {colors} colors")]
    CellColor { cell: usize, color: u8, colors: usize },
    #[error("the start, cell {start}, is outside a board of {cells} cells")]
    Start { start: usize, cells: usize },
}

/// A colored grid with a start cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Encoded", try_from = "Encoded")]
pub struct Board {
    grid: Grid,
    colors: usize,
    cells: Vec<u8>,
    start: usize,
}

impl Board {
    /// A board whose `cells` go row by row, each below `colors`. Not every color has to appear.
    pub fn new(grid: Grid, colors: usize, cells: Vec<u8>, start: usize) -> Result<Self, BoardError> {
        if !(1..=MAX_COLORS).contains(&colors) {
            return Err(BoardError::Colors(colors));
        }
        if cells.len() != grid.area() {
            return Err(BoardError::CellCount { expected: grid.area(), found: cells.len() });
        }
        if let Some(cell) = cells.iter().position(|&color| usize::from(color) >= colors) {
            return Err(BoardError::CellColor { cell, color: cells[cell], colors });
        }
        if start >= cells.len() {
            return Err(BoardError::Start { start, cells: cells.len() });
        }
        Ok(Self { grid, colors, cells, start })
    }

    /// The board's shape.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of colors that may be played.
    pub fn colors(&self) -> usize {
        self.colors
    }

    /// The color of each cell, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The cell from which the flood spreads.
    pub fn start(&self) -> usize {
        self.start
    }
}

/// A board as a program is sent it.
#[derive(Serialize, Deserialize)]
struct Encoded {
    width: usize,
    height: usize,
    colors: usize,
    cells: Vec<u8>,
    start: usize,
    neighbors: Neighbors,
}

impl From<Board> for Encoded {
    fn from(Board { grid, colors, cells, start }: Board) -> Self {
        Self { width: grid.width(), height: grid.height(), colors, cells, start, neighbors: grid.neighbors() }
    }
}

impl TryFrom<Encoded> for Board {
    type Error = BoardError;

    fn try_from(Encoded { width, height, colors, cells, start, neighbors }: Encoded) -> Result<Self, BoardError> {
        Self::new(Grid::new(width, height, neighbors)?, colors, cells, start)
    }
}
