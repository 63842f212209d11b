//! A first row or column that labels a grid, as data frames and spreadsheets write them.

use std::borrow::Cow;
use std::collections::HashSet;
use std::str::FromStr;

use super::Fault;
use super::names::{Wall, is_missing, number};
use super::rows::Row;
use super::title::words;
use crate::ValueError;

/// Fewer labels than this may count up by chance.
const FEWEST: usize = 4;

/// What a grid's first row and column label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// Both are cells.
    None,
    /// The first row labels the columns.
    Columns,
    /// The first column labels the rows.
    Rows,
    /// Neither is cells.
    Both,
}

impl FromStr for Labels {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match text.to_lowercase().as_str() {
            "none" => Ok(Self::None),
            "columns" => Ok(Self::Columns),
            "rows" => Ok(Self::Rows),
            "both" => Ok(Self::Both),
            _ => Err(ValueError(format!("labels are none, columns, rows or both, not `{text}`"))),
        }
    }
}

impl Labels {
    /// The `rows` of one board without their labels.
    pub(super) fn strip<'r, 'a>(self, rows: &'r [Row<'a>]) -> Result<Cow<'r, [Row<'a>]>, Fault> {
        let unlabeled = |row: &Row<'a>| Row::new(row.line, &row.text[row.tokens().next().map_or(0, str::len)..]);
        match &rows[usize::from(matches!(self, Self::Columns | Self::Both))..] {
            [] => Err(Fault::new(rows[0].line, "these labels have no board below them")),
            rows if matches!(self, Self::Rows | Self::Both) => Ok(rows.iter().map(unlabeled).collect()),
            rows => Ok(rows.into()),
        }
    }
}

/// Refuses to guess if a `board` may have labels.
pub fn check(board: &[Row], wall: Option<&Wall>) -> Result<(), Fault> {
    let [first, below @ ..] = board else { return Ok(()) };
    let Some(second) = below.first().filter(|row| row.is_separated()) else { return Ok(()) };
    let column = |rows: &[Row]| counts_up(rows.iter().flat_map(|row| row.tokens().next()));
    let lacks_corner = first.width(true) + 1 == second.width(true) && (first.indent > second.indent || column(below));
    let heads = counts_up(first.tokens()) || is_text(first, below, wall);
    let (what, labels) = match (lacks_corner || heads && column(below), heads, column(board)) {
        (true, ..) => ("row and column may be labels, or the first cell is empty", "both"),
        (_, true, _) => ("row may label the columns, or may be a title", "columns"),
        (.., true) => ("column may label the rows", "rows"),
        _ => return Ok(()),
    };
    let cause = format!("the first {what}: drop that with --labels {labels}, or keep it as cells with --labels none");
    Err(Fault::new(first.line, cause))
}

fn counts_up<'t>(mut labels: impl Iterator<Item = &'t str>) -> bool {
    let Some(first @ 0..=1) = labels.next().and_then(number) else { return false };
    let count = labels.try_fold(1, |count, label| (number(label) == Some(first + count)).then_some(count + 1));
    count.is_some_and(|count| count >= FEWEST)
}

/// Whether `first` alone has text among numbers, has different words that no cell has, or counts from A through
/// letters most of which are no cell while another is.
fn is_text(first: &Row, below: &[Row], wall: Option<&Wall>) -> bool {
    let has_word = |row| words(row, wall).next().is_some();
    if !has_word(first) || !below.iter().any(has_word) {
        return has_word(first)
            && first.tokens().any(|token| number(token).is_some())
            && !first.tokens().any(is_missing);
    }
    let (words, width) = (words(first, wall).collect::<HashSet<_>>(), first.width(true));
    if words.len() != width {
        return false;
    }
    let cells: HashSet<_> = below.iter().flat_map(Row::tokens).map(str::to_lowercase).collect();
    let used = words.intersection(&cells).count();
    let is_alphabet = first.tokens().zip('A'..='Z').all(|(label, letter)| label.chars().eq([letter]));
    used == 0 && words.iter().any(|word| word.len() > 1)
        || is_alphabet && width > FEWEST && (1..width.div_ceil(2)).contains(&used)
}
