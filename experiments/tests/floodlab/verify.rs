//! The files of solutions that `verify` reads.

use std::assert_matches;

use floodlab_flood::{Board, WALL};
use floodlab_game::{Input, Instance, Verdict, verify};
use floodlab_generator::Palette;

use crate::lab::{Lab, assert_has};

#[test]
fn solutions_are_matched_with_their_boards() {
    let lab = Lab::new();
    lab.write("b", "12/23\n11/11\n12/21");
    let run = |code, text: &str| lab.write("s", text).expect(code, "verify b s");
    for text in ["23\n\n231\n", "\n[2, 3]\n2 3 1", "My moves\r\n2;3;;\r\n;;\r\n\"2\";3;1.0\r\nTotal Moves = 5\r\n"] {
        assert_has(&run(0, text).0, "2 moves\nb#2: valid, 0 moves\nb#3: valid, 3 moves, 1 of them wasted");
    }
    assert_has(&run(0, "23\n21\nTotal for 3 boards: 1,024 moves").1, "total of 1,024, but its lines have 4 moves");
    assert_has(&run(1, "23\n29").0, "b#3: FAILS: line 2 plays \"9\"");
    assert_has(&run(2, "23").1, "1 solution for 3 boards");
}

#[test]
fn one_solution_may_be_a_column_or_follow_its_count() {
    let lab = Lab::new();
    lab.write("b", "123/112/322");
    let run = |code, text: &str| lab.write("s", text).expect(code, "verify b s");
    for text in ["2\n3\n", "2\n2 3\n", "Moves\n2\n23"] {
        assert_has(&run(0, text).0, "b#1: valid, 2 moves\n");
    }
    assert_has(&run(0, "4\n3\n3\n2\n3").0, "valid, 4 moves, 1 of them wasted");
    assert_has(&run(1, "3\n2\n9").0, "line 3 plays \"9\"");
    assert_has(&run(2, "2\n2\n3").1, "may be a move or the count");
    assert_has(&run(2, "3\n2 3").1, "2 solutions for 1 board");
}

#[test]
fn solutions_from_the_center_are_recognized() {
    let lab = Lab::new();
    lab.write("b", "121/232/121").write("s", "2 1");
    assert_has(&lab.expect(1, "verify b s").1, "passes with `--start center`");
    assert!(!lab.write("s", "2").expect(1, "verify b s").1.contains("center"));
}

#[test]
fn any_puzzle_is_verified() {
    let lab = Lab::new();
    lab.write("b", "RR.RR").write("s", "1, 2");
    let command = "verify b s --puzzle tricolor --goal WW.RR --gap";
    assert_has(&lab.expect(0, command).0, "; optimal");
    assert_has(&lab.write("s", "1 1").expect(1, command).0, "twice in a row");
}

#[test]
fn an_unsolvable_board_has_no_solution_to_give() {
    let path = floodlab_core::Topology::graph(3, &[[0, 1], [1, 2]]).unwrap();
    let board = Board::new(path, 2, vec![0, WALL, 1], 0).unwrap();
    let boards = [Instance::new("b".into(), String::new(), board, Palette::numbered(2))];
    let verdict = |text: &str| verify(&boards, &Input { label: "s".into(), bytes: text.into() }).unwrap().1.remove(0);
    assert_matches!(verdict("\n"), Verdict::Unsolvable);
    assert_matches!(verdict("1"), Verdict::Fails(cause) if cause.contains("unsolvable"));
}
