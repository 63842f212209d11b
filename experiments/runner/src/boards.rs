//! The boards of an experiment, each with an id that stays the same when others are added.

use std::borrow::Cow;

use floodlab_game::{Generator, Instance};

/// All the boards, by number. Random ones are made when they are asked for.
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
}
