//! Tells a title from the first row of a board.

use std::collections::HashSet;

use super::names::{Wall, may_be_wall, number};
use super::rows::Row;
use super::{Fault, Format, Labels, Source, brackets, colorfill, dimacs, json, tatham};

/// More text than this above the first board is an error.
pub const MAX_TITLE_LINES: usize = 10;

/// The number of leading rows that do not `begin` the boards when given with the rows below them. The
/// last row is never a title.
fn length(rows: &[Row], begins: impl Fn(&Row, &[Row]) -> bool) -> usize {
    let is_title = |&index: &usize| !begins(&rows[index], &rows[index + 1..]);
    (0..MAX_TITLE_LINES.min(rows.len().saturating_sub(1))).take_while(is_title).count()
}

/// The number of title lines that `format` finds in `file`.
pub fn of(format: Format, file: Source) -> Result<usize, Fault> {
    let is_bracketed = file.rows.iter().take(MAX_TITLE_LINES + 1).any(brackets::begins);
    let lines = length(file.rows, |row, below| match format {
        Format::Tatham => tatham::is_id(row) || tatham::is_saved(row),
        Format::ColorFill => colorfill::is_id(row),
        Format::Json => json::begins(row),
        Format::Dimacs => dimacs::is_comment(row) || dimacs::is_problem(row),
        _ if !row.has_letter() => true,
        Format::Header | Format::Contest | Format::Puchert => {
            row.tokens().take_while(|token| !token.starts_with('#')).take(3).all(|token| number(token).is_some())
        }
        Format::Grid if is_bracketed => brackets::begins(row),
        Format::Lines | Format::Grid => is_board(row) || is_commented(row) || is_row(row, below, file),
    });
    match file.rows[..lines].iter().find(|row| is_board(row)) {
        Some(row) => Err(Fault::new(row.line, "this board has another format than those below it")),
        None => Ok(lines),
    }
}

/// How many of these `lines`, none of them empty, are a title above boards whose colors are the capital `letters`.
pub fn title_lines<'a>(lines: impl Iterator<Item = &'a str>, letters: &[char]) -> usize {
    let rows: Vec<_> = lines.take(MAX_TITLE_LINES + 1).map(|line| Row::new(0, line)).collect();
    let is_foreign = |letter: &char| letter.is_alphabetic() && !letters.contains(&letter.to_ascii_uppercase());
    // One letter that is no color may be a slip.
    let is_word = |token: &str| token.chars().filter(is_foreign).count() > 1;
    length(&rows, |row, below| {
        row.text.contains(['.', '/'])
            || !row.tokens().any(is_word)
            || row.is_plain() && row.width(false) == below[0].width(false)
    })
}

/// Whether `row` is a board with its rows joined.
fn is_board(row: &Row) -> bool {
    row.text.contains('/') && !row.text.contains(char::is_whitespace)
}

/// Whether `row` is numbers with a comment after them, as a header may be.
fn is_commented(row: &Row) -> bool {
    row.text.split_once('#').is_some_and(|(text, _)| Row::new(0, text).numbers::<3>().is_some())
}

/// Whether `row`, which has a letter, belongs with the rows `below` it, be it as a faulty row or as labels.
fn is_row(row: &Row, below: &[Row], Source { options, .. }: Source) -> bool {
    let last = &below[below.len() - 1];
    let (count, width) = (row.width(true), last.width(true));
    let is_told = options.format.is_some() || options.labels.is_some();
    // Further title lines may repeat this one's words, so only rows shaped like the last one count.
    let body = || below.iter().filter(|other| other.width(true) == width);
    let wall = options.wall.as_ref();
    let lettered = body().any(|other| words(other, wall).next().is_some());

    if width == 1 {
        let cells = row.text.chars().filter(|character| !character.is_whitespace()).count();
        return match cells == last.width(false) {
            true => {
                lettered || !row.is_separated() && (is_told || wall.is_some() || row.text.contains(char::is_numeric))
            }
            false => {
                (lettered || !row.text.starts_with(char::is_alphabetic)) && (row.is_plain() || row.text.contains('/'))
            }
        };
    }
    let lacks_corner = count + 1 == width && (row.indent > last.indent || options.labels == Some(Labels::Both));
    let numbers = row.tokens().filter(|token| number(token).is_some()).count();
    let has_stray_word = numbers > 2 * (count - numbers) && count.abs_diff(width) <= 1;
    if lacks_corner || has_stray_word || count == width && options.labels.is_some() {
        return true;
    }
    let words: HashSet<_> = words(row, wall).collect();
    let are_letters = words.iter().all(|word| word.len() == 1);
    if lettered && body().flat_map(Row::tokens).any(|token| words.contains(&token.to_lowercase())) {
        return true;
    }
    match (count == width, lettered) {
        (false, _) => are_letters,
        // Headings are words above numbers, or single letters that are all different, above numbers or words.
        (true, false) => are_letters && words.len() < width,
        (true, true) => is_told || words.len() < width || !are_letters || last.tokens().any(|token| token.len() == 1),
    }
}

/// The tokens of `row` that have a letter and are no wall, in lower case.
pub fn words(row: &Row, wall: Option<&Wall>) -> impl Iterator<Item = String> {
    let is_wall = move |token| wall.map_or_else(|| may_be_wall(token), |wall| wall.is(token));
    let tokens = row.has_letter().then(|| row.tokens()).into_iter().flatten();
    tokens.filter(move |&token| Row::new(0, token).has_letter() && !is_wall(token)).map(str::to_lowercase)
}
