//! The `lines` format: one board on each line, either square or with its rows joined by `/`.

use super::cells::ColorNumbering;
use super::rows::Row;
use super::{Drawing, Fault};
use crate::Size;

pub fn read(rows: &[Row]) -> Result<Vec<Drawing>, Fault> {
    let mut numbering = ColorNumbering::default();
    rows.iter()
        .map(|row| if row.text.contains('/') { joined(&mut numbering, row) } else { square(&mut numbering, row) })
        .collect()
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
