//! What configs may say, and how their mistakes are reported.

use floodlab_runner::Experiment;

use crate::lab::{Lab, assert_has, column, records};
use floodlab_catalog::CATALOG;

const CONFIG: &str = r#"seed = 7
[boards]
sizes = [4, "5x3"]
colors = [3]
count = 2
[limits]
time = "10s"
[[solvers]]
name = "greedy"
depth = [1, 2]
"#;

#[test]
fn each_mistake_is_reported_with_its_line_before_anything_runs() {
    let lab = Lab::new();
    for (right, wrong, message) in [
        ("seed = 7", "seed = ", "line 1: "),
        ("sizes", "size", "line 3: unknown key `size`: did you mean `sizes`"),
        ("\"5x3\"", "\"4x4\"", "line 3: sizes: `4x4` repeats"),
        ("[3]", "[65]", "line 4: colors: expected a whole number from 1 to 64"),
        ("[3]", "[]", "line 4: colors is an empty list"),
        ("count = 2", "", "line 2: `count` is missing"),
        ("count = 2", "count = 9_000_000", "line 5: 36,000,000 runs are over the limit"),
        ("count = 2", "count = 2\nstart = \"3,3\"", "line 6: "),
        ("count = 2", "files = [\"b\"]", "line 3: `sizes` cannot be given with `files`"),
        ("sizes = [4, \"5x3\"]\ncolors = [3]\ncount = 2", "files = [\"b\"]", "line 3: files: cannot read b"),
        ("10s", "10 parsecs", "line 7: time: expected a time"),
        ("greedy", "gredy", "line 9: unknown solver `gredy`: did you mean `greedy`"),
        ("depth", "dept", "line 10: greedy has no parameter `dept`"),
        ("[1, 2]", "[1,\n0]", "line 11: depth must be"),
        ("[1, 2]", "1\n[[solvers]]\nname = \"greedy\"", "line 11: `greedy` repeats the solver `greedy:depth=1`"),
        ("depth = [1, 2]", "command = [\"sh\"]", "line 9: `greedy` is a built-in solver"),
        ("greedy\"\ndepth = [1, 2]", "mine\"\ncommand = [\"./absent\"]", "line 10: command: found no executable"),
        ("depth = [1, 2]", "repetitions = 0", "line 10: repetitions: expected a whole number from 1"),
        (
            "count = 2\n[limits]\ntime = \"10s\"\n[[solvers]]",
            "count = 6\n[[solvers]]\nrepetitions = 1_000_000",
            "line 5: 24,000,000 runs",
        ),
        ("depth = [1, 2]", "params.depth = 2", "line 10: `params` is only for a `command`"),
        ("seed = 7", "repetitions = 7", "line 1: `repetitions` belongs under [[solvers]]"),
        ("depth = [1, 2]", "label = ''", "line 10: label: expected one line"),
        ("depth = [1, 2]", "label = 'A'\n[[solvers]]\nname = 'bfs'\nlabel = 'A'", "line 13: `A` already stands for"),
        ("depth = [1, 2]", "label = 'bfs'\n[[solvers]]\nname = 'bfs'", "line 11: `bfs` already stands for"),
        ("[boards]", "[[boards]]\nname = 'a'\nsizes = 3\ncolors = 2\ncount = 1\n[[boards]]", "line 7: each of several"),
        (
            "[boards]",
            "[[boards]]\nname = 'a'\nsizes = 3\ncolors = 2\ncount = 1\n[[boards]]\nname = 'a'",
            "line 8: an earlier family",
        ),
        ("[boards]", "[[boards]]\npuzzle = 'tricolor'\n[[boards]]", "line 4: this is flood, but"),
        ("count = 2", "count = 2\nbest_known = 'k.csv'", "line 6: best_known: cannot read"),
    ] {
        let (_, messages) = lab.write("x.toml", CONFIG.replace(right, wrong)).expect(2, "run x.toml");
        assert_has(&messages, &format!("x.toml, {message}"));
        assert!(!lab.path("results").exists());
    }
}

#[test]
fn a_config_saved_as_utf16_with_crlf_is_the_same_experiment() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let text = format!("\u{feff}{}", CONFIG.replace('\n', "\r\n"));
    lab.write("x.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_has(&lab.expect(0, "run x.toml --out out --shard 1/1").1, "0 runs to do, 8 already done");
}

#[test]
fn the_boards_are_those_that_generate_writes() {
    let lab = Lab::new();
    lab.run(CONFIG);
    let board = &records(&lab.read("out/boards.csv"))[2];
    assert_eq!(board["board"], "5x3-c3-s7-0");
    let (written, _) = lab.expect(0, "generate --size 5x3 --colors 3 --seed 7");
    assert_eq!(board["cells"].replace(' ', ""), written.replace(['/', '\n'], ""));
}

#[test]
fn files_of_one_name_keep_their_own_rows() {
    let lab = Lab::new();
    lab.write("a/b.txt", "12/21").write("b/b.txt", "12/21");
    lab.run("boards.files = ['a/b.txt', 'b/b.txt']\nsolvers = [{ name = 'sweep' }]");
    assert_eq!(column(&lab.rows(), "board"), ["a/b.txt#1", "b/b.txt#1"]);
}

#[test]
fn the_shipped_configs_are_valid() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/configs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            Experiment::load(&path, &CATALOG).unwrap();
        }
    }
}

#[test]
fn each_start_and_kind_of_neighbors_is_a_variant() {
    let lab = Lab::new();
    lab.run("boards = { sizes = 5, colors = 3, count = 1, start = ['0,0', 'center'], neighbors = [4, 8] }\nsolvers.name = 'sweep'");
    let rows = lab.rows();
    assert_eq!(column(&rows, "variant"), ["", "8 neighbors", "start center", "start center, 8 neighbors"]);
    assert_eq!(column(&rows, "board")[..3], ["5x5-c3-s1-0", "5x5-c3-s1-0-8-neighbors", "5x5-c3-s1-0-start-center"]);
}
