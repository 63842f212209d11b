//! `reproduce` needs the folder and nothing else.

use crate::lab::{Lab, assert_has};

#[test]
fn boards_and_scripts_come_from_the_folder() {
    let lab = Lab::new();
    lab.write("x/boards", "012/001\n").write("answer", r#"{"moves":[1,2]}"#);
    lab.write("x/mine.sh", "while read request; do cat ../answer; echo; done | while read line; do echo $line; done");
    let mine = "{ name = 'mine', command = ['sh', 'mine.sh'], sources = ['../answer'] }";
    lab.write("x/x.toml", format!("boards.files = ['boards']\nsolvers = [{mine}, {{ name = 'sweep' }}]"));
    lab.expect(0, "run x/x.toml --out out --shard 1/1");
    std::fs::remove_dir_all(lab.path("x")).unwrap();
    lab.write("answer", "rubbish");
    assert_has(&lab.expect(0, "reproduce out").0, "2 runs: 2 the same, 0 different");
    assert!(lab.rows().iter().all(|row| row["length"] == "2"));
}

#[test]
fn a_solver_that_timed_out_and_now_fails_is_a_difference() {
    let lab = Lab::new();
    let answer = r#"echo '{"moves":null,"status":"timeout"}'"#;
    lab.write("mine.sh", format!("read request; test -e .hidden/unlisted && {answer}")).write(".hidden/unlisted", "");
    lab.write("b", "12/21").run("boards.files = ['b']\nsolvers = [{ name = 'mine', command = ['sh', 'mine.sh'] }]");
    assert_has(&lab.expect(1, "reproduce out").0, "status was timeout, now crashed");
}

#[test]
fn a_difference_exits_with_1_and_a_timeout_is_set_apart() {
    let lab = Lab::new();
    lab.run("boards = { puzzle = 'tricolor', sizes = ['3x2'], count = 2 }\nsolvers = [{ name = 'exact' }]");
    lab.rows();
    let runs = lab.read("out/runs.csv");
    let (out, _) = lab.write("out/runs.csv", runs.replacen("optimal", "timeout", 1)).expect(0, "reproduce out");
    assert_has(&out, "1 the same, 0 different, 1 set apart");
    let (out, _) = lab.write("out/runs.csv", runs.replacen("optimal", "feasible", 1)).expect(1, "reproduce out");
    assert_has(&out, "exact on 3x2-s1-0-goal-R: status was feasible, now optimal");
    let boards = lab.read("out/boards.csv").replacen("unrestricted", "hybrid", 1);
    assert_has(&lab.write("out/boards.csv", boards).expect(2, "reproduce out").1, "line 2: the board does not match");
}

#[test]
fn an_interpreter_stays_in_its_environment() {
    let lab = Lab::new();
    lab.write(".venv/pyvenv.cfg", "").write(".venv/bin/activate", "").write("b", "012/001");
    std::os::unix::fs::symlink("/bin/sh", lab.path(".venv/bin/python")).unwrap();
    lab.write("mine.sh", r#"read request; echo '{"moves":[1,2]}'"#);
    lab.run("boards.files = ['b']\nsolvers = [{ name = 'mine', command = ['.venv/bin/python', 'mine.sh'] }]");
    assert_eq!(lab.path("out/sources").read_dir().unwrap().count(), 1);
    assert_has(&lab.expect(0, "reproduce out").0, "1 the same");
}

#[test]
fn a_changed_solver_must_only_contradict_nothing() {
    let lab = Lab::new();
    lab.write("b", "012/001").run("boards.files = ['b']\nsolvers = [{ name = 'bfs' }]");
    let fingerprint = lab.rows()[0]["solver_fingerprint"].clone();
    for file in ["out/manifest.json", "out/runs.csv"] {
        lab.write(file, lab.read(file).replace(&fingerprint, "x0000000000000001"));
    }
    let runs = lab.read("out/runs.csv");
    let (out, notes) = lab.write("out/runs.csv", runs.replace("optimal", "feasible")).expect(0, "reproduce out");
    assert_has(&out, "1 changed with their solver");
    assert_has(&notes, "bfs is built from other source");
    lab.expect(1, "reproduce out --strict");
    let shorter = runs.replace("optimal,2", "optimal,1");
    assert_has(&lab.write("out/runs.csv", shorter).expect(1, "reproduce out").0, "contradicts");
}
