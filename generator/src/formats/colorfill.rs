//! Game IDs of ColorFill: `;ColorFill;W;H;colors;start;cells;step;steps;`, in which white space means nothing.
//!
//! The last two fields are a player's moves so far. The board is read as it was before them.

use super::cells::ColorNumbering;
use super::rows::Row;
use super::{Drawing, Fault, Source};
use crate::{Size, Start};

const NAME: &str = "colorfill";

/// What the starts -1 to -5 stand for.
const STARTS: [Start; 5] = [Start::TopLeft, Start::TopRight, Start::BottomLeft, Start::BottomRight, Start::Center];

/// Whether `row` begins an ID.
pub fn is_id(row: &Row) -> bool {
    let rest = row
        .text
        .get(..NAME.len())
        .filter(|name| name.eq_ignore_ascii_case(NAME))
        .map(|name| row.text[name.len()..].trim_start());
    rest.is_some_and(|rest| {
        rest.starts_with([';', ',', '"']) || rest.starts_with(char::is_numeric) && row.tokens().count() > 5
    })
}

/// An ID may be broken over lines anywhere, so it is read from `text`, whose separators the rows have lost.
pub fn read(Source { text, rows, .. }: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    let mut firsts = rows.iter().filter(|row| is_id(row)).map(|row| row.line).peekable();
    let mut ids: Vec<(usize, String)> = Vec::new();
    for (line, content) in super::rows::lines(text).filter(|&(line, content)| !Row::new(line, content).is_comment()) {
        ids.extend(firsts.next_if_eq(&line).map(|line| (line, String::new())));
        if let Some((_, id)) = ids.last_mut() {
            // A spreadsheet may have put its own separator in place of the semicolons.
            let content = if content.contains(';') { content.into() } else { content.replace([',', '\t'], ";") };
            id.extend(content.chars().filter(|&character| !character.is_whitespace() && character != '"'));
        }
    }
    if ids.is_empty() {
        return Err(Fault::new(rows[0].line, "a ColorFill ID starts with `;ColorFill;`"));
    }
    ids.iter().map(|(line, id)| board(numbering, *line, id)).collect()
}

fn board(numbering: &mut ColorNumbering, line: usize, id: &str) -> Result<Drawing, Fault> {
    if id.to_ascii_lowercase().matches(NAME).count() > 1 {
        return Err(Fault::new(line, "begin each ColorFill ID on a line of its own"));
    }
    let mut fields = id.trim_start_matches([';', ',']).split(';').skip(1);
    let mut field = |name: &str| {
        fields
            .next()
            .filter(|field| !field.is_empty())
            .ok_or_else(|| Fault::new(line, format!("the ColorFill ID lacks its {name}")))
    };
    let mut number = |name: &str| {
        field(name)?
            .parse::<isize>()
            .map_err(|_| Fault::new(line, format!("the ColorFill ID's {name} is not a whole number")))
    };
    let (width, height, _, start) = (number("width")?, number("height")?, number("colors")?, number("start")?);
    let size = Size { width: width.max(0) as usize, height: height.max(0) as usize };
    let drawing = numbering.unbroken(line, &[Row::new(line, field("cells")?)], size)?;
    if let Some(stray) = fields.skip(2).find(|field| !field.trim_matches(',').is_empty()) {
        return Err(Fault::new(line, format!("this ColorFill ID is followed by `{stray}`, which is no part of one")));
    }

    let start = match start {
        -5..=-1 => STARTS[(-1 - start) as usize],
        0.. if (start as usize) < drawing.cells.len() => {
            Start::At { row: (start / width) as usize, column: (start % width) as usize }
        }
        _ => return Err(Fault::new(line, format!("the start, {start}, is neither a cell nor one of -1 to -5"))),
    };
    Ok(Drawing { start: Some(start), ..drawing })
}
