//! Random walls that leave a board connected: they are leaves, taken one by one from a random spanning forest.

use floodlab_core::Grid;

use crate::random::Draws;
use crate::{Size, Start, WALL};

/// In place of a parent: the cell is on a path between the starts, or the forest has not reached it.
const ROOT: u32 = u32::MAX;
const UNREACHED: u32 = u32::MAX - 1;

/// The cells that are left if the paths from the corners to the center share only the center.
pub fn most(size: Size) -> usize {
    (size.width.saturating_sub(2) * size.height.saturating_sub(2)).saturating_sub(1)
}

/// The four corners and then the center, which are never walls.
pub fn starts(grid: Grid) -> [usize; 5] {
    Start::NAMED.map(|start| start.cell(grid).expect("every grid has these"))
}

/// Turns `count` cells, which is no more than [`most`], into walls.
pub fn place(cells: &mut [u8], grid: Grid, count: usize, draws: &mut Draws) {
    let mut parents = paths_to_center(grid, draws);
    let mut children = vec![0_u8; cells.len()];
    let mut growing = Vec::from_iter((0..cells.len() as u32).filter(|&cell| parents[cell as usize] == ROOT));
    while !growing.is_empty() {
        let parent = draws.take(&mut growing);
        grid.around(parent, |cell| {
            if parents[cell] == UNREACHED {
                parents[cell] = parent as u32;
                children[parent] += 1;
                growing.push(cell as u32);
            }
        });
    }
    let is_leaf = |cell: usize, children: &[u8]| children[cell] == 0 && parents[cell] != ROOT;
    let mut leaves = Vec::from_iter((0..cells.len() as u32).filter(|&cell| is_leaf(cell as usize, &children)));
    for _ in 0..count {
        let cell = draws.take(&mut leaves);
        let parent = parents[cell] as usize;
        cells[cell] = WALL;
        children[parent] -= 1;
        leaves.extend(is_leaf(parent, &children).then_some(parent as u32));
    }
}

/// Marks a shortest path from each corner to the center as roots.
fn paths_to_center(grid: Grid, draws: &mut Draws) -> Vec<u32> {
    let ([corners @ .., center], width) = (starts(grid), grid.width());
    let mut parents = vec![UNREACHED; grid.area()];
    parents[center] = ROOT;
    for mut cell in corners {
        while cell != center {
            parents[cell] = ROOT;
            let (across, down) = ((cell % width).abs_diff(center % width), (cell / width).abs_diff(center / width));
            cell = match draws.below((across + down) as u64) < across as u64 {
                true if cell % width < center % width => cell + 1,
                true => cell - 1,
                false if cell < center => cell + width,
                false => cell - width,
            };
        }
    }
    parents
}
