//! The boards of an experiment, each with an id that stays the same when others are added.

use std::borrow::Cow;
use std::collections::BTreeMap;

use floodlab_game::{Generator, Instance};

/// The boards of all families, numbered through.
pub struct Families(pub Vec<Family>);

/// Boards that tables and plots keep apart from the others.
pub struct Family {
    /// Empty only if there is no other family.
    pub name: String,
    pub boards: Boards,
    /// By the board's id.
    pub known: BTreeMap<String, Known>,
}

/// What others have found out about a board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Known {
    pub length: Option<usize>,
    pub lower_bound: Option<usize>,
}

impl Families {
    pub fn len(&self) -> usize {
        self.0.iter().map(|family| family.boards.len()).sum()
    }

    pub fn get(&self, mut number: usize) -> (&Family, Cow<'_, Instance>) {
        let mut families = self.0.iter();
        loop {
            let family = families.next().expect("the board is in the plan");
            match number.checked_sub(family.boards.len()) {
                Some(rest) => number = rest,
                None => return (family, family.boards.get(number)),
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Family, Cow<'_, Instance>)> {
        self.0.iter().flat_map(|family| family.boards.iter().map(move |board| (family, board)))
    }
}

/// The boards of one family, by number. Random ones are made when they are asked for.
pub enum Boards {
    Random {
        seed: u64,
        /// For each generator.
        count: usize,
        generators: Vec<Generator>,
    },
    Listed(Vec<Instance>),
}

impl Boards {
    pub fn len(&self) -> usize {
        match self {
            Self::Random { count, generators, .. } => count * generators.len(),
            Self::Listed(boards) => boards.len(),
        }
    }

    pub fn get(&self, number: usize) -> Cow<'_, Instance> {
        match self {
            Self::Listed(boards) => Cow::Borrowed(&boards[number]),
            Self::Random { seed, count, generators } => {
                Cow::Owned(generators[number / count](*seed, (number % count) as u64))
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Instance>> {
        (0..self.len()).map(|number| self.get(number))
    }

    /// Each board of a file, and the first of each generator.
    pub fn samples(&self) -> impl Iterator<Item = Cow<'_, Instance>> {
        let step = if let Self::Random { count, .. } = *self { count } else { 1 };
        (0..self.len()).step_by(step).map(|number| self.get(number))
    }
}
