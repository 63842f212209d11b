//! The region graph and the replay, through their public interface.

use floodlab_core::{Grid, Neighbors};
use floodlab_flood::testing::{board, small_boards};
use floodlab_flood::{Board, RegionGraph, ReplayError, replay};

#[test]
fn regions_cover_the_board_and_are_numbered_by_distance() {
    for board in small_boards() {
        let graph = RegionGraph::new(&board);
        assert_eq!(
            (0..graph.regions()).map(|region| graph.area(region)).sum::<u32>() as usize,
            board.cells().iter().filter(|&&color| color != floodlab_flood::WALL).count()
        );
        assert_eq!(graph.color(0), board.cells()[board.start()]);
        let mut distances = vec![0];
        for region in 1..graph.regions() {
            let neighbors = graph.neighbors(region);
            distances.push(distances[*neighbors.iter().min().unwrap() as usize] + 1);
            for other in neighbors.iter().map(|&other| other as usize) {
                assert_ne!(graph.color(other), graph.color(region));
                assert_eq!(graph.neighbors(other).iter().filter(|&&back| back as usize == region).count(), 1);
            }
        }
        assert!(distances.is_sorted());
    }
}

#[test]
fn diagonals_join_regions() {
    let diagonal = Board::new(Grid::new(2, 2, Neighbors::Eight).unwrap(), 2, vec![0, 1, 1, 0], 0).unwrap();
    assert_eq!((RegionGraph::new(&board("01/10")).regions(), RegionGraph::new(&diagonal).regions()), (4, 2));
    assert_eq!(replay(&diagonal, &[1]), Ok(vec![0, 1, 1, 0]));
}

#[test]
fn a_million_cells_in_one_region_need_no_recursion() {
    let mut cells = vec![0; 1_000_000];
    cells[500_500] = 1;
    let board = Board::new(Grid::new(1000, 1000, Neighbors::Four).unwrap(), 2, cells, 0).unwrap();
    assert_eq!(RegionGraph::new(&board).regions(), 2);
    assert!(replay(&board, &[1]).is_ok());
}

#[test]
fn the_replay_allows_wasted_moves_and_names_what_is_wrong() {
    let board = board("12/21");
    assert_eq!(replay(&board, &[2, 2, 1]), Ok(vec![0, 1, 1, 3]));
    assert_eq!(replay(&board, &[2]), Err(ReplayError::Unfinished { left: 1, cells: 4 }));
    assert_eq!(replay(&board, &[2, 3]), Err(ReplayError::UnknownColor { number: 2 }));
}

#[test]
fn a_large_graph_is_not_built_after_an_interrupt() {
    let budget = floodlab_core::Budget::unlimited();
    budget.interrupt();
    let build = |side| RegionGraph::within(&floodlab_flood::testing::scrambled_board(side, side, 6, 1), &budget).err();
    assert_eq!([build(14), build(200)], [None, Some(floodlab_core::Limit::Time)]);
}
