//! Which runs an experiment has, in what order, with which seeds, and how they are shared among shards.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The most runs that an experiment may have.
pub const MAX_RUNS: usize = 20_000_000;
const MAX_SHARDS: usize = 1_000_000;
/// The seed of a config that gives none.
pub const DEFAULT_SEED: u64 = 1;

/// Every repetition of every solver on every board. Runs are numbered board by board, so that a slow spell of the
/// machine touches all solvers alike.
pub struct Plan {
    boards: usize,
    /// Among the runs of one board, where each solver's begin, and then where the last one's end.
    starts: Vec<usize>,
}

/// What a run is, by numbers from 0.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Task {
    pub board: usize,
    pub solver: usize,
    pub repetition: u32,
}

impl Plan {
    /// The plan for so many boards, given each solver's repetitions.
    pub fn new(boards: usize, repetitions: impl Iterator<Item = u32>) -> Self {
        let mut starts = vec![0];
        repetitions.for_each(|count| starts.push(starts[starts.len() - 1] + count as usize));
        Self { boards, starts }
    }

    fn runs_per_board(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    /// The number of runs.
    pub fn runs(&self) -> usize {
        self.boards.saturating_mul(self.runs_per_board())
    }

    /// The numbers of a board's runs.
    pub fn runs_on(&self, board: usize) -> Range<usize> {
        board * self.runs_per_board()..(board + 1) * self.runs_per_board()
    }

    /// The number of a run, if its solver has that repetition.
    pub fn run(&self, Task { board, solver, repetition }: Task) -> Option<usize> {
        let place = self.starts[solver] + repetition as usize;
        (place < self.starts[solver + 1]).then(|| self.runs_on(board).start + place)
    }

    /// What the run with this number is.
    pub fn task(&self, run: usize) -> Task {
        let (board, place) = (run / self.runs_per_board(), run % self.runs_per_board());
        let solver = self.starts.partition_point(|&start| start <= place) - 1;
        Task { board, solver, repetition: (place - self.starts[solver]) as u32 }
    }

    /// Deals each solver's boards round the shards in turn, so that all get a like mix of easy and hard runs.
    pub fn shard_of(&self, run: usize, count: usize) -> Shard {
        let (board, place) = (run / self.runs_per_board(), run % self.runs_per_board());
        Shard { number: (place * self.boards + board) % count + 1, count }
    }
}

/// The seeds that every solver gets on one board. They must never change, or all rows would be out of date.
#[derive(Clone, Copy)]
pub struct Seeds(u64);

impl Seeds {
    /// Those of the board with this id, in an experiment with this seed.
    pub fn new(experiment: u64, board: &str) -> Self {
        Self(xxh3_64_with_seed(board.as_bytes(), experiment))
    }

    /// The seed of one repetition.
    pub fn of(self, repetition: u32) -> u32 {
        xxh3_64_with_seed(&repetition.to_le_bytes(), self.0) as u32
    }
}

/// One of several balanced parts of a plan, written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    /// From 1.
    pub number: usize,
    /// The number of parts.
    pub count: usize,
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse =
            |(number, count): (&str, &str)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= MAX_SHARDS)
            .with_context(|| format!("expected I/N with I from 1 to N and N up to {MAX_SHARDS}, such as 2/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shard_gets_a_like_share_of_every_solver() {
        let plan = Plan::new(12, [1, 3, 1, 2].into_iter());
        let mut runs = [[0; 4]; 4];
        for run in 0..plan.runs() {
            assert_eq!(plan.run(plan.task(run)), Some(run));
            runs[plan.shard_of(run, 4).number - 1][plan.task(run).solver] += 1;
        }
        assert_eq!(runs, [[3, 9, 3, 6]; 4]);
    }
}
