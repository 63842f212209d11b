//! The names of a board's colors.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::ValueError;
use crate::formats::{color_name, natural_key};

/// The most colors that a board may have, so that a set of colors fits one word.
pub const MAX_COLORS: usize = 64;

/// In place of a color: a cell that is never flooded, and never crossed.
pub const WALL: u8 = u8::MAX;

/// The names of a board's colors, by color number. It displays and parses as the names, separated by spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Palette(Arc<[String]>);

impl Palette {
    /// The names of generated boards: `0` to `9` and `a` to `z`, or numbers from `0` if those are too few.
    pub fn numbered(colors: usize) -> Self {
        let name = |color: u32| match char::from_digit(color, 36) {
            Some(digit) if colors <= 36 => digit.to_string(),
            _ => color.to_string(),
        };
        Self::new((0..colors as u32).map(name))
    }

    /// The palette with these names.
    pub fn new(names: impl Iterator<Item = impl Into<String>>) -> Self {
        Self(names.map(Into::into).collect())
    }

    /// The names, by color number.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// A color's name, or `?` for a color that the board does not have.
    pub fn name(&self, color: u8) -> &str {
        self.0.get(usize::from(color)).map_or("?", String::as_str)
    }

    /// The color with exactly this name.
    pub fn color(&self, name: &str) -> Option<u8> {
        self.0.iter().position(|known| known == name).map(|color| color as u8)
    }

    /// The color with this name in any spelling that a file may have, such as `Red` for `red`.
    pub fn find(&self, name: &str) -> Option<u8> {
        self.color(name).or_else(|| {
            let key = natural_key(name);
            self.0.iter().position(|known| natural_key(known) == key).map(|color| color as u8)
        })
    }

    /// The color that [`find`](Self::find) gives, which is added after the others if there is none.
    pub fn find_or_add(&mut self, name: &str) -> Result<u8, ValueError> {
        if let Some(color) = self.find(name) {
            return Ok(color);
        }
        let (color, name) = (self.0.len(), color_name(name)?);
        if color == MAX_COLORS {
            return Err(ValueError(format!("`{name}` is one color more than the limit of {MAX_COLORS}")));
        }
        *self = Self::new(self.0.iter().chain([&name]));
        Ok(color as u8)
    }
}

impl FromStr for Palette {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match text.split_whitespace().count() {
            1..=MAX_COLORS => Ok(Self::new(text.split_whitespace())),
            count => Err(ValueError(format!("a palette has 1 to {MAX_COLORS} names, not {count}"))),
        }
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.join(" "))
    }
}
