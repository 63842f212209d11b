//! A rectangle of colors, as people write it.

use std::fmt;
use std::str::FromStr;

use floodlab_generator::title_lines;

use crate::Error;

/// The most squares that a board may have.
pub const MAX_SQUARES: usize = 25;

/// The most lines in a file of boards.
const MAX_LINES: usize = 1_000_000;

/// The letter of each color, in the order in which colors advance.
pub const LETTERS: [char; 3] = ['R', 'W', 'B'];

/// A rectangle of colors, written like `RRRB.BRWR`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    width: usize,
    cells: Vec<u8>,
}

impl Layout {
    /// A layout whose `cells` go row by row: 0 is red, 1 white and 2 blue.
    pub fn new(width: usize, height: usize, cells: Vec<u8>) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        if cells.len() != width * height || cells.iter().any(|&color| color > 2) {
            return Err(Error(format!("a {width}x{height} board needs {} colors from 0 to 2", width * height)));
        }
        Ok(Self { width, cells })
    }

    /// Whether a board may have this size.
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        match width.saturating_mul(height) {
            1..=MAX_SQUARES => Ok(()),
            _ => Err(Error(format!("a Tricolor board has 1 to {MAX_SQUARES} squares, and {width}x{height} does not"))),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The color of each square, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// This layout as the goal of a board of the given size. A single square stands for all of them.
    pub fn as_goal(&self, width: usize, height: usize) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        match self.cells[..] {
            [color] => Self::new(width, height, vec![color; width * height]),
            _ if (self.width, self.height()) == (width, height) => Ok(self.clone()),
            _ => Err(Error(format!(
                "the goal {self} is {}x{}, but the board is {width}x{height}: join its rows with `.`, or give one letter",
                self.width,
                self.height()
            ))),
        }
    }

    /// The shortest way to write this layout as a goal.
    pub fn goal_name(&self) -> String {
        let is_plain = self.cells.iter().all(|&color| color == self.cells[0]);
        if is_plain { LETTERS[usize::from(self.cells[0])].into() } else { self.to_string() }
    }

    /// Reads many layouts. A line with `.` or `/` is a whole board, and other
    /// lines are rows, up to an empty line. `#` starts a comment.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Error> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let lines = lines.map(|line| line.split('#').next().unwrap_or(line).trim_matches(is_padding));
        let lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        let mut lines: Vec<(usize, &str)> = lines.take(MAX_LINES + 1).collect();
        if lines.len() > MAX_LINES {
            return Err(Error(format!("line {}: this is over the limit of {MAX_LINES} lines", lines[MAX_LINES].0)));
        }
        lines.drain(..title_lines(lines.iter().map(|line| line.1), &LETTERS));
        let is_row = |line: &str| !line.contains(['.', '/']);
        let boards = lines.chunk_by(|above, below| below.0 == above.0 + 1 && is_row(above.1) && is_row(below.1));
        let read = |rows: &[(usize, &str)]| {
            let (line, text) = (rows[0].0, rows.iter().map(|row| row.1).collect::<Vec<_>>().join("."));
            text.parse().map_err(|cause| Error(format!("line {line}: {cause}")))
        };
        match boards.map(read).collect::<Result<Vec<_>, _>>()? {
            layouts if layouts.is_empty() => Err(Error("there is no board".into())),
            layouts => Ok(layouts),
        }
    }
}

/// What may stand between the letters of a row, as a spreadsheet saves it.
fn is_padding(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '"')
}

impl FromStr for Layout {
    type Err = Error;

    /// Rows are joined by `.`, `/` or line ends, and letters may have either case. A color's name is one square.
    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(color) = ["red", "white", "blue"].iter().position(|name| name.eq_ignore_ascii_case(text)) {
            return Self::new(1, 1, vec![color as u8]);
        }
        let color = |letter: char| {
            let color = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter));
            color.map(|color| color as u8).ok_or_else(|| Error(format!("{letter:?} is not a color: use R, W or B")))
        };
        if text.chars().filter(|letter| letter.is_alphanumeric()).nth(MAX_SQUARES).is_some() {
            return Err(Error(format!(
                "a Tricolor board has at most {MAX_SQUARES} squares: are several boards run together?"
            )));
        }
        let rows = text.split(['.', '/', '\n', '\r']).filter(|row| !row.trim_matches(is_padding).is_empty());
        let rows = rows.map(|row| row.chars().filter(|&letter| !is_padding(letter)));
        let rows: Vec<Vec<u8>> = rows.map(|row| row.map(color).collect()).collect::<Result<_, _>>()?;
        let width = rows.first().map_or(0, Vec::len);
        if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
            return Err(Error(format!("row {number} has a width of {}, but row 1 has a width of {width}", row.len())));
        }
        Self::new(width, rows.len(), rows.concat())
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |row: &[u8]| row.iter().map(|&color| LETTERS[usize::from(color)]).collect::<String>();
        formatter.write_str(&self.cells.chunks(self.width).map(letters).collect::<Vec<_>>().join("."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_board_reads_alike() {
        for text in ["RWB.BBR", "rwb/bbr/", "RWB\r\nBBR\r\n", "r, w, b\n\"B\";\"B\";\"R\""] {
            assert_eq!(text.parse(), Layout::new(3, 2, vec![0, 1, 2, 2, 2, 0]), "{text}");
        }
        for text in ["", "RW.R", "RG", &"R".repeat(26)] {
            assert!(text.parse::<Layout>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_file_may_mix_whole_boards_and_rows() {
        let layouts = Layout::read_all("Three boards\nRW.BB # the first\nRR.WW\nrb\nbr\n\n").unwrap();
        let found: Vec<_> = layouts.iter().map(Layout::to_string).collect();
        assert_eq!(found, ["RW.BB", "RR.WW", "RB.BR"]);
        assert!(Layout::read_all("RGGB\nRWBR\nBBWW").unwrap_err().to_string().contains("'G' is not a color"));
    }
}
