//! The properties of boards that plots are laid out by.

use std::collections::BTreeSet;

use crate::chart::{Axis, Scale};
use crate::dataset::{Class, Size};
use floodlab_core::text::counted;

/// A property of boards, which runs along an axis or from panel to panel.
#[derive(Clone, Copy)]
pub enum Factor {
    Size,
    Colors,
}

/// A value of a [`Factor`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Size(Size),
    Colors(usize),
}

/// The levels of a factor that some classes have, in order.
pub struct Levels {
    factor: Factor,
    levels: Vec<Level>,
    /// The number of each level, if there are several and each has one.
    numbers: Option<Vec<f64>>,
}

impl Factor {
    pub fn level(self, class: &Class) -> Level {
        match self {
            Self::Size => Level::Size(class.size),
            Self::Colors => Level::Colors(class.colors),
        }
    }

    pub fn levels<'a>(self, classes: impl Iterator<Item = &'a Class>) -> Levels {
        let levels = Vec::from_iter(BTreeSet::from_iter(classes.map(|class| self.level(class))));
        let numbers = Option::from_iter(levels.iter().map(|level| level.number())).filter(|_| levels.len() > 1);
        Levels { factor: self, levels, numbers }
    }

    /// Its name in files, in titles, on an axis of categories and on one of numbers.
    pub fn names(self) -> [&'static str; 4] {
        match self {
            Self::Size => ["size", "board size", "Board size (cells)", "Side of the board (cells)"],
            Self::Colors => ["colors", "number of colors", "Number of colors", "Number of colors"],
        }
    }

    /// What the boards of one panel, line or row share: their family, their variant and their level of this factor.
    pub fn group(self, class: &Class) -> (usize, &str, Level) {
        (class.family.number, &class.variant, self.level(class))
    }

    pub fn group_name(self, class: &Class) -> String {
        let level = match self.level(class) {
            _ if class.has_fixed_colors && matches!(self, Self::Colors) => String::new(),
            Level::Colors(colors) => counted(colors, "color"),
            size => size.label(),
        };
        title([&class.family.name, &level, &class.variant])
    }
}

/// Joins the `parts` that are not empty.
pub fn title<const N: usize>(parts: [&str; N]) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
}

impl Levels {
    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// The same, evenly spaced.
    pub fn categorical(self) -> Self {
        Self { numbers: None, ..self }
    }

    pub fn axis(&self) -> Axis {
        let [column, _, of_categories, of_numbers] = self.factor.names();
        match self.numbers.clone() {
            Some(numbers) => Axis::new(of_numbers, column, Scale::levels(numbers)),
            None => Axis::new(
                of_categories,
                column,
                Scale::Categories(self.levels.iter().map(|level| level.label()).collect()),
            ),
        }
    }

    /// Where `class` is on the axis.
    pub fn place(&self, class: &Class) -> f64 {
        let index = self.levels.partition_point(|level| *level < self.factor.level(class));
        self.numbers.as_ref().map_or(index as f64, |numbers| numbers[index])
    }
}

impl Level {
    /// A size has one if it is a square.
    fn number(self) -> Option<f64> {
        match self {
            Self::Size(size) => (size.width == size.height).then_some(size.width as f64),
            Self::Colors(colors) => Some(colors as f64),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Size(size) => format!("{}×{}", size.width, size.height),
            Self::Colors(colors) => colors.to_string(),
        }
    }
}
