//! The properties of boards that plots are laid out by.

use std::collections::BTreeSet;

use crate::chart::Axis;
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
}

impl Factor {
    pub fn level(self, class: &Class) -> Level {
        match self {
            Self::Size => Level::Size(class.size),
            Self::Colors => Level::Colors(class.colors),
        }
    }

    pub fn levels<'a>(self, classes: impl Iterator<Item = &'a Class>) -> Levels {
        Levels {
            factor: self,
            levels: BTreeSet::from_iter(classes.map(|class| self.level(class))).into_iter().collect(),
        }
    }

    /// Its name in files, in titles and on an axis.
    pub fn names(self) -> [&'static str; 3] {
        match self {
            Self::Size => ["size", "board size", "Board size (width × height, in cells)"],
            Self::Colors => ["colors", "number of colors", "Number of colors"],
        }
    }

    /// Names the boards that share their variant and their level of this factor with `class`.
    pub fn group_name(self, class: &Class) -> String {
        let level = match self.level(class) {
            _ if class.has_fixed_colors => return class.variant.clone(),
            Level::Colors(colors) => counted(colors, "color"),
            size => size.label(),
        };
        if class.variant.is_empty() { level } else { format!("{level}, {}", class.variant) }
    }
}

impl Levels {
    pub fn axis(&self) -> Axis {
        let [column, _, label] = self.factor.names();
        Axis::categories(label, column, self.levels.iter().map(|level| level.label()).collect())
    }

    /// Where `class` is on the axis.
    pub fn place(&self, class: &Class) -> f64 {
        self.levels.partition_point(|level| *level < self.factor.level(class)) as f64
    }
}

impl Level {
    pub fn label(self) -> String {
        match self {
            Self::Size(size) => format!("{}×{}", size.width, size.height),
            Self::Colors(colors) => colors.to_string(),
        }
    }
}
