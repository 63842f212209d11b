//! Reads a file of boards, and says what it held.

use floodlab_core::text::counted;
use floodlab_core::{Grid, Neighbors};

use crate::formats::{self, Drawing, Fault};
use crate::{Format, Palette, Size, Start};

/// What a file does not say about its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    /// `None` detects the format.
    pub format: Option<Format>,
    /// `None` is the start that the file gives, or else the top left.
    pub start: Option<Start>,
    /// Which cells touch.
    pub neighbors: Neighbors,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { format: None, start: None, neighbors: Neighbors::Four }
    }
}

/// One board of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileBoard {
    /// Its shape.
    pub grid: Grid,
    /// The color of each cell, row by row. The colors are those that appear, in the natural order of their names.
    pub cells: Vec<u8>,
    /// Where to start, which is on the board.
    pub start: Start,
    /// The file's names for the colors.
    pub palette: Palette,
    /// The optimum that the file states, unless the options make this another puzzle than the file has in mind.
    pub stated_optimum: Option<usize>,
    /// The line on which the board begins, from 1.
    pub line: usize,
}

/// The boards of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFile {
    /// At least one board, in the file's order.
    pub boards: Vec<FileBoard>,
    /// The format that was given or detected.
    pub format: Format,
    /// Where the boards start, if that is the same for all.
    pub start: Option<Start>,
    /// How many leading lines of text were skipped as a title.
    pub title_lines: usize,
}

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}, line {line}: {cause}")]
pub struct ReadError {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Reads every board in `bytes`: UTF-8, or UTF-16 with a byte order mark. Errors call the file `name`.
pub fn read_boards(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<BoardFile, ReadError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let start_of = |drawing: &Drawing| options.start.or(drawing.start).unwrap_or_default();
    let place = |drawing: Drawing| {
        let (start, Drawing { line, size, cells, palette, optimum, .. }) = (start_of(&drawing), drawing);
        let grid = Grid::new(size.width, size.height, options.neighbors).map_err(|cause| Fault::new(line, cause))?;
        let cell = start.cell(grid).map_err(|cause| Fault::new(line, cause))?;
        let stated_optimum = optimum.filter(|_| cell == 0 && options.neighbors == Neighbors::Four);
        Ok(FileBoard { grid, cells, start, palette, stated_optimum, line })
    };
    let file = formats::read(&text, options.format).and_then(|(format, title_lines, drawings)| {
        let start =
            drawings.first().map(start_of).filter(|&start| drawings.iter().all(|other| start_of(other) == start));
        Ok(BoardFile { boards: drawings.into_iter().map(place).collect::<Result<_, _>>()?, format, start, title_lines })
    });
    file.map_err(|fault| fault.in_file(name))
}

impl BoardFile {
    /// What was read, such as "1,000 boards, 14x14, 6 colors, start top left".
    pub fn describe(&self) -> String {
        let boards = || self.boards.iter();
        let sizes = boards().map(|board| (board.grid.area(), Size::from(board.grid)));
        let sizes = span(sizes, |(_, size)| size.to_string());
        let colors = span(boards().map(|board| board.palette.names().len()), |colors| colors.to_string());
        let plural = if colors == "1" { "" } else { "s" };
        let start = self.start.map_or("as each says".into(), |start| start.to_string().replace('-', " "));
        let count = counted(self.boards.len(), "board");
        let mut text = format!("{count}, {sizes}, {colors} color{plural}, start {start}");
        if boards().any(|board| board.grid.neighbors() == Neighbors::Eight) {
            text += ", 8 neighbors";
        }
        if self.title_lines > 0 {
            text += &format!(", {} skipped", counted(self.title_lines, "title line"));
        }
        text
    }
}

/// The one value, or "least to greatest".
fn span<T: Ord>(values: impl Iterator<Item = T> + Clone, show: impl Fn(T) -> String) -> String {
    let mut ends: Vec<_> = [values.clone().min(), values.max()].into_iter().flatten().map(show).collect();
    ends.dedup();
    ends.join(" to ")
}
