//! Files as people save them, and files that must be refused.

use std::ops::Add;

use floodlab_core::Neighbors;
use floodlab_generator::{BoardFile, Format, ReadOptions, Start, read_boards};

fn read(text: impl AsRef<[u8]>) -> Result<BoardFile, String> {
    read_boards("f", text.as_ref(), &ReadOptions::default()).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_gives_the_same_board() {
    let clean = read("123/112/322").unwrap().boards.remove(0);
    assert_eq!(clean.cells, [0, 1, 2, 0, 0, 1, 2, 1, 1]);
    let spellings = [
        "123112322",
        "123 / 112 / 322/",
        "My boards\n\"123/112/322\",,\n",
        "\u{feff}123\r\n112\r\n322\r\n",
        "123\r112\r322",
        "\n\n123\n\n112\n\n322\n\n",
        "Board 1\n123\n112\n322",
        "1 2 3\n1\t1\t2\n 3  2  2 ",
        "Level 1;;\nSaved on 1/2/2024;;\n;;\n1;2;3\n1;1;2\n3;2;2\n;;",
        "A,B,C\n\"1\",\"2\",\"3\"\n1.0,01,2\n3,2,2",
        "2 9 10\n2 2 9\n10 9 9",
        "Puzzle\nblue,Green,red\nBlue,blue,green\nRED,green,green",
        "ABC\nAAB\nCBB",
        "A,B,C\nblue,green,red\nblue,blue,green\nred,green,green",
        "# saved today\n#f00 #f80 #ff0\n#f00 #f00 #f80\n#ff0 #f80 #f80",
        "1.0e+00 2.0e+00 3.0e+00\n1.0e+00 1.0e+00 2.0e+00\n3.0e+00 2.0e+00 2.0e+00",
        "3 3 3 1 2 3 1 1 2 3 2 2",
        "Exercise 4\n3 3 4 # rows, columns, colors\n1 2 3 1 1 2 3 2 2\n\n2\n",
        "3x3:012001211,5",
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :5:Flood\nPARAMS  :7:3x3c3m0\nDESC    :11:012001211,2",
        "1 2 3\n１ 1 ２\n3 2 2",
        "🟥🟦🟩\n🟥🟥🟦\n🟩🟦🟦",
        "Level 1\n❤️👨‍👩‍👧🟩\n❤❤️👨‍👩‍👧\n🟩👨‍👩‍👧👨‍👩‍👧",
        "[[1,2,3],[1,1,2],[3,2,2]]",
        "My board\n[\n [\n  [1, 2, 3],\n  [1, 1, 2.0],\n  [3, 2, 2]\n ]\n]",
        r#"{"size": [3, 3], "grid": [["a","b","c"], ["a","\u0061","b"], ["c","b","b"]], "maxSteps": 5}"#,
        "[[1 2 3]\n [1 1\n  2]\n [3 2 2]]",
        "array([[1., 2., 3.],\n       [1., 1., 2.],\n       [3., 2., 2.]], dtype=float32)",
        "[['a', 'b', 'c'], ['a', 'a', 'b'], ['c', 'b', 'b']]",
        "[1, 2, 3]\n[1, 1, 2]\n[3, 2, 2]",
        "3 3 3\n123\n112\n322\n2",
        "3 3 3\n123112322",
        "1\n3\n123\n112\n322",
        "3\n1 2 3\n1 1 2\n3 2 2\n0",
        "3 3\n0 0\n123\n112\n322",
        "#123/112/321\n123/112/322",
        "# my board\n1 2 3\n1 1 2\n3 2 2",
        "From Flood\n\"3c3m5:012001211\";5",
        ";ColorFill;3;3;3;-1;123112322;0;;",
        "My game\n; ColorFill ;3;3;\n3;0;1231\n12322;1;12;",
    ];
    for text in spellings {
        let boards: Vec<_> = read(text)
            .expect(text)
            .boards
            .into_iter()
            .map(|board| (board.topology.clone(), board.cells, board.start.cell(board.topology)))
            .collect();
        assert_eq!(boards, [(clean.topology.clone(), clean.cells.clone(), Ok(0))], "{text:?}");
    }
    let utf16: Vec<_> = "\u{feff}123/112/322".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).unwrap().boards[0], clean);
}

#[test]
fn a_first_row_with_colors_of_its_own_is_kept() {
    for text in ["aa\nbc", "a b\nc d", "red red\nblue green", "1a\n23", "0 1 2\n5 6 7", "11\n23"] {
        assert_eq!(read(text).expect(text).boards[0].topology.height(), 2, "{text:?}");
    }
}

#[test]
fn unseparated_lines_are_read_by_their_length() {
    let format = |length, lines| read(("1".repeat(length) + "\n").repeat(lines)).ok().map(|file| file.format);
    let (lines, grid) = (Some(Format::Lines), Some(Format::Grid));
    assert_eq!([format(14, 3), format(9, 9), format(25, 25)], [grid; 3]);
    assert_eq!([format(1, 1), format(9, 1), format(100, 99)], [lines; 3]);
    assert_eq!([format(100, 100), format(9, 4), format(36, 36)], [None; 3]);
    assert_eq!(read("1234\n1234\n1234\n1234\n\n".repeat(3)).unwrap().boards[2].line, 11);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let many: Vec<_> = (0..65).map(|color| color.to_string()).collect();
    let cases = [
        (" \n", "f, line 1: the file holds no board"),
        ("123\n12\n123", "f, line 2: row 2 has a width of 2"),
        ("12/21\n12/2", "f, line 2: row 2 has a width of 1"),
        ("12/21\n123", "f, line 2: 3 cells do not make a square"),
        ("/", "at least one row"),
        ("1,,2\n,1,2", "f, line 1: a cell is empty"),
        ("12\n1?", "f, line 2: `?` may be a wall"),
        ("1,2\n1,2?", "f, line 2: '?' cannot"),
        ("12\n1\u{200b}", "cannot be part of a color"),
        (
            "3,4,4,1\n2,2,1,3\n3,1,2,2\n1,3,3,",
            "f, line 4: row 4 has a width of 3, but row 1 (line 1) has a width of 4: it lacks a cell",
        ),
        ("3 3\n1 1\n1 2 1\n2 3 2\n1 2", "a 3x3 board has 9 cells, but 8 follow"),
        ("3\n3\n123\n112\n322", "the file has 1 board: their count must come first"),
        ("1\n3\n123\n112", "f, line 2: this side promises 3 rows"),
        ("p edge 4000000000 1\ne 1 2", "f, line 1: `p edge 4000000000 1` is outside the limit"),
        ("p edge 2 1\nc\ne 1 3", "f, line 3: there is no vertex 3"),
        ("p edge 2 2\ne 1 2", "promises 2 edges, but the file has 1"),
        ("p edge 2 0\nn 1 1\nn 1 2", "f, line 3: vertex 1 has a color already"),
        ("p edge 2 1\ne 1 2 3", "f, line 2: a line of a graph is"),
        (&"[".repeat(100_000), "nested too deeply"),
        (&"[".repeat(100_000).add("1,2"), "nested too deeply"),
        (&"{\"a\":".repeat(100_000), "this is not JSON"),
        ("[[1,2],\n[2,[1]]]", "f, line 2: the arrays are nested too deeply"),
        ("[[1,2],\n[2]]", "f, line 2: row 2 has a width of 1"),
        ("[[1,2],\n[2,1]", "f, line 2: this is not JSON"),
        ("[[1,null],[2,1]]", "missing value"),
        ("{\"a\":[[1]],\"b\":[[2]]}", "`a` and `b` do"),
        ("[[1 2 ... 1]\n [2 1 ... 2]]", "were not printed"),
        ("[[1 2]\n [2 1]", "do not pair up"),
        ("SAVEFILE:1:S\nGAME    :3:Net", "a game of Net"),
        ("SAVEFILE:1:S\nPARAMS  :3:2x2\nDESC    :9:0110,2", "f, line 3: a line of a saved game"),
        ("NaN,1,2,1\n1,2,1,2", "f, line 1: `NaN` stands for a missing value"),
        ("1,2\n#N/A,1", "f, line 2: `#N/A` stands for a missing value"),
        ("dark red,dark blue\ndark blue,dark red", "`dark red` has a space"),
        ("0,1,2,3,4\n1,0,1,1,2\n0,0,1,2,2\n1,1,1,0,0", "first row may label the columns"),
        ("1,2,\n,2,1", "f, line 2: the first cell is empty"),
        ("1, ,2\n2,1, ", "f, line 1: a cell is empty"),
        ("1\t\t2\n2\t1\t", "f, line 1: a cell is empty"),
        ("2,00;5,00\n5,00;2,00", "decimal comma"),
        ("123\n231\n# note\n312", "f, line 3: this comment is inside a board"),
        ("1 2 # a\n2 1 # b", "`#` may be a wall"),
        ("123112322,2\n123112321,3", "too long for a color"),
        ("123 112 322", "could be the rows of a board"),
        ("1,red,blue\n2,red,red\n3,blue,red\n4,red,red", "first column may label the rows"),
        ("A,B,C,D,E\nR,G,B,R,R\nR,R,G,B,B\nG,G,G,B,R", "first row may label the columns"),
        ("PK\x03\x04\x14\0\x06\0", "save it as CSV"),
        ("2x2:0110,3 2x2:0120,3", "only a comma and the move limit"),
        ("12/21\n2x2:0110,3", "f, line 1: this board has another format"),
        (";ColorFill;2;2;3;0;1231;0;;\n;ColorFil;2;2;3;0;1231;0;;", "followed by `ColorFil`"),
        ("3x3c", "lacks its `:` and the cells"),
        ("12x12#4711", "holds no board"),
        ("3x3:0123,8", "a 3x3 board has 9 cells, but 4 follow"),
        ("99999x99999:0,1", "over the limit"),
        (";ColorFill;2;2;3;-1;", "lacks its cells"),
        (";ColorFill;2;2;3;4;1231;0;;", "the start, 4,"),
        ("2 2 3\n1 2\n3", "f, line 1: the header promises 2 rows of 2 cells, 4 in all, but 3 numbers follow"),
        ("4 4 2 1 2 1 2 1 2 1 2 1 2 2", "the header promises"),
        ("2 2 3\n1 2\n3 4", "f, line 3: `4` is not one of the header's 3 colors"),
        ("2 3 4\n1 2 3\n4 1 2", "--format header or --format grid"),
        ("bB/rr", "both `b` and `B`"),
        ("left right\nred blue", "may be a title"),
        ("1234\n1234", "--format lines"),
        (&many.join(" "), "limit of 64"),
    ];
    for (text, message) in cases {
        let error = read(text).expect_err(text);
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_header_has_rows_first_and_may_state_an_optimum() {
    let file = read("2 3 3\n1 2 3 1 2 3\n2\n\n1 4 2\n1 2 1 2 0").unwrap();
    assert_eq!(file.describe(), "2 boards, 4x1 to 3x2, 2 to 3 colors, start top left");
    assert_eq!([file.boards[0].stated_optimum, file.boards[1].stated_optimum], [Some(2), None]);
    let elsewhere = ReadOptions { start: Some(Start::Center), ..ReadOptions::default() };
    assert_eq!(read_boards("f", b"2 3 3\n1 2 3 1 2 3\n2", &elsewhere).unwrap().boards[0].stated_optimum, None);
}

#[test]
fn a_colorfill_id_brings_its_start() {
    let start = |start: i8| read(format!(";ColorFill;4;3;2;{start};121212121212;0;;")).unwrap().boards.remove(0);
    assert_eq!(
        [-1, -2, -3, -4, -5, 7].map(start).map(|board| board.start.cell(board.topology).unwrap()),
        [0, 3, 8, 11, 6, 7]
    );
}

#[test]
fn a_file_says_what_it_held() {
    assert_eq!(read("12/21\n".repeat(1000)).unwrap().describe(), "1,000 boards, 2x2, 2 colors, start top left");
    let options =
        ReadOptions { start: Some(Start::Center), neighbors: Some(Neighbors::Eight), ..ReadOptions::default() };
    let file = read_boards("f", b"Two boards\n11/\n123/123", &options).unwrap();
    assert_eq!(file.describe(), "2 boards, 2x1 to 3x2, 1 to 3 colors, start center, 8 neighbors, 1 title line skipped");
    assert_eq!(file.boards[1].start, Start::Center);
}
