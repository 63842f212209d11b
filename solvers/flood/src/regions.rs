//! The graph of a board's one-colored regions.

use floodlab_core::{Budget, Graph, Limit, Outcome};

use crate::patches::Patches;
use crate::{Board, Mosaic, Move, WALL};

const UNNUMBERED: u32 = u32::MAX;
/// The graph of a board this small takes less than a millisecond, and is built however late it is.
const INSTANT_CELLS: usize = 1 << 14;

/// The regions of a board and which of them touch.
///
/// Region 0 holds the start cell, and the others are numbered by their distance from it. So a flood is
/// mostly low numbers, and its front is a narrow range. Those of other pieces follow, a piece at a time.
#[derive(Clone, Debug)]
pub struct RegionGraph {
    colors: usize,
    pieces: usize,
    color: Vec<u8>,
    area: Vec<u32>,
    /// Where each region's neighbors begin in `adjacent`, and lastly where they all end.
    first_adjacent: Vec<u32>,
    adjacent: Vec<u32>,
}

impl RegionGraph {
    /// The graph, whatever it takes.
    pub fn new(board: &Board) -> Self {
        Self::within(board, &Budget::unlimited()).expect("there is no limit")
    }

    /// Finds the regions breadth first, in time linear in the number of cells, if `budget` allows it.
    pub fn within(board: &Board, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self::build(board, board.start(), false, budget)?.0)
    }

    /// The same from the cell `start`, which is no wall, with the first cell of each region.
    pub fn with_cells(mosaic: &Mosaic, start: usize, budget: &Budget) -> Result<(Self, Vec<u32>), Limit> {
        Self::build(mosaic, start, true, budget)
    }

    fn build(board: &Mosaic, start: usize, locates: bool, budget: &Budget) -> Result<(Self, Vec<u32>), Limit> {
        let (cells, pairs) = (board.cells().len(), board.topology().most_pairs());
        budget.check_memory(if locates { 32 } else { 24 } * cells + 16 * pairs)?;
        let check_time = || if cells > INSTANT_CELLS { budget.check_time() } else { Ok(()) };
        let Patches { color, area, first_cell, start, borders } = Patches::new(board, start, locates, check_time)?;
        let regions = color.iter().filter(|&&color| color != WALL).count();
        check_time()?;
        let touching = Graph::new(color.len(), &borders).expect("a board has no more patches than cells");
        drop(borders);

        // Each list is written one past its end, and grows only if the entry was new. That spares a branch.
        let (mut patch_of, mut numbered) = (vec![start; regions + 1], 1);
        let (mut adjacent, mut listed) = (vec![0; 2 * touching.edges()], 0);
        let mut first_adjacent = vec![0; regions + 1];
        // For each patch: its region, and the last region that listed it.
        let mut seen = vec![[UNNUMBERED; 2]; color.len()];
        seen[start as usize][0] = 0;
        let (mut pieces, mut others) = (1, (0..color.len()).filter(|&patch| color[patch] != WALL));
        for region in 0..regions {
            if region == numbered {
                let patch = others.find(|&patch| seen[patch][0] == UNNUMBERED).expect("a region is left");
                (seen[patch][0], patch_of[region], numbered, pieces) =
                    (region as u32, patch as u32, numbered + 1, pieces + 1);
            }
            if region % INSTANT_CELLS == 0 {
                check_time()?;
            }
            for &other in touching.neighbors(patch_of[region] as usize) {
                let [number, listed_by] = seen[other as usize];
                let neighbor = number.min(numbered as u32);
                (seen[other as usize], patch_of[numbered], adjacent[listed]) =
                    ([neighbor, region as u32], other, neighbor);
                numbered += usize::from(number == UNNUMBERED);
                listed += usize::from(listed_by != region as u32);
            }
            first_adjacent[region + 1] = listed as u32;
        }
        adjacent.truncate(listed);
        let patches = || patch_of[..regions].iter().map(|&patch| patch as usize);
        let cells = if locates { patches().map(|patch| first_cell[patch]).collect() } else { Vec::new() };
        let graph = Self {
            colors: board.colors(),
            pieces,
            color: patches().map(|patch| color[patch]).collect(),
            area: patches().map(|patch| area[patch]).collect(),
            first_adjacent,
            adjacent,
        };
        Ok((graph, cells))
    }

    /// Gives `solve` the graph of `board`, unless building it hits a limit or shows that there is no solution.
    pub fn solve(board: &Board, budget: &Budget, solve: impl FnOnce(&Self) -> Outcome<Move>) -> Outcome<Move> {
        match Self::within(board, budget) {
            Ok(graph) if graph.pieces > 1 => Outcome::unsolvable(),
            Ok(graph) => solve(&graph),
            // Every color but the start's must be played.
            Err(limit) => Outcome::stopped(limit, None, board.colors_present().count_ones() as usize - 1),
        }
    }

    /// The number of parts that do not touch each other. The flood reaches only the first.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The number of regions, at least 1.
    #[inline]
    pub fn regions(&self) -> usize {
        self.color.len()
    }

    /// The board's number of colors.
    #[inline]
    pub fn colors(&self) -> usize {
        self.colors
    }

    /// A region's color.
    #[inline]
    pub fn color(&self, region: usize) -> u8 {
        self.color[region]
    }

    /// A region's number of cells.
    #[inline]
    pub fn area(&self, region: usize) -> u32 {
        self.area[region]
    }

    /// Each region's number of cells.
    pub(crate) fn areas(&self) -> &[u32] {
        &self.area
    }

    /// The regions that touch `region`, each once and in no particular order.
    #[inline]
    pub fn neighbors(&self, region: usize) -> &[u32] {
        &self.adjacent[self.first_adjacent[region] as usize..self.first_adjacent[region + 1] as usize]
    }

    /// The memory that the graph holds.
    pub fn bytes(&self) -> usize {
        self.color.capacity() + 4 * (self.area.capacity() + self.first_adjacent.capacity() + self.adjacent.capacity())
    }
}
