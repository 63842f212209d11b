//! A results folder loses nothing and holds nothing stale.

use std::process::{Child, Command, Stdio};
use std::{fs, thread};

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
    assert_eq!([&manifest["format"], &manifest["jobs"], &manifest["planned_runs"]], [2, 2, 6]);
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
fn a_whole_last_row_needs_no_line_end() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let (before, text) = (lab.rows(), lab.read("out/runs.csv"));
    assert_eq!(lab.write("out/runs.csv", text.trim_end()).rows(), before);
    assert_has(&lab.write("out/runs.csv", text.trim_end()).run(CONFIG), "0 runs to do");
    assert_eq!(lab.read("out/runs.csv"), text);
}

#[test]
fn boards_are_written_only_when_they_would_differ() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let modified = || lab.path("out/boards.csv").metadata().unwrap().modified().unwrap();
    let (before, text) = (modified(), lab.read("out/boards.csv"));
    lab.run(CONFIG);
    assert_eq!(modified(), before);
    lab.write("out/boards.csv", "damaged").run(CONFIG);
    assert_eq!(lab.read("out/boards.csv"), text);
}

#[test]
fn a_rerun_resumes_and_its_old_rows_never_come_back() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let (before, text) = (lab.rows(), lab.read("out/runs.csv"));
    let rerun = |shard| lab.expect(0, &format!("run test.toml --out out --rerun sweep --shard {shard}")).1;
    assert_has(&rerun("1/2"), "1 run to do");
    assert_has(&rerun("2/2"), "2 runs to do");
    // A shard that was killed on another node has left copies of the old rows.
    let after = lab.write("out/shards/0.1-of-1.elsewhere.open.csv", text).rows();
    assert_eq!(Vec::from_iter(before.iter().zip(&after).map(|(old, new)| old == new)), [true, false].repeat(3));
    assert_eq!(column(&records(&lab.read("out/set-aside/runs.csv")), "solver"), ["sweep"; 3]);

    // As if it had been killed before its last run.
    let text = lab.read("out/runs.csv");
    assert_eq!(lab.write("out/runs.csv", text.trim_end().rsplit_once('\n').unwrap().0).rows(), after[..5]);
    assert_has(&rerun("2/2"), "1 run to do");
    assert_has(&rerun("1/1"), "3 runs to do");
    assert_has(&lab.expect(2, "run test.toml --out out --rerun swep").1, "sweep");
}

#[test]
fn no_row_is_lost_if_locks_do_nothing() {
    let lab = Lab::new();
    lab.write("locks.rs", "#[no_mangle] pub extern \"C\" fn flock(_: i32, _: i32) -> i32 { 0 }");
    let rustc = Command::new("rustc")
        .arg("--crate-type=cdylib")
        .arg(lab.path("locks.rs"))
        .arg("-o")
        .arg(lab.path("locks.so"))
        .status();
    assert!(rustc.unwrap().success());
    let start = |arguments: &str| {
        let mut command = lab.command(arguments);
        command.env("LD_PRELOAD", lab.path("locks.so")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let merge_beside = |mut runs: Vec<Child>| {
        while runs.iter_mut().any(|run| run.try_wait().unwrap().is_none()) {
            // Each may find that the other has changed a file, and give up.
            for mut merge in [start("export out"), start("export out")] {
                merge.wait().unwrap();
            }
        }
        runs.iter_mut().all(|run| run.wait().unwrap().success())
    };
    lab.write("test.toml", CONFIG.replace("count = 3", "count = 1500"));
    assert!(merge_beside(
        (1..=4).map(|part| start(&format!("run test.toml --out out --jobs 1 --shard {part}/4"))).collect()
    ));
    assert_eq!(lab.rows().len(), 3000);

    // A whole run adds to the very file that the merges replace. Its own report may give up too.
    fs::remove_dir_all(lab.path("out")).unwrap();
    let whole = start("run test.toml --out out --jobs 1");
    while lab.path("out/runs.csv").metadata().map_or(0, |file| file.len()) < 1000 {
        thread::sleep(std::time::Duration::from_millis(1));
    }
    merge_beside(vec![whole]);
    assert_eq!(lab.rows().len(), 3000);
}

#[test]
fn slurm_jobs_get_copies_their_cluster_and_enough_memory() {
    use std::os::unix::fs::PermissionsExt;
    let lab = Lab::new();
    for (name, answer) in [("sbatch", "7;far"), ("squeue", "CLUSTER: far"), ("scontrol", "MaxArraySize = 9")] {
        lab.write(name, format!("#!/bin/sh\necho {name} \"$@\" >> calls\necho '{answer}'\n"));
        fs::set_permissions(lab.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let submit = |config: &str| {
        let mut command = lab.write("test.toml", config).command("run test.toml --out out --slurm --jobs 2");
        String::from_utf8(command.env("PATH", lab.path("")).output().unwrap().stderr).unwrap()
    };
    let config =
        format!("{CONFIG}slurm = {{ time = 120, memory = '8G', options = ['-M', 'far,near', '--array=0-99%2'] }}");
    assert_has(&submit(&config.replace("time = '20s'", "memory = '4GiB'")), "for each of --jobs 2");
    assert_has(&submit(&config), "Submitted 6 of 6 shards as job 7,");
    for call in [
        "squeue --clusters=far,near --all",
        "sbatch --clusters=far,near --time=120 --mem=8192M --array=0-5%2 --cpus-per-task=2 --ntasks=1 --hint=nomultithread",
        "sbatch --clusters=far --time=120 --mem=8192M --dependency=afterany:7",
    ] {
        assert_has(&lab.read("calls"), call);
    }

    let mut job = lab.write("test.toml", "edited").command("run test.toml --out out --jobs 2 --shard 1/6");
    let job = job.args(["--config-copy", "out/slurm/config.toml"]).env("SLURM_MEM_PER_NODE", "400");
    assert!(job.output().unwrap().status.success());
    assert_eq!(column(&lab.rows(), "memory_limit_bytes"), [(100 << 20).to_string()]);

    let starved = lab.read("out/runs.csv").replace(",feasible,", ",out_of_memory,");
    lab.write("out/runs.csv", starved);
    assert_has(&submit(&config.replace("8G", "400M")), "5 runs to do");
    assert_has(&submit(&config), "6 runs to do");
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
        let text = lab.read("out/runs.csv");
        let before = records(&text);
        assert_has(&lab.expect(0, "report out").0, "fixed");
        let exported = records(&lab.expect(0, "export out").0);
        assert_eq!(lab.read("out/runs.csv"), text);
        assert_eq!(column(&exported, "length"), column(&before, "length"));
        assert!(!column(&exported, "variant").contains(&""));
        let boards = lab.read("out/boards.csv");
        assert_has(&lab.write("out/boards.csv", "").expect(2, "report out").1, "boards.csv has no boards");
        lab.write("out/boards.csv", boards);
        assert_has(&lab.expect(0, "reproduce out").0, ", 0 different");
        assert_eq!(lab.path("out/tables/rule-cost.csv").exists(), name == "tricolor");

        // The built-in solver has changed since, and the outside one has not.
        let script = lab.path("out/sources").read_dir().unwrap().next().unwrap().unwrap().path().join("fixed.sh");
        lab.write("fixed.sh", std::fs::read(script).unwrap());
        assert_has(&lab.run(&lab.read("out/config.toml")), &format!("{kept} runs to do, {kept} already done"));
        let (after, aside) = (lab.rows(), records(&lab.read("out/set-aside/runs.csv")));
        for name in ["board", "variant"] {
            assert_eq!(column(&after, name), column(&exported, name));
        }
        assert!(column(&after, "repetition").iter().all(|&repetition| repetition == "0"));
        let times = [column(&after, "wall_seconds"), column(&aside, "wall_seconds")].concat();
        assert!(column(&before, "wall_seconds").iter().all(|time| times.contains(time)));
    }
}

#[test]
fn other_folders_are_left_alone() {
    let lab = Lab::new();
    lab.write("test.toml", CONFIG).write("mine/runs.csv", "precious");
    assert_has(&lab.expect(2, "run test.toml --out mine").1, "no manifest.json");
    assert_has(&lab.write("mine/manifest.json", r#"{"format":3}"#).expect(2, "run test.toml --out mine").1, "newer");
    assert_eq!(lab.read("mine/runs.csv"), "precious");
}
