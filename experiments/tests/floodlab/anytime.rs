//! Solvers that report progress, and solvers that are randomized.

use floodlab_results::Improvement;
use serde_json::{Value, json};

use crate::lab::{Lab, Record, assert_has, column, records};

const LONG: &str = r#"echo '{"moves":[1,1,1,2],"final":false}'"#;
const SHORTER: &str = r#"echo '{"moves":[1,1,2],"final":false,"metrics":{"tries":2}}'"#;

/// The rows of a script that does this for each of two boards, which the moves 1, 2 solve.
fn rows_of(each_board: &str, time: &str) -> Vec<Record> {
    let lab = Lab::new();
    lab.write("b", "012/001\n012/001\n").write("mine.sh", format!("while read -r request; do {each_board}; done"));
    let solver = "[{ name = 'mine', command = ['sh', 'mine.sh'] }]";
    lab.run(&format!("boards.files = ['b']\nlimits.time = '{time}'\nsolvers = {solver}"));
    lab.rows()
}

fn trace(row: &Record) -> Vec<Improvement> {
    let trace: floodlab_results::Trace = serde_json::from_value(json!(row["trace"])).unwrap();
    let times = trace.0.iter().map(|point| point.seconds).chain([row["wall_seconds"].parse().unwrap()]);
    assert!(times.is_sorted(), "{row:?}");
    trace.0
}

fn lengths(row: &Record) -> Vec<usize> {
    trace(row).iter().filter_map(|point| point.length).collect()
}

#[test]
fn the_best_valid_solution_counts_however_a_program_ends() {
    let saying = |line: &str| format!("echo '{line}'");
    for (ending, status, expected, error) in [
        (saying(r#"{"moves":[1,2],"final":true}"#), "feasible", &[4, 3, 2][..], ""),
        (saying(r#"{"moves":[1,1,1,1,2]}"#), "feasible", &[4, 3], ""),
        (saying(r#"{"moves":null}"#), "feasible", &[4, 3], ""),
        (saying("{\"lower_bound\":2,\"final\":false}\n{\"moves\":[1,2]}"), "optimal", &[4, 3, 3, 2], ""),
        (saying("{\"moves\":[1],\"final\":false}\n{\"moves\":[1,2]}"), "invalid", &[4, 3, 2], "progress"),
        (saying(r#"{"moves":[1]}"#), "invalid", &[4, 3], "not flooded"),
        (saying(r#"{"moves":[1,1,1,2],"status":"optimal"}"#), "invalid", &[4, 3], "above its own solution"),
        (saying(r#"{"moves":null,"status":"unsolvable"}"#), "invalid", &[4, 3], "gives a solution"),
        (saying("{\"lower_bound\":3,\"final\":false}\n{\"moves\":[1,2]}"), "invalid", &[4, 3, 2], "above its own"),
        (
            saying("{\"moves\":[1,2],\"lower_bound\":9,\"final\":false}\n{\"moves\":null}"),
            "invalid",
            &[4, 3, 2],
            "progress",
        ),
        (saying(r#"{"moves":[1,2],"status":"gave_up"}"#), "invalid", &[4, 3, 2], "gives a solution"),
        (saying(r#"{"moves":[1,2],"nodes":1e30}"#), "invalid", &[4, 3, 2], "absurd"),
        ("exit 3".into(), "crashed", &[4, 3], "without an answer"),
    ] {
        for row in rows_of(&format!("{LONG}; {SHORTER}; {LONG}; {ending}"), "60s") {
            assert_eq!((&*row["status"], &lengths(&row)[..]), (status, expected), "{ending}");
            assert_eq!(row["length"], expected[expected.len() - 1].to_string());
            assert_eq!(row["metrics"], r#"{"tries":2}"#);
            assert_has(&row["error"], error);
        }
    }
}

#[test]
fn a_program_that_is_stopped_keeps_its_best_and_has_no_error() {
    let last_word = r#"sh -c 'trap "echo {\\\"moves\\\":[1,2]}; exit" TERM; sleep 60 & wait'"#;
    for (ending, length) in
        [("sleep 60", "3"), ("printf '{\"mo'; sleep 60", "3"), ("trap '' TERM; sleep 60", "3"), (last_word, "2")]
    {
        for row in rows_of(&format!("{SHORTER}; {ending}"), "1s") {
            assert_eq!([&row["status"], &row["length"], &row["error"]], ["timeout", length, ""], "{ending}");
        }
    }
}

#[test]
fn a_flood_of_reports_leaves_a_short_trace() {
    let bounds = r#"seq -f '{"moves":null,"lower_bound":%.0f,"final":false}' 100000; echo '{"moves":null}'"#;
    for row in rows_of(bounds, "60s") {
        let bounds = Vec::from_iter(trace(&row).iter().map(|point| point.lower_bound));
        assert!(bounds.len() <= 1000 && [bounds[0], bounds[bounds.len() - 1]] == [1, 100_000], "{bounds:?}");
    }
    let endless = rows_of(r#"trap '' TERM; yes '{"moves":[1,2],"final":false}'"#, "300ms");
    assert!(endless.iter().all(|row| row["status"] == "timeout" && lengths(row) == [2]), "{endless:?}");
}

#[test]
fn metrics_that_do_not_fit_cost_only_themselves() {
    for (metrics, error) in [(json!([1]), "must be a JSON object"), (json!({ "a": "x".repeat(5000) }), "4096 bytes")] {
        let row = &rows_of(&format!("echo '{}'", json!({ "moves": [1, 2], "metrics": metrics })), "60s")[0];
        assert_eq!([&row["status"], &row["metrics"], &row["trace"]], ["feasible", "", ""]);
        assert_has(&row["error"], error);
    }
}

#[test]
fn a_request_says_which_run_it_is() {
    for row in rows_of(r#"echo "{\"moves\":null,\"metrics\":$request}""#, "60s") {
        let request: Value = serde_json::from_str(&row["metrics"]).unwrap();
        let keys = ["board", "repetition", "params"].map(|key| &request[key]);
        assert_eq!(keys, [&json!(row["board"]), &json!(0), &json!({})]);
        assert!(request["seed"].is_u64());
    }
}

#[test]
fn built_in_solvers_leave_traces_that_end_in_their_answers() {
    let lab = Lab::new();
    let solvers = "[{name='sweep'}, {name='landmarks'}, {name='branch-and-bound'}, {name='monte-carlo', level=1}]";
    lab.run(&format!("boards = {{ sizes = [12], colors = [6], count = 2 }}\nsolvers = {solvers}"));
    for row in lab.rows() {
        let trace = trace(&row);
        let last = trace[trace.len() - 1];
        assert!(trace.len() > 1 && row["error"].is_empty(), "{row:?}");
        assert_eq!(
            [last.length.unwrap(), last.lower_bound].map(|n| n.to_string()),
            [&*row["length"], &row["lower_bound"]]
        );
    }
}

#[test]
fn monte_carlo_follows_its_seed_and_beats_greedy() {
    let lab = Lab::new();
    lab.write("b", lab.expect(0, "generate --size 14 --colors 6 --count 10").0);
    let solve = |options: &str| records(&lab.expect(0, &format!("solve b --output csv --solver {options}")).0);
    let [first, again, other] =
        ["", " --seed 1 -j 1", " --seed 2"].map(|seed| solve(&format!("monte-carlo:level=1{seed}")));
    assert_eq!(column(&first, "moves"), column(&again, "moves"));
    assert_ne!(column(&first, "moves"), column(&other, "moves"));
    let total = |spec| solve(spec).iter().map(|row| row["length"].parse::<usize>().unwrap()).sum::<usize>();
    assert!(total("monte-carlo:level=2") < total("greedy:depth=3"));
}
