//! Free-Flood-It in the commands and in experiments.

use crate::lab::{Lab, assert_has, column, records};

const PATH: &str = "p edge 4 2\nn 1 red\nn 2 blue\nn 3 red\nn 4 green\ne 1 2\ne 2 3\n";

/// The optimum of a board, once `verify` has agreed with the moves.
fn optimum(board: &str, options: &str) -> usize {
    let (lab, options) = (Lab::new(), format!("--puzzle free {options}"));
    let (out, _) = lab.write("b", board).expect(0, &format!("solve b --output csv {}", options.trim()));
    let row = &records(&out)[0];
    assert_eq!(row["status"], "optimal");
    assert_has(
        &lab.write("s", &row["moves"]).expect(0, &format!("verify b s --gap {}", options.trim())).0,
        "; optimal",
    );
    row["length"].parse().unwrap()
}

#[test]
fn every_shape_and_format_is_solved_with_and_without_a_target() {
    for (board, options, moves) in [
        ("121/232/121", "", 2),
        ("121/232/121", "--target 3", 3),
        ("12121/", "", 2),
        ("1212/", "--wrap", 2),
        ("11/11", "--target 2", 1),
        ("12/21", "--neighbors 6", 1),
        ("12/21", "--neighbors 8 --target 1", 1),
        ("#1#2/#1#2", "--wall #", 1),
        ("#1#2/#1#2", "--wall # --target 3", 2),
        ("red,blue\nblue,blue\n", "--target RED", 1),
        ("#ff0000,#0000ff\n#0000ff,#0000ff\n", "--target #00ff00", 2),
        ("[[0,1],[1,2]]", "--target 2.0", 2),
        (PATH, "", 2),
        (PATH, "--target green", 2),
    ] {
        assert_eq!(optimum(board, options), moves, "{board} {options}");
    }
}

#[test]
fn the_text_says_what_to_tap() {
    let lab = Lab::new();
    let (out, messages) = lab.write("b", "11/11").expect(0, "solve b --puzzle free --target 2");
    assert_has(&out, "1 move (optimal): 0,0:2\n  1. Tap row 0, column 0 (from 0) with color 2\n");
    assert_has(&out, "start       1. tap 0,0\n1 1         2 2\n");
    assert_has(&messages, "target 2 (a new color on 1 board)");
    assert_has(&lab.write("g", PATH).expect(0, "solve g --puzzle free --target red").0, "Tap vertex 4 with color red");
}

#[test]
fn hints_start_from_any_position_and_weigh_each_first_move() {
    let lab = Lab::new();
    let (out, _) = lab.write("b", "12121/").expect(0, "solve b --puzzle free --all-moves --output csv");
    assert_eq!(column(&records(&out), "first_move"), ["0,0:2", "0,1:1", "0,2:2", "0,3:1", "0,4:2"]);
    assert_eq!(column(&records(&out), "length"), ["3", "2", "2", "2", "3"]);
    assert_eq!(lab.expect(0, "solve b --puzzle free --after 0,1:1 --target 1 --output moves").0, "0,3:1\n");
}

#[test]
fn verify_reads_moves_however_they_are_listed_and_says_what_is_wrong() {
    let lab = Lab::new();
    lab.write("b", "121/232/12#");
    for (code, moves, verdict) in [
        (0, "1,1:2 1,1:1", "valid, 2 moves"),
        (0, "1,1:2,1,1:1", "valid, 2 moves"),
        (0, "1;1:2 1;1:1", "valid, 2 moves"),
        (0, "['1,1:2', '1, 1:1']", "valid, 2 moves"),
        (0, "\u{feff}My moves\r\n\"1,1:2\"\r\n\"1,1:1\"\r\n", "valid, 2 moves"),
        (0, "1,1:3;1,1:2;1,1:1", "valid, 3 moves, 1 of them wasted"),
        (1, "1,1:2", "the board has 2 colors"),
        (1, "2,2:1", "move 1 is on a wall"),
        (1, "1,1:2 3,0:1", "\"3,0:1\", which is outside a 3x3 board"),
        (1, "1,1:7", "the board's colors are 1 2 3"),
        (1, "2 1", "which is not ROW,COL:COLOR"),
    ] {
        assert_has(&lab.write("s", moves).expect(code, "verify b s --puzzle free --wall #").0, verdict);
    }
}

#[test]
fn bad_options_exit_with_2() {
    let lab = Lab::new();
    lab.write("b", "12/21");
    for (arguments, message) in [
        ("--puzzle free --start center", "--start is no option of --puzzle free"),
        ("--target 1", "--target is no option of --puzzle flood"),
        ("--puzzle free --target a:b", "is not the name of a color"),
        ("--puzzle free --after 5,0:1", "outside a 2x2 board"),
        ("--puzzle free --solver sweep", "sweep does not solve free"),
    ] {
        assert_has(&lab.expect(2, &format!("solve b {arguments}")).1, message);
    }
}

#[test]
fn a_large_board_is_solved_greedily_and_drawn_within_stated_limits() {
    let lab = Lab::new();
    let (board, _) = lab.expect(0, "generate --puzzle free --size 120");
    assert_eq!(board, lab.expect(0, "generate --size 120").0);
    let solve = "solve b --puzzle free --solver greedy";
    assert_has(&lab.write("b", board).expect(2, &format!("{solve} --picture p.png")).1, "up to 200,000 cells");
    assert_has(&lab.expect(0, &format!("{solve} --picture p.gif")).0, "(feasible)");
    lab.write("b", "12#/211").expect(0, &format!("{solve} --wall # --picture p.svg"));
    assert_has(&lab.read("p.svg"), "1. tap ");
}

#[test]
fn one_expansion_of_a_large_board_does_not_pass_the_memory_limit() {
    let lab = Lab::new();
    lab.write("b", lab.expect(0, "generate --size 50").0);
    for solver in ["bfs", "astar", "branch-and-bound"] {
        let (out, _) =
            lab.expect(0, &format!("solve b --puzzle free --solver {solver} --memory-limit 2MB --output csv"));
        let row = &records(&out)[0];
        assert!(row["status"] == "out_of_memory" && row["peak_bytes"].parse::<u64>().unwrap() < 2_000_000, "{row:?}");
    }
}

#[test]
fn a_program_is_sent_the_target_and_answers_with_pairs() {
    let lab = Lab::new();
    lab.write("b", "11/11")
        .write("s.sh", "while read line; do echo \"$line\" >> sent; echo '{\"moves\":[[3,1]]}'; done");
    let solvers = "solvers = [{ name = 'mine', command = ['sh', 's.sh'] }]";
    lab.run(&format!("boards = {{ puzzle = 'free', files = ['b'], target = 2 }}\n{solvers}"));
    assert_eq!(column(&lab.rows(), "moves"), ["1,1:2"]);
    lab.run(&format!("boards = {{ puzzle = 'free', files = ['b'] }}\n{solvers}"));
    assert_eq!(column(&lab.rows(), "status"), ["invalid"]);
    for part in [r#""colors":2,"cells":[0,0,0,0],"target":1,"#, r#""target":null"#, r#""puzzle":"free""#] {
        assert_has(&lab.read("sent"), part);
    }
}

#[test]
fn an_experiment_measures_what_a_fixed_start_costs_and_is_reproduced() {
    let lab = Lab::new();
    lab.write("b", "121/232/121").write("g", PATH).write(
        "t.toml",
        "boards = [{ name = 'files', puzzle = 'free', files = ['b', 'g'] },\n\
         { name = 'random', puzzle = 'free', sizes = [3], colors = 3, count = 1, target = [0, 5] }]\n\
         solvers = [{ name = 'astar' }, { name = 'fixed-start' }]",
    );
    lab.expect(0, "run t.toml --out out");
    let boards = records(&lab.read("out/boards.csv"));
    assert_eq!(column(&boards, "variant"), ["", "graph", "target 0", "added target 5"]);
    assert_eq!(column(&boards, "target"), ["", "", "0", "3"]);
    assert_eq!(column(&records(&lab.read("out/tables/rule-cost.csv")), "extra_moves"), ["2.0"]);
    lab.expect(0, "reproduce out --strict");
}
