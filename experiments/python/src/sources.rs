//! Boards from text, rows, files and seeds.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use floodlab_catalog::CATALOG;
use floodlab_core::text::grouped;
use floodlab_game::{AnyGame, Input, Instance, Options, Scope, files_of};
use floodlab_generator::Size;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};
use serde_json::Value;

use crate::board::Board;
use crate::values::{self, argument, options, refusal, text};

/// The most that one call generates. A board takes a few hundred bytes beside its cells.
const MAX_BOARDS: usize = 20_000_000;
const MAX_CELLS: usize = 4_000_000_000;
/// The token for a cell that is `None`, unless `wall` names another.
const WALL: &str = "#";

fn game(puzzle: &str) -> PyResult<&'static AnyGame> {
    CATALOG.game(puzzle).map_err(refusal)
}

fn boards_in(game: &AnyGame, input: &Input, options: &Options) -> Result<impl Iterator<Item = Board> + use<>> {
    Ok((game.read)(input, options)?.boards.into_iter().map(Instance::without_variant_in_id).map(Board))
}

fn only_board(game: &AnyGame, label: &str, text: String, options: &Options) -> PyResult<Board> {
    let input = Input { label: label.into(), bytes: text.into() };
    let mut boards = Vec::from_iter(boards_in(game, &input, options).map_err(refusal)?);
    let count = boards.len();
    let board = boards.pop().filter(|_| count == 1);
    board.ok_or_else(|| refusal(format!("the text has {count} boards: floodlab.read gives all those of a file")))
}

pub fn parse(text: String, puzzle: &str, keywords: Option<&Bound<PyDict>>) -> PyResult<Board> {
    let game = game(puzzle)?;
    only_board(game, "text", text, &options(game, Scope::Files, keywords)?)
}

/// Writes `rows` in a format that the puzzle reads, with a line for each, so that a message names the row.
pub fn from_rows(
    rows: &Bound<PyAny>,
    edges: Option<&Bound<PyAny>>,
    puzzle: &str,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<Board> {
    let game = game(puzzle)?;
    let mut options = options(game, Scope::Files, keywords)?;
    let given = |name| options.get::<String>(name).map_err(refusal);
    if given("format")?.is_some() {
        return Err(refusal("rows have no `format`: Board.parse reads text"));
    }
    let wall = given("wall")?.filter(|wall| wall != "none").unwrap_or(WALL.into());
    let (mut cells, mut implied) = (cells(rows)?, Vec::new());
    let walls = cells.iter_mut().flatten().filter(|cell| cell.is_null()).map(|cell| *cell = wall.clone().into());
    implied.extend((walls.count() > 0).then_some(("wall", &*wall)));
    let text = if let Some(edges) = edges {
        implied.push(("format", "dimacs"));
        dimacs(&cells.concat(), edges)?
    } else if game.about.key("format").is_ok() {
        implied.push(("format", "json"));
        format!("[{}]", Vec::from_iter(cells.into_iter().map(|row| Value::Array(row).to_string())).join(",\n"))
    } else {
        Vec::from_iter(cells.iter().map(|row| String::from_iter(row.iter().map(token)))).join("/")
    };
    for (name, value) in implied {
        options.0.insert(0, (game.about.key(name).map_err(refusal)?.name, value.into()));
    }
    only_board(game, "rows", text, &options)
}

fn cells(rows: &Bound<PyAny>) -> PyResult<Vec<Vec<Value>>> {
    let not_rows = || refusal("expected rows of colors, as in [[1, 2], [2, 1]]; Board.parse reads text");
    if rows.is_instance_of::<PyString>() {
        return Err(not_rows());
    }
    let value = |cell: PyResult<Bound<PyAny>>| {
        let cell = cell?;
        let number = cell.cast_exact::<PyInt>().ok().and_then(|number| number.extract::<i64>().ok());
        Ok(match number {
            Some(number) => number.into(),
            None if cell.is_none() => Value::Null,
            None => text(&cell)?.into(),
        })
    };
    let row = |row: PyResult<Bound<PyAny>>| row?.try_iter().map_err(|_| not_rows())?.map(value).collect();
    let rows = if rows.hasattr("tolist")? { &rows.call_method0("tolist")? } else { rows };
    rows.try_iter().map_err(|_| not_rows())?.map(row).collect()
}

fn token(cell: &Value) -> String {
    cell.as_str().map_or_else(|| cell.to_string(), String::from)
}

fn dimacs(colors: &[Value], edges: &Bound<PyAny>) -> PyResult<String> {
    let pairs =
        edges.try_iter().and_then(|edges| edges.map(|edge| edge?.extract()).collect::<PyResult<Vec<[usize; 2]>>>());
    let pairs = pairs.ok().filter(|pairs| pairs.as_flattened().iter().all(|&cell| cell < colors.len()));
    let pairs = pairs.ok_or_else(|| refusal(format!("edges must be pairs of indexes below {}", colors.len())))?;
    let mut text = format!("p edge {} {}\n", colors.len(), pairs.len());
    (1..).zip(colors.iter().map(token)).for_each(|(vertex, color)| _ = writeln!(text, "n {vertex} {color}"));
    pairs.iter().for_each(|[a, b]| _ = writeln!(text, "e {} {}", a + 1, b + 1));
    Ok(text)
}

#[pyfunction]
#[pyo3(signature = (path, puzzle, **keywords))]
pub fn read(py: Python, path: PathBuf, puzzle: &str, keywords: Option<&Bound<PyDict>>) -> PyResult<Vec<Board>> {
    let (game, here, mut boards) = (game(puzzle)?, Path::new(""), Vec::new());
    let options = options(game, Scope::Files, keywords)?;
    for file in files_of(here, &path).map_err(refusal)? {
        boards.extend(py.detach(|| boards_in(game, &Input::read(here, &file)?, &options)).map_err(refusal)?);
        py.check_signals()?;
    }
    Ok(boards)
}

#[pyfunction]
#[pyo3(signature = (size, count, seed, puzzle, **keywords))]
pub fn generate(
    size: &Bound<PyAny>,
    count: &Bound<PyAny>,
    seed: &Bound<PyAny>,
    puzzle: &str,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Board>> {
    let (py, game) = (size.py(), game(puzzle)?);
    let size: Size = argument("size", size, |text| text.replace(',', "x").parse())?;
    let most = MAX_BOARDS.min(MAX_CELLS / (size.width * size.height));
    let count = argument("count", count, |text| {
        let count = text.parse::<usize>().unwrap_or(0);
        ensure!((1..=most).contains(&count), "expected 1 to {} boards of this size", grouped(most));
        Ok(count as u64)
    })?;
    let seed = values::seed(seed)?;
    let generator = (game.generator)(size, &options(game, Scope::Random, keywords)?).map_err(refusal)?;
    (0..count).map(|index| py.check_signals().map(|()| Board(generator(seed, index)))).collect()
}
