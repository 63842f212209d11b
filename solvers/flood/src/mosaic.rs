//! Colored cells: what the boards of Flood-It and of its relatives have in common.

use floodlab_core::{Fingerprint, Grid, GridError, Neighbors, Topology};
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

/// Colored cells, some of which may be walls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mosaic {
    topology: Topology,
    colors: usize,
    cells: Vec<u8>,
}

impl Mosaic {
    /// The `cells` go row by row, each below `colors` or a [`WALL`]. Not every color has to appear.
    pub fn new(topology: impl Into<Topology>, colors: usize, cells: Vec<u8>) -> Result<Self, BoardError> {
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
        Ok(Self { topology, colors, cells })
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

    /// A bit for each color that appears.
    pub fn colors_present(&self) -> u64 {
        self.cells.iter().filter(|&&color| color != WALL).fold(0, |set, color| set | 1 << color)
    }

    /// A hash of the cells as a board of `puzzle`, whose own `rule` is one number.
    pub fn fingerprint(&self, puzzle: &str, rule: usize) -> Fingerprint {
        let (topology, grid) = (&self.topology, self.topology.grid());
        let shape = [topology.width(), grid.map_or(0, |grid| grid.neighbors() as usize), self.colors, rule];
        let wrap = if grid.is_some_and(|grid| grid.wraps()) { "wrap" } else { "" };
        let edges = if grid.is_none() { topology.edges() } else { Vec::new() };
        let content = Fingerprint::of(puzzle).and(wrap).and(&self.cells).and_numbers(shape);
        content.and_numbers(edges.as_flattened().iter().map(|&cell| cell as usize))
    }
}

/// A board as JSON: a [`Mosaic`], and the keys of its puzzle's own rule `R`.
#[derive(Serialize, Deserialize)]
pub struct Encoded<R> {
    width: usize,
    height: usize,
    colors: usize,
    cells: Vec<Option<u8>>,
    #[serde(flatten)]
    rule: R,
    /// A graph has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    neighbors: Option<Neighbors>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    wrap: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Vec<[u32; 2]>>,
}

impl<R> Encoded<R> {
    /// A graph always has its edges. A program is also given those of any grid but a plain one, to spare it the rules.
    pub fn new(mosaic: &Mosaic, rule: R, is_for_program: bool) -> Self {
        let (Mosaic { topology, colors, cells }, grid) = (mosaic, mosaic.topology.grid());
        let is_plain = |grid: Grid| grid.neighbors() != Neighbors::Six && !grid.wraps() && !cells.contains(&WALL);
        let has_edges = grid.is_none_or(|grid| is_for_program && !is_plain(grid));
        Self {
            width: topology.width(),
            height: topology.height(),
            colors: *colors,
            cells: cells.iter().map(|&color| (color != WALL).then_some(color)).collect(),
            rule,
            neighbors: grid.map(|grid| grid.neighbors()),
            wrap: grid.is_some_and(|grid| grid.wraps()),
            edges: has_edges.then(|| topology.edges_among(|cell| cells[cell] != WALL)),
        }
    }

    /// Checks the cells, and gives them with the rule.
    pub fn decode(self) -> Result<(Mosaic, R), BoardError> {
        let Self { width, height, colors, cells, rule, neighbors, wrap, edges } = self;
        let topology = match neighbors {
            Some(neighbors) => Grid::new(width, height, neighbors)?.wrapped(wrap).into(),
            None => Topology::graph(width, &edges.unwrap_or_default())?,
        };
        Ok((Mosaic::new(topology, colors, cells.into_iter().map(|color| color.unwrap_or(WALL)).collect())?, rule))
    }
}
