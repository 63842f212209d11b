//! The textbook solvers on boards that are long, wide or cut short by a limit.

use floodlab_astar::AStar;
use floodlab_bfs::Bfs;
use floodlab_branch_and_bound::BranchAndBound;
use floodlab_core::{Budget, Grid, Limits, Neighbors, Outcome, Problem, Score, Status, Topology};
use floodlab_flood::testing::scrambled_board;
use floodlab_flood::{Board, replay};
use floodlab_greedy::Greedy;

/// What `bfs`, `astar`, `branch-and-bound` and both kinds of `greedy` make of `board`.
fn outcomes(board: &Board, limits: Limits) -> [Outcome<u8>; 5] {
    let budget = || Budget::new(limits);
    [
        board.search(&Bfs, &budget()),
        board.search(&AStar { weight: 1.0 }, &budget()),
        board.search(&BranchAndBound, &budget()),
        board.search(&Greedy::default(), &budget()),
        board.search(&Greedy { depth: 1, score: Score::Distance }, &budget()),
    ]
}

fn assert_all_find(board: &Board, optimum: usize) {
    let outcomes = outcomes(board, Limits { memory: Some(16 << 20), ..Limits::default() });
    assert!(outcomes[..3].iter().all(|outcome| (outcome.status, outcome.lower_bound) == (Status::Optimal, optimum)));
    for moves in outcomes.map(|outcome| outcome.moves.unwrap()) {
        assert!(moves.len() == optimum && replay(board, &moves).is_ok());
    }
}

#[test]
fn a_corridor_takes_little_memory() {
    let board = scrambled_board(1, 100_000, 6, 1);
    assert_all_find(&board, board.cells().windows(2).filter(|pair| pair[0] != pair[1]).count());
}

#[test]
fn the_search_goes_on_where_a_corridor_forks() {
    let cells = (0..2000).map(|cell| (cell % 2) as u8).chain([2, 3, 0]).collect();
    let edges = Vec::from_iter((0..2000).map(|cell| [cell, cell + 1]).chain([[1999, 2001], [2000, 2002]]));
    assert_all_find(&Board::new(Topology::graph(2003, &edges).unwrap(), 4, cells, 0).unwrap(), 2002);
}

#[test]
fn a_star_is_solved_from_its_center_and_from_a_leaf() {
    let star = Topology::graph(100_001, &Vec::from_iter((1..=100_000).map(|leaf| [0, leaf]))).unwrap();
    let cells = Vec::from_iter([0].into_iter().chain((0..100_000).map(|leaf| 1 + (leaf % 5) as u8)));
    for (start, optimum) in [(0, 5), (1, 6)] {
        assert_all_find(&Board::new(star.clone(), 6, cells.clone(), start).unwrap(), optimum);
    }
}

#[test]
fn a_stopped_solver_reports_the_whole_blind_bound() {
    let stripes = (0..2 * 3000).map(|cell| ((cell % 3000 + cell / 3000 * 2) % 5) as u8).collect();
    let board = Board::new(Grid::new(3000, 2, Neighbors::Four).unwrap(), 5, stripes, 0).unwrap();
    for outcome in outcomes(&board, Limits { nodes: Some(1), ..Limits::default() }) {
        assert!(outcome.status == Status::NodeLimit && (3000..3005).contains(&outcome.lower_bound), "{outcome:?}");
    }
    for outcome in outcomes(&board, Limits { memory: Some(1), ..Limits::default() }) {
        assert_eq!((outcome.status, outcome.lower_bound), (Status::OutOfMemory, 4));
    }
}
