//! The `contest` format: each board is its side and then its rows. A count of boards comes first, or a 0 comes last.

use floodlab_core::text::counted;

use super::cells::ColorNumbering;
use super::rows::Row;
use super::{Drawing, Fault, Source};

/// Whether a lone number stands above longer rows.
pub fn resembles(rows: &[Row]) -> bool {
    matches!(rows, [first, _, third, ..] if first.numbers::<1>().is_some() && first.text.len() + 1 < third.text.len())
}

pub fn read(Source { rows, .. }: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    // A last 0 may also be the one cell of the last board.
    let is_ended =
        rows[rows.len() - 1].text == "0" && !matches!(rows, [.., side, _] if side.text == "1" && is_counted(rows));
    let (mut rest, mut boards) = (if is_ended { &rows[..rows.len() - 1] } else { &rows[1..] }, Vec::new());
    while let [first, below @ ..] = rest {
        let Some([side @ (1..)]) = first.numbers() else {
            return Err(Fault::new(first.line, "a board of a contest starts with its side, on a line of its own"));
        };
        let board = below.get(..side).map(|rows| numbering.board(rows, rows.iter().any(Row::is_separated)));
        let board = board.transpose()?.filter(|board| board.size.width == side);
        let cause = || Fault::new(first.line, format!("this side promises {side} rows of {side} cells"));
        boards.push(Drawing { line: first.line, ..board.ok_or_else(cause)? });
        rest = &below[side..];
    }
    if boards.is_empty() || !is_ended && rows[0].numbers() != Some([boards.len()]) {
        let cause =
            format!("the file has {}: their count must come first, or a 0 last", counted(boards.len(), "board"));
        return Err(Fault::new(rows[0].line, cause));
    }
    Ok(boards)
}

/// Whether the second row is a side, with rows of that width below it.
fn is_counted(rows: &[Row]) -> bool {
    matches!(rows, [_, side, row, ..] if side.numbers() == Some([row.width(row.is_separated())]))
}
