//! What holds of the readers for any input.

use floodlab_core::{Grid, Neighbors};
use floodlab_generator::{
    ColorNames, Format, Palette, ReadOptions, Recipe, Size, WALL, Wall, Weights, read_boards, read_solutions,
    write_board,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Random bytes rarely get past the first check, so most inputs are strung together from parts of the formats.
fn input() -> impl Strategy<Value = Vec<u8>> {
    let parts = [
        "0",
        "1",
        "2",
        "3",
        "12",
        "99999999999999999999",
        "-5",
        " ",
        " ",
        ",",
        ";",
        "\t",
        "\"",
        "\n",
        "\n",
        "\r",
        "/",
        "#",
        ":",
        "x",
        "c",
        "a",
        "A",
        "red",
        "é",
        ".0",
        "\u{feff}",
        ";ColorFill;",
        "2;2;3;",
        "2x2",
        "2 2 3",
        "Total",
        "[",
        "[[",
        "]",
        "]]",
        "{\"a\":",
        "}",
        "p edge 2 1\n",
        "e 1 ",
        "n 2 ",
        "SAVEFILE:1:S\n",
        "DESC:1:",
        "🟥",
    ];
    let text = prop::collection::vec(prop::sample::select(parts.to_vec()), 0..24)
        .prop_map(|parts| parts.concat().into_bytes());
    prop_oneof![1 => any::<Vec<u8>>(), 9 => text]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_give_boards_or_an_error(bytes in input()) {
        for format in Format::ALL.map(Some).into_iter().chain([None]) {
            match read_boards("f", &bytes, &ReadOptions { format, ..ReadOptions::default() }) {
                Ok(file) => prop_assert!(!file.boards.is_empty()),
                Err(error) => prop_assert!(error.line > 0 && !error.cause.is_empty()),
            }
        }
        let boards = read_boards("f", b"12/21\n11/11", &ReadOptions::default()).unwrap().boards;
        let names = ColorNames::of([&boards[0].palette]);
        let count = |_, line: &str| names.colors(line, &boards[0].palette).map(|moves| moves.len()).map_err(|cause| cause.to_string());
        for needs_moves in [&[true, false][..], &[true]] {
            prop_assert!(read_solutions("s", &bytes, needs_moves, count).ok().is_none_or(|file| file.solutions.len() == needs_moves.len()));
        }
    }

    #[test]
    fn what_generate_writes_reads_back_the_same(
        (width, height, colors) in (1..14_usize, 1..14_usize, prop_oneof![1..12_usize, 1..=64_usize]),
        walls in prop::sample::select(&["0", "0", "0.02", "0.2", "0.5"][..]),
        seed: u64,
        count in 1..4_u64,
    ) {
        let (grid, palette) = (Grid::new(width, height, Neighbors::Four).unwrap(), Palette::numbered(colors));
        let recipe = Recipe::new(Size { width, height }, Weights::even(colors), Default::default(), walls.parse()?);
        let Ok(recipe) = recipe else { return Ok(()) };
        let boards: Vec<_> = (0..count).map(|index| recipe.cells(seed, index)).collect();
        let mut text = Vec::new();
        boards.iter().for_each(|board| write_board(&mut text, width, board, &palette).unwrap());
        let wall = (walls != "0").then(|| Wall::Token("#".into()));
        let file = read_boards("f", &text, &ReadOptions { wall, ..ReadOptions::default() })?;
        let names = |cells: &[u8], palette: &Palette| {
            Vec::from_iter(cells.iter().map(|&color| (color != WALL).then(|| palette.name(color).to_owned())))
        };
        prop_assert_eq!(file.boards.len(), boards.len());
        for (entry, board) in file.boards.iter().zip(&boards) {
            prop_assert_eq!(entry.topology.grid(), Some(grid));
            prop_assert_eq!(names(&entry.cells, &entry.palette), names(board, &palette));
            // The names keep their order, so ties are broken as they were.
            let names = entry.palette.names();
            prop_assert!(palette.names().iter().filter(|name| names.contains(name)).eq(names));
        }
    }
}

#[test]
fn a_repeated_key_hides_no_board() {
    let error = read_boards("f", br#"{"a": [[1, 2]], "a": [[2, 1]]}"#, &ReadOptions::default()).err().unwrap();
    assert_eq!(error.cause, "exactly one key must hold an array of rows, but `a` and `a` do");
}
