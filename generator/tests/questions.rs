//! Files that could be read in two ways, and the options that settle them.

use floodlab_generator::{FileBoard, ReadOptions, Start, WALL, read_boards};

/// Reads `text` with an option such as `--wall #`, or with none.
fn read(text: &str, option: &str) -> Result<Vec<FileBoard>, String> {
    let mut options = ReadOptions::default();
    match option.split_once(' ') {
        Some(("--wall", value)) => options.wall = value.parse().ok(),
        Some(("--labels", value)) => options.labels = value.parse().ok(),
        Some(("--format", value)) => options.format = value.parse().ok(),
        Some(("--start", value)) => options.start = value.parse().ok(),
        _ => options.wraps = option == "--wrap",
    }
    read_boards("f", text.as_bytes(), &options).map(|file| file.boards).map_err(|error| error.to_string())
}

/// The boards with their rows joined by `/`, and `_` for a wall.
fn drawn(text: &str, option: &str) -> String {
    let draw = |board: &FileBoard| {
        let name = |&color| if color == WALL { "_" } else { board.palette.name(color) };
        let rows = board.cells.chunks(board.topology.width()).map(|row| row.iter().map(name).collect::<String>());
        rows.collect::<Vec<_>>().join("/")
    };
    read(text, option).expect(text).iter().map(draw).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_question_names_the_option_that_settles_it() {
    let pandas = "0,1,2,3,4,5\n".to_owned() + &"5,1,0,3,4,2\n".repeat(6);
    let cases = [
        ("3 2\n0 0\n1 2\n2 3\n3 1", "--format puchert", "12/23/31"),
        ("3 2\n0 0\n1 2\n2 3\n3 1", "--format grid", "32/00/12/23/31"),
        ("4 3 7 N\n0 1 2 0\n1 1 3 2\n2 0 0 1", "--labels columns", "0120/1132/2001"),
        ("4 3 7 N\n0 1 2 0", "--labels none", "437N/0120"),
        (&pandas, "--labels columns", &["510342"; 6].join("/")),
        ("0,1,2\n1,2,2\n2,1,1\n3,2,1", "--labels rows", "12/22/11/21"),
        (",0,1\n0,1,2\n1,2,1", "--labels both", "12/21"),
        (",left,right\n0,1,2\n1,2,1", "--labels both", "12/21"),
        ("1,2,3,4,1\n\n2,2,1,3,3\n3,1,4,1,2\n4,3,3,2,1", "--format grid", "12341 22133/31412/43321"),
        ("1,2,3,4,1\n,,,,\n2,2,1,3,3\n3,1,4,1,2\n4,3,3,2,1", "--format grid", "12341 22133/31412/43321"),
        ("1,1,2,2\n2,2,1,1\n\n1,1,2,2\n2,1,1,1", "--format grid", "1122/2211 1122/2111"),
        ("1,-\n2,1", "--wall none", "1-/21"),
    ];
    for (text, option, boards) in cases {
        let question = read(text, "").expect_err(text);
        assert!(question.contains(option), "{text:?}: {question}");
        assert_eq!(drawn(text, option), boards);
    }
}

#[test]
fn walls_are_never_guessed() {
    let shapes = [
        ("1,W,2\n2,W,3\n3,1,2", "1_2/2_3/312"),
        ("1,2\nW,W\n2,1", "12/__/21"),
        ("W 1\n1 2\n2 1", "_1/12/21"),
        ("W,1,/1,2,/\n1,2,/2,1,/", "_1/12 12/21"),
    ];
    let unspaced = [("W1/12\n12/21", "_1/12 12/21"), ("W12\n121", "_12/121"), ("12\n21\nW1", "12/21/_1")];
    let walls = ["-1", "-", ".", "wall", "#"].into_iter().flat_map(|wall| shapes.map(|shape| (wall, shape)));
    for (wall, (text, boards)) in walls.chain(unspaced.map(|shape| ("#", shape))) {
        let text = text.replace('W', wall);
        assert!(read(&text, "").expect_err(&text).contains(&format!("--wall '{wall}'")), "{text:?}");
        assert_eq!(drawn(&text, &format!("--wall {wall}")), boards);
    }
    assert_eq!(drawn("X X\n1 2", "--wall X"), "__/12");
    assert_eq!(drawn("a b\n1 wall\n2 1", "--wall wall"), "1_/21");
    assert_eq!(drawn("102/111", "--wall 0"), "1_2/111");
    assert_eq!(drawn("[[1,null],[2,1]]", "--wall null"), "1_/21");
    assert_eq!(drawn("[[ 1. -1.]\n [ 2.  1.]]", "--wall -1"), "1_/21");
    assert_eq!(drawn("2 2 2\n1 #\n2 1", "--wall #"), "1_/21");
}

#[test]
fn a_file_that_one_format_reads_needs_no_option() {
    let cases = [
        ("5 2 4\n1 2 3 4 1\n1 2 3 4 1", "12341/12341"),
        ("2 3 3\n123\n123", "123/123"),
        ("2 3 3 1 2 3 1 2 3 2", "123/123"),
        ("2 2 3 # size\n1 2\n2 3", "12/23"),
        ("a b\n1 2\n2 1", "12/21"),
        ("🟥🟦\n🟦🟥", "🟥🟦/🟦🟥"),
        ("2\n3\n123\n112\n322\n2\n12\n21", "123/112/322 12/21"),
        ("2\n1 0\n0 1\n3\n0 1 2\n0 0 1\n2 1 1\n0", "10/01 012/001/211"),
        ("2\n2\n10\n01\n1\n0", "10/01 0"),
        ("[[[1,2]],[[2],[1]]]", "12 2/1"),
        ("[[[1 2]\n  [2 1]]\n\n [[1 1]\n  [2 2]]]", "12/21 11/22"),
    ];
    for (text, boards) in cases {
        assert_eq!(drawn(text, ""), boards);
    }
    assert_eq!(drawn("a b\n1 2\n2 1", "--labels none"), "ab/12/21");
    assert_eq!(read("3 3\n1 1\n1 2 1\n2 3 2\n1 2 1", "").unwrap()[0].start, Start::At { row: 1, column: 1 });
}

#[test]
fn a_graph_has_edges_and_starts_at_a_vertex() {
    let text = "c a path\n".repeat(20) + "p edge 4 3\nn 3 2\nn 1 1\nn 2 2\ne 1 2\ne 3 1\ne 3 4";
    assert_eq!(drawn(&text, ""), "1220");
    let board = read(&text, "").unwrap().remove(0);
    assert_eq!((board.topology.edges(), board.start), (vec![[0, 1], [0, 2], [2, 3]], Start::Vertex(1)));
    assert_eq!(read(&text, "--start 4").unwrap()[0].start.cell(board.topology), Ok(3));
    for (option, cause) in [("--start 5", "from 1 to 4"), ("--start center", "from 1 to 4"), ("--wrap", "for grids")] {
        assert!(read(&text, option).unwrap_err().contains(cause), "{option}");
    }
    assert!(read("12/21", "--start 1").unwrap_err().contains("ROW,COL"));
}
