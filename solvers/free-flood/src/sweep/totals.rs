//! The sums over a board's pieces, which must all end in one color.

use super::knowledge::Knowledge;

/// The sums for each color in which the board may end.
pub struct Totals(Vec<Total>);

struct Total {
    color: u8,
    lower_bound: usize,
    length: usize,
}

impl Totals {
    /// The sums over no pieces.
    pub fn new(colors: impl Iterator<Item = u8>) -> Self {
        Self(colors.map(|color| Total { color, lower_bound: 0, length: 0 }).collect())
    }

    /// Counts a piece. One with no solution adds nothing to the lengths.
    pub fn add(&mut self, piece: &Knowledge) {
        self.apply(piece, |sum, part| sum + part);
    }

    /// Changes a `piece` that was counted.
    pub fn update(&mut self, piece: &mut Knowledge, change: impl FnOnce(&mut Knowledge)) {
        self.apply(piece, |sum, part| sum - part);
        change(piece);
        self.add(piece);
    }

    fn apply(&mut self, piece: &Knowledge, operation: fn(usize, usize) -> usize) {
        for Total { color, lower_bound, length } in &mut self.0 {
            *lower_bound = operation(*lower_bound, piece.lower_bound(*color));
            *length = operation(*length, piece.length(*color).unwrap_or(0));
        }
    }

    pub fn lower_bound(&self) -> usize {
        self.0.iter().map(|total| total.lower_bound).min().expect("there is a color")
    }

    /// The length of the best solution, and its last color.
    pub fn best(&self) -> (usize, u8) {
        self.0.iter().map(|total| (total.length, total.color)).min().expect("there is a color")
    }

    /// The most moves of a new solution for `piece` that could be part of a better one for the board.
    pub fn allowance(&self, piece: &Knowledge) -> Option<usize> {
        let (best, _) = self.best();
        let allowance = |total: &Total| {
            let (least, slack) = (piece.lower_bound(total.color), best.checked_sub(total.lower_bound + 1)?);
            Some((piece.length(total.color)?.checked_sub(1)?).min(least + slack)).filter(|&most| most >= least)
        };
        self.0.iter().filter_map(allowance).max()
    }
}
