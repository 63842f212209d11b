//! Outside programs, well and badly behaved.

use std::thread::sleep;
use std::time::Duration;

use crate::lab::{Lab, Record, assert_has, column};

/// Two boards that the moves 1, 2 solve, with greedy beside the script.
fn config(limits: &str) -> String {
    let solvers = "[{ name = 'mine', command = ['sh', 'mine.sh'] }, { name = 'greedy' }]";
    format!("boards.files = ['b']\nlimits = {{ {limits} }}\nsolvers = {solvers}")
}

fn lab_with(script: &str) -> Lab {
    let lab = Lab::new();
    lab.write("b", "012/001\n012/001\n").write("mine.sh", script);
    lab
}

fn answering(answer: &str) -> String {
    format!("while read request; do echo '{answer}'; done")
}

/// The script's rows, having checked that greedy's did not suffer.
fn rows_of(script: &str, limits: &str) -> Vec<Record> {
    let lab = lab_with(script);
    lab.run(&config(limits));
    let (mine, greedy): (Vec<_>, Vec<_>) = lab.rows().into_iter().partition(|row| row["solver"] == "mine");
    assert_eq!(column(&greedy, "length"), ["2", "2"]);
    mine
}

fn wait_until(condition: impl Fn() -> bool) {
    let mut attempts = (0..2000).inspect(|_| sleep(Duration::from_millis(10)));
    assert!(attempts.any(|_| condition()), "waited in vain");
}

#[test]
fn each_behavior_gets_its_status_and_keeps_its_text() {
    for (script, status, error) in [
        (answering(r#"{"moves":[1,2]}"#), "feasible", ""),
        (answering(r#"{"moves":[1,2],"lower_bound":2}"#), "optimal", ""),
        (answering(r#"{"moves":[1,2],"lower_bound":3}"#), "invalid", "is above its own solution"),
        (answering(r#"{"moves":[1]}"#), "invalid", "not flooded"),
        (answering(r#"{"moves":null}"#), "gave_up", ""),
        (answering(r#"{"moves":null,"error":"=1+1"}"#), "gave_up", "'=1+1"),
        (answering(r#"{"moves":[1,2],"nodes":1001}"#), "node_limit", ""),
        (answering(r#"{"move":[1,2]}"#), "crashed", "missing field `moves`"),
        (answering(r#"{"moves":[1,2],"nodes":1000.0,"lower_bound":2.0}"#), "optimal", ""),
        (answering(r#"{"moves":null,"lower_bound":9223372036854775807}"#), "invalid", "absurd"),
        (answering(r#"{"moves":[1,2],"nodes":1e30}"#), "invalid", "absurd"),
        ("exit 3".into(), "crashed", "failed to start"),
        (answering("hello"), "crashed", "it printed `hello`"),
        ("read request; echo 'out of luck' >&2; exit 3".into(), "crashed", "3) | out of luck"),
        (r#"read request; echo '{"moves":[1,2]}'"#.into(), "feasible", ""),
    ] {
        let rows = rows_of(&script, "nodes = 1000");
        assert_eq!(column(&rows, "status"), [status; 2], "{script}");
        assert_has(&rows[1]["error"], error);
    }
}

#[test]
fn a_hang_is_a_timeout_and_start_up_is_free() {
    assert_eq!(column(&rows_of("read request; sleep 60", "time = '300ms'"), "status"), ["timeout"; 2]);
    let slow_starter = format!("sleep 1; {}", answering(r#"{"moves":[1,2]}"#));
    assert_eq!(column(&rows_of(&slow_starter, "time = '700ms'"), "status"), ["feasible"; 2]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_of_a_grandchild_counts() {
    let script = "read request; head -c 200000000 /dev/zero | tail -n 1 | sleep 60";
    assert_eq!(column(&rows_of(script, "memory = '32MiB'"), "status"), ["out_of_memory"; 2]);
}

#[test]
fn an_edited_script_runs_again_and_both_versions_are_kept() {
    let lab = lab_with(&answering(r#"{"moves":[1,2]}"#));
    lab.run(&config(""));
    assert_has(&lab.write("mine.sh", answering(r#"{"moves":[1,1,2]}"#)).run(&config("")), "2 runs to do");
    assert_eq!(column(&lab.rows(), "length"), ["3", "2", "3", "2"]);
    assert_eq!(lab.path("out/sources").read_dir().unwrap().count(), 2);
}

#[test]
fn failures_are_retried_only_on_request() {
    let lab = lab_with(&format!("test -e .state/mended || exit 1; {}", answering(r#"{"moves":[1,2]}"#)));
    lab.run(&config(""));
    assert_has(&lab.write(".state/mended", "").run(&config("")), "0 runs to do");
    assert_has(&lab.expect(0, "run test.toml --out out --shard 1/1 --retry-failed").1, "2 runs to do");
    assert_eq!(column(&lab.rows(), "length"), ["2"; 4]);
}

#[test]
fn a_false_proof_exits_with_1() {
    let lab = lab_with(&answering(r#"{"moves":[1,1,2],"lower_bound":3}"#));
    assert_has(&lab.write("test.toml", config("")).expect(1, "run test.toml").1, "Contradiction");
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_run_leaves_its_rows_and_no_process() {
    let answer = r#"read request; echo '{"moves":[1,2]}'"#;
    let lab = lab_with(&format!("{answer}; read request; (setsid sleep 60 & echo $! > draft); mv draft pid; sleep 60"));
    let mut run = lab.write("test.toml", config("")).command("run test.toml --out out --jobs 1").spawn().unwrap();
    wait_until(|| lab.path("pid").exists());
    assert_has(&lab.expect(2, "run test.toml --out out").1, "another run is using out");

    run.kill().unwrap();
    run.wait().unwrap();
    let stat = format!("/proc/{}/stat", lab.read("pid").trim());
    wait_until(|| std::fs::read_to_string(&stat).ok().is_none_or(|stat| stat.contains(") Z")));
    assert_has(&lab.run(&config("")), "2 runs to do, 2 already done");
}

const SOLVES: &str = r#"echo '{"moves":[1,2]}'"#;

/// The script alone, with these keys.
fn alone(keys: &str) -> String {
    format!("boards.files = ['b']\n[[solvers]]\nname = 'mine'\n{keys}")
}

#[test]
fn a_program_depends_on_its_folder_until_sources_narrows_that() {
    let (lab, wide) = (lab_with(". lib/helper.sh"), alone("command = ['sh', 'mine.sh']"));
    let helper = format!("while read request; do {SOLVES}; done");
    lab.write("lib/helper.sh", &helper).write("notes", "").run(&wide);
    lab.write("gap.pdf", "");
    lab.write(".git/x", "").write("lib/__pycache__/x", "").write("target/CACHEDIR.TAG", "").write("other.toml", &wide);
    assert_has(&lab.write("b", "012/001\n".repeat(3)).run(&wide), "1 run to do");
    let messages = lab.write("lib/helper.sh", helper + "\n").run(&wide);
    for part in ["lib/helper.sh changed", "`sources`", "3 runs to do"] {
        assert_has(&messages, part);
    }
    lab.write("notes", "edited");
    for sources in ["./lib", "lib/*.sh", "lib/helper.sh"] {
        assert_has(&lab.run(&format!("{wide}\nsources = ['{sources}']")), "0 runs to do");
    }
    std::fs::remove_file(lab.path("notes")).unwrap();
    lab.write("lib/more", "").run(&wide);
    std::fs::remove_file(lab.path("lib/helper.sh")).unwrap();
    assert_has(&lab.run(&wide), "lib/helper.sh is gone");
}

#[test]
fn a_file_in_an_option_counts_and_what_the_program_writes_does_not() {
    let lab = lab_with(&format!("while read request; do echo x | tee -a $2 old >> new-$$; {SOLVES}; done"));
    let config = alone("command = ['sh', 'mine.sh', '--weights=.in/w.json', 'run.log']");
    lab.write(".in/w.json", "1").write("old", "").write("test.toml", &config);
    for shard in 1..=2 {
        lab.expect(0, &format!("run test.toml --out out --shard {shard}/2"));
    }
    lab.expect(0, "run test.toml --out elsewhere --shard 1/1");
    let messages = std::fs::File::create(lab.path("messages")).unwrap();
    assert!(lab.command("run test.toml --out out --shard 1/1").stderr(messages).status().unwrap().success());
    assert_has(&lab.run(&config), "0 runs to do");
    assert_has(&lab.write(".in/w.json", "2").run(&config), ".in/w.json changed");
}

#[test]
fn a_folder_without_calls_keeps_its_rows_unless_an_unlisted_file_is_newer() {
    for (is_newer, message) in [(false, "0 runs to do"), (true, "2 runs to do")] {
        let (lab, wide) = (lab_with(&answering(r#"{"moves":[1,2]}"#)), alone("command = ['sh', 'mine.sh']"));
        lab.write("helper.sh", "").run(&format!("{wide}\nsources = ['mine.sh']"));
        std::fs::remove_dir_all(lab.path("out/calls")).unwrap();
        if is_newer {
            lab.write("helper.sh", "edited");
        }
        assert_has(&lab.run(&wide), message);
        assert_has(&lab.run(&wide), "0 runs to do");
    }
}

#[test]
fn a_huge_folder_is_refused() {
    let lab = lab_with("");
    std::fs::File::create(lab.path("film")).unwrap().set_len(1 << 30).unwrap();
    assert_has(&lab.write("test.toml", config("")).expect(2, "run test.toml").1, "`sources`");
}

#[test]
fn a_start_that_hangs_is_a_crash_and_is_awaited_once() {
    let lab = lab_with("echo x >> starts; sleep 60");
    lab.run(&alone("command = ['sh', 'mine.sh']\nstartup = '500ms'"));
    assert_eq!(column(&lab.rows(), "status"), ["crashed"; 2]);
    assert_has(&lab.rows()[1]["error"], "failed to start");
    assert_eq!(lab.read("starts"), "x\n");
}

#[test]
fn a_second_answer_is_not_the_next_boards() {
    for delay in ["", "sleep 0.1;"] {
        let script = format!(r#"while read request; do {SOLVES}; {delay} echo '{{"moves":[1,1,2]}}'; done"#);
        assert_eq!(column(&rows_of(&script, ""), "length"), ["2"; 2]);
    }
}

#[test]
fn a_paused_run_is_done_again() {
    let pause = "touch paused; kill -STOP $PPID; sleep 1; kill -CONT $PPID";
    let script = format!("while read request; do test -e paused || {{ {pause}; }}; {SOLVES}; done");
    assert_eq!(column(&rows_of(&script, "time = '700ms'"), "status"), ["feasible"; 2]);
}

#[test]
#[cfg(target_os = "linux")]
fn pages_that_forks_share_count_once() {
    let fill = "big=$(head -c 10000000 /dev/zero | tr '\\0' x)";
    let forks = "for i in 1 2 3 4 5 6 7 8 9 10 11 12; do (sleep 0.5; :) & done; wait";
    let script = format!("{fill}; while read request; do {forks}; {SOLVES}; done");
    assert_eq!(column(&rows_of(&script, "memory = '90MiB'"), "status"), ["feasible"; 2]);
}
