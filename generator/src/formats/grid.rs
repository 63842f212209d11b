//! The `grid` format: one row on each line, and empty lines between boards.

use super::cells::ColorNumbering;
use super::rows::{Row, blocks};
use super::{Drawing, Fault, Labels, Source, brackets, labels};

pub fn read(file: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    let mut board = |block: &[Row]| {
        if let Some(pair) = block.windows(2).find(|pair| pair[0].comments != pair[1].comments) {
            let cause = "this comment is inside a board: delete it, or add an empty line to end the board";
            return Err(Fault::new(pair[1].line - 1, cause));
        }
        let rows = file.options.labels.unwrap_or(Labels::None).strip(block)?;
        numbering.board(&rows, rows.iter().any(Row::is_separated))
    };
    if brackets::begins(&file.rows[0]) {
        return brackets::blocks(file)?.iter().map(|block| board(block)).collect();
    }
    if file.options.format.is_none() && file.options.labels.is_none() {
        blocks(file.rows).take(1).try_for_each(|block| labels::check(block, file.options.wall.as_ref()))?;
    }
    blocks(file.rows).map(board).collect()
}

/// Refuses to guess if `boards` may be the parts of one, with a stray empty row between them.
pub fn check_parts(boards: &[Drawing]) -> Result<(), Fault> {
    let [first, second, ..] = boards else { return Ok(()) };
    let heights = || boards.iter().map(|board| board.size.height);
    let are_odd = heights().any(|height| height != first.size.height) || heights().sum::<usize>() == first.size.width;
    if are_odd && boards.iter().all(|board| board.size.width == first.size.width) {
        let cause = "empty rows may split one board (delete them) or separate boards (--format grid): say which";
        return Err(Fault::new(second.line - 1, cause));
    }
    Ok(())
}

/// Rows of names separated by spaces, and an empty line.
pub fn write<'a>(rows: impl Iterator<Item = Vec<&'a str>>) -> String {
    rows.map(|names| names.join(" ") + "\n").collect::<String>() + "\n"
}
