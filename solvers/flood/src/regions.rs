//! The graph of a board's one-colored regions.

use floodlab_core::{Budget, Limit};

use crate::Board;
use crate::patches::Patches;

const UNNUMBERED: u32 = u32::MAX;
/// The graph of a board this small takes less than a millisecond, and is built however late it is.
const INSTANT_CELLS: usize = 1 << 14;

/// The regions of a board and which of them touch.
///
/// Region 0 holds the start cell, and the others are numbered by their distance from it. So a flood is
/// mostly low numbers, and its front is a narrow range.
#[derive(Clone, Debug)]
pub struct RegionGraph {
    colors: usize,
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
        let grid = board.grid();
        budget.check_memory(grid.area() * (24 + 8 * grid.neighbors() as usize))?;
        let check_time = || if grid.area() > INSTANT_CELLS { budget.check_time() } else { Ok(()) };
        let Patches { color, area, start, borders } = Patches::new(board, check_time)?;
        let regions = color.len();
        check_time()?;
        let (first_touching, touching) = by_patch(regions, borders);

        // Each list is written one past its end, and grows only if the entry was new. That spares a branch.
        let (mut patch_of, mut numbered) = (vec![start; regions + 1], 1);
        let (mut adjacent, mut listed) = (vec![0; touching.len()], 0);
        let mut first_adjacent = vec![0; regions + 1];
        // For each patch: its region, and the last region that listed it.
        let mut seen = vec![[UNNUMBERED; 2]; regions];
        seen[start as usize][0] = 0;
        for region in 0..regions {
            if region % INSTANT_CELLS == 0 {
                check_time()?;
            }
            let patch = patch_of[region] as usize;
            for &other in &touching[first_touching[patch] as usize..first_touching[patch + 1] as usize] {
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
        Ok(Self {
            colors: board.colors(),
            color: patches().map(|patch| color[patch]).collect(),
            area: patches().map(|patch| area[patch]).collect(),
            first_adjacent,
            adjacent,
        })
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

/// The patches across each patch's borders, as one list and the places where each patch's part of it begins.
fn by_patch(patches: usize, borders: Vec<[u32; 2]>) -> (Vec<u32>, Vec<u32>) {
    let mut first = vec![0_u32; patches + 1];
    borders.as_flattened().iter().for_each(|&patch| first[patch as usize] += 1);
    (0..patches).for_each(|patch| first[patch + 1] += first[patch]);
    let mut touching = vec![0; 2 * borders.len()];
    for [a, b] in borders {
        for (patch, other) in [(a, b), (b, a)] {
            first[patch as usize] -= 1;
            touching[first[patch as usize] as usize] = other;
        }
    }
    (first, touching)
}
