//! A rectangle of squares or hexagons.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{MAX_EDGES, Strip};

/// The most cells that a board may have: 4096x4096.
pub const MAX_CELLS: usize = 1 << 24;

/// Why some numbers do not make a grid or a graph.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum GridError {
    #[error("a board needs at least one row and one column")]
    Empty,
    #[error("{width}x{height} is over the limit of {MAX_CELLS} cells")]
    TooLarge { width: usize, height: usize },
    #[error("expected 4, 6 or 8, not `{0}`")]
    Neighbors(String),
    #[error("a graph has 1 to {MAX_CELLS} vertices and up to {MAX_EDGES} edges")]
    GraphSize,
    #[error("an edge ends at vertex {0}, counted from 0, which the graph does not have")]
    Edge(u32),
}

/// Which cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Neighbors {
    /// Cells that share a side.
    Four = 4,
    /// Hexagons: those four, and the cells up right and down left.
    Six = 6,
    /// Cells that share a side or a corner.
    Eight = 8,
}

impl TryFrom<u8> for Neighbors {
    type Error = GridError;

    fn try_from(count: u8) -> Result<Self, GridError> {
        match count {
            4 => Ok(Self::Four),
            6 => Ok(Self::Six),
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

/// A rectangle of cells, numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    neighbors: Neighbors,
    wraps: bool,
}

impl Grid {
    /// A grid of 1 to [`MAX_CELLS`] cells.
    pub fn new(width: usize, height: usize, neighbors: Neighbors) -> Result<Self, GridError> {
        match width.saturating_mul(height) {
            0 => Err(GridError::Empty),
            1..=MAX_CELLS => Ok(Self { width, height, neighbors, wraps: false }),
            _ => Err(GridError::TooLarge { width, height }),
        }
    }

    /// The same grid, in which opposite edges touch if it `wraps`.
    pub fn wrapped(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// Whether opposite edges touch.
    pub fn wraps(&self) -> bool {
        self.wraps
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

    /// The row or column `step` from `place`, if there is one among the `count`.
    #[inline]
    fn shifted(&self, place: usize, step: isize, count: usize) -> Option<usize> {
        match place.wrapping_add_signed(step) {
            inside if inside < count => Some(inside),
            _ => self.wraps.then(|| count - 1 - place),
        }
    }

    /// Calls `visit` with each cell that touches `cell`. Where a narrow grid wraps, one may come twice, or be `cell`.
    #[inline]
    pub fn around(&self, cell: usize, mut visit: impl FnMut(usize)) {
        let (row, column) = (cell / self.width, cell % self.width);
        for &(up, right) in self.steps() {
            for (down, right) in [(-up, right), (up, -right)] {
                if let (Some(row), Some(column)) =
                    (self.shifted(row, down, self.height), self.shifted(column, right, self.width))
                {
                    visit(row * self.width + column);
                }
            }
        }
    }

    /// Calls `visit` with each pair of cells that touch, a row at a time.
    #[inline]
    pub fn strips(&self, mut visit: impl FnMut(Strip)) {
        let width = self.width;
        for row in 0..self.height {
            for &(up, right) in self.steps() {
                let Some(above) = self.shifted(row, -up, self.height) else { continue };
                let (first, second, count) = (above * width, row * width, width - right.unsigned_abs());
                let (to_right, to_left) = (usize::from(right > 0), usize::from(right < 0));
                visit(Strip { first: first + to_right, second: second + to_left, count });
                if self.wraps && right != 0 {
                    visit(Strip { first: first + to_left * count, second: second + to_right * count, count: 1 });
                }
            }
        }
    }
}
