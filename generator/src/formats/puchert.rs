//! The `puchert` format: rows and columns, the start's row and column from 0, then the cells.

use super::cells::{ColorNumbering, check_size, tokens_of};
use super::rows::Row;
use super::{Drawing, Fault, Source};
use crate::{Size, Start};

/// Whether two pairs of numbers stand above rows of another width.
pub fn resembles(rows: &[Row]) -> bool {
    header(rows).is_some() && rows[2].width(true) != 2
}

fn header(rows: &[Row]) -> Option<(Size, Start)> {
    let [sides, start, _, ..] = rows else { return None };
    let ([height, width], [row, column]) = (sides.numbers()?, start.numbers()?);
    Some((Size { width, height }, Start::At { row, column }))
}

pub fn read(Source { rows, .. }: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    let line = rows[0].line;
    let cause = "a puchert file has a line of rows and columns, a line with the start's row and column, and the cells";
    let (size, start) = header(rows).ok_or_else(|| Fault::new(line, cause))?;
    check_size(line, size)?;
    if matches!(start, Start::At { row, column } if row >= size.height || column >= size.width) {
        return Err(Fault::new(rows[1].line, format!("start {start} is outside a {size} board (both count from 0)")));
    }
    let (rows, area) = (&rows[2..], size.width * size.height);
    let drawing = match tokens_of(rows).count() {
        found if found == area => Drawing::new(line, size, numbering.tokens(tokens_of(rows))?),
        found if found == rows.len() => numbering.unbroken(line, rows, size)?,
        found => return Err(Fault::new(line, format!("a {size} board has {area} cells, but {found} follow"))),
    };
    Ok(vec![Drawing { start: Some(start), ..drawing }])
}
