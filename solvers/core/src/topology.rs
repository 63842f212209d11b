//! Which cells of a board touch. Every puzzle gets its adjacency from here.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most cells that a board may have: 4096x4096.
pub const MAX_CELLS: usize = 1 << 24;

/// Why some numbers do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum GridError {
    #[error("a board needs at least one row and one column")]
    Empty,
    #[error("{width}x{height} is over the limit of {MAX_CELLS} cells")]
    TooLarge { width: usize, height: usize },
    #[error("expected 4 or 8, not `{0}`")]
    Neighbors(String),
}

/// Which cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Neighbors {
    /// Cells that share a side.
    Four = 4,
    /// Cells that share a side or a corner.
    Eight = 8,
}

impl TryFrom<u8> for Neighbors {
    type Error = GridError;

    fn try_from(count: u8) -> Result<Self, GridError> {
        match count {
            4 => Ok(Self::Four),
            8 => Ok(Self::Eight),
            _ => Err(GridError::Neighbors(count.to_string())),
        }
    }
}

impl FromStr for Neighbors {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        text.parse::<u8>().map_err(|_| GridError::Neighbors(text.into()))?.try_into()
    }
}

impl From<Neighbors> for u8 {
    fn from(neighbors: Neighbors) -> u8 {
        neighbors as u8
    }
}

/// Some pairs of cells that touch: `first + i` and `second + i`, for each `i` below `count`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the type says it")]
pub struct Strip {
    pub first: usize,
    pub second: usize,
    pub count: usize,
}

/// A rectangle of cells, numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    neighbors: Neighbors,
}

impl Grid {
    /// A grid of 1 to [`MAX_CELLS`] cells.
    pub fn new(width: usize, height: usize, neighbors: Neighbors) -> Result<Self, GridError> {
        match width.saturating_mul(height) {
            0 => Err(GridError::Empty),
            1..=MAX_CELLS => Ok(Self { width, height, neighbors }),
            _ => Err(GridError::TooLarge { width, height }),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// Which cells touch.
    pub fn neighbors(&self) -> Neighbors {
        self.neighbors
    }

    /// The rows up and the columns right from a cell to half of its neighbors. The other half lie opposite.
    fn steps(&self) -> &'static [(isize, isize)] {
        &[(0, -1), (1, 0), (1, 1), (1, -1)][..self.neighbors as usize / 2]
    }

    /// Calls `visit` with each cell that touches `cell`.
    #[inline]
    pub fn around(&self, cell: usize, mut visit: impl FnMut(usize)) {
        let (row, column) = (cell / self.width, cell % self.width);
        for &(up, right) in self.steps() {
            for (down, right) in [(-up, right), (up, -right)] {
                let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                if row < self.height && column < self.width {
                    visit(row * self.width + column);
                }
            }
        }
    }

    /// Calls `visit` with each pair of cells that touch, a row at a time.
    #[inline]
    pub fn strips(&self, mut visit: impl FnMut(Strip)) {
        for row in 0..self.height {
            for &(up, right) in self.steps().iter().filter(|&&(up, _)| up as usize <= row) {
                let second = row * self.width + usize::from(right < 0);
                let first = (second - up as usize * self.width).wrapping_add_signed(right);
                visit(Strip { first, second, count: self.width - right.unsigned_abs() });
            }
        }
    }
}
