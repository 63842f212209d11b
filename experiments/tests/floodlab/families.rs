//! Several families of boards, and their best known lengths.

use crate::lab::{Lab, assert_has, column, records};

const OVERLAPPING: &str = "[[boards]]
name = 'few'
sizes = 5
colors = 4
count = 2
[[boards]]
name = 'many'
sizes = 5
colors = 4
count = 3
[[solvers]]
name = 'greedy'
repetitions = 2
";

const KNOWN: &str = "[boards]
files = 'b'
best_known = 'known.csv'
[[solvers]]
name = 'mine'
command = ['sh', 'mine.sh']
";

fn lab_with_files() -> Lab {
    let lab = Lab::new();
    lab.write("b", "012/001\n012/011\n012/012\n");
    lab.write("mine.sh", r#"while read request; do echo '{"moves":[1,2]}'; done"#);
    lab
}

#[test]
fn a_board_in_two_families_is_run_once_and_has_a_row_in_each() {
    let lab = Lab::new();
    assert_has(&lab.run(OVERLAPPING), "6 runs to do");
    let rows = lab.rows();
    assert_eq!(column(&rows, "family"), [&["few"; 4][..], &["many"; 6]].concat());
    assert_eq!(column(&rows, "wall_seconds")[..4], column(&rows, "wall_seconds")[4..8]);
    assert_eq!(column(&records(&lab.read("out/boards.csv")), "family"), ["few", "few", "many", "many", "many"]);
    assert_has(&lab.run(OVERLAPPING), "0 runs to do, 6 already done");
    assert_eq!(lab.rows(), rows);
    let (out, notes) = lab.expect(0, "reproduce out");
    assert_has(&out, "6 runs: 6 the same");
    assert!(!notes.contains("lacks") && !lab.path("out/set-aside/runs.csv").exists());

    for shard in ["1/2", "2/2"] {
        lab.expect(0, &format!("run test.toml --out out --rerun greedy --shard {shard}"));
    }
    assert_eq!((lab.rows().len(), records(&lab.read("out/set-aside/runs.csv")).len()), (10, 6));
}

#[test]
fn renaming_or_removing_a_family_reruns_nothing() {
    let lab = Lab::new();
    lab.run(OVERLAPPING);
    let before = lab.rows();
    let last = &OVERLAPPING[OVERLAPPING.rfind("[[boards]]").unwrap()..];
    for (line, name) in [("name = 'many'", "many"), ("name = '=all'", "'=all"), ("", "")] {
        assert_has(&lab.run(&last.replace("name = 'many'", line)), "0 runs to do");
        let after = lab.rows();
        assert_eq!(column(&after, "family"), [name; 6]);
        assert_eq!(column(&after, "wall_seconds"), column(&before[4..], "wall_seconds"));
    }
    assert!(!lab.path("out/set-aside/runs.csv").exists());
}

#[test]
fn count_takes_the_first_boards_of_the_files_in_each_variant() {
    let lab = lab_with_files();
    lab.write("a", "12/21").write("c", "12/21");
    let config = "boards = { files = ['a', 'b', 'c'], count = 2, neighbors = [4, 8] }\nsolvers.name = 'greedy'";
    lab.run(config);
    assert_eq!(column(&lab.rows(), "board"), ["a#1", "a#1-8-neighbors", "b#1", "b#1-8-neighbors"]);
    let (_, message) = lab.write("x.toml", config.replace("= 2", "= 6")).expect(2, "run x.toml");
    assert_has(&message, "line 1: count: the files hold only 5 boards");
}

#[test]
fn one_id_cannot_stand_for_two_boards() {
    let lab = Lab::new();
    let boards = "boards = [{ name = 'x', files = 'b', wall = '2' },\n{ name = 'y', files = 'b', wall = '3' }]";
    lab.write("b", "113/112").write("x.toml", format!("{boards}\nsolvers.name = 'greedy'"));
    assert_has(&lab.expect(2, "run x.toml").1, "line 2: the family `x` reads b#1-walls as another board");
}

#[test]
fn best_known_lengths_reach_the_boards_and_rerun_nothing() {
    let (lab, without) = (lab_with_files(), KNOWN.replace("best_known = 'known.csv'", ""));
    lab.run(&without);
    for text in [
        "board,length,lower_bound\nb#1,2,2\nb#3,3,\nother#1,9,\n",
        "\u{feff}Best known\r\n\r\nSource;Lower bound;Length;Board\r\nus;2,0;2;b#1\r\n;;;\r\nus;;3.0; b#3 \r\nus;;;b#2",
        "board\tlength\tlower_bound\nb#3\t3.000e+00\nb#1\t2\t2\nb#1\t2\t2\n",
    ] {
        let messages = lab.write("known.csv", text).run(KNOWN);
        assert_has(&messages, "Read the best known of 2 of 3 boards, with 1 lower bound, from known.csv");
        assert_has(&messages, "0 runs to do");
        assert_eq!(
            messages.contains("Skipped 1 row for other boards, first `other#1` on line 4"),
            text.contains("other")
        );
        let boards = records(&lab.read("out/boards.csv"));
        assert_eq!(
            [column(&boards, "best_known"), column(&boards, "known_lower_bound")],
            [["2", "", "3"], ["2", "", ""]]
        );
    }
    assert_has(&lab.write("known.csv", "board,length\nb#2,4").run(KNOWN), "0 runs to do");
    assert_eq!(column(&records(&lab.read("out/boards.csv")), "best_known"), ["", "4", ""]);
    assert_has(&lab.run(&without), "0 runs to do");
}

#[test]
fn a_mistake_in_best_known_has_both_lines() {
    let lab = lab_with_files();
    for (text, message) in [
        ("b#1,2", "known.csv needs the header"),
        ("board,length\n", "known.csv has no row"),
        ("board,length\r\n\r\nb#1,2\r\n\r\nb#2,2.5", "known.csv, line 5: length: expected a whole number"),
        ("board,length\nb#1,1.000", "known.csv, line 2: length: expected a whole number"),
        ("board,length\nb#1,1,200", "known.csv, line 2: this row has more cells"),
        ("board,length\n,2", "known.csv, line 2: the board is missing"),
        ("board,length\nb#1,2\nb#1,3", "known.csv, line 3: line 2 has other values for `b#1`"),
        ("board,length,lower_bound\nb#1,2,3", "known.csv, line 2: the bound, 3, is above"),
        ("board,length\nb1,2", "known.csv, line 2: no row names one of these boards: `b1` is not an id such as `b#1`"),
    ] {
        let (_, said) = lab.write("known.csv", text).write("x.toml", KNOWN).expect(2, "run x.toml");
        assert_has(&said, &format!("x.toml, line 3: best_known: {message}"));
    }
}
