//! TOML values that know their line, so that each error can name it.
//!
//! The lines come from the spans of `toml`. Serde's derives would not do, as the keys of `[boards]` and `[[solvers]]`
//! depend on the puzzle and the solver, and most checks need several values.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Error, Result, anyhow};
use floodlab_core::text::one_line;
use floodlab_game::unknown;
use serde_json::{Number, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const MAX_CAPTION: usize = 64;

pub struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(path: &'a Path, text: &'a str) -> Result<Self> {
        let root = DeTable::parse(text).map_err(|fault| {
            let offset = fault.span().map_or(0, |span| span.start);
            located(path, text, offset, fault.message())
        })?;
        Ok(Self { path, text, root: Spanned::new(0..0, DeValue::Table(root.into_inner())) })
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, key: "the config", value: &self.root }
    }
}

fn located(path: &Path, text: &str, offset: usize, cause: impl Display) -> Error {
    let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    anyhow!("{}, line {line}: {cause:#}", path.display())
}

/// The value of a key, or one item of it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn error(self, cause: impl Display) -> Error {
        located(self.document.path, self.document.text, self.value.span().start, cause)
    }

    /// Gives a failure this value's line.
    pub fn blame<T>(self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|cause| self.error(cause))
    }

    fn wrong_type(self, expected: &str) -> Error {
        self.error(format!("{}: expected {expected}, not this {}", self.key, self.value.get_ref().type_str()))
    }

    /// A single value, as it would be typed on the command line.
    pub fn text(self) -> Result<String> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            DeValue::Float(number) => Ok(number.as_str().into()),
            DeValue::Integer(number) => {
                Ok(self.blame(i128::from_str_radix(number.as_str(), number.radix()))?.to_string())
            }
            _ => Err(self.wrong_type("a string or a number")),
        }
    }

    /// What a table or plot calls something.
    pub fn caption(self) -> Result<String> {
        self.convert(|text| {
            match (1..=MAX_CAPTION).contains(&text.trim().chars().count()) && one_line(text) == text.trim() {
                true => Ok(text.trim().into()),
                false => Err(format!("expected one line of 1 to {MAX_CAPTION} characters")),
            }
        })
    }

    /// The value, with its type.
    pub fn json(self) -> Result<Value> {
        let number = |number: Option<Number>| number.map(Value::Number).ok_or("JSON has no such number");
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string().into()),
            &DeValue::Boolean(truth) => Ok(truth.into()),
            DeValue::Integer(_) => self.convert(|text| number(text.parse().ok().and_then(Number::from_i128))),
            DeValue::Float(_) => self.convert(|text| number(text.parse().ok().and_then(Number::from_f64))),
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }.json()).collect(),
            DeValue::Table(_) => {
                self.open_table()?.entries.iter().map(|entry| Ok((entry.key, entry.json()?))).collect()
            }
            DeValue::Datetime(_) => Err(self.wrong_type("a string or a number")),
        }
    }

    pub fn convert<T, E: Display>(self, convert: impl FnOnce(&str) -> Result<T, E>) -> Result<T> {
        convert(&self.text()?).map_err(|cause| self.error(format!("{}: {cause:#}", self.key)))
    }

    pub fn integer(self, range: RangeInclusive<u64>) -> Result<u64> {
        let (min, max) = (range.start(), range.end());
        self.convert(|text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("expected a whole number from {min} to {max}, not `{text}`"))
        })
    }

    /// The items of a list, of which there must be some. Any other value is a list of one.
    pub fn items(self) -> Result<Vec<Self>> {
        match self.value.get_ref() {
            DeValue::Array(items) if items.is_empty() => Err(self.error(format!("{} is an empty list", self.key))),
            DeValue::Array(items) => Ok(items.iter().map(|value| Self { value, ..self }).collect()),
            _ => Ok(vec![self]),
        }
    }

    /// The items and what `read` makes of them, which must differ for each.
    pub fn distinct<T: Clone + Eq + Hash>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<(Self, T)>> {
        let mut seen = HashSet::new();
        let check = |item: Self| match read(item)? {
            value if seen.insert(value.clone()) => Ok((item, value)),
            _ => {
                let text = item.text().or_else(|_| item.json().map(|json| json.to_string()))?;
                Err(item.error(format!("{}: `{text}` repeats an earlier item", self.key)))
            }
        };
        self.items()?.into_iter().map(check).collect()
    }

    /// A table with any keys.
    pub fn open_table(self) -> Result<Table<'a>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.wrong_type("a table"))?;
        let mut entries: Vec<_> = table.iter().map(|(key, value)| Self { key: key.get_ref(), value, ..self }).collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        Ok(Table { node: self, entries })
    }

    /// A table with none but the `known` keys.
    pub fn table(self, known: &[&str]) -> Result<Table<'a>> {
        let table = self.open_table()?;
        match table.entries.iter().find(|entry| !known.contains(&entry.key)) {
            Some(stray) if stray.key == "seed" => Err(stray.error("`seed` belongs at the top, before any [table]")),
            Some(stray) if ["time", "memory", "nodes"].contains(&stray.key) => {
                Err(stray.error(format!("`{}` belongs under [limits]", stray.key)))
            }
            Some(stray) if ["repetitions", "params"].contains(&stray.key) => {
                Err(stray.error(format!("`{}` belongs under [[solvers]]", stray.key)))
            }
            Some(stray) => Err(stray.error(unknown("key", stray.key, known))),
            None => Ok(table),
        }
    }
}

pub struct Table<'a> {
    node: Node<'a>,
    /// In the order of the file.
    pub entries: Vec<Node<'a>>,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().copied().find(|entry| entry.key == key)
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Fails if any of `keys` is given.
    pub fn refuse(&self, keys: impl IntoIterator<Item = &'a str>, reason: &str) -> Result<()> {
        let given = keys.into_iter().find_map(|key| self.get(key));
        given.map_or(Ok(()), |node| Err(node.error(format!("`{}` {reason}", node.key))))
    }

    pub fn require(&self, key: &str) -> Result<Node<'a>> {
        self.get(key).ok_or_else(|| self.node.error(format!("`{key}` is missing from {}", self.node.key)))
    }
}
