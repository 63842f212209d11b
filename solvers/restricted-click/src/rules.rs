//! What a click does, and which clicks are allowed.

use std::fmt;
use std::str::FromStr;

use floodlab_core::{Grid, Neighbors};
use serde::{Deserialize, Serialize};

use crate::coloring::{BLUE, Coloring, RED, Squares, WHITE};
use crate::{Error, Layout, MAX_SQUARES};

/// The squares that may be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clicks {
    /// Any square.
    Unrestricted,
    /// The bottom row, and red squares above it.
    Hybrid,
    /// The bottom row.
    Restricted,
}

impl Clicks {
    /// Every set, from the largest down.
    pub const ALL: [Self; 3] = [Self::Unrestricted, Self::Hybrid, Self::Restricted];
}

impl fmt::Display for Clicks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl FromStr for Clicks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let clicks = Self::ALL.into_iter().find(|clicks| clicks.to_string().eq_ignore_ascii_case(text));
        clicks.ok_or_else(|| Error(format!("expected unrestricted, hybrid or restricted, not `{text}`")))
    }
}

/// The choices that the rules leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    /// Which squares touch.
    pub neighbors: Neighbors,
    /// Which squares may be clicked.
    pub clicks: Clicks,
    /// Whether a square may be clicked twice in a row.
    pub allow_repeats: bool,
}

impl Options {
    /// Whether Tricolor has such rules.
    pub fn check(self) -> Result<(), Error> {
        if self.neighbors == Neighbors::Six {
            Err(Error("Tricolor has 4 or 8 neighbors, not 6".into()))
        } else {
            Ok(())
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { neighbors: Neighbors::Eight, clicks: Clicks::Unrestricted, allow_repeats: false }
    }
}

/// Stands for the last click before there has been one.
pub const NO_CLICK: usize = 31;

/// The rules on one size of board.
pub struct Rules {
    pub grid: Grid,
    /// For each color, the squares that may be clicked while they have it.
    pub allowed: [Squares; 3],
    pub allow_repeats: bool,
    /// For each square and each color that it may have, the squares that a click on it advances.
    effects: [[Squares; 3]; MAX_SQUARES],
}

impl Rules {
    /// The rules on boards of the size of `layout`.
    pub fn new(layout: &Layout, options: Options) -> Self {
        let grid = Grid::new(layout.width(), layout.height(), options.neighbors).expect("a layout has a valid size");
        let all = (1 << grid.area()) - 1;
        let bottom = all & !(all >> grid.width());
        let allowed = match options.clicks {
            Clicks::Unrestricted => [all; 3],
            Clicks::Hybrid => [all, bottom, bottom],
            Clicks::Restricted => [bottom; 3],
        };
        let effects = std::array::from_fn(|square| {
            let mut around: Squares = 0;
            grid.around(square, |other| around |= 1 << other);
            [1 << square, around, 1 << square | around]
        });
        Self { grid, allowed, allow_repeats: options.allow_repeats, effects }
    }

    /// The squares that may be clicked in some color, right after a click on `last`.
    #[inline]
    pub fn squares_after(&self, last: usize) -> Squares {
        self.allowed[RED] & !(Squares::from(!self.allow_repeats) << last)
    }

    /// The squares that a click on `square` advances while it has `color`, if that click is allowed.
    #[inline]
    pub fn effect(&self, square: usize, color: usize) -> Option<Squares> {
        (self.allowed[color] >> square & 1 == 1).then(|| self.effects[square][color])
    }

    #[inline]
    pub fn click(&self, before: Coloring, square: usize) -> Option<Coloring> {
        self.effect(square, before.color(square)).map(|squares| before.advance(squares))
    }

    /// The colorings that a click on `square` turns into `after`. No click leaves its own square blue.
    #[inline(always)]
    pub fn unclick(&self, after: Coloring, square: usize) -> [Option<Coloring>; 2] {
        let from = |color| self.effect(square, color).map(|squares| after.retreat(squares));
        match after.color(square) {
            RED => [from(BLUE), None],
            WHITE => [from(RED), from(WHITE)],
            _ => [None, None],
        }
    }
}
