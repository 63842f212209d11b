//! The `json` format: an array of rows, an array of such arrays, or an object in which one key holds either.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::brackets::TOO_DEEP;
use super::cells::{ColorNumbering, check_size, check_widths};
use super::rows::{Row, offset};
use super::{Drawing, Fault, Source};
use crate::Size;

pub fn begins(row: &Row) -> bool {
    let rest = row.text.strip_prefix(['[', '{']).map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '{', '"']))
}

/// Whether `text`, which opens an array or an object, is meant as JSON rather than printed by numpy or Python.
pub fn resembles(text: &str) -> bool {
    let is_python = !text.contains(',') || text.contains('\'') || text.contains(".,");
    text.starts_with('{') || begins(&Row::new(0, text)) && !is_python
}

pub fn read(file: Source, numbering: &mut ColorNumbering) -> Result<Vec<Drawing>, Fault> {
    let text = file.rest();
    let mut place = Place { text, offset: 0, line: file.rows[0].line };
    let mut value = text;
    if text.starts_with('{') {
        let Entries(object) = place.parse(text)?;
        let (keys, values): (Vec<_>, Vec<_>) = object.into_iter().filter(|(_, value)| depth(value.get()) > 1).unzip();
        let [rows] = values[..] else {
            let keys = if keys.is_empty() { "none does".into() } else { format!("`{}` do", keys.join("` and `")) };
            return Err(Fault::new(place.line, format!("exactly one key must hold an array of rows, but {keys}")));
        };
        value = rows.get();
    }
    match depth(value) {
        0 | 1 => Err(Fault::new(place.line_of(value), "a JSON board is an array of rows, as in [[1,2],[2,1]]")),
        2 => Ok(vec![board(numbering, &mut place, value)?]),
        3 => {
            place.parse::<Vec<&RawValue>>(value)?.iter().map(|rows| board(numbering, &mut place, rows.get())).collect()
        }
        _ => Err(Fault::new(place.line_of(value), TOO_DEEP)),
    }
}

/// The keys and values of an object. A map would keep only the last value of a repeated key.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(entry) = object.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// How many arrays open at the start of `value`.
fn depth(value: &str) -> usize {
    value.bytes().filter(|byte| !byte.is_ascii_whitespace()).take_while(|&byte| byte == b'[').take(4).count()
}

fn board(numbering: &mut ColorNumbering, place: &mut Place, value: &str) -> Result<Drawing, Fault> {
    let (line, mut rows) = (place.line_of(value), Vec::new());
    for row in place.parse::<Vec<&RawValue>>(value)? {
        let cells: Vec<&RawValue> = place.parse(row.get())?;
        if cells.iter().any(|cell| cell.get().starts_with(['[', '{'])) {
            return Err(Fault::new(place.line, TOO_DEEP));
        }
        rows.push((place.line, cells));
    }
    let size = Size { width: rows.first().map_or(0, |(_, cells)| cells.len()), height: rows.len() };
    check_size(line, size)?;
    check_widths(rows.iter().map(|(line, cells)| (*line, cells.len())))?;
    let tokens = rows.iter().flat_map(|(line, cells)| cells.iter().map(|cell| (*line, token(cell.get()))));
    Ok(Drawing::new(line, size, numbering.tokens(tokens)?))
}

/// A string's content, or any other value as it is written.
fn token(cell: &str) -> Cow<'_, str> {
    let content = cell.starts_with('"').then(|| serde_json::from_str(cell).ok());
    content.flatten().map_or(Cow::Borrowed(cell), Cow::Owned)
}

/// How far the reading of `text` has come. It only moves forward, so lines are counted once.
struct Place<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl Place<'_> {
    fn line_of(&mut self, value: &str) -> usize {
        let from = std::mem::replace(&mut self.offset, offset(self.text, value));
        self.line += self.text[from..self.offset].matches('\n').count();
        self.line
    }

    fn parse<'v, T: Deserialize<'v>>(&mut self, value: &'v str) -> Result<T, Fault> {
        let line = self.line_of(value);
        serde_json::from_str(value).map_err(|error| match error.is_data() {
            true => Fault::new(line, "each board and each row must be an array"),
            false => Fault::new(line + error.line().saturating_sub(1), format!("this is not JSON: {error}")),
        })
    }
}
