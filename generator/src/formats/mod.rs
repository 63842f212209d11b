//! The board formats, one module each, and the steps that they share.
//!
//! Text becomes [`rows`]. Each format is a strict parser of the rows below its [`title`], and hands each board's
//! cells to [`cells`]. Where no format is given, [`detect`] takes the one that reads the file.

mod brackets;
mod cells;
mod colorfill;
mod contest;
mod detect;
mod dimacs;
mod grid;
mod header;
mod json;
mod labels;
mod lines;
mod names;
mod puchert;
mod rows;
mod tatham;
mod title;

use std::str::FromStr;
use std::{fmt, io};

use floodlab_core::Topology;
use unicode_normalization::UnicodeNormalization;

use self::cells::ColorNumbering;
pub(crate) use self::cells::color_name;
pub use self::labels::Labels;
pub use self::names::Wall;
pub(crate) use self::names::{Key, natural_key};
pub(crate) use self::rows::{Row, rows_of};
pub use self::title::title_lines;
use crate::{Palette, ReadError, ReadOptions, Size, Start, ValueError};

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
    /// Arrays of rows, perhaps in an object.
    Json,
    /// A colored graph.
    Dimacs,
    /// Square boards, each below its side, with a count before them or a 0 after them.
    Contest,
    /// The numbers of rows and columns, the start, then the cells.
    Puchert,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 9] = [
        Self::Lines,
        Self::Grid,
        Self::Header,
        Self::Tatham,
        Self::ColorFill,
        Self::Json,
        Self::Dimacs,
        Self::Contest,
        Self::Puchert,
    ];
    /// The names of [`ALL`](Self::ALL).
    pub const NAMES: [&str; 9] =
        ["lines", "grid", "header", "tatham", "colorfill", "json", "dimacs", "contest", "puchert"];

    fn read(self, file: Source) -> Result<Reading, Fault> {
        let title_lines = title::of(self, file)?;
        let read = match self {
            Self::Lines => lines::read,
            Self::Grid => grid::read,
            Self::Header => header::read,
            Self::Tatham => tatham::read,
            Self::ColorFill => colorfill::read,
            Self::Json => json::read,
            Self::Dimacs => dimacs::read,
            Self::Contest => contest::read,
            Self::Puchert => puchert::read,
        };
        if self != Self::Grid && file.options.labels.is_some_and(|labels| labels != Labels::None) {
            return Err(Fault::new(file.rows[0].line, format!("--labels is for the format grid, not {self}")));
        }
        let drawings = read(file.below(title_lines), &mut ColorNumbering::new(file.options.wall.as_ref()))?;
        Ok(Reading { format: self, title_lines, drawings })
    }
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

/// What a format reads.
#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a str,
    /// Parts of `text`, and at least one.
    rows: &'a [Row<'a>],
    options: &'a ReadOptions,
}

impl<'a> Source<'a> {
    fn below(self, rows: usize) -> Self {
        Self { rows: &self.rows[rows..], ..self }
    }

    /// The text from the first row on.
    fn rest(self) -> &'a str {
        &self.text[rows::offset(self.text, self.rows[0].text)..]
    }
}

/// A file as one format reads it.
pub(crate) struct Reading {
    pub format: Format,
    pub title_lines: usize,
    pub drawings: Vec<Drawing>,
}

/// A board as a file has it.
pub(crate) struct Drawing {
    pub line: usize,
    pub size: Size,
    pub graph: Option<Topology>,
    pub cells: Vec<u8>,
    pub palette: Palette,
    pub start: Option<Start>,
    pub optimum: Option<usize>,
}

impl Drawing {
    fn new(line: usize, size: Size, (cells, palette): (Vec<u8>, Palette)) -> Self {
        Self { line, size, graph: None, cells, palette, start: None, optimum: None }
    }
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

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Reading, Fault> {
    // Workbooks are ZIP or OLE files, which have a zero byte within their first few.
    if text.bytes().take(16).any(|byte| byte == 0) {
        return Err(Fault::new(1, "this is not UTF-8 text: save it as CSV or as text, in UTF-8"));
    }
    let normalized = (!text.is_ascii()).then(|| text.nfkc().collect::<String>());
    let text = normalized.as_deref().unwrap_or(text);
    let rows = rows::board_rows(text, options.wall.as_ref())?;
    if rows.is_empty() {
        return Err(Fault::new(1, "the file holds no board"));
    }
    let file = Source { text, rows: &rows, options };
    options.format.map_or_else(|| detect::read(file), |format| format.read(file))
}

/// Writes a board so that a file of such boards reads back without a `--format`.
pub fn write_board(
    out: &mut (impl io::Write + ?Sized),
    width: usize,
    cells: &[u8],
    palette: &Palette,
) -> io::Result<()> {
    let name = |&color| if color == crate::WALL { "#" } else { palette.name(color) };
    let rows = cells.chunks(width).map(|row| row.iter().map(name).collect());
    let separated = palette.names().iter().any(|name| name.len() > 1);
    let height = cells.len() / width;
    // In a grid, one column would read as characters, and flat boards as the parts of a square one.
    let is_grid = separated && width > 1 && (height == width || !width.is_multiple_of(height));
    // A row that starts with a wall would look like a comment.
    let is_grid = is_grid && !cells.contains(&crate::WALL);
    out.write_all(if is_grid { grid::write(rows) } else { lines::write(rows, separated) }.as_bytes())
}
