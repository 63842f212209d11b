use floodlab_core::{Grid, Limits, Neighbors, Problem, Status, Topology};
use floodlab_flood::replay;
use floodlab_flood::testing::{board, scrambled_board};
use floodlab_greedy::Greedy;

use super::*;

/// The replayed solution's length, the status and the nodes.
fn solve(board: &Board, width: usize, limits: Limits) -> (usize, Status, u64) {
    let budget = Budget::new(limits);
    let outcome = Landmarks { width }.solve(board, &budget);
    let moves = outcome.moves.expect("there is always a solution");
    assert!(replay(board, &moves).is_ok());
    assert!((1..=moves.len()).contains(&outcome.lower_bound));
    (moves.len(), outcome.status, budget.nodes())
}

#[test]
fn the_search_is_the_same_with_any_threads_and_instructions() {
    let graph = RegionGraph::new(&scrambled_board(120, 120, 6, 1));
    let runs = [(Level::new(), 1), (Level::new(), 3), (Level::baseline(), 2)].map(|(level, threads)| {
        let budget = Budget::new(Limits { threads, ..Limits::default() });
        (Landmarks { width: 700 }.search_with(level, &graph, &budget), budget.nodes())
    });
    assert!(runs.iter().all(|run| *run == runs[0]));
    assert_eq!((runs[0].0.0.len(), runs[0].1), (139, 88_548));
}

#[test]
fn it_needs_a_quarter_fewer_moves_than_greedy_on_any_grid_and_from_any_start() {
    let cells = scrambled_board(100, 100, 8, 2).cells().to_vec();
    let grid = |neighbors| Grid::new(100, 100, neighbors).unwrap();
    let (four, six) = (grid(Neighbors::Four), grid(Neighbors::Six));
    for (grid, start) in [(four, 0), (four, 5050), (four.wrapped(true), 0), (six, 99), (grid(Neighbors::Eight), 0)] {
        let board = Board::new(grid, 8, cells.clone(), start).unwrap();
        let greedy = board.search(&Greedy::default(), &Budget::unlimited()).moves.unwrap().len();
        let (length, ..) = solve(&board, 64, Limits::default());
        assert!(4 * length <= 3 * greedy, "{length} against {greedy} on {grid:?} from {start}");
    }
}

#[test]
fn a_long_path_and_a_star_are_solved_optimally() {
    let cells = Vec::from_iter((0..70_000).map(|cell| (cell % 3) as u8));
    let path = Board::new(Grid::new(1, cells.len(), Neighbors::Four).unwrap(), 3, cells.clone(), 0).unwrap();
    assert_eq!(solve(&path, 64, Limits::default()).0, 69_999);
    let rays = Vec::from_iter((1..70_000).map(|cell| [0, cell]));
    let star = Board::new(Topology::graph(cells.len(), &rays).unwrap(), 3, cells, 1).unwrap();
    assert_eq!(solve(&star, 64, Limits::default()), (3, Status::Optimal, 0));
}

#[test]
fn a_limit_keeps_the_work_done() {
    let board = scrambled_board(100, 100, 6, 3);
    let within = |nodes| solve(&board, 64, Limits { nodes: Some(nodes), ..Limits::default() });
    let (none, half, all) = (within(0), within(3500), within(u64::MAX / 2));
    assert_eq!([none.1, half.1, all.1], [Status::NodeLimit, Status::NodeLimit, Status::Feasible]);
    assert!(none.0 > half.0 && half.0 > all.0 && half.2 <= 3500);
    assert_eq!(solve(&board, 100_000, Limits { memory: Some(4 << 20), ..Limits::default() }).1, Status::OutOfMemory);
}

#[test]
fn the_bound_counts_blind_moves_and_eliminations() {
    let bound = |text| blind_bound(&RegionGraph::new(&board(text)));
    assert_eq!(["1", "123/112/322", "012/345/679", "01010"].map(bound), [0, 2, 8, 4]);
}
