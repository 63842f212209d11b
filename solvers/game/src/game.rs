//! The trait that makes a puzzle part of floodlab.

use std::fmt::Debug;

use anyhow::{Context, Result};
use floodlab_core::{Budget, Fingerprint, Outcome, Parameter, Problem, Search, Topology};
use floodlab_generator::{ColorNames, Palette, Size};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Entry, Input, Instance, Key, Options, Playback};

/// What is the same for all boards of a puzzle.
#[derive(Debug)]
pub struct About {
    /// Its name in configs, requests and CSVs.
    pub name: &'static str,
    /// What a move is called.
    pub move_noun: &'static str,
    /// The solver that `solve` uses unless it is given another.
    pub default_solver: &'static str,
    /// Its keys in a config's `[boards]`, which are also its options on the command line.
    pub keys: &'static [Key],
    /// The keys of a board's JSON that `boards.csv` keeps, beside `width`, `height` and `colors`.
    pub columns: &'static [&'static str],
    /// Those of them that hold something for each cell.
    pub cell_columns: &'static [&'static str],
    /// The parameter that chooses among its lower bounds, if it has several.
    pub bound: Option<Parameter>,
    /// The colors of all its boards, if they are the same.
    pub fixed_colors: Option<FixedColors>,
    /// The rule whose cost a report measures: by boards that [lift](Game::relaxes) it, or by a solver that keeps it.
    pub liftable_rule: Option<&'static str>,
    /// That solver. A solution with which it finishes is the shortest under the rule.
    pub rule_keeper: Option<&'static str>,
    /// An option and its value that other programs take for granted, to try on solutions that all fail.
    pub other_convention: Option<(&'static str, &'static str)>,
}

/// Some colors, in the order of their numbers.
#[derive(Clone, Copy, Debug)]
pub struct FixedColors {
    /// Their names.
    pub names: &'static [char],
    /// How they look, as 0xRRGGBB.
    pub shades: &'static [u32],
}

impl About {
    /// The option with this `name`.
    pub fn key(&self, name: &str) -> Result<&'static Key> {
        let key = self.keys.iter().find(|key| key.name == name);
        key.with_context(|| format!("--{} is no option of --puzzle {}", name.replace('_', "-"), self.name))
    }
}

/// Makes the board of a seed and an index.
pub type Generator = Box<dyn Fn(u64, u64) -> Instance + Send + Sync>;

/// The boards of one file.
pub struct Reading {
    /// At least one.
    pub boards: Vec<Instance>,
    /// What was read, such as "2 boards, 14x14, 6 colors".
    pub description: String,
}

/// A puzzle's board. Its JSON, which must have `width`, `height` and `colors`, is how it is stored and sent.
pub trait Game: Problem + Serialize + DeserializeOwned + Debug + Send + Sync + 'static {
    /// What is the same for all boards.
    const ABOUT: &'static About;

    /// Checks the options, and gives the maker of random boards.
    fn generator(size: Size, options: &Options) -> Result<Generator>;

    /// Reads a file of boards.
    fn read(input: &Input, options: &Options) -> Result<Reading>;

    /// The solvers that come with the puzzle.
    fn solvers() -> Vec<Entry> {
        Vec::new()
    }

    /// Like [`Problem::search`], with the choice that was made for [`About::bound`].
    fn search_with(&self, _bound: &str, algorithm: &impl Search, budget: &Budget) -> Outcome<Self::Move> {
        self.search(algorithm, budget)
    }

    /// The board's shape, its number of colors, and the color of each cell.
    fn outline(&self) -> (Topology, usize, &[u8]);

    /// A hash of all that a solver is told, and of the board's `origin`. It must be the same in every release.
    fn fingerprint(&self, origin: &str) -> Fingerprint;

    /// The JSON that an outside program is sent, which may spell out what the board's own leaves implied.
    fn to_request(&self) -> String {
        serde_json::to_string(self).expect("a board is plain data")
    }

    /// The id of the board that this one is with [`About::liftable_rule`] lifted.
    fn relaxes(&self, _origin: &str) -> Option<String> {
        None
    }

    /// Checks a solution with code that the solvers do not share, or with `None` the claim that there is none, as far
    /// as that can be checked.
    fn check(&self, solution: Option<&[Self::Move]>) -> Result<()>;

    /// Checks a solution as [`Game::check`] does, and counts its moves that achieve nothing.
    fn wasted(&self, solution: &[Self::Move]) -> Result<usize> {
        self.check(Some(solution)).map(|()| 0)
    }

    /// Whether it takes no move.
    fn is_solved(&self) -> bool;

    /// Whether it is plain, without a search, that there is no solution.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// The moves that are allowed and achieve something, in order.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The position after `moves`, as a board of its own.
    fn after(&self, moves: &[Self::Move]) -> Result<Self>;

    /// A move as people read it, with no space in it.
    fn spell(&self, step: Self::Move, palette: &Palette, text: &mut String);

    /// A sentence that tells a player how to make a move, if its spelling does not.
    fn instruction(&self, _step: Self::Move, _palette: &Palette) -> Option<String> {
        None
    }

    /// The move that is spelled so.
    fn read_move(&self, text: &str, palette: &Palette) -> Option<Self::Move>;

    /// The moves on a line that anyone wrote, by default between spaces or commas. `None` is a move that does nothing
    /// here, as it plays one of the `names` that only other boards have.
    fn read_moves(&self, line: &str, palette: &Palette, _names: &ColorNames) -> Result<Vec<Option<Self::Move>>> {
        let words = line.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty());
        let read = |word| self.read_move(word, palette).with_context(|| format!("{word:?}, which is not a move"));
        words.map(|word| read(word).map(Some)).collect()
    }

    /// How a solution looks.
    fn playback(&self, moves: &[Self::Move]) -> Result<Playback>;

    /// For the tests of every solver: small boards, each with its optimum by brute force if it has a solution.
    fn small_boards() -> Vec<(Self, Option<usize>)>;

    /// For the tests of limits: a board that takes many moves, and breadth-first search some megabytes.
    fn hard_board() -> Self;
}
