//! The levels by themselves, as the starts alone settle most small boards, and the whole solver at its limits.

use floodlab_astar::AStar;
use floodlab_core::{Limits, Problem, Status};
use floodlab_flood::Mosaic;
use floodlab_flood::testing::scrambled_board;

use super::levels::{Findings, Pass};
use super::*;
use crate::piece::Piece;
use crate::testing::{brute_force, endless_boards};
use crate::{Regions, replay};

fn scrambled(width: usize, height: usize, colors: usize, seed: u64) -> Board {
    Board::new(Mosaic::clone(&scrambled_board(width, height, colors, seed)), None).unwrap()
}

fn with_target(board: &Board, target: Option<u8>) -> Board {
    Board::new(Mosaic::clone(board), target).unwrap()
}

/// The board's only piece, if it takes a move.
fn only_piece(board: &Board) -> Option<Piece> {
    let regions = Regions::new(board);
    let count = regions.graph.regions();
    (regions.graph.pieces() == 1 && count > 1).then(|| Piece::new(&regions, 0..count))
}

/// One pass, whose solutions are replayed.
fn pass(board: &Board, piece: &Piece, allowance: usize, width: usize) -> Findings {
    let findings = Pass { allowance, width, may_narrow: true }.run(piece, &Budget::unlimited()).unwrap();
    for moves in &findings.solutions {
        let played = Vec::from_iter(moves.iter().map(|&(region, color)| (piece.cells[region as usize], color)));
        assert!(moves.len() <= allowance && replay(&with_target(board, None), &played).is_ok(), "{board:?}");
    }
    findings
}

/// With no move to spare, a pass finds just the colors in which `optimum` says that the board can end soonest.
/// Returns whether its solution plays more than one region.
fn check_endings(board: &Board, optimum: impl Fn(&Board) -> usize) -> bool {
    let Some(piece) = only_piece(board) else { return false };
    let lengths = Vec::from_iter((0..board.colors() as u8).map(|color| optimum(&with_target(board, Some(color)))));
    let least = *lengths.iter().min().unwrap();
    let Findings { solutions, is_complete } = pass(board, &piece, least, usize::MAX);
    let mut endings = Vec::from_iter(solutions.iter().map(|moves| usize::from(moves[least - 1].1)));
    endings.sort_unstable();
    assert!(
        is_complete && endings.into_iter().eq((0..lengths.len()).filter(|&color| lengths[color] == least)),
        "{board:?}"
    );
    let fixed = |region| floodlab_sweep::Sweep.solve(&piece.flood_from(region), &Budget::unlimited()).lower_bound;
    (0..piece.regions()).all(|region| fixed(region) > least)
}

#[test]
fn the_levels_find_each_ending_that_brute_force_does() {
    let boards = endless_boards(20_000).take(150).chain((0..40).map(|seed| scrambled(11, 1, 3, seed)));
    let freed = boards.filter(|board| check_endings(board, brute_force)).count();
    assert!(freed > 0, "no board needed two cores");
}

#[test]
fn the_levels_agree_with_astar_where_no_single_start_is_best() {
    let astar = |board: &Board| board.search(&AStar { weight: 1.0 }, &Budget::unlimited()).lower_bound;
    let shapes = [(16, 1, 4), (9, 2, 3), (7, 2, 4), (5, 4, 3)];
    let boards = shapes.into_iter().flat_map(|(w, h, colors)| (0..25).map(move |seed| scrambled(w, h, colors, seed)));
    let freed = boards.filter(|board| check_endings(board, astar)).count();
    assert!(freed >= 10, "{freed}");
}

#[test]
fn narrow_levels_give_moves_that_work_however_their_cores_overlap() {
    for (seed, (width, height, colors)) in (0..120).zip([(30, 2, 4), (14, 3, 5), (9, 9, 4), (70, 1, 3)].iter().cycle())
    {
        let board = scrambled(*width, *height, *colors, seed);
        let findings = pass(&board, &only_piece(&board).unwrap(), 60, 1 + seed as usize % 30);
        assert!(!findings.solutions.is_empty() && !findings.is_complete, "{board:?}");
    }
}

#[test]
fn more_nodes_never_make_the_solution_or_the_bound_worse() {
    let board = scrambled(9, 9, 5, 1);
    let ranges = [0, 100, 3000, 30_000, u64::MAX].map(|nodes| {
        let budget = Budget::new(Limits { nodes: Some(nodes), ..Limits::default() });
        let Outcome { status, moves, lower_bound } = FreeSweep.solve(&board, &budget);
        let moves = moves.unwrap();
        assert!(replay(&board, &moves).is_ok() && budget.nodes() <= nodes);
        assert_eq!(status == Status::Optimal, lower_bound == moves.len());
        assert_eq!(budget.reported(), (Some(moves.len()), lower_bound));
        (lower_bound, moves.len())
    });
    assert!(ranges.windows(2).all(|pair| pair[0].0 <= pair[1].0 && pair[1].1 <= pair[0].1), "{ranges:?}");
    assert!(ranges[0].0 < ranges[4].0 && ranges[4].0 == ranges[4].1, "{ranges:?}");
}

#[test]
fn a_large_board_of_two_colors_is_proved_by_its_radius() {
    let board = scrambled(120, 120, 2, 1);
    let outcome = FreeSweep.solve(&board, &Budget::unlimited());
    assert_eq!(outcome.status, Status::Optimal);
    assert!(replay(&board, &outcome.moves.unwrap()).is_ok());
}
