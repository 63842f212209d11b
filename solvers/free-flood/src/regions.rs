//! The graph of a board's regions, and where each lies.

use std::ops::Range;

use floodlab_core::{Budget, Limit};
use floodlab_flood::RegionGraph;

use crate::Board;

/// The regions of all pieces of a board.
#[derive(Clone, Debug)]
pub struct Regions {
    /// A piece's regions are consecutive, and numbered by their distance from its first.
    pub graph: RegionGraph,
    cells: Vec<u32>,
}

impl Regions {
    /// The regions, whatever it takes.
    pub fn new(board: &Board) -> Self {
        Self::within(board, &Budget::unlimited()).expect("there is no limit")
    }

    /// Finds the regions in time linear in the number of cells, if `budget` allows it.
    pub fn within(board: &Board, budget: &Budget) -> Result<Self, Limit> {
        RegionGraph::with_cells(board, board.first_cell() as usize, budget).map(|(graph, cells)| Self { graph, cells })
    }

    /// A region's first cell, row by row.
    pub fn cell(&self, region: usize) -> u32 {
        self.cells[region]
    }

    /// The regions of each piece.
    pub fn pieces(&self) -> impl Iterator<Item = Range<usize>> {
        let has_parent = |region: usize| self.graph.neighbors(region).iter().any(|&other| (other as usize) < region);
        let mut first = 0;
        (1..=self.cells.len())
            .filter(move |&end| end == self.cells.len() || !has_parent(end))
            .map(move |end| std::mem::replace(&mut first, end)..end)
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.graph.bytes() + 4 * self.cells.capacity()
    }
}
