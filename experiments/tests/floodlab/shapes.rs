//! Weights, clumping, walls, hexagons and wrap-around, from a config to a reproduction.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_has, column, records};

#[test]
fn every_shape_is_run_stored_and_reproduced() {
    let lab = Lab::new();
    let boards =
        "sizes = 5, count = 1, weights = [4, 2, 2], walls = [0, 0.2], neighbors = [4, 6], wrap = [false, true]";
    lab.run(&format!("boards = {{ {boards} }}\nsolvers = [{{ name = 'bfs' }}, {{ name = 'sweep' }}]"));
    assert_eq!(column(&lab.rows(), "status"), ["optimal"; 16]);
    let boards = records(&lab.read("out/boards.csv"));
    assert_eq!(boards[7]["variant"], "weights 2,1,1, walls 0.2, 6 neighbors, wrap");
    assert_eq!(boards[7]["board"], "5x5-c3-s1-0-weights-2-1-1-walls-0.2-6-neighbors-wrap");
    let generated = lab.expect(0, "generate --size 5 --weights 2,1,1 --walls 0.2").0;
    for board in &boards[4..] {
        assert_eq!(board["cells"].replace("null", "#").replace(' ', ""), generated.trim().replace('/', ""));
    }
    assert_has(&lab.expect(0, "reproduce out").0, "16 runs: 16 the same, 0 different");
}

#[test]
fn a_program_gets_walls_as_null_and_the_edges_between_the_other_cells() {
    let lab = Lab::new();
    lab.write("mine.sh", r#"while read line; do echo "$line" >> requests.log; echo '{"moves":null}'; done"#);
    let boards = "sizes = 4, count = 1, walls = [0, 0.2], neighbors = 6, wrap = true";
    lab.run(&format!("boards = {{ {boards} }}\nsolvers = [{{ name = 'mine', command = ['sh', 'mine.sh'] }}]"));
    let requests = Vec::from_iter(lab.read("requests.log").lines().map(|line| line.parse::<Value>().unwrap()));
    let [open, walled] = [0, 1].map(|index| requests[index]["edges"].as_array().unwrap().clone());
    assert_eq!(open.len(), 48);
    assert_eq!(open[..6], [1, 3, 4, 7, 12, 13].map(|other| json!([0, other])));
    let is_wall = |cell: &Value| requests[1]["cells"][cell.as_u64().unwrap() as usize].is_null();
    assert_eq!((0..16).filter(|&cell| is_wall(&json!(cell))).count(), 3);
    assert_eq!(walled, Vec::from_iter(open.into_iter().filter(|edge| !is_wall(&edge[0]) && !is_wall(&edge[1]))));
}

#[test]
fn a_list_of_lists_is_several_weights_and_zeros_give_the_plain_board() {
    let lab = Lab::new();
    let boards = "sizes = 3, count = 1, weights = [[1, 1], [3, 1]], clumping = 0, walls = 0.0";
    lab.run(&format!("boards = {{ {boards} }}\nsolvers = [{{ name = 'greedy' }}]"));
    assert_eq!(column(&lab.rows(), "board"), ["3x3-c2-s1-0", "3x3-c2-s1-0-weights-3-1"]);
}

#[test]
fn mistakes_name_their_line() {
    for (keys, message) in [
        ("walls = 0.1\nstart = '1,1'", "line 6: start: 1,1 may be a wall"),
        ("walls = 0.9", "line 5: walls: 6x6 has room for 15 walls, and 0.9 makes 32"),
        ("colors = 2\nweights = [2, 1]", "line 6: weights: they set the number of colors"),
        ("clumping = 50", "line 5: clumping: expected a number from 0 to 1"),
    ] {
        let lab = Lab::new();
        lab.write("x.toml", format!("solvers = [{{ name = 'greedy' }}]\n[boards]\nsizes = 6\ncount = 1\n{keys}"));
        assert_has(&lab.expect(2, "run x.toml").1, message);
    }
}
