//! The Tricolor commands, and Tricolor in experiments.

use crate::lab::{Lab, assert_has, column, records};

#[test]
fn solve_shows_the_board_after_each_click() {
    let (out, _) = Lab::new().expect(0, "tricolor solve rr/wb --goal WR.WW --clicks hybrid");
    assert_eq!(out.lines().count(), 6, "{out}");
    assert_has(&out, "start     click ");
    assert!(out.lines().nth(3).is_some_and(|top| top.starts_with("R R ") && top.ends_with(" W R")), "{out}");
}

#[test]
fn solve_writes_the_columns_of_runs() {
    let (out, _) = Lab::new().expect(0, "tricolor solve RB.BW BB.BB --goal B --output csv");
    assert_eq!(column(&records(&out), "status"), ["unsolvable", "optimal"]);
}

#[test]
fn a_census_counts_boards_by_distance() {
    let (out, messages) = Lab::new().expect(0, "tricolor census --size 4x2 --goal w --output csv");
    assert_eq!(column(&records(&out), "states"), ["1", "16", "116", "608", "1933", "2796", "1091"]);
    assert_has(&messages, "Cannot reach the goal: 0");
}

#[test]
fn bad_input_exits_with_2() {
    for (arguments, message) in [
        ("census --size 5x5 --goal R --memory-limit 16GiB", "needs 1.6 TiB"),
        ("census --size 6x5 --goal R", "1 to 25 squares"),
        ("solve RR.RG --goal R", "board 1: 'G' is not a color"),
        ("solve RR.RW --goal RWRW", "is 4x1, but the board is 2x2"),
        ("solve RR --goal R --solver sweep", "sweep does not solve tricolor"),
        ("solve RR --goal R --solver astar:bound=colors", "astar has no parameter `bound`"),
    ] {
        assert_has(&Lab::new().expect(2, &format!("tricolor {arguments}")).1, message);
    }
}

#[test]
fn an_experiment_runs_each_variant_on_the_same_starts() {
    let lab = Lab::new();
    let boards = "{ puzzle = 'tricolor', sizes = ['3x2'], count = 2, goal = 'W', allow_repeats = [false, true] }";
    lab.write("t.toml", format!("boards = {boards}\nsolvers = [{{ name = 'astar' }}, {{ name = 'exact' }}]"));
    lab.expect(0, "run t.toml --out out");
    let boards = records(&lab.read("out/boards.csv"));
    assert_eq!(column(&boards, "variant"), ["goal W", "goal W", "goal W, repeats", "goal W, repeats"]);
    assert_eq!(column(&boards[..2], "cells"), column(&boards[2..], "cells"));
    assert_eq!(column(&lab.rows(), "status"), ["optimal"; 8]);
    assert!(lab.path("out/plots/gap-by-size.png").exists() && !lab.path("out/plots/gap-by-colors.png").exists());
}
