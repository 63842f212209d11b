//! People's files through `solve` and `verify`, with the cases that have broken other solvers.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::lab::{Lab, Record, assert_has, records};

fn solve(board: &str, options: &str) -> Record {
    records(&Lab::new().write("b", board).expect(0, format!("solve b --output csv {options}").trim_end()).0).remove(0)
}

#[test]
fn every_exact_solver_finds_the_known_optima() {
    for (board, options, optimum) in [
        ("213/332", "", "3"),
        ("11/11", "", "0"),
        ("1", "", "0"),
        ("3x3:012345679,8", "", "8"),
        ("3x3:012345678,7", "", "8"),
        ("121/333/121", "", "3"),
        ("121/232/121", "", "4"),
        ("121/232/121", "--start center", "2"),
        (";ColorFill;3;3;3;-5;121232121;0;;", "", "2"),
        ("123/123", "", "2"),
        ("2 3 3\n1 2 3 1 2 3", "", "2"),
        ("3x2:012012,9", "", "2"),
    ] {
        for solver in ["sweep", "bfs", "astar", "branch-and-bound"] {
            let row = solve(board, &format!("--solver {solver} {options}"));
            assert_eq!([&row["status"], &row["length"]], ["optimal", optimum], "{solver} on {board}");
        }
    }
    let greedy = solve("213/332", "--solver greedy");
    assert_eq!([&greedy["status"], &greedy["length"]], ["feasible", "4"]);
}

#[test]
fn a_huge_region_overflows_no_stack() {
    let mut rows = vec!["1".repeat(1000); 1000];
    rows[500].replace_range(500..501, "2");
    for solver in ["sweep", "greedy", "astar"] {
        assert_eq!(solve(&rows.join("\n"), &format!("--solver {solver}"))["length"], "1");
    }
}

#[test]
fn a_board_too_hard_for_its_memory_gets_a_solution_and_a_bound_and_the_batch_goes_on() {
    let lab = Lab::new();
    lab.write("b", lab.expect(0, "generate --size 30 --colors 16").0 + "12/21\n");
    let rows = records(&lab.expect(0, "solve b --memory-limit 16MiB --output csv").0);
    assert_eq!([&rows[0]["status"], &rows[1]["status"]], ["out_of_memory", "optimal"]);
    let [length, bound, peak] =
        ["length", "lower_bound", "peak_bytes"].map(|name| rows[0][name].parse::<usize>().unwrap());
    assert!((50..length).contains(&bound) && length <= 80 && peak <= 16 << 20, "{:?}", rows[0]);
}

#[test]
fn a_stated_optimum_is_checked() {
    let lab = Lab::new();
    let (_, messages) =
        lab.write("b", "2 2 2 1 2 2 1 2\n2 2 2 1 2 2 1 3\n2 2 2 1 2 2 1 0").expect(0, "solve b --format header");
    assert_has(&messages, "b#2: the file states an optimum of 3, but there is a solution of 2");
    assert_has(&messages, "stated for 2 boards: we agree on 1; we disagree on 1");
}

#[test]
fn verify_counts_wasted_moves_and_names_solutions_that_stop_short() {
    let lab = Lab::new();
    let (out, _) = lab.write("b", "12/21").write("s", "2 2 1").expect(0, "verify b s --gap");
    assert_has(&out, "b#1: valid, 3 moves, 1 of them wasted; 1 move (50.0%) over the optimum of 2");

    lab.write("b", lab.expect(0, "generate --size 6 --count 3").0);
    let solutions = lab.expect(0, "solve b --output moves").0;
    assert_has(&lab.write("s", &solutions).expect(0, "verify b s --gap").0, "Gap: 0 moves in all");
    let (out, _) = lab.write("s", &solutions[..solutions.len() - 3]).expect(1, "verify b s");
    assert_has(&out, "b#3: FAILS: ");
    assert_has(&out, "Failed: 1 (board 3)");
}

#[test]
fn a_picture_is_written_in_the_format_of_its_name() {
    let lab = Lab::new();
    lab.write("b", "123/112/322");
    for (name, signature) in [("p.svg", &b"<svg"[..]), ("p.PNG", b"\x89PNG"), ("p.gif", b"GIF8")] {
        for command in ["solve b", "tricolor solve RW.BR --goal W"] {
            lab.expect(0, &format!("{command} --picture {name}"));
            assert!(std::fs::read(lab.path(name)).unwrap().starts_with(signature));
        }
    }
    assert_has(&lab.expect(2, "solve b --picture p.jpg").1, ".svg, .png or .gif");
    assert_has(&lab.expect(2, "solve b b --picture p.svg").1, "one board");
}

#[test]
fn ctrl_c_gives_the_best_solution_and_bound_so_far() {
    let lab = Lab::new();
    lab.write("b", lab.expect(0, "generate --size 40 --colors 12").0);
    let mut child = lab.command("solve b --jobs 1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.any(|line| line.unwrap().contains("lower bound")));
    Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]).status().unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert_has(&String::from_utf8_lossy(&ended.stdout), " moves (timeout, lower bound ");
}
