//! What a solver has reported while it works.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::Move;

/// Reports that come within this factor in time become one, so that their number stays small.
const RESOLUTION: f64 = 1.01;

/// An improvement, as its solver claims it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// Since the recording began.
    pub seconds: f64,
    /// A shorter solution than any before, as JSON.
    pub moves: Option<Box<RawValue>>,
    /// The highest lower bound so far.
    pub lower_bound: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Reports {
    pub length: Option<usize>,
    pub lower_bound: usize,
    /// How many searches of other positions are under way.
    pub asides: usize,
    /// When the recording began, if there is one.
    pub began: Option<Instant>,
    pub recorded: Vec<Report>,
}

impl Reports {
    pub fn add<M: Move>(&mut self, moves: Option<&[M]>, lower_bound: usize) {
        let moves = moves.filter(|moves| self.length.is_none_or(|length| moves.len() < length));
        if self.asides > 0 || moves.is_none() && lower_bound <= self.lower_bound {
            return;
        }
        (self.length, self.lower_bound) = (moves.map(<[M]>::len).or(self.length), self.lower_bound.max(lower_bound));
        let Some(began) = self.began else { return };
        let seconds = began.elapsed().as_secs_f64();
        let is_crowded = matches!(&self.recorded[..], [.., earlier, _] if seconds < RESOLUTION * earlier.seconds);
        let replaced = self.recorded.pop_if(|_| is_crowded).and_then(|report| report.moves);
        let moves = moves.map(|moves| to_raw_value(moves).expect("moves are plain data")).or(replaced);
        self.recorded.push(Report { seconds, moves, lower_bound: self.lower_bound });
    }
}
