//! `solve`, `generate` and `solvers`.

use std::process::Stdio;

use crate::lab::{Lab, assert_has, column, records};
use floodlab_catalog::CATALOG;

#[test]
fn prints_moves_in_the_colors_of_the_file() {
    let lab = Lab::new();
    let (out, messages) = lab.write("b.txt", "123/112/322\n11/11\n").expect(0, "solve b.txt");
    assert_eq!(out, "b.txt#1: 2 moves (optimal): 2 3\nb.txt#2: 0 moves (optimal)\n");
    assert_has(&messages, "2 boards");
    assert_has(&messages, "Total: 2 moves");
    assert_eq!(lab.expect(0, "solve b.txt --output moves").0, "2 3\n\n");
}

#[test]
fn the_start_and_the_neighbors_can_be_chosen() {
    let lab = Lab::new();
    assert_has(&lab.write("b", "121/232/121").expect(0, "solve b").0, "4 moves");
    assert_has(&lab.expect(0, "solve b --start center").0, "2 moves");
    assert_has(&lab.write("b", "12/21").expect(0, "solve b --neighbors 8").0, "1 move ");
}

#[test]
fn jobs_change_neither_the_answers_nor_their_order() {
    let lab = Lab::new();
    lab.write("b", lab.expect(0, "generate --size 9x7 --colors 5 --count 40").0);
    let [one, several, more_than_boards] = [1, 3, 41].map(|jobs| lab.expect(0, &format!("solve b --jobs {jobs}")).0);
    assert_eq!(one.lines().count(), 40);
    assert!(one == several && one == more_than_boards);
}

#[test]
fn peak_memory_belongs_to_one_board() {
    let lab = Lab::new();
    lab.write("b", lab.expect(0, "generate --size 14 --colors 6").0 + "12/21\n");
    for jobs in 1..=3 {
        let rows =
            records(&lab.expect(0, &format!("solve b --solver bfs --memory-limit 2MiB --output csv -j {jobs}")).0);
        assert_eq!(column(&rows, "status"), ["out_of_memory", "optimal"]);
        let peaks: Vec<usize> = column(&rows, "peak_bytes").iter().map(|bytes| bytes.parse().unwrap()).collect();
        assert!((1 << 19..3 << 20).contains(&peaks[0]) && (1..1 << 17).contains(&peaks[1]), "{peaks:?}");
    }
}

#[test]
fn a_file_name_is_never_a_formula() {
    let lab = Lab::new();
    let (out, _) = lab.write("=b", "12/21").expect(0, "solve =b --output csv");
    assert!(out.starts_with("board,puzzle,variant,width,height,colors,solver,status,length,moves,lower_bound,"));
    assert_eq!(column(&records(&out), "board"), ["./=b#1"]);
}

#[test]
fn bad_input_exits_with_2() {
    let lab = Lab::new();
    lab.write("b", "12/21");
    for (arguments, message) in [
        ("solve absent", "cannot read absent"),
        ("solve b --solver swep", "did you mean `sweep`"),
        ("solve b --solver greedy:depth=0", "depth must be"),
        ("solve b --time-limit soon", "expected a time"),
        ("solve b --jobs 0", "--jobs"),
        ("generate --size 99999", "over the limit"),
        ("run quik", "neither a file nor a built-in"),
        ("run quick --shard 0/2", "expected I/N"),
        ("report .", "not a results folder"),
    ] {
        assert_has(&lab.expect(2, arguments).1, message);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let lab = Lab::new();
    let mut command = lab.command("generate --count 100000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn every_solver_is_listed() {
    let (out, _) = Lab::new().expect(0, "solvers");
    CATALOG.entries().for_each(|entry| assert_has(&out, entry.declaration.summary));
}
