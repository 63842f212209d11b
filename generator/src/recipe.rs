//! Seeded boards with uneven colors, large regions or walls. `docs/formats.md` has the rule, which never changes.

use std::fmt;
use std::str::FromStr;

use floodlab_core::{Grid, Neighbors};

use crate::random::{Draws, key_stream};
use crate::{MAX_COLORS, Size, ValueError, random_cells, walls};

const MILLION: u64 = 1_000_000;

/// A number from 0 to `most` with up to 6 decimals, in millionths.
fn millionths(text: &str, most: u64) -> Result<u64, ValueError> {
    let exact = |number: f64| {
        let millionths = (number * MILLION as f64).round() as u64;
        (millionths <= most * MILLION && millionths as f64 / MILLION as f64 == number).then_some(millionths)
    };
    let expected = || ValueError(format!("expected a number from 0 to {most} with up to 6 decimals, not `{text}`"));
    text.trim().parse().ok().and_then(exact).ok_or_else(expected)
}

/// A number from 0 to 1, kept in millionths so that no platform rounds it differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share(u64);

impl FromStr for Share {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        millionths(text, 1).map(Self)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / MILLION as f64).fmt(formatter)
    }
}

/// How often each color comes, as the smallest whole numbers in that proportion. It parses from `4,2,1,1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Vec<u64>);

impl Weights {
    /// All colors equally often.
    pub fn even(colors: usize) -> Self {
        Self(vec![1; colors])
    }

    /// The number of colors.
    pub fn colors(&self) -> usize {
        self.0.len()
    }

    fn is_even(&self) -> bool {
        self.0.iter().all(|&weight| weight == 1)
    }
}

impl FromStr for Weights {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        fn gcd(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let weights: Vec<u64> = text.split(',').map(|weight| millionths(weight, MILLION)).collect::<Result<_, _>>()?;
        match (weights.len(), weights.iter().copied().fold(0, gcd)) {
            (_, 0) => Err(ValueError("some weight must be above 0".into())),
            (..=MAX_COLORS, divisor) => Ok(Self(weights.iter().map(|weight| weight / divisor).collect())),
            (count, _) => Err(ValueError(format!("a board has up to {MAX_COLORS} colors, not {count}"))),
        }
    }
}

/// All that a random board depends on, but for its seed and index.
#[derive(Clone, Debug)]
pub struct Recipe {
    size: Size,
    weights: Weights,
    clumping: Share,
    walls: Share,
}

impl Recipe {
    /// `clumping` is the chance that a cell copies an earlier neighbor. Fails if the board has no room for the `walls`.
    pub fn new(size: Size, weights: Weights, clumping: Share, walls: Share) -> Result<Self, ValueError> {
        let recipe = Self { size, weights, clumping, walls };
        match (recipe.wall_count(), walls::most(size)) {
            (count, most) if count <= most => Ok(recipe),
            (count, most) => Err(ValueError(format!("{size} has room for {most} walls, and {walls} makes {count}"))),
        }
    }

    /// The number of colors.
    pub fn colors(&self) -> usize {
        self.weights.colors()
    }

    fn wall_count(&self) -> usize {
        (((self.size.width * self.size.height) as u64 * self.walls.0 + MILLION / 2) / MILLION) as usize
    }

    /// Whether some seed may put a wall on `cell`.
    pub fn may_wall(&self, cell: usize) -> bool {
        self.wall_count() > 0 && !walls::starts(self.grid()).contains(&cell)
    }

    fn grid(&self) -> Grid {
        Grid::new(self.size.width, self.size.height, Neighbors::Four).expect("a size makes a grid")
    }

    /// What sets it apart from uniform colors, such as `clumping 0.5`.
    pub fn differences(&self) -> Vec<String> {
        let weights = Vec::from_iter(self.weights.0.iter().map(u64::to_string)).join(",");
        let parts = [
            (!self.weights.is_even()).then(|| format!("weights {weights}")),
            (self.clumping.0 > 0).then(|| format!("clumping {}", self.clumping)),
            (self.walls.0 > 0).then(|| format!("walls {}", self.walls)),
        ];
        parts.into_iter().flatten().collect()
    }

    /// The colors and walls, row by row, in linear time.
    pub fn cells(&self, seed: u64, index: u64) -> Vec<u8> {
        let (Size { width, height }, colors) = (self.size, self.weights.colors());
        // With a nonce for each setting, the boards of two settings are independent samples.
        let nonce = self.clumping.0 | self.walls.0 << 32;
        if nonce == 0 && self.weights.is_even() {
            return random_cells(seed, width, height, colors, index);
        }
        let mut draws = Draws::new(key_stream(seed, width, height, colors, index), nonce);
        let sums = Vec::from_iter((1..=colors).map(|count| self.weights.0[..count].iter().sum::<u64>()));
        let mut cells = Vec::with_capacity(width * height);
        for cell in 0..width * height {
            let color = if cell > 0 && draws.below(MILLION) < self.clumping.0 {
                let (has_left, has_above) = (cell % width > 0, cell >= width);
                let is_left = draws.below(u64::from(has_left) + u64::from(has_above)) == 0 && has_left;
                cells[cell - if is_left { 1 } else { width }]
            } else {
                let number = draws.below(sums[colors - 1]);
                sums.partition_point(|&sum| sum <= number) as u8
            };
            cells.push(color);
        }
        if self.wall_count() > 0 {
            walls::place(&mut cells, self.grid(), self.wall_count(), &mut draws);
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Palette, WALL, write_board};

    fn recipe(size: &str, weights: &str, clumping: &str, walls: &str) -> Result<Recipe, ValueError> {
        Recipe::new(size.parse()?, weights.parse()?, clumping.parse()?, walls.parse()?)
    }

    /// The expected values come from a Python program that follows `docs/formats.md`, not from this code.
    #[test]
    fn a_seed_gives_the_same_cells_for_ever() {
        let text = |weights, clumping, walls| {
            let (cells, mut text) = (recipe("6x4", weights, clumping, walls).unwrap().cells(1, 0), Vec::new());
            write_board(&mut text, 6, &cells, &Palette::numbered(4)).unwrap();
            String::from_utf8(text).unwrap()
        };
        assert_eq!(text("4,2,1,1", "0", "0"), "101103/001032/312211/001001\n");
        assert_eq!(text("1,1,1,1", "0.5", "0"), "333012/331210/331230/121120\n");
        assert_eq!(text("1,1,1,1", "0", "0.2"), "3##321/32300#/#1132#/022133\n");
        let large = recipe("101x60", "0.5,0,0.3,0.2", "0.25", "0.6").unwrap().cells(u64::MAX, 999);
        assert_eq!(large.iter().zip(1..).map(|(&color, place)| u64::from(color) * place).sum::<u64>(), 2_810_761_128);
    }

    #[test]
    fn even_weights_alone_give_the_uniform_board() {
        let plain = recipe("4x3", "2,2,2", "0.0", "0").unwrap();
        assert_eq!((plain.cells(7, 1), plain.differences()), (random_cells(7, 4, 3, 3, 1), vec![]));
    }

    #[test]
    fn walls_come_in_the_number_asked_and_leave_the_board_connected() {
        let cases = [("14", "0.1", 20), ("14", "0.73", 143), ("4", "0.2", 3), ("3x20", "0.28", 17), ("1x4", "0.1", 0)];
        for ((size, walls, count), seed) in cases.into_iter().flat_map(|case| (0..30).map(move |seed| (case, seed))) {
            let recipe = recipe(size, "1,1", "0", walls).unwrap();
            let mut cells = recipe.cells(seed, 0);
            assert_eq!(cells.iter().filter(|&&color| color == WALL).count(), count);
            assert!((0..cells.len()).all(|cell| cells[cell] != WALL || recipe.may_wall(cell)));
            let mut waiting = vec![0];
            while let Some(cell) = waiting.pop() {
                if std::mem::replace(&mut cells[cell], WALL) != WALL {
                    recipe.grid().around(cell, |other| waiting.push(other));
                }
            }
            assert!(cells.iter().all(|&color| color == WALL), "{size}, seed {seed}");
        }
    }

    #[test]
    fn bad_numbers_are_refused() {
        for bad in ["", "-0.1", "1.5", "nan", "inf", "0.1234567", "10%"] {
            assert!(bad.parse::<Share>().is_err(), "{bad}");
        }
        for bad in ["", "0,0", "1,,2", "1,-1", "1e30", &["1"; 65].join(",")] {
            assert!(bad.parse::<Weights>().is_err(), "{bad}");
        }
        assert!(recipe("14", "1", "0", "0.74").is_err());
    }
}
