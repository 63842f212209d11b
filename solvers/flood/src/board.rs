//! A Flood-It board as cells.

use floodlab_core::{Grid, GridError, Neighbors, Topology};
use serde::{Deserialize, Serialize};

use crate::{MAX_COLORS, WALL};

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
    #[error("the start is a wall: choose another")]
    StartOnWall,
}

/// Colored cells, some of which may be walls, with a start cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Encoded", try_from = "Encoded")]
pub struct Board {
    topology: Topology,
    colors: usize,
    cells: Vec<u8>,
    start: usize,
}

impl Board {
    /// A board whose `cells` go row by row, each below `colors` or a [`WALL`]. Not every color has to appear.
    pub fn new(topology: impl Into<Topology>, colors: usize, cells: Vec<u8>, start: usize) -> Result<Self, BoardError> {
        let topology = topology.into();
        if !(1..=MAX_COLORS).contains(&colors) {
            return Err(BoardError::Colors(colors));
        }
        if cells.len() != topology.area() {
            return Err(BoardError::CellCount { expected: topology.area(), found: cells.len() });
        }
        if let Some(cell) = cells.iter().position(|&color| usize::from(color) >= colors && color != WALL) {
            return Err(BoardError::CellColor { cell, color: cells[cell], colors });
        }
        match cells.get(start) {
            None => Err(BoardError::Start { start, cells: cells.len() }),
            Some(&WALL) => Err(BoardError::StartOnWall),
            Some(_) => Ok(Self { topology, colors, cells, start }),
        }
    }

    /// Which cells touch, if neither is a wall.
    pub fn topology(&self) -> &Topology {
        &self.topology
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

/// A board as JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Encoded {
    width: usize,
    height: usize,
    colors: usize,
    cells: Vec<Option<u8>>,
    start: usize,
    /// A graph has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    neighbors: Option<Neighbors>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    wrap: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Vec<[u32; 2]>>,
}

impl Encoded {
    /// A graph always has its edges. A program is also given those of any grid but a plain one, to spare it the rules.
    pub(crate) fn new(board: &Board, is_for_program: bool) -> Self {
        let (Board { topology, colors, cells, start }, grid) = (board, board.topology.grid());
        let is_plain = |grid: Grid| grid.neighbors() != Neighbors::Six && !grid.wraps() && !cells.contains(&WALL);
        let is_open = |edge: &[u32; 2]| edge.iter().all(|&cell| cells[cell as usize] != WALL);
        let has_edges = grid.is_none_or(|grid| is_for_program && !is_plain(grid));
        Self {
            width: topology.width(),
            height: topology.height(),
            colors: *colors,
            cells: cells.iter().map(|&color| (color != WALL).then_some(color)).collect(),
            start: *start,
            neighbors: grid.map(|grid| grid.neighbors()),
            wrap: grid.is_some_and(|grid| grid.wraps()),
            edges: has_edges.then(|| topology.edges().into_iter().filter(is_open).collect()),
        }
    }
}

impl From<Board> for Encoded {
    fn from(board: Board) -> Self {
        Self::new(&board, false)
    }
}

impl TryFrom<Encoded> for Board {
    type Error = BoardError;

    fn try_from(
        Encoded { width, height, colors, cells, start, neighbors, wrap, edges }: Encoded,
    ) -> Result<Self, BoardError> {
        let topology = match neighbors {
            Some(neighbors) => Grid::new(width, height, neighbors)?.wrapped(wrap).into(),
            None => Topology::graph(width, &edges.unwrap_or_default())?,
        };
        Self::new(topology, colors, cells.into_iter().map(|color| color.unwrap_or(WALL)).collect(), start)
    }
}
