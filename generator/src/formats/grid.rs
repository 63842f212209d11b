//! The `grid` format: one row on each line, and empty lines between boards.

use super::cells::ColorNumbering;
use super::rows::{Row, blocks};
use super::{Drawing, Fault};

pub fn read(rows: &[Row]) -> Result<Vec<Drawing>, Fault> {
    let mut numbering = ColorNumbering::default();
    let board = |block: &[Row]| match block.windows(2).find(|pair| pair[0].comments != pair[1].comments) {
        Some(pair) => Err(Fault::new(
            pair[1].line - 1,
            "this comment is inside a board: delete it, or add an empty line to end the board",
        )),
        None => numbering.board(block, block.iter().any(Row::is_separated)),
    };
    blocks(rows).map(board).collect()
}

/// Rows of names separated by spaces, and an empty line.
pub fn write<'a>(rows: impl Iterator<Item = Vec<&'a str>>) -> String {
    rows.map(|names| names.join(" ") + "\n").collect::<String>() + "\n"
}
