//! Reads a file of solutions, one on each line, and matches them with their boards.

use std::collections::HashMap;

use floodlab_core::text::counted;

use crate::formats::{Fault, Key, Row, natural_key, rows_of};
use crate::{Palette, ReadError};

/// The solutions of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolutionFile {
    /// One for each board: its moves, or why they cannot be read. `None` is a color that this board lacks and another
    /// has, which is a move that floods nothing.
    pub solutions: Vec<Result<Vec<Option<u8>>, String>>,
    /// The number in a last line such as `Total Moves = 20086`.
    pub stated_total: Option<usize>,
    /// How many leading lines of text were skipped as a title.
    pub title_lines: usize,
}

/// Reads a solution for each of `boards`, known by their palettes, from `bytes`, decoded as by [`read_boards`](crate::read_boards).
pub fn read_solutions(name: &str, bytes: &[u8], boards: &[&Palette]) -> Result<SolutionFile, ReadError> {
    // Programs print lists in brackets.
    let text = encoding_rs::UTF_8.decode(bytes).0.replace(['[', ']'], " ");
    let read = || {
        let mut rows = rows_of(&text)?;
        let stated_total = rows.last().and_then(total);
        rows.truncate(rows.len() - usize::from(stated_total.is_some()));
        let names = Names::of(boards);
        let is_title = |row: &&Row| {
            row.text.contains(char::is_alphabetic) && names.tokens(row).iter().any(|token| names.key(token).is_none())
        };
        if rows.first().is_some_and(|row| row.text.contains("(optimal)") || row.text.starts_with("board,puzzle,")) {
            return Err(Fault::new(rows[0].line, "a line must hold only moves, as from `solve --output moves`"));
        }
        let needed = boards.iter().filter(|board| !is_solved(board)).count();
        let title = rows.iter().take(rows.len().saturating_sub(needed)).take_while(is_title).count();
        let first_line = rows[..title].last().map_or(1, |row| row.line + 1);

        let lines = align(&rows[title..], first_line, boards, needed)?;
        let solutions =
            lines.into_iter().zip(boards).map(|(row, board)| row.map_or(Ok(Vec::new()), |row| names.moves(row, board)));
        Ok(SolutionFile { solutions: solutions.collect(), stated_total, title_lines: title })
    };
    read().map_err(|fault: Fault| fault.in_file(name))
}

fn total(row: &Row) -> Option<usize> {
    let text = row.text.to_lowercase();
    let mut parts = text.strip_prefix("total")?.rsplit(|mark: char| mark.is_alphabetic() || "=:".contains(mark));
    parts.find(|part| part.contains(char::is_numeric))?.replace(|mark: char| !mark.is_ascii_digit(), "").parse().ok()
}

fn is_solved(palette: &Palette) -> bool {
    palette.names().len() == 1
}

/// The row of each board. An empty line is a solution of no moves only where the count calls for it.
fn align<'r>(
    rows: &'r [Row<'r>],
    first_line: usize,
    boards: &[&Palette],
    needed: usize,
) -> Result<Vec<Option<&'r Row<'r>>>, Fault> {
    let last_line = rows.last().map_or(first_line, |row| row.line);
    let mut rest = rows.iter().peekable();
    if rows.len() == boards.len() || rows.len() == needed {
        Ok(boards.iter().map(|board| rest.next_if(|_| rows.len() == boards.len() || !is_solved(board))).collect())
    } else if last_line + 1 - first_line == boards.len() {
        Ok((first_line..=last_line).map(|line| rest.next_if(|row| row.line == line)).collect())
    } else {
        let (solutions, boards) = (counted(rows.len(), "solution"), counted(boards.len(), "board"));
        Err(Fault::new(last_line, format!("the file has {solutions} for {boards}: it needs one line for each")))
    }
}

/// The color names of all the boards.
struct Names<'b> {
    /// The key of each spelling that the boards use.
    keys: HashMap<&'b str, usize>,
    spellings: HashMap<Key, usize>,
    are_characters: bool,
}

impl<'b> Names<'b> {
    fn of(boards: &[&'b Palette]) -> Self {
        let (mut keys, mut spellings) = (HashMap::new(), HashMap::new());
        for name in boards.iter().flat_map(|board| board.names()) {
            let next = spellings.len();
            keys.entry(name.as_str()).or_insert_with(|| *spellings.entry(natural_key(name)).or_insert(next));
        }
        Self { are_characters: keys.keys().all(|name| name.chars().count() == 1), keys, spellings }
    }

    /// A number that all spellings of one color share.
    fn key(&self, token: &str) -> Option<usize> {
        self.keys.get(token).or_else(|| self.spellings.get(&natural_key(token))).copied()
    }

    fn tokens<'t>(&self, row: &Row<'t>) -> Vec<&'t str> {
        if self.are_characters && !row.is_separated() {
            row.text.split_inclusive(|_| true).collect()
        } else {
            row.tokens().collect()
        }
    }

    fn moves(&self, row: &Row, board: &Palette) -> Result<Vec<Option<u8>>, String> {
        let colors: Vec<_> = board.names().iter().map(|name| self.key(name)).collect();
        let read = |token: &str| match self.key(token) {
            None => Err(format!("line {} plays {token:?}, which is a color of none of the boards", row.line)),
            key => Ok(colors.iter().position(|color| *color == key).map(|color| color as u8)),
        };
        self.tokens(row).into_iter().map(read).collect()
    }
}
