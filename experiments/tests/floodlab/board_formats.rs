//! Each format of boards, from the file to its optimum.

use crate::lab::{Lab, assert_has};

#[test]
fn each_format_gives_its_optimum() {
    let saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :5:Flood\n\
                 PARAMS  :7:3x3c3m0\nDESC    :11:012001211,2";
    let cases = [
        ("1,-1,2\n2,-1,3\n3,1,2", " --wall -1", 6),
        ("1,#,2\n2,#,3\n3,1,2", " --wall #", 6),
        ("3 2\n0 0\n1 2\n2 3\n3 1", " --format puchert", 3),
        ("4 3 7 N\n0 1 2 0\n1 1 3 2\n2 0 0 1", " --labels columns", 5),
        ("5 2 4\n1 2 3 4 1\n1 2 3 4 1", "", 4),
        (r#"{"grid":[[1,2],[2,1]],"maxSteps":5}"#, "", 2),
        ("[[1 2]\n [2 1]]", "", 2),
        ("🟥🟦\n🟦🟥", "", 2),
        ("2 3 3\n123\n123", "", 2),
        ("2\n1 0\n0 1\n0", "", 2),
        ("3 3\n1 1\n1 2 1\n2 3 2\n1 2 1", "", 2),
        ("p edge 4 3\nn 1 1\nn 2 2\nn 3 2\nn 4 1\ne 1 2\ne 1 3\ne 3 4", "", 2),
        ("p edge 4 3\nn 1 1\nn 2 2\nn 3 2\nn 4 1\ne 1 2\ne 1 3\ne 3 4", " --start 4", 3),
        (saved, "", 2),
    ];
    let lab = Lab::new();
    for (text, options, moves) in cases {
        let (solution, messages) = lab.write("b", text).expect(0, &format!("solve b --output moves{options}"));
        assert_eq!(solution.split_whitespace().count(), moves, "{text:?}: {messages}");
    }
}

#[test]
fn walls_may_cut_a_board_but_not_hold_its_start() {
    let lab = Lab::new();
    assert_has(&lab.write("b", "1,2\n#,#\n2,1").expect(0, "solve b --wall #").0, "unsolvable");
    assert_has(&lab.write("b", "#2/21").expect(2, "solve b --wall #").1, "--start");
    assert_has(&lab.expect(0, "solve b --wall # --start 1,1 --output csv").0, "walls");
}
