//! The parts of variants that are a name and a fraction, such as `clumping 0.5`. Each can run along an axis.

use crate::chart::{Axis, Scale};
use crate::dataset::Class;

/// A number cannot tell them from other parts, such as `start 1`.
const NAMES: [&str; 2] = ["clumping", "walls"];

pub struct Share<'a> {
    pub name: &'a str,
    /// In order.
    levels: Vec<f64>,
}

impl<'a> Share<'a> {
    /// Those in which the `classes` differ.
    pub fn all(classes: &'a [Class]) -> Vec<Self> {
        let share = |name| {
            let mut levels = Vec::from_iter(classes.iter().map(|class| level(name, class)));
            levels.sort_by(f64::total_cmp);
            levels.dedup();
            Self { name, levels }
        };
        NAMES.into_iter().map(share).filter(|share| share.levels.len() > 1).collect()
    }

    pub fn axis(&self) -> Axis {
        let label = self.name.chars().take(1).flat_map(char::to_uppercase).chain(self.name.chars().skip(1));
        Axis::new(String::from_iter(label), "share", Scale::levels(self.levels.clone()))
    }

    /// Where `class` is on the axis, and the class without this share.
    pub fn split(&self, class: &Class) -> (f64, Class) {
        let rest = Vec::from_iter(parts(class).filter(|part| value(self.name, part).is_none()));
        (level(self.name, class), Class { variant: rest.join(", "), ..class.clone() })
    }
}

fn parts(class: &Class) -> impl Iterator<Item = &str> {
    class.variant.split(", ")
}

fn value<'a>(name: &str, part: &'a str) -> Option<&'a str> {
    part.strip_prefix(name)?.strip_prefix(' ')
}

/// A variant does not name a share of 0.
fn level(name: &str, class: &Class) -> f64 {
    parts(class)
        .find_map(|part| value(name, part)?.parse().ok().filter(|share| (0.0..=1.0).contains(share)))
        .unwrap_or(0.0)
}
