//! The `lines` format: one board on each line, either square or with its rows joined by `/`.

use super::cells::ColorNumbering;
use super::rows::Row;
use super::{Drawing, Fault, Source};
use crate::Size;

pub fn read(file: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    let board = |row: &Row| if row.text.contains('/') { joined(numbering, row) } else { square(numbering, row) };
    file.rows.iter().map(board).collect()
}

fn joined(numbering: &mut ColorNumbering, row: &Row) -> Result<Drawing, Fault> {
    let parts: Vec<_> = row.text.split_terminator('/').map(|part| Row::new(row.line, part)).collect();
    numbering.board(&parts, row.text.contains(",/") || parts.iter().any(Row::is_separated))
}

fn square(numbering: &mut ColorNumbering, row: &Row) -> Result<Drawing, Fault> {
    let drawing = numbering.board(&[*row], row.is_separated())?;
    let (area, side) = (drawing.cells.len(), drawing.cells.len().isqrt());
    if side * side != area {
        return Err(Fault::new(
            row.line,
            format!("{area} cells do not make a square: end each row with `/`, or read rows with --format grid"),
        ));
    }
    Ok(Drawing { size: Size { width: side, height: side }, ..drawing })
}

/// One line. If the names are `separated`, a comma follows each.
pub fn write<'a>(rows: impl ExactSizeIterator<Item = Vec<&'a str>>, separated: bool) -> String {
    let comma = if separated { "," } else { "" };
    let end = if separated || rows.len() == 1 { "/\n" } else { "\n" };
    rows.map(|names| names.join(comma) + comma).collect::<Vec<_>>().join("/") + end
}
