//! What the tests of every solver share: small boards, and their optima by brute force.

use std::collections::HashSet;

use floodlab_core::{Grid, Neighbors, Topology};

use crate::{Board, Mosaic, WALL, is_solvable};

/// The length of a shortest solution, found by recoloring whole grids breadth first.
///
/// It shares no logic with the solvers and prunes nothing but repeats, so keep boards to about 40 cells.
/// The board must have a solution.
pub fn brute_force(board: &Board) -> usize {
    let mut layer = vec![board.cells().to_vec()];
    let mut seen = HashSet::new();
    let mut length = 0;
    while !layer.iter().any(|cells| cells.iter().all(|&color| [cells[board.start()], WALL].contains(&color))) {
        let children = layer
            .iter()
            .flat_map(|cells| (0..board.colors()).map(|color| recolor(board, cells, board.start(), color as u8)));
        layer = children.filter(|cells| seen.insert(cells.clone())).collect();
        length += 1;
    }
    length
}

/// One move from the cell `start`, as the rules of the game have it, on `cells` in the shape of `board`.
pub fn recolor(board: &Mosaic, cells: &[u8], start: usize, color: u8) -> Vec<u8> {
    let (mut cells, old) = (cells.to_vec(), cells[start]);
    let mut stack = vec![start];
    while let Some(cell) = stack.pop() {
        if old != color && cells[cell] == old {
            cells[cell] = color;
            board.topology().around(cell, |other| stack.push(other));
        }
    }
    cells
}

/// A board such as `123/112/322`, with 4 neighbors and the start at the top left. Each digit is its own color,
/// and `#` is a wall.
///
/// # Panics
/// If `text` is not such a board.
pub fn board(text: &str) -> Board {
    Board::on(mosaic(text), 0).expect("the top left is no wall")
}

/// The cells of a [`board`].
pub fn mosaic(text: &str) -> Mosaic {
    let cells: Vec<_> = text
        .chars()
        .filter(|&cell| cell != '/')
        .map(|cell| cell.to_digit(36).map_or(WALL, |color| color as u8))
        .collect();
    let height = text.split('/').count();
    let grid = Grid::new(cells.len() / height, height, Neighbors::Four).expect("a board has cells");
    let colors = cells.iter().filter(|&&color| color != WALL).max().map_or(0, |&color| usize::from(color) + 1);
    Mosaic::new(grid, colors, cells).expect("the rows have one length")
}

/// A board with 4 neighbors and the start at the top left, whose cells are scrambled from `seed`.
///
/// # Panics
/// If the size or the number of colors is out of range.
pub fn scrambled_board(width: usize, height: usize, colors: usize, seed: u64) -> Board {
    let grid = Grid::new(width, height, Neighbors::Four).expect("a valid size");
    let cells = (0..grid.area() as u64).map(|cell| (scramble(scramble(seed) ^ cell) % colors as u64) as u8);
    Board::new(grid, colors, cells.collect(), 0).expect("a valid number of colors")
}

/// Solvable boards for [`brute_force`], of every kind that [`small_boards_of_any_kind`] has.
pub fn small_boards() -> impl Iterator<Item = Board> {
    small_boards_of_any_kind().filter(is_solvable)
}

/// Boards of up to 30 cells with 1 to 6 colors and any start: grids with 4, 8 and 6 neighbors, with walls and wrapped,
/// and then trees, cliques, stars and random graphs. Some have no solution.
pub fn small_boards_of_any_kind() -> impl Iterator<Item = Board> {
    endless_small_boards().take(900)
}

/// Scrambled numbers, each below the one that it is given.
pub fn draws(seed: u64) -> impl FnMut(usize) -> usize {
    let mut draws = (0..).map(move |draw| scramble(scramble(seed) ^ !draw) as usize >> 8);
    move |end| draws.next().unwrap_or(0) % end
}

/// [`small_boards_of_any_kind`], and ever more like them.
pub fn endless_small_boards() -> impl Iterator<Item = Board> {
    (0..).map(|number: usize| {
        let mut below = draws(number as u64);
        let (width, height, colors) = (1 + below(6), 1 + below(5), 1 + below(6));
        let (mut cells, area) =
            (scrambled_board(width, height, colors, number as u64).cells().to_vec(), width * height);
        let grid = |neighbors| Grid::new(width, height, neighbors).expect("in range");
        let graph = |edges: Vec<[usize; 2]>| {
            Topology::graph(area, &Vec::from_iter(edges.iter().map(|edge| edge.map(|cell| cell as u32))))
                .expect("in range")
        };
        let (start, any) = (below(area), [Neighbors::Four, Neighbors::Six, Neighbors::Eight][below(3)]);
        let topology = match number % 12 {
            0..3 => grid(Neighbors::Four).into(),
            3 | 4 => grid(Neighbors::Eight).into(),
            5 => grid(Neighbors::Six).into(),
            6 => grid(any).wrapped(true).into(),
            7 => {
                (0..area).filter(|&cell| cell != start && below(5) == 0).for_each(|cell| cells[cell] = WALL);
                grid(any).into()
            }
            8 => graph((1..area).map(|cell| [cell, below(cell)]).collect()),
            9 => graph((0..area * area).map(|pair| [pair / area, pair % area]).collect()),
            10 => graph((1..area).map(|cell| [cell, 0]).collect()),
            _ => graph((0..2 * area).map(|_| [below(area), below(area)]).collect()),
        };
        Board::new(topology, colors, cells, start).expect("in range")
    })
}

/// One step of SplitMix64 (Steele, Lea and Flood).
fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brute_force_finds_known_optima() {
        let cases = [
            ("1", 0),
            ("11/11", 0),
            ("123/112/322", 2),
            ("213/332", 3),
            ("121/232/121", 4),
            ("012/345/679", 8),
            ("1#2/2#3/312", 6),
        ];
        for (text, optimum) in cases {
            assert_eq!(brute_force(&board(text)), optimum, "{text}");
        }
    }
}
