//! Finds the one format that reads a file, and asks where two read it differently.

use super::names::{is_missing, number};
use super::rows::{Row, blocks};
use super::title::{self, MAX_TITLE_LINES};
use super::{
    Fault, Format, Labels, Reading, Source, brackets, colorfill, contest, dimacs, grid, header, json, puchert, tatham,
};

/// Lines shorter than this are as likely to be rows as whole boards.
const LONG_LINE: usize = 100;
/// A square block of lines up to this long is a grid.
const SHORT_LINE: usize = 25;

pub fn read(file: Source) -> Result<Reading, Fault> {
    if let Some(format) = marked_format(file) {
        return format.read(file);
    }
    let numbers = file.below(title::of(Format::Header, file).unwrap_or(0));
    if header::is_one_line(numbers) {
        return Format::Header.read(file);
    }
    let below_title = file.below(title::of(Format::Grid, file)?);
    let plain = plain_format(below_title).and_then(|format| format.read(file));
    let [header, contest, puchert] = [Format::Header, Format::Contest, Format::Puchert].map(|format| format.read(file));
    // If no format reads the file, the fault is that of the first that it resembles.
    let results = [
        (header::resembles(numbers), header),
        (contest::resembles(numbers.rows), contest),
        (puchert::resembles(numbers.rows), puchert),
        (true, plain),
    ];
    let (mut readings, mut faults) = (Vec::new(), Vec::new());
    for (resembles, result) in results {
        match result {
            Ok(reading) => readings.push(reading),
            Err(fault) => faults.extend(resembles.then_some(fault)),
        }
    }
    if readings.len() > 1 {
        let options: Vec<_> = readings.iter().map(|reading| format!("--format {}", reading.format)).collect();
        let cause = format!("the first numbers could be a header or cells: say which, with {}", options.join(" or "));
        return Err(Fault::new(numbers.rows[0].line, cause));
    }
    let reading = readings.pop().ok_or_else(|| faults.swap_remove(0))?;
    if reading.format == Format::Grid {
        grid::check_parts(&reading.drawings)?;
    }
    Ok(reading)
}

/// The format whose mark `file` has, which no other could read.
fn marked_format(file: Source) -> Option<Format> {
    let top = || file.rows.iter().take(MAX_TITLE_LINES + 1);
    if file.rows.iter().filter(|row| !dimacs::is_comment(row)).take(MAX_TITLE_LINES + 1).any(dimacs::is_problem) {
        Some(Format::Dimacs)
    } else if top().any(colorfill::is_id) {
        Some(Format::ColorFill)
    } else if top().any(|row| tatham::is_id(row) || tatham::is_saved(row))
        || matches!(file.rows, [row] if tatham::is_stub(row))
    {
        Some(Format::Tatham)
    } else if let Some(title) = top().position(|row| json::begins(row) || brackets::begins(row)) {
        Some(if json::resembles(file.below(title).rest()) { Format::Json } else { Format::Grid })
    } else {
        file.options.labels.filter(|&labels| labels != Labels::None).map(|_| Format::Grid)
    }
}

/// Whether the rows are `lines` or a `grid`.
fn plain_format(Source { rows, .. }: Source) -> Result<Format, Fault> {
    if rows.iter().any(|row| row.text.contains('/') && !(row.is_separated() && row.tokens().any(is_missing))) {
        return Ok(Format::Lines);
    }
    if let [row] = rows
        && let side @ 3.. = row.width(true)
        && row.tokens().all(|token| token.len() == side && number(token).is_some())
    {
        let cause = "these could be the rows of a board (join them with `/`) or one row of colors (--format grid)";
        return Err(Fault::new(row.line, cause));
    }
    if rows.iter().any(Row::is_separated) {
        return Ok(Format::Grid);
    }
    let readings: Vec<_> = blocks(rows).map(unseparated).collect();
    readings[0].filter(|_| readings.iter().all(|&other| other == readings[0])).ok_or_else(|| {
        let cause = "each line could be a square board (--format lines) or one row of a board (--format grid): \
                     say which";
        Fault::new(rows[0].line, cause)
    })
}

/// How a block of unseparated lines reads, if only one way is likely.
fn unseparated(block: &[Row]) -> Option<Format> {
    let lengths = || block.iter().map(|row| row.width(false));
    let square_block = lengths().all(|length| length == block.len());
    if lengths().any(|length| length.isqrt().pow(2) != length) {
        Some(Format::Grid)
    } else if block.len() == 1 || !square_block && lengths().all(|length| length >= LONG_LINE) {
        Some(Format::Lines)
    } else {
        (square_block && block.len() <= SHORT_LINE).then_some(Format::Grid)
    }
}
