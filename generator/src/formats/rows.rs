//! Splits text into rows, rows into tokens, and a file into blocks of rows.

use floodlab_core::text::counted;

use unicode_segmentation::UnicodeSegmentation;

use super::Fault;
use super::names::{Wall, is_hex_color, is_missing, number};

/// More than the tallest board has.
const MAX_ROWS: usize = 20_000_000;

/// Some text that is not empty, without separators at its ends.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    /// The empty cells before the text.
    pub indent: u32,
    /// The comments above it in the file.
    pub comments: u32,
}

/// What ends a cell even if it is empty, unlike a space.
pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Quotes count too, since no color's name has a separator in it.
fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '"' | '\'') || character.is_whitespace()
}

impl<'a> Row<'a> {
    pub fn new(line: usize, text: &'a str) -> Self {
        let rest = text.trim_start_matches(is_separator);
        let indent = text[..text.len() - rest.len()].matches(DELIMITERS).count() as u32;
        Self { line, text: rest.trim_end_matches(is_separator), indent, comments: 0 }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(is_separator).filter(|token| !token.is_empty())
    }

    /// Whether the row is nothing but `0-9`, `a-z` and `A-Z`.
    pub fn is_plain(&self) -> bool {
        // Without an early exit, the compiler checks many bytes at once.
        self.text.bytes().fold(true, |plain, byte| plain & byte.is_ascii_alphanumeric())
    }

    /// Whether the row starts with a `#` that does not start a cell, such as `#ff8800` or `#N/A`.
    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
            && !self.tokens().next().is_some_and(|first| is_hex_color(first) || is_missing(first))
    }

    /// The row's whole numbers, if it is just `N` of them.
    pub(super) fn numbers<const N: usize>(&self) -> Option<[usize; N]> {
        self.tokens().take(N + 1).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The number of its cells: tokens if they are `separated`, and otherwise characters as people see them.
    pub(super) fn width(&self, separated: bool) -> usize {
        match separated {
            true => self.tokens().count(),
            false if self.text.is_ascii() => self.text.len(),
            false => self.text.graphemes(true).count(),
        }
    }

    /// Whether a token has a letter, and is no number such as `1e+00`.
    pub(super) fn has_letter(&self) -> bool {
        self.text.contains(char::is_alphabetic)
            && self.tokens().any(|token| token.contains(char::is_alphabetic) && token.parse::<f64>().is_err())
    }

    /// Whether the row has the shape of a whole board, or of the row `model`.
    fn is_like(&self, model: Option<&Self>) -> bool {
        if self.text.contains('/') {
            let parts = || self.text.split_terminator('/').map(|part| Row::new(0, part));
            let separated = self.is_separated();
            let width = parts().next().map(|part| part.width(separated));
            return !(self.text.contains(' ') && self.has_letter())
                && parts().all(|part| Some(part.width(separated)) == width);
        }
        model.filter(|model| !model.text.contains('/')).is_some_and(|model| {
            let separated = model.is_separated();
            let is_cell = |token: &str| model.tokens().take(100).any(|cell| cell == token || token.len() == 1);
            (self.is_separated(), self.width(separated)) == (separated, model.width(separated))
                && (!self.has_letter() || model.has_letter() && (!separated || self.tokens().skip(1).any(is_cell)))
        })
    }

    /// Whether the row has more than one token.
    pub fn is_separated(&self) -> bool {
        !self.is_plain() && self.text.contains(is_separator)
    }
}

/// The lines of `text`, each with its number. A line ends with LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Where `part`, a slice of `text`, begins.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The rows of `text` that are neither empty nor a comment.
pub fn rows_of(text: &str) -> Result<Vec<Row<'_>>, Fault> {
    rows_without(text, Row::is_comment)
}

/// The rows of a file of boards, in which a `#` that starts a line may also be a wall.
pub fn board_rows<'a>(text: &'a str, wall: Option<&Wall>) -> Result<Vec<Row<'a>>, Fault> {
    let mut from_end = text.rsplit(['\n', '\r']).map(|line| Row::new(0, line));
    let model = from_end.find(|row| !row.text.is_empty() && !row.is_comment());
    // A comment that is far shorter than the model is not worth measuring it for.
    let model_for = |row: &Row| model.as_ref().filter(|model| model.text.len() / 32 <= row.text.len());
    let is_wall = wall.is_some_and(|wall| wall.is("#"));
    rows_without(text, |row| row.is_comment() && !(is_wall && !row.has_letter() || row.is_like(model_for(row))))
}

fn rows_without<'a>(text: &'a str, is_comment: impl Fn(&Row<'a>) -> bool) -> Result<Vec<Row<'a>>, Fault> {
    if ["\n", "\r", "/"].iter().any(|end| text.bytes().filter(|&byte| byte == end.as_bytes()[0]).count() > MAX_ROWS) {
        return Err(Fault::new(1, format!("the file is over the limit of {}", counted(MAX_ROWS, "row"))));
    }
    let (mut rows, mut comments) = (Vec::new(), 0);
    for row in lines(text).map(|(line, text)| Row::new(line, text)).filter(|row| !row.text.is_empty()) {
        if is_comment(&row) {
            comments += 1;
        } else {
            rows.push(Row { comments, ..row });
        }
    }
    Ok(rows)
}

/// The runs of rows between empty lines. Where an empty line follows every row, it takes two to end a run.
pub fn blocks<'r, 'a>(rows: &'r [Row<'a>]) -> impl Iterator<Item = &'r [Row<'a>]> {
    let empty_lines =
        |above: &Row, below: &Row| below.line - above.line - 1 - (below.comments - above.comments) as usize;
    let usual = usize::from(rows.windows(2).all(|pair| empty_lines(&pair[0], &pair[1]) > 0));
    rows.chunk_by(move |above, below| empty_lines(above, below) <= usual)
}
