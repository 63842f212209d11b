//! Python's values as the text that the command takes, and the command's text as Python's values.

use std::fmt::Display;
use std::str::FromStr;

use floodlab_game::{AnyGame, Options, Scope};
use floodlab_generator::Palette;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

/// Bad input, with the message that the command gives.
pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

/// A value as it would be typed. A list or a tuple has commas between its items.
pub fn text(value: &Bound<PyAny>) -> PyResult<String> {
    Ok(items(value)?.join(","))
}

/// A move as the command spells it. A list or a tuple is a place and then a color.
pub fn word(step: &Bound<PyAny>) -> PyResult<String> {
    let mut items = items(step)?;
    let last = items.pop().unwrap_or_default();
    Ok(if items.is_empty() { last } else { format!("{}:{last}", items.join(",")) })
}

fn items(value: &Bound<PyAny>) -> PyResult<Vec<String>> {
    let item = |item: &Bound<PyAny>| {
        let text = item.str()?;
        let text = text.to_str()?;
        let text = if item.is_instance_of::<PyFloat>() { text.trim_suffix(".0") } else { text };
        Ok(if item.is_instance_of::<PyBool>() { text.to_lowercase() } else { text.into() })
    };
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.try_iter()?.map(|part| item(&part?)).collect()
    } else {
        Ok(vec![item(value)?])
    }
}

/// A seed of the type that its user takes.
pub fn seed<T: FromStr>(value: &Bound<PyAny>) -> PyResult<T> {
    let bits = 8 * size_of::<T>();
    argument("seed", value, |text| text.parse().map_err(|_| format!("expected a whole number from 0, below 2^{bits}")))
}

/// The argument `name`, read by `parse` as the command would read its text.
pub fn argument<T, E: Display>(name: &str, value: &Bound<PyAny>, parse: impl Fn(&str) -> Result<T, E>) -> PyResult<T> {
    let text = text(value)?;
    parse(&text).map_err(|cause| refusal(format!("invalid value '{text}' for {name}: {cause:#}")))
}

/// The keywords that are not `None`, as options of `game` for a file's boards or for random ones.
pub fn options(game: &AnyGame, scope: Scope, keywords: Option<&Bound<PyDict>>) -> PyResult<Options> {
    let given = keywords.into_iter().flatten().filter(|(_, value)| !value.is_none());
    let option = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
        let key = game.about.key(&text(&name)?).map_err(refusal)?;
        if ![scope, Scope::Rule].contains(&key.scope) {
            let boards = if key.scope == Scope::Random { "generated boards" } else { "boards that are read" };
            return Err(refusal(format!("`{}` is only for {boards}", key.name)));
        }
        Ok((key.name, text(&value)?))
    };
    given.map(option).collect::<PyResult<_>>().map(Options)
}

/// The number that is spelled just so.
fn whole_number(word: &str) -> Option<i64> {
    let digits = word.trim_prefix('-');
    word.parse().ok().filter(|_| word == "0" || !digits.starts_with(['0', '+']))
}

/// Turns a board's colors and moves into `int`s, or into `str`s if they are not all whole numbers.
pub struct Words<'a> {
    palette: &'a Palette,
    is_numeric: bool,
}

impl<'a> Words<'a> {
    pub fn of(palette: &'a Palette) -> Self {
        Self { palette, is_numeric: palette.names().iter().all(|name| whole_number(name).is_some()) }
    }

    pub fn value<'py>(&self, py: Python<'py>, word: &str) -> Bound<'py, PyAny> {
        match whole_number(word).filter(|_| self.is_numeric || self.palette.color(word).is_none()) {
            Some(number) => PyInt::new(py, number).into_any(),
            None => PyString::new(py, word).into_any(),
        }
    }

    /// By color number.
    pub fn colors<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyAny>> {
        self.palette.names().iter().map(|name| self.value(py, name)).collect()
    }
}
