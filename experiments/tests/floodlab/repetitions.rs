//! Repetitions, seeds, parameters and labels.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::lab::{Lab, assert_has, column, records};

const RANDOMIZED: &str = "boards = { sizes = 7, colors = 5, count = 3 }
solvers = [{ name = 'monte-carlo', level = 1, repetitions = 3 }, { name = 'greedy' }]
";

/// Keeps each request, and solves the board `012/001`.
const RECORDER: &str = r#"while read -r request; do echo "$request" >> requests.log; echo '{"moves":[1,2]}'; done"#;

fn recorder(keys: &str) -> String {
    format!("boards.files = 'b'\n[[solvers]]\nname = 'mine'\ncommand = ['sh', 'mine.sh']\n{keys}\n")
}

fn lab_with_recorder() -> Lab {
    let lab = Lab::new();
    lab.write("b", "012/001").write("mine.sh", RECORDER);
    lab
}

fn requests(lab: &Lab) -> Vec<Value> {
    lab.read("requests.log").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn manifest(lab: &Lab) -> Value {
    serde_json::from_str(&lab.read("out/manifest.json")).unwrap()
}

#[test]
fn the_rows_are_the_same_for_any_jobs_shards_and_interruptions() {
    let (whole, split) = (Lab::new(), Lab::new());
    whole.run(RANDOMIZED);
    let rows = whole.rows();
    assert_eq!(column(&rows, "repetition"), ["0", "1", "2", "0"].repeat(3));
    assert_eq!(HashSet::<_>::from_iter(column(&rows, "seed")).len(), 9);
    assert!(rows.chunks(4).all(|board| board[0]["seed"] == board[3]["seed"]));
    assert!(rows.chunks(4).any(|board| board[0]["moves"] != board[1]["moves"]));

    split.write("test.toml", RANDOMIZED).expect(0, "run test.toml --out out --jobs 2 --shard 2/3");
    assert_eq!(split.rows().len(), 4);
    let text = split.read("out/runs.csv");
    split.write("out/runs.csv", &text[..text.len() - 30]);
    for shard in ["2/2", "1/2"] {
        split.expect(0, &format!("run test.toml --out out --jobs 2 --shard {shard}"));
    }
    for name in ["board", "solver", "repetition", "seed", "status", "moves", "nodes"] {
        assert_eq!(column(&split.rows(), name), column(&rows, name));
    }
    assert_has(&split.expect(0, "reproduce out").0, "12 runs: 12 the same");
}

#[test]
fn only_new_repetitions_run_and_dropped_ones_come_back() {
    let lab = Lab::new();
    let with = |count: u32| RANDOMIZED.replace("repetitions = 3", &format!("repetitions = {count}"));
    lab.run(&with(3));
    let before = lab.rows();
    assert_has(&lab.run(&with(5)), "6 runs to do, 12 already done");
    assert_has(&lab.run(&with(1)), "12 rows of monte-carlo:level=1");
    assert_has(&lab.run(&with(3)), "0 runs to do");
    assert_eq!(lab.rows(), before);
    assert_has(&lab.expect(0, "run test.toml --out out --shard 1/1 --rerun monte-carlo").1, "9 runs to do");
    assert_eq!(column(&lab.rows(), "moves"), column(&before, "moves"));
}

#[test]
fn another_seed_makes_the_rows_of_a_file_stale() {
    let (lab, config) = (lab_with_recorder(), recorder("repetitions = 2"));
    lab.run(&config);
    let first = lab.rows();
    // A seed is promised to stay the same in every release.
    assert_eq!(column(&first, "seed"), ["2265672615", "3154782452"]);
    assert_has(&lab.run(&format!("seed = 2\n{config}")), "2 runs to do");
    let second = lab.rows();
    assert_eq!(records(&lab.read("out/set-aside/runs.csv")), first);
    let sent = Vec::from_iter(requests(&lab).iter().map(|request| request["seed"].to_string()));
    assert_eq!(sent, [column(&first, "seed"), column(&second, "seed")].concat());
    assert_eq!(HashSet::<_>::from_iter(sent).len(), 4);
    assert_has(&lab.run(&config), "0 runs to do");
    assert_eq!(lab.rows(), first);
}

#[test]
fn a_row_without_a_seed_is_repetition_0_under_any_seed() {
    let lab = lab_with_recorder();
    lab.run(&recorder(""));
    let mut row = lab.rows().remove(0);
    row.retain(|name, _| !["family", "repetition", "seed", "metrics", "trace"].contains(&name.as_str()));
    let mut old = csv::Writer::from_path(lab.path("out/runs.csv")).unwrap();
    old.write_record(row.keys()).and_then(|()| old.write_record(row.values())).unwrap();
    drop(old);
    assert_has(&lab.run(&format!("seed = 9\n{}", recorder("repetitions = 2"))), "1 run to do, 1 already done");
    assert_eq!(Vec::from_iter(lab.rows().iter().map(|row| row["seed"].is_empty())), [true, false]);
}

#[test]
fn lists_of_params_make_solvers_that_get_them_with_their_types() {
    let lab = lab_with_recorder();
    let config = recorder("params = { restart = true, heat = [0.5, 2.0], layers = [[8, 4]], tag = '1' }");
    lab.run(&config);
    let specs = ["0.5", "2.0"].map(|heat| format!("mine:heat={heat},layers=[8,4],restart=true,tag=1"));
    assert_eq!(column(&lab.rows(), "solver"), specs);
    let expected = [0.5, 2.0].map(|heat| json!({ "heat": heat, "layers": [8, 4], "restart": true, "tag": "1" }));
    assert_eq!(Vec::from_iter(requests(&lab).iter().map(|request| request["params"].clone())), expected);

    assert_has(
        &lab.run(&config.replace("restart = true, heat = [0.5, 2.0]", "heat = [2.00, 3, 0.5], restart = true")),
        "1 run to do",
    );
    assert_has(&lab.run(&config.replace("'1'", "1")), "2 runs to do");
    assert_has(&lab.expect(0, "run test.toml --out out --shard 1/1 --rerun mine").1, "2 runs to do");
}

#[test]
fn reproduce_sends_the_same_params_and_seeds() {
    let lab = lab_with_recorder();
    lab.write("mine.sh", RECORDER.replace("requests.log", lab.path("requests.log").to_str().unwrap()));
    lab.run(&format!("seed = 5\nlimits.memory = '1GiB'\n{}", recorder("params.tag = ['1', 2]\nrepetitions = 2")));
    assert_has(&lab.expect(0, "reproduce out --jobs 1").0, "4 the same");
    let sent = requests(&lab);
    assert_eq!(sent[..4], sent[4..]);
}

#[test]
fn mistakes_in_params_have_their_line() {
    let lab = lab_with_recorder();
    for (keys, message) in [
        ("params = 3", "line 5: params: expected a table"),
        ("params.heat = []", "line 5: heat is an empty list"),
        ("params.heat = [0.5,\n0.50]", "line 6: heat: `0.50` repeats"),
        ("params.heat = [[1], [1]]", "line 5: heat: `[1]` repeats"),
        ("params.heat = nan", "line 5: heat: JSON has no such number"),
        ("params.day = 2020-01-01", "line 5: day: expected"),
        ("params.'a=b' = 1", "line 5: a parameter's name"),
        ("params.text = \"a\\nb\"", "line 5: text: a value is one line"),
        ("heat = 1", "line 5: unknown key `heat`"),
        ("[[solvers]]\nname = 'mine'\ncommand = 'cat'\nparams.a = 1", "line 5: an earlier `mine` has another command"),
    ] {
        assert_has(&lab.write("x.toml", recorder(keys)).expect(2, "run x.toml").1, &format!("x.toml, {message}"));
    }
}

#[test]
fn a_label_reruns_nothing_and_leaves_the_record_of_the_machine() {
    let lab = lab_with_recorder();
    let config = |label: &str| recorder(&format!("params = {{ a = [1, 2], b = 'x' }}\nlabel = '{label}'"));
    lab.run(&config("Ours"));
    assert_eq!(manifest(&lab)["solver_details"][1]["label"], "Ours (a=2)");
    let before = lab.rows();
    let (_, messages) =
        lab.write("test.toml", config("A{a}")).expect(0, "run test.toml --out out --jobs 2 --shard 1/1");
    assert_has(&messages, "0 runs to do");
    assert_eq!(lab.rows(), before);
    let manifest = manifest(&lab);
    assert_eq!(manifest["solver_details"][1]["label"], "A2");
    assert_eq!([&manifest["jobs"], &manifest["other_environments"]], [&json!(1), &json!([])]);
    assert_has(&lab.expect(0, "run test.toml --out out --shard 1/1 --rerun A2").1, "1 run to do");
}

#[test]
fn one_process_serves_all_the_params_of_a_program() {
    let lab = lab_with_recorder();
    lab.write("mine.sh", r#"while read -r request; do echo "{\"moves\":null,\"metrics\":{\"process\":$$}}"; done"#);
    lab.run(&recorder("params.heat = [1, 2, 3]"));
    let rows = lab.rows();
    assert_has(&rows[0]["metrics"], "process");
    assert_eq!(column(&rows, "metrics"), [&rows[0]["metrics"]; 3]);
}
