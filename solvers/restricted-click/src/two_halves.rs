//! The original study's way to solve 4x4.

use std::ops::Range;

use floodlab_bfs::Bfs;
use floodlab_core::{Budget, Declaration, Declared, Outcome, Settings, Solver, Status};

use crate::coloring::{BLUE, Coloring, WHITE};
use crate::rules::Rules;
use crate::{Board, Layout, Move, puzzle};

/// Puts the top half right by a shortest path, and then the bottom half without disturbing it.
///
/// Each half is clicked only within itself. Ties go to the lowest square. Of an odd number of rows, the bottom half has
/// the middle one.
#[derive(Clone, Copy, Debug)]
pub struct TwoHalves;

impl Solver<Board> for TwoHalves {
    fn solve(&self, board: &Board, budget: &Budget) -> Outcome<Move> {
        let (rules, [mut coloring, _]) = (board.rules(), board.ends());
        let middle = rules.grid.height() / 2 * rules.grid.width();
        let mut clicks = Vec::new();
        for half in [0..middle, middle..rules.grid.area()].into_iter().filter(|half| !half.is_empty()) {
            let last_click = clicks.last().copied().or(board.last_click());
            let outcome = solve_half(board, coloring, last_click, half.clone(), budget);
            let Some(found) = outcome.moves else {
                let status = if outcome.status == Status::Unsolvable { Status::GaveUp } else { outcome.status };
                return Outcome { status, ..Outcome::gave_up() };
            };
            for square in found.into_iter().map(|square| half.start + usize::from(square)) {
                coloring = rules.click(coloring, square).expect("a half allows no more than the board does");
                clicks.push(square as Move);
            }
        }
        Outcome::feasible(clicks, 0)
    }
}

/// Solves the squares of `half` as a board of their own.
fn solve_half(
    board: &Board,
    coloring: Coloring,
    last_click: Option<Move>,
    half: Range<usize>,
    budget: &Budget,
) -> Outcome<Move> {
    let width = board.goal().width();
    let goal = Layout::new(width, half.len() / width, board.goal().cells()[half.clone()].into()).expect("whole rows");
    let mut rules = Rules::new(&goal, board.options());
    rules.allowed = board.rules().allowed.map(|squares| squares >> half.start & ((1 << half.len()) - 1));
    if half.start > 0 {
        // Only a red click on the first row leaves the row above it alone.
        rules.allowed[WHITE..=BLUE].iter_mut().for_each(|squares| *squares &= !0 << width);
    }
    let last_click =
        last_click.filter(|&square| half.contains(&square.into())).map(|square| square - half.start as Move);
    let start: Vec<u8> = half.map(|square| coloring.color(square) as u8).collect();
    puzzle::search(&Bfs, &rules, Coloring::of(&start), last_click, Coloring::of(goal.cells()), budget)
}

impl Declared for TwoHalves {
    const DECLARATION: Declaration = Declaration {
        name: "two-halves",
        summary: "The original study's method: the top half by a shortest path, then the bottom half",
        exact: false,
        parameters: &[],
    };

    fn from_settings(_: &Settings) -> Self {
        Self
    }
}
