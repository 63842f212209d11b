//! Game IDs of Simon Tatham's Flood, one on each line: `WxH:cells,limit`. The limit is no optimum, and is not used.
//!
//! A saved game has the two halves of its ID in lines of `KEY:LENGTH:VALUE`.

use super::cells::ColorNumbering;
use super::names::number;
use super::rows::Row;
use super::{Drawing, Fault, Source};
use crate::Size;

pub fn read(Source { rows, .. }: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    if is_saved(&rows[0]) { saved(numbering, rows) } else { rows.iter().map(|row| board(numbering, row)).collect() }
}

/// Whether `row` begins a saved game.
pub fn is_saved(row: &Row) -> bool {
    row.text.starts_with("SAVEFILE:")
}

/// The board as it was before the player's moves.
fn saved(numbering: &mut ColorNumbering, rows: &[Row]) -> Result<Vec<Drawing>, Fault> {
    let (mut parameters, mut boards) = ("", Vec::new());
    for &Row { line, text, .. } in rows {
        let field = text.split_once(':').and_then(|(key, rest)| Some((key.trim(), rest.split_once(':')?)));
        match field.filter(|(_, (length, value))| number(length) == Some(value.len())) {
            None => {
                return Err(Fault::new(line, "a line of a saved game is KEY:LENGTH:VALUE, with the value's length"));
            }
            Some(("GAME", (_, game))) if game != "Flood" => {
                return Err(Fault::new(line, format!("this is a game of {game}, not of Flood")));
            }
            Some(("PARAMS", (_, value))) => parameters = value,
            Some(("DESC", (_, value))) => {
                boards.push(board(numbering, &Row::new(line, &format!("{parameters}:{value}")))?)
            }
            Some(_) => {}
        }
    }
    if boards.is_empty() { Err(Fault::new(rows[0].line, "the saved game lacks its DESC line")) } else { Ok(boards) }
}

/// Whether `row` has parameters, and then cells or a seed.
pub fn is_id(row: &Row) -> bool {
    let is_value = |text: &str| !text.starts_with(|first: char| !first.is_ascii_digit());
    // Cells and walls such as `535#43` are no seed: the game writes both sides before one.
    let seed = || row.text.split_once('#').filter(|(parameters, _)| parameters.contains(['x', 'X']));
    let halves = row.text.split_once(':').or_else(seed);
    halves.is_some_and(|(parameters, rest)| size(parameters).is_some() && is_value(rest))
}

/// Whether `row` is the start of an ID with nothing after it, such as `3x3c`.
pub fn is_stub(row: &Row) -> bool {
    row.text.contains('x') && size(row.text).is_some()
}

/// Reads `W` or `WxH`, which may go on with `cN` and `mN`.
fn size(parameters: &str) -> Option<(usize, usize)> {
    let mut parts = parameters.split(['c', 'm', 'C', 'M']);
    let sides = parts.next()?;
    let (width, height) = sides.split_once(['x', 'X']).unwrap_or((sides, sides));
    let sides = width.parse().ok().zip(height.parse().ok());
    sides.filter(|_| parts.all(|number| number.bytes().all(|digit| digit.is_ascii_digit())))
}

fn board(numbering: &mut ColorNumbering, row: &Row) -> Result<Drawing, Fault> {
    let fault = |cause: &str| Fault::new(row.line, cause);
    let Some((parameters, rest)) = row.text.split_once(':') else {
        return Err(fault(match row.text.contains('#') {
            true => {
                "a Flood ID with `#` is a random seed and holds no board: copy the game ID, with `:`, from Specific"
            }
            false => "this Flood ID lacks its `:` and the cells after it, as in 3x3:012120201,8",
        }));
    };
    let (width, height) = size(parameters).ok_or_else(|| fault("a Flood ID starts with its size, as in 12x12:"))?;
    let mut tokens = Row::new(row.line, rest).tokens();
    let (cells, limit) = (tokens.next().unwrap_or_default(), tokens.next());
    if limit.is_some_and(|limit| number(limit).is_none()) || tokens.next().is_some() {
        return Err(fault("only a comma and the move limit may follow a Flood ID's cells"));
    }
    numbering.unbroken(row.line, &[Row::new(row.line, cells)], Size { width, height })
}
