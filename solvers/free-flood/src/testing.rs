//! What the tests of every solver share: small boards, and their optima by brute force.

use std::collections::HashSet;

use floodlab_flood::testing::{draws, endless_small_boards, mosaic, recolor};
use floodlab_flood::{Mosaic, WALL};

use crate::{Board, Regions};

/// The length of a shortest solution, found by recoloring whole boards breadth first.
///
/// It tries every color on every region, shares no logic with the solvers and prunes nothing but repeats. So keep
/// boards to about 10 regions.
pub fn brute_force(board: &Board) -> usize {
    let is_goal = |cells: &Vec<u8>| {
        let mut colors = cells.iter().copied().filter(|&color| color != WALL);
        let goal = board.target().or_else(|| colors.next());
        colors.all(|color| Some(color) == goal)
    };
    let (mut layer, mut seen, mut length) = (vec![board.cells().to_vec()], HashSet::new(), 0);
    while !layer.iter().any(is_goal) {
        let mut children = Vec::new();
        for cells in &layer {
            // Each region becomes a wall here once it has been played.
            let mut unplayed = cells.clone();
            while let Some(cell) = unplayed.iter().position(|&color| color != WALL) {
                unplayed = recolor(board, &unplayed, cell, WALL);
                let results = (0..board.colors() as u8).map(|color| recolor(board, cells, cell, color));
                children.extend(results.filter(|child| !seen.contains(child) && seen.insert(child.clone())));
            }
        }
        (layer, length) = (children, length + 1);
    }
    length
}

/// A board such as `121/232/121`, with 4 neighbors and no target. Each digit is its own color, and `#` is a wall.
///
/// # Panics
/// If `text` is not such a board.
pub fn board(text: &str) -> Board {
    Board::new(mosaic(text), None).expect("some cell is no wall")
}

/// The same with a target, which may be a color that it lacks.
pub fn board_with_target(text: &str, target: u8) -> Board {
    let cells = mosaic(text);
    let colors = cells.colors().max(usize::from(target) + 1);
    let cells = Mosaic::new(cells.topology().clone(), colors, cells.cells().into()).expect("the target is a color");
    Board::new(cells, Some(target)).expect("some cell is no wall")
}

/// A few hundred of the [`endless_boards`], on which [`brute_force`] is quick.
pub fn small_boards() -> impl Iterator<Item = Board> {
    endless_boards(20_000).take(400)
}

/// Grids with 4, 6 and 8 neighbors, with walls and wrapped, trees, cliques, stars and random graphs. Half have a
/// target, and many are in pieces. The regions of each can be colored in at most `most_colorings` ways, and few are
/// much smaller than that allows.
pub fn endless_boards(most_colorings: usize) -> impl Iterator<Item = Board> {
    endless_small_boards().zip(0_u64..).filter_map(move |(board, number)| {
        let (mut below, mut cells) = (draws(!number), board.cells().to_vec());
        if below(5) == 0 {
            cells.iter_mut().filter(|_| below(3) == 0).for_each(|color| *color = WALL);
        }
        let target = (below(2) == 0).then(|| below(board.colors()) as u8);
        let board = Board::new(Mosaic::new(board.topology().clone(), board.colors(), cells).ok()?, target).ok()?;
        let colorings = board.colors().checked_pow(Regions::new(&board).graph.regions() as u32)?;
        (colorings <= most_colorings && (colorings > most_colorings / 100 || below(20) == 0)).then_some(board)
    })
}
