//! The file of `best_known`: a table of boards, each with the shortest length that is known and perhaps a proved bound.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use floodlab_core::text::{counted, grouped, one_line};
use floodlab_game::Input;

use crate::boards::{Boards, Known};

const SEPARATORS: &[u8] = b",;\t|";
/// The header may follow so many rows of a title.
const MAX_TITLE_ROWS: usize = 20;
const MAX_MOVES: usize = 999_999_999;

/// What the file knows of `boards`, by id, and a line that tells a user so. Its other rows are only counted.
pub fn read(input: &Input, boards: &Boards) -> Result<(BTreeMap<String, Known>, String)> {
    let file = &input.label;
    let mut rows = rows(file, &encoding_rs::UTF_8.decode(&input.bytes).0)?;
    let ids = HashSet::<String>::from_iter(boards.iter().map(|board| board.into_owned().id));
    let strays = Vec::from_iter(rows.extract_if(.., |id, _| !ids.contains(id)));
    let stray = strays.iter().min_by_key(|(_, (line, _))| line).map(|(id, (line, _))| (one_line(id), line));
    if rows.is_empty() {
        let example = &boards.get(0).id;
        let (id, line) = stray.with_context(|| format!("{file} has no row with a length or a bound"))?;
        bail!("{file}, line {line}: no row names one of these boards: `{id}` is not an id such as `{example}`");
    }
    let bounds = rows.values().filter(|(_, known)| known.lower_bound.is_some()).count();
    let mut note = format!(
        "Read the best known of {} of {}, with {}, from {file}",
        grouped(rows.len()),
        counted(ids.len(), "board"),
        counted(bounds, "lower bound")
    );
    if let Some((id, line)) = stray {
        note += &format!(". Skipped {} for other boards, first `{id}` on line {line}", counted(strays.len(), "row"));
    }
    Ok((rows.into_iter().map(|(id, (_, known))| (id, known)).collect(), note))
}

/// Each board's line and values.
fn rows(file: &str, text: &str) -> Result<BTreeMap<String, (u64, Known)>> {
    let with_header = |&separator: &u8| {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
        let mut records = builder.from_reader(text.as_bytes()).into_records();
        let columns = records.by_ref().take(MAX_TITLE_ROWS).flatten().find_map(|record| Columns::of(&record))?;
        Some((columns, records))
    };
    let (columns, records) = SEPARATORS
        .iter()
        .find_map(with_header)
        .with_context(|| format!("{file} needs the header `board,length` or `board,length,lower_bound`"))?;
    let (mut rows, mut lines) = (BTreeMap::new(), Lines { rest: text.as_bytes(), byte: 0, line: 1 });
    for record in records {
        let record = record?;
        let line = lines.of(&record);
        let mut add = || {
            let Some((id, known)) = columns.read(&record)? else { return Ok(()) };
            let (first, earlier) = *rows.entry(id.to_owned()).or_insert((line, known));
            ensure!(earlier == known, "line {first} has other values for `{}`", one_line(id));
            Ok(())
        };
        add().with_context(|| format!("{file}, line {line}"))?;
    }
    Ok(rows)
}

/// The position that `csv` gives a record lies before the empty lines above it, and within a CRLF.
struct Lines<'a> {
    rest: &'a [u8],
    byte: usize,
    line: u64,
}

impl Lines<'_> {
    fn of(&mut self, record: &StringRecord) -> u64 {
        let skipped = record.position().map_or(0, |position| (position.byte() as usize).saturating_sub(self.byte));
        let length = skipped + self.rest[skipped..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u64;
        (self.rest, self.byte) = (rest, self.byte + length);
        self.line
    }
}

struct Columns {
    board: usize,
    length: usize,
    lower_bound: Option<usize>,
    count: usize,
}

impl Columns {
    fn of(header: &StringRecord) -> Option<Self> {
        let letters = |cell: &str| cell.replace(|letter: char| !letter.is_alphanumeric(), "").to_lowercase();
        let find = |name| header.iter().position(|cell| letters(cell) == name);
        let (board, length) = (find("board")?, find("length")?);
        Some(Self { board, length, lower_bound: find("lowerbound"), count: header.len() })
    }

    /// `None` for a row that states nothing, such as an empty one or the header again.
    fn read<'a>(&self, record: &'a StringRecord) -> Result<Option<(&'a str, Known)>> {
        let cell = |column| record.get(column).unwrap_or_default();
        if cell(self.length).eq_ignore_ascii_case("length") {
            return Ok(None);
        }
        ensure!(record.iter().skip(self.count).all(str::is_empty), "this row has more cells than the header");
        let length = moves(cell(self.length)).context("length")?;
        let lower_bound = moves(self.lower_bound.map_or("", cell)).context("lower_bound")?;
        if length.or(lower_bound).is_none() {
            return Ok(None);
        }
        if let (Some(length), Some(bound)) = (length, lower_bound) {
            ensure!(bound <= length, "the bound, {bound}, is above the length, {length}");
        }
        ensure!(!cell(self.board).is_empty(), "the board is missing");
        Ok(Some((cell(self.board), Known { length, lower_bound })))
    }
}

/// A column with gaps is often saved as `20.0` or `2.0e+01`, but `20.000` may mean thousands.
fn moves(cell: &str) -> Result<Option<usize>> {
    if ["", "-", "na", "n/a", "nan", "null"].iter().any(|gap| cell.eq_ignore_ascii_case(gap)) {
        return Ok(None);
    }
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let float =
        cell.parse::<f64>().ok().filter(|float| cell.contains(['e', 'E']) && *float >= 0.0 && float.fract() == 0.0);
    let moves = whole.parse().ok().or(float.map(|float| float as usize)).filter(|&moves| moves <= MAX_MOVES);
    moves
        .map(Some)
        .with_context(|| format!("expected a whole number in up to 9 plain digits, not `{}`", one_line(cell)))
}
