//! The rules, the regions and the boards that solvers are tested on.

use floodlab_core::{Grid, Neighbors, Topology};
use floodlab_flood::{Mosaic, WALL};
use floodlab_free_flood::testing::{board, board_with_target, brute_force, small_boards};
use floodlab_free_flood::{Board, Regions, ReplayError, replay};

#[test]
fn brute_force_finds_known_optima() {
    let cases = [("121/232/121", 2), ("12121", 2), ("11/11", 0), ("#12/3#1", 2), ("1#2#1#3", 2), ("121#343", 3)];
    for (text, optimum) in cases {
        assert_eq!(brute_force(&board(text)), optimum, "{text}");
    }
    assert_eq!([1, 2].map(|target| brute_force(&board_with_target("11/11", target))), [0, 1]);
}

#[test]
fn replay_says_what_is_wrong() {
    let board = board_with_target("12#/211", 2);
    assert_eq!(replay(&board, &[(0, 2), (1, 2), (5, 2)]), Ok(1));
    assert_eq!(replay(&board, &[(0, 2), (0, 1)]), Err(ReplayError::MissedTarget));
    assert_eq!(replay(&board, &[(0, 2)]), Err(ReplayError::Unfinished { colors: 2 }));
    assert_eq!(replay(&board, &[(0, 2), (2, 1)]), Err(ReplayError::OnWall { number: 2 }));
    assert_eq!(replay(&board, &[(6, 1)]), Err(ReplayError::UnknownCell { number: 1 }));
    assert_eq!(replay(&board, &[(0, 3)]), Err(ReplayError::UnknownColor { number: 1 }));
}

#[test]
fn replay_does_not_go_round_a_large_region_for_each_move() {
    let cells = (0..3).flat_map(|row| std::iter::repeat_n(row, 300_000)).collect();
    let rows = Mosaic::new(Grid::new(300_000, 3, Neighbors::Four).unwrap(), 6, cells).unwrap();
    let to_and_fro = [(0, 3), (300_000, 4), (0, 0), (300_000, 5)].repeat(50_000);
    assert_eq!(replay(&Board::new(rows, None).unwrap(), &[&to_and_fro[..], &[(300_000, 0), (0, 2)]].concat()), Ok(0));
}

#[test]
fn each_region_has_its_own_cell_and_each_piece_its_range() {
    for board in small_boards() {
        let regions = Regions::new(&board);
        let (graph, mut cells) = (&regions.graph, board.cells().to_vec());
        for region in 0..graph.regions() {
            let cell = regions.cell(region) as usize;
            assert_eq!(cells[cell], graph.color(region));
            cells = floodlab_flood::testing::recolor(&board, &cells, cell, WALL);
        }
        assert!(cells.iter().all(|&color| color == WALL) && regions.pieces().count() == graph.pieces());
        for piece in regions.pieces() {
            assert!(piece.clone().flat_map(|region| graph.neighbors(region)).all(|&it| piece.contains(&(it as usize))));
        }
    }
}

#[test]
fn the_small_boards_are_of_every_kind() {
    let kinds: [fn(&Board) -> bool; 8] = [
        |board| matches!(board.topology(), Topology::Graph(_)),
        |board| board.topology().grid().is_some_and(|grid| grid.wraps()),
        |board| board.topology().grid().is_some_and(|grid| grid.neighbors() == Neighbors::Six),
        |board| board.topology().grid().is_some_and(|grid| grid.neighbors() == Neighbors::Eight),
        |board| board.cells()[0] == WALL,
        |board| Regions::new(board).graph.pieces() > 1 && board.target().is_some(),
        |board| Regions::new(board).graph.pieces() > 1 && board.target().is_none(),
        |board| board.target().is_some_and(|target| !board.cells().contains(&target)),
    ];
    let counts = kinds.map(|kind| small_boards().filter(kind).count());
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}
