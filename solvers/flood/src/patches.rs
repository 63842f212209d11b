//! Finds the one-colored patches of a board, and where they touch.
//!
//! On a random board no branch on a cell's color can be predicted, so these loops have none.

use floodlab_core::{Limit, Strip};

use crate::{Mosaic, WALL};

/// The patches of a board, in the order of their first cells. Walls are patches that touch nothing.
pub struct Patches {
    pub color: Vec<u8>,
    pub area: Vec<u32>,
    /// The first cell of each, if they were to be located.
    pub first_cell: Vec<u32>,
    /// The patch with the start cell.
    pub start: u32,
    /// Each pair of patches that touch, once or more.
    pub borders: Vec<[u32; 2]>,
}

impl Patches {
    pub fn new(
        board: &Mosaic,
        start: usize,
        locates: bool,
        check_time: impl Fn() -> Result<(), Limit>,
    ) -> Result<Self, Limit> {
        let (topology, cells) = (board.topology(), board.cells());
        let width = topology.grid().map_or(1, |grid| grid.width());

        // A run is the cells of one color that follow each other in a row.
        let mut run_of = Vec::with_capacity(cells.len());
        let mut runs = 0;
        for row in cells.chunks_exact(width) {
            run_of.push(runs);
            run_of.extend(row.windows(2).map(|pair| {
                runs += u32::from(pair[0] != pair[1]);
                runs
            }));
            runs += 1;
        }
        check_time()?;

        // Pairs of runs that touch: those of two colors fill the list from the front, and the others from the back.
        let mut pairs = vec![[0; 2]; topology.most_pairs() + 1];
        let (mut borders, mut joins) = (0, pairs.len() - 1);
        topology.strips(|Strip { first, second, count }| {
            let colors = cells[first..][..count].iter().zip(&cells[second..]);
            let mut last = [0; 2];
            for ((&a, &b), (color_a, color_b)) in run_of[first..].iter().zip(&run_of[second..]).zip(colors) {
                let is_new = ((a != last[0]) | (b != last[1])) & (a != b);
                last = [a, b];
                (pairs[borders], pairs[joins]) = (last, last);
                borders += usize::from(is_new & (color_a != color_b) & (*color_a != WALL) & (*color_b != WALL));
                joins -= usize::from(is_new & (color_a == color_b));
            }
        });

        check_time()?;
        let (patch_of, patches) = join(runs, &pairs[joins + 1..]);
        let (mut color, mut area) = (vec![0; patches], vec![0; patches]);
        for (&run, &cell) in run_of.iter().zip(cells) {
            let patch = patch_of[run as usize] as usize;
            (color[patch], area[patch]) = (cell, area[patch] + 1);
        }
        let mut first_cell = Vec::new();
        if locates {
            first_cell.resize(patches, 0);
            for (cell, &run) in run_of.iter().enumerate().rev() {
                first_cell[patch_of[run as usize] as usize] = cell as u32;
            }
        }
        pairs.truncate(borders);
        pairs.as_flattened_mut().iter_mut().for_each(|run| *run = patch_of[*run as usize]);
        Ok(Self { color, area, first_cell, start: patch_of[run_of[start] as usize], borders: pairs })
    }
}

/// Union-find: the patch of each run once `joins` are joined, and the number of patches.
fn join(runs: u32, joins: &[[u32; 2]]) -> (Vec<u32>, usize) {
    let mut parent: Vec<u32> = (0..runs).collect();
    for pair in joins.iter().rev() {
        let [a, b] = pair.map(|mut run| {
            loop {
                let above = parent[parent[run as usize] as usize];
                parent[run as usize] = above;
                if parent[above as usize] == above {
                    break above;
                }
                run = above;
            }
        });
        parent[a.max(b) as usize] = a.min(b);
    }
    // A parent comes before its child, so it has its patch by then.
    let mut patches = 0;
    for run in 0..parent.len() {
        let above = parent[run] as usize;
        parent[run] = patches;
        parent[run] = parent[above];
        patches += u32::from(above == run);
    }
    (parent, patches as usize)
}
