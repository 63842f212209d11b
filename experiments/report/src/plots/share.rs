//! The parts of variants that are a name and a fraction, such as `clumping 0.5`. Each can run along an axis.

use std::collections::BTreeSet;

use crate::chart::Axis;
use crate::dataset::Class;

pub struct Share<'a> {
    pub name: &'a str,
    /// In order. Fractions without trailing zeros sort as text as they do as numbers.
    levels: Vec<&'a str>,
}

impl<'a> Share<'a> {
    /// Those in which the `classes` differ.
    pub fn all(classes: &'a [Class]) -> Vec<Self> {
        let parts = classes.iter().flat_map(parts).filter_map(|part| part.split_once(" 0."));
        // The name goes into a file's name.
        let names = parts.map(|(name, _)| name).filter(|name| name.chars().all(char::is_alphabetic));
        let share = |name| {
            let levels = BTreeSet::from_iter(classes.iter().map(|class| level(name, class)));
            Self { name, levels: levels.into_iter().collect() }
        };
        BTreeSet::from_iter(names).into_iter().map(share).filter(|share| share.levels.len() > 1).collect()
    }

    pub fn axis(&self) -> Axis {
        let label = self.name.chars().take(1).flat_map(char::to_uppercase).chain(self.name.chars().skip(1));
        let levels = self.levels.iter().map(|&level| level.into()).collect();
        Axis { label: label.collect(), ..Axis::categories("", "share", levels) }
    }

    /// Where `class` is on the axis, and the class without this share.
    pub fn split(&self, class: &Class) -> (f64, Class) {
        let place = self.levels.partition_point(|&other| other < level(self.name, class));
        let rest = Vec::from_iter(parts(class).filter(|part| value(self.name, part).is_none()));
        (place as f64, Class { variant: rest.join(", "), ..class.clone() })
    }
}

fn parts(class: &Class) -> impl Iterator<Item = &str> {
    class.variant.split(", ")
}

fn value<'a>(name: &str, part: &'a str) -> Option<&'a str> {
    part.strip_prefix(name)?.strip_prefix(' ')
}

/// A variant does not name a share of 0.
fn level<'a>(name: &str, class: &'a Class) -> &'a str {
    parts(class).find_map(|part| value(name, part)).unwrap_or("0")
}
