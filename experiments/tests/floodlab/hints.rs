//! `solve --after` and `--all-moves`.

use floodlab_catalog::CATALOG;
use floodlab_flood::{Board, testing};
use floodlab_game::Game;

use crate::lab::{Lab, assert_has, column, records};

#[test]
fn the_best_legal_move_leaves_one_move_less() {
    for (board, best) in Board::small_boards().into_iter().step_by(5) {
        assert_eq!((board.is_solved(), board.is_hopeless()), (best == Some(0), best.is_none()), "{board:?}");
        let size = |board: &Board| board.flooded().iter().filter(|&&flooded| flooded).count();
        let grows = |&color: &u8| size(&board.after(&[color]).unwrap()) > size(&board);
        assert_eq!(board.legal_moves(), Vec::from_iter((0..board.colors() as u8).filter(grows)), "{board:?}");
        if let Some(best @ 1..) = best {
            let rest = board.legal_moves().into_iter().map(|step| testing::brute_force(&board.after(&[step]).unwrap()));
            assert_eq!(rest.min(), Some(best - 1), "{board:?}");
        }
    }
}

#[test]
fn every_puzzle_knows_its_solved_boards() {
    for (board, best) in CATALOG.0.iter().flat_map(|game| (game.small_boards)()) {
        assert_eq!(board.is_solved(), best == Some(0), "{board:?}");
        assert!(!board.is_hopeless() || best.is_none(), "{board:?}");
    }
}

#[test]
fn after_leaves_its_moves_out_and_all_moves_includes_the_first() {
    let lab = Lab::new();
    lab.write("b", "123/112/322");
    assert_has(&lab.expect(0, "solve b --after 2").0, "b#1: 1 move (optimal): 3\n\n2 2 3\n");
    assert_has(&lab.expect(0, "solve b --after 2,3").0, "0 moves (optimal)");
    assert_has(&lab.expect(2, "solve b --after 7").1, "--after, on b#1: it plays \"7\"");
    assert_has(&lab.expect(0, "solve b --after 23 --all-moves").1, "b#1 has no move left");

    let text = "b#1, first move 2: 2 moves (optimal): 2 3\nb#1, first move 3: 3 moves (optimal): 3 2 3\n";
    assert_eq!(lab.expect(0, "solve b --all-moves").0, text);
    assert_eq!(lab.expect(0, "solve b --all-moves --output moves").0, "2 3\n3 2 3\n");
    let rows = records(&lab.expect(0, "solve b --all-moves --output csv").0);
    assert_eq!(["first_move", "length", "lower_bound"].map(|name| column(&rows, name)), [["2", "3"]; 3]);
    assert!(!lab.expect(0, "solve b --output csv").0.contains("first_move"));
}

#[test]
fn tricolor_gives_hints_only_where_the_last_click_does_not_matter() {
    let lab = Lab::new();
    lab.write("b", "RR.RR");
    let solve = "solve b --puzzle tricolor --goal WW.RR --output moves";
    assert_eq!(lab.expect(0, &format!("{solve} --after 1 --allow-repeats")).0, "2\n");
    assert_has(&lab.expect(0, &format!("{solve} --all-moves --allow-repeats")).0, "1 2\n2 1\n");
    assert_eq!(lab.expect(0, &format!("{solve} --after 1")).0, "2\n");
    assert_has(&lab.expect(2, &format!("{solve} --after 1,1")).1, "square 1 may not be clicked twice in a row");
    assert_has(&lab.expect(2, &format!("{solve} --wrap")).1, "--wrap is no option of --puzzle tricolor");
}
