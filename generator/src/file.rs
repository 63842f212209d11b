//! Reads a file of boards, and says what it held.

use floodlab_core::text::{counted, grouped};
use floodlab_core::{Grid, Neighbors, Topology};

use crate::formats::{self, Drawing, Fault, Reading};
use crate::{Format, Labels, Palette, Size, Start, WALL, Wall};

/// What a file does not say about its boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// `None` detects the format.
    pub format: Option<Format>,
    /// `None` is the start that the file gives, or else the top left.
    pub start: Option<Start>,
    /// Which cells of a grid touch. `None` is four.
    pub neighbors: Option<Neighbors>,
    /// Whether a grid's opposite edges touch.
    pub wraps: bool,
    /// `None` asks about a token that may be a wall.
    pub wall: Option<Wall>,
    /// `None` asks about a first row or column that may be labels.
    pub labels: Option<Labels>,
}

/// One board of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileBoard {
    /// Its shape.
    pub topology: Topology,
    /// The color of each cell, row by row, or [`WALL`]. The colors are those that appear, in the natural order of
    /// their names.
    pub cells: Vec<u8>,
    /// Where to start, which is on the board, but may be a wall.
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
    let start_of = |drawing: &Drawing| {
        options.start.or(drawing.start).unwrap_or(if drawing.graph.is_some() {
            Start::Vertex(1)
        } else {
            Start::TopLeft
        })
    };
    let neighbors = options.neighbors.unwrap_or(Neighbors::Four);
    let place = |drawing: Drawing| {
        let (start, Drawing { line, size, graph, cells, palette, optimum, .. }) = (start_of(&drawing), drawing);
        if graph.is_some() && (options.neighbors.is_some() || options.wraps) {
            return Err(Fault::new(line, "a graph's edges say what touches: --neighbors and --wrap are for grids"));
        }
        if palette.names().is_empty() {
            return Err(Fault::new(line, "every cell of this board is a wall"));
        }
        let grid = || Grid::new(size.width, size.height, neighbors).map(|grid| grid.wrapped(options.wraps).into());
        let topology = graph.map_or_else(grid, Ok).map_err(|cause| Fault::new(line, cause))?;
        let cell = start.cell(topology.clone()).map_err(|cause| Fault::new(line, cause))?;
        let stated_optimum =
            optimum.filter(|_| cell == 0 && neighbors == Neighbors::Four && !options.wraps && !cells.contains(&WALL));
        Ok(FileBoard { topology, cells, start, palette, stated_optimum, line })
    };
    let file = formats::read(&text, options).and_then(|Reading { format, title_lines, drawings }| {
        let start =
            drawings.first().map(start_of).filter(|&start| drawings.iter().all(|other| start_of(other) == start));
        Ok(BoardFile { boards: drawings.into_iter().map(place).collect::<Result<_, _>>()?, format, start, title_lines })
    });
    file.map_err(|fault| fault.in_file(name))
}

impl BoardFile {
    /// What was read, such as "1,000 boards, 14x14, 6 colors, start top left".
    pub fn describe(&self) -> String {
        let start = self.start.map_or("as each says".into(), |start| start.to_string().replace('-', " "));
        self.describe_with(&format!("start {start}"))
    }

    /// The same for a puzzle with another `rule` than a start.
    pub fn describe_with(&self, rule: &str) -> String {
        let boards = || self.boards.iter();
        let sizes = boards().map(|board| (board.cells.len(), board.topology.grid().map(Size::from)));
        let vertices = |count| if count == 1 { "1 vertex".into() } else { format!("{} vertices", grouped(count)) };
        let sizes = span(sizes, |(area, size)| size.map_or_else(|| vertices(area), |size| size.to_string()));
        let colors = span(boards().map(|board| board.palette.names().len()), |colors| colors.to_string());
        let plural = if colors == "1" { "" } else { "s" };
        let count = counted(self.boards.len(), "board");
        let mut text = format!("{count}, {sizes}, {colors} color{plural}, {rule}");
        if let Some(grid) = self.boards[0].topology.grid() {
            if grid.neighbors() != Neighbors::Four {
                text += &format!(", {} neighbors", grid.neighbors() as u8);
            }
            text += if grid.wraps() { ", wrap" } else { "" };
        }
        if boards().any(|board| board.cells.contains(&WALL)) {
            text += ", walls";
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
