//! The board formats, one module each, and the steps that they share.
//!
//! Text becomes [`rows`], which lose their [`title`]. Then [`detect`] picks a format, and the format hands each
//! board's rows to [`cells`].

mod cells;
mod colorfill;
mod detect;
mod grid;
mod header;
mod labels;
mod lines;
mod names;
mod rows;
mod tatham;
mod title;

use std::str::FromStr;
use std::{fmt, io};

pub(crate) use self::names::{Key, natural_key};
pub(crate) use self::rows::{Row, rows_of};
use crate::{Palette, ReadError, Size, Start, ValueError};

/// The most boards that one file may hold.
pub const MAX_BOARDS: usize = 1_000_000;

/// A way to write boards in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// One board on each line.
    Lines,
    /// One row on each line.
    Grid,
    /// The numbers of rows, columns and colors, then the cells, then perhaps the optimum.
    Header,
    /// Game IDs of Simon Tatham's Flood.
    Tatham,
    /// Game IDs of ColorFill.
    ColorFill,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 5] = [Self::Lines, Self::Grid, Self::Header, Self::Tatham, Self::ColorFill];
    /// The names of [`ALL`](Self::ALL).
    pub const NAMES: [&str; 5] = ["lines", "grid", "header", "tatham", "colorfill"];
}

impl FromStr for Format {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let format = Self::ALL.into_iter().find(|format| format.to_string().eq_ignore_ascii_case(text));
        format.ok_or_else(|| ValueError(format!("a format is one of {}, not `{text}`", Self::NAMES.join(", "))))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::NAMES[*self as usize])
    }
}

/// A board as a file has it.
pub(crate) struct Drawing {
    pub line: usize,
    pub size: Size,
    pub cells: Vec<u8>,
    pub palette: Palette,
    pub start: Option<Start>,
    pub optimum: Option<usize>,
}

/// What is wrong on a line.
pub(crate) struct Fault {
    pub line: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    pub fn in_file(self, name: &str) -> ReadError {
        // A cause may quote a token, which may be a whole file long.
        let cause = floodlab_core::text::one_line(&self.cause.chars().take(300).collect::<String>());
        ReadError { file: name.into(), line: self.line, cause }
    }
}

/// The format of `text`, its number of title lines, and its boards.
pub(crate) fn read(text: &str, given: Option<Format>) -> Result<(Format, usize, Vec<Drawing>), Fault> {
    // Workbooks are ZIP or OLE files, which have a zero byte within their first few.
    if text.bytes().take(16).any(|byte| byte == 0) {
        return Err(Fault::new(1, "this is not UTF-8 text: save it as CSV or as text, in UTF-8"));
    }
    let rows = rows_of(text)?;
    if rows.is_empty() {
        return Err(Fault::new(1, "the file holds no board"));
    }
    let known = given.map_or_else(|| detect::stated_format(&rows), |format| Ok(Some(format)))?;
    let title_lines = match known {
        Some(Format::Tatham) => rows.iter().position(tatham::is_id),
        Some(Format::ColorFill) => rows.iter().position(colorfill::is_id),
        Some(Format::Header) => rows.iter().position(|row| !header::numbers(&[*row]).is_empty()),
        _ => Some(title::length(&rows, given)?),
    };
    let title_lines = title_lines.unwrap_or(0);
    let (title, rows) = rows.split_at(title_lines);
    if let Some(row) = title.iter().find(|row| title::is_board(row)) {
        return Err(Fault::new(row.line, "this board has another format than those below it"));
    }
    let format = known.map_or_else(|| detect::plain_format(rows), Ok)?;
    let drawings = match format {
        Format::Lines => lines::read(rows),
        Format::Grid if given.is_none() => labels::check(rows).and_then(|()| grid::read(rows)),
        Format::Grid => grid::read(rows),
        Format::Header => header::read(rows),
        Format::Tatham => tatham::read(rows),
        Format::ColorFill => colorfill::read(rows, text),
    };
    Ok((format, title_lines, drawings?))
}

/// Writes a board so that a file of such boards reads back without a `--format`.
pub fn write_board(
    out: &mut (impl io::Write + ?Sized),
    width: usize,
    cells: &[u8],
    palette: &Palette,
) -> io::Result<()> {
    let name = |&color| palette.name(color);
    let rows = cells.chunks(width).map(|row| row.iter().map(name).collect());
    let separated = palette.names().iter().any(|name| name.len() > 1);
    // In a grid, one column would read as characters, and boards of one row as a single board.
    let is_grid = separated && width > 1 && cells.len() > width;
    out.write_all(if is_grid { grid::write(rows) } else { lines::write(rows, separated) }.as_bytes())
}
