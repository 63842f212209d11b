//! What the tests of every Tricolor solver share: small boards, and their optima by brute force.

use std::collections::HashSet;

use floodlab_core::Neighbors;
use floodlab_generator::random_cells;

use crate::replay::play;
use crate::{Board, Clicks, Layout, Options};

/// The length of a shortest solution, if there is one, by a literal forward search over (colors, last click).
pub fn brute_force(board: &Board) -> Option<usize> {
    let mut layer = vec![(board.start().cells().to_vec(), board.last_click().map(usize::from))];
    let (mut seen, mut length) = (HashSet::new(), 0);
    while !layer.iter().any(|(cells, _)| cells == board.goal().cells()) {
        let children = layer.iter().flat_map(|(cells, last)| {
            let clicks = (0..cells.len()).filter(move |&click| board.options().allow_repeats || Some(click) != *last);
            clicks.filter_map(|click| Some((play(board, cells, click)?, Some(click))))
        });
        layer = children.filter(|child| seen.insert(child.clone())).collect();
        if layer.is_empty() {
            return None;
        }
        length += 1;
    }
    Some(length)
}

/// Every combination of the options.
pub fn all_options() -> impl Iterator<Item = Options> {
    (0..12).map(|number| Options {
        neighbors: [Neighbors::Eight, Neighbors::Four][number % 2],
        clicks: Clicks::ALL[number / 2 % 3],
        allow_repeats: number >= 6,
    })
}

/// A layout whose colors are scrambled from `seed`.
///
/// # Panics
/// If the size is out of range.
pub fn scrambled_layout(width: usize, height: usize, seed: u64) -> Layout {
    Layout::new(width, height, random_cells(seed, width, height, 3, 0)).expect("a valid size")
}

/// Boards for [`brute_force`]: several shapes under all options, with plain and scrambled goals.
/// A third come after a click.
pub fn small_boards() -> impl Iterator<Item = Board> {
    let shapes = [(1, 1), (2, 1), (1, 3), (5, 1), (2, 2), (3, 2), (2, 3)];
    let cases = shapes.into_iter().flat_map(|shape| all_options().flat_map(move |options| [(shape, options); 2]));
    cases.zip(0..).map(|(((width, height), options), seed)| {
        let goal = if seed % 2 == 0 { scrambled_layout(1, 1, seed) } else { scrambled_layout(width, height, !seed) };
        let board = Board::new(&scrambled_layout(width, height, seed + 1000), &goal, options).expect("the sizes agree");
        board.reached_by((seed % 3 == 0).then_some((seed / 3 % (width * height) as u64) as u8))
    })
}
