//! Which runs an experiment has, in what order, and how they are shared among shards.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

/// The most runs that an experiment may have.
pub const MAX_RUNS: usize = 20_000_000;
const MAX_SHARDS: usize = 1_000_000;

/// Every solver on every board. Runs are numbered board by board, so that a slow spell of the machine touches all
/// solvers alike.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The number of boards.
    pub boards: usize,
    /// The number of solvers.
    pub solvers: usize,
}

impl Plan {
    /// The number of runs.
    pub fn runs(self) -> usize {
        self.boards * self.solvers
    }

    /// The number of a run.
    pub fn run(self, board: usize, solver: usize) -> usize {
        board * self.solvers + solver
    }

    /// The numbers of a run's board and solver.
    pub fn board_and_solver(self, run: usize) -> (usize, usize) {
        (run / self.solvers, run % self.solvers)
    }

    /// Deals each solver's boards round the shards in turn, so that all get a like mix of easy and hard runs.
    pub fn shard_of(self, run: usize, count: usize) -> Shard {
        let (board, solver) = self.board_and_solver(run);
        Shard { number: (solver * self.boards + board) % count + 1, count }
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
        let plan = Plan { boards: 12, solvers: 4 };
        let mut runs = [[0; 4]; 4];
        for run in 0..plan.runs() {
            runs[plan.shard_of(run, 4).number - 1][plan.board_and_solver(run).1] += 1;
        }
        assert_eq!(runs, [[3; 4]; 4]);
    }
}
