//! A results folder loses nothing and holds nothing stale.

use crate::lab::{Lab, assert_has, column, records};

const CONFIG: &str = "boards = { sizes = [5], colors = [4], count = 3 }
limits = { time = '20s' }
solvers = [{ name = 'greedy' }, { name = 'sweep' }]
";

#[test]
fn a_run_writes_the_whole_folder() {
    let lab = Lab::new();
    let (out, _) = lab.write("small.toml", CONFIG).expect(0, "run small.toml --jobs 2");
    assert_has(&out, "results/small/report.html");
    assert!(lab.path("results/small/report.html").exists());
    assert_eq!(lab.read("results/small/config.toml"), CONFIG);

    let rows = records(&lab.read("results/small/runs.csv"));
    assert_eq!(column(&rows, "solver"), ["greedy", "sweep"].repeat(3));
    assert_eq!(column(&rows, "status"), ["feasible", "optimal"].repeat(3));
    let manifest: serde_json::Value = serde_json::from_str(&lab.read("results/small/manifest.json")).unwrap();
    assert_eq!([&manifest["format"], &manifest["jobs"], &manifest["planned_runs"]], [1, 2, 6]);
}

#[test]
fn a_torn_line_is_run_again_and_the_other_rows_stay() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let (before, text) = (lab.rows(), lab.read("out/runs.csv"));
    lab.write("out/runs.csv", &text[..text.len() - 5]);
    assert_has(&lab.run(CONFIG), "1 run to do, 5 already done");
    let after = lab.rows();
    assert_eq!((after.len(), &after[..5]), (6, &before[..5]));
}

#[test]
fn only_what_is_new_runs() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let reordered = CONFIG.replace("'greedy' }, { name = 'sweep'", "'sweep' }, { name = 'greedy'");
    assert_has(&lab.run(&reordered), "0 runs to do");
    let grown = reordered.replace("[5]", "[4, 5]").replace("}]", "}, { name = 'bfs' }]");
    assert_has(&lab.run(&grown), "12 runs to do, 6 already done");
    assert_eq!(column(&lab.rows(), "solver"), ["sweep", "greedy", "bfs"].repeat(6));
}

#[test]
fn rows_under_other_limits_are_set_aside_and_come_back() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let original = lab.rows();
    let messages = lab.run(&CONFIG.replace("20s", "30s"));
    assert_has(&messages, "3 rows of greedy; 3 rows of sweep");
    assert_has(&messages, "6 runs to do");
    assert_eq!(records(&lab.read("out/set-aside/runs.csv")), original);
    assert_has(&lab.run(CONFIG), "0 runs to do");
    assert_eq!(lab.rows(), original);
}

#[test]
fn an_edited_board_is_run_again() {
    let lab = Lab::new();
    let config = "boards.files = ['b']\nsolvers = [{ name = 'sweep' }]";
    lab.write("b", "12/21\n12/22\n").run(config);
    assert_has(&lab.write("b", "12/21\n12/34\n").run(config), "1 run to do");
    assert_eq!(column(&lab.rows(), "length"), ["2", "3"]);
}

#[test]
fn shards_run_together_and_the_missing_one_is_named() {
    let (whole, split) = (Lab::new(), Lab::new());
    whole.run(CONFIG);
    split.write("test.toml", CONFIG);
    let shard = |number| split.expect(0, &format!("run test.toml --out out --shard {number}/3"));
    std::thread::scope(|scope| {
        scope.spawn(|| shard(1));
        shard(3);
    });
    assert_has(&split.expect(0, "report out").1, "Unfinished shards: 2/3\n");
    shard(2);
    for name in ["board", "solver", "status", "moves", "nodes"] {
        assert_eq!(column(&split.rows(), name), column(&whole.rows(), name));
    }
}

/// The fixtures were written by commit f1a755b. Never update them.
#[test]
fn a_folder_of_format_1_opens_whole() {
    for (name, kept) in [("flood", 8), ("tricolor", 4)] {
        let lab = Lab::new();
        let fixture = format!("{}/tests/format-1/{name}", env!("CARGO_MANIFEST_DIR"));
        assert!(
            std::process::Command::new("cp").arg("-R").arg(fixture).arg(lab.path("out")).status().unwrap().success()
        );
        let before = records(&lab.read("out/runs.csv"));
        assert_has(&lab.expect(0, "report out").0, "fixed");
        assert_eq!(column(&records(&lab.expect(0, "export out").0), "length"), column(&before, "length"));
        assert_has(&lab.expect(0, "reproduce out").0, ", 0 different");
        assert_eq!(lab.path("out/tables/rule-cost.csv").exists(), name == "tricolor");

        // The built-in solver has changed since, and the outside one has not.
        let script = lab.path("out/sources").read_dir().unwrap().next().unwrap().unwrap().path().join("fixed.sh");
        lab.write("fixed.sh", std::fs::read(script).unwrap());
        assert_has(&lab.run(&lab.read("out/config.toml")), &format!("{kept} runs to do, {kept} already done"));
        let (after, aside) = (lab.rows(), records(&lab.read("out/set-aside/runs.csv")));
        let times = [column(&after, "wall_seconds"), column(&aside, "wall_seconds")].concat();
        assert!(column(&before, "wall_seconds").iter().all(|time| times.contains(time)));
    }
}

#[test]
fn other_folders_are_left_alone() {
    let lab = Lab::new();
    lab.write("test.toml", CONFIG).write("mine/runs.csv", "precious");
    assert_has(&lab.expect(2, "run test.toml --out mine").1, "no manifest.json");
    assert_has(&lab.write("mine/manifest.json", r#"{"format":2}"#).expect(2, "run test.toml --out mine").1, "newer");
    assert_eq!(lab.read("mine/runs.csv"), "precious");
}
