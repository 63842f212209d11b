//! Reads a file of solutions, one on each line, and matches them with their boards.

use std::collections::HashMap;

use floodlab_core::text::counted;

use crate::formats::{Fault, Key, Row, natural_key, rows_of};
use crate::{Palette, ReadError, ValueError};

/// The solutions of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolutionFile {
    /// One for each board: the lines that hold its moves, or why they cannot be read.
    pub solutions: Vec<Result<Vec<String>, String>>,
    /// The number of moves in those that can.
    pub moves: usize,
    /// The number in a last line such as `Total Moves = 20086`.
    pub stated_total: Option<usize>,
    /// How many leading lines of text were skipped as a title.
    pub title_lines: usize,
}

/// Finds a solution for each board in `bytes`, decoded as by [`read_boards`](crate::read_boards).
///
/// `needs_moves` has an item for each board. `count` is given a board's index and a line, and returns the number of
/// moves on it, or the word that is none and why.
pub fn read_solutions(
    name: &str,
    bytes: &[u8],
    needs_moves: &[bool],
    count: impl Fn(usize, &str) -> Result<usize, String>,
) -> Result<SolutionFile, ReadError> {
    // Programs print lists in brackets.
    let text = encoding_rs::UTF_8.decode(bytes).0.replace(['[', ']'], " ");
    let read = || {
        let mut rows = rows_of(&text)?;
        let stated_total = rows.last().and_then(total);
        rows.truncate(rows.len() - usize::from(stated_total.is_some()));
        let is_title = |row: &&Row| row.text.contains(char::is_alphabetic) && count(0, row.text).is_err();
        if rows.first().is_some_and(|row| row.text.contains("(optimal)") || row.text.starts_with("board,puzzle,")) {
            return Err(Fault::new(rows[0].line, "a line must hold only moves, as from `solve --output moves`"));
        }
        let needed = needs_moves.iter().filter(|&&needs| needs).count();
        let title = rows.iter().take(rows.len().saturating_sub(needed)).take_while(is_title).count();
        let first_line = rows[..title].last().map_or(1, |row| row.line + 1);

        let rows = match &rows[title..] {
            rows @ [_, _, ..] if needs_moves.len() == 1 => vec![spread_solution(rows, |row| count(0, row.text).ok())?],
            rows => align(rows, first_line, needs_moves, needed)?,
        };
        let mut moves = 0;
        let mut solution = |(board, rows): (usize, &[Row])| {
            let count = |row: &Row| count(board, row.text).map_err(|cause| format!("line {} plays {cause}", row.line));
            moves += rows.iter().map(count).sum::<Result<usize, _>>()?;
            Ok(rows.iter().map(|row| row.text.to_owned()).collect())
        };
        let solutions = rows.into_iter().enumerate().map(&mut solution).collect();
        Ok(SolutionFile { solutions, moves, stated_total, title_lines: title })
    };
    read().map_err(|fault: Fault| fault.in_file(name))
}

fn total(row: &Row) -> Option<usize> {
    let text = row.text.to_lowercase();
    let mut parts = text.strip_prefix("total")?.rsplit(|mark: char| mark.is_alphabetic() || "=:".contains(mark));
    parts.find(|part| part.contains(char::is_numeric))?.replace(|mark: char| !mark.is_ascii_digit(), "").parse().ok()
}

/// The rows with the moves of a single board's solution: all if each has one move, or those below a count of them.
fn spread_solution<'r>(rows: &'r [Row<'r>], count: impl Fn(&Row) -> Option<usize>) -> Result<&'r [Row<'r>], Fault> {
    let (first, below) = (&rows[0], &rows[1..]);
    // A word that is no move counts as one, so that it is what gets reported.
    let moves_below: usize = below.iter().map(|row| count(row).unwrap_or(1)).sum();
    let is_counted = first.text.parse() == Ok(moves_below);
    let is_column = moves_below == below.len() && count(first).map_or(!is_counted, |moves| moves == 1);
    let cause = match (is_counted, is_column) {
        (true, false) => return Ok(below),
        (false, true) => return Ok(rows),
        (true, true) => format!("{} may be a move or the count of the moves: put the moves on one line", first.text),
        (false, false) => format!(
            "the file has {} for 1 board, unless this line is to count the {} below it",
            counted(rows.len(), "solution"),
            counted(moves_below, "move")
        ),
    };
    Err(Fault::new(first.line, cause))
}

/// The row of each board, if it has one. An empty line is a solution of no moves only where the count calls for it.
fn align<'r>(
    rows: &'r [Row<'r>],
    first_line: usize,
    needs_moves: &[bool],
    needed: usize,
) -> Result<Vec<&'r [Row<'r>]>, Fault> {
    let (last_line, boards) = (rows.last().map_or(first_line, |row| row.line), needs_moves.len());
    let mut rest = rows.iter().peekable();
    let alone = |row: Option<&'r Row<'r>>| row.map_or(&[][..], std::slice::from_ref);
    if rows.len() == boards || rows.len() == needed {
        Ok(needs_moves.iter().map(|&needs| alone(rest.next_if(|_| rows.len() == boards || needs))).collect())
    } else if last_line + 1 - first_line == boards {
        Ok((first_line..=last_line).map(|line| alone(rest.next_if(|row| row.line == line))).collect())
    } else {
        let (solutions, boards) = (counted(rows.len(), "solution"), counted(boards, "board"));
        Err(Fault::new(last_line, format!("the file has {solutions} for {boards}: it needs one line for each")))
    }
}

/// The color names of all the boards.
pub struct ColorNames<'b> {
    /// The key of each spelling that the boards use.
    keys: HashMap<&'b str, usize>,
    spellings: HashMap<Key, usize>,
    are_characters: bool,
}

impl<'b> ColorNames<'b> {
    /// The names in these palettes.
    pub fn of(boards: impl IntoIterator<Item = &'b Palette>) -> Self {
        let (mut keys, mut spellings) = (HashMap::new(), HashMap::new());
        for name in boards.into_iter().flat_map(Palette::names) {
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

    /// The colors of `board` that `line` names. `None` is a color that only other boards have.
    pub fn colors(&self, line: &str, board: &Palette) -> Result<Vec<Option<u8>>, ValueError> {
        let colors: Vec<_> = board.names().iter().map(|name| self.key(name)).collect();
        let read = |token: &str| match self.key(token) {
            None => Err(ValueError(format!("{token:?}, which is a color of none of the boards"))),
            key => Ok(colors.iter().position(|color| *color == key).map(|color| color as u8)),
        };
        self.tokens(&Row::new(1, line)).into_iter().map(read).collect()
    }
}
