//! What a solver returns.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Limit;

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// A solution, proved shortest.
    Optimal,
    /// The solver finished with a solution but no proof.
    Feasible,
    /// Proved to have no solution.
    Unsolvable,
    /// The solver finished with neither a solution nor a proof that there is none.
    #[default]
    GaveUp,
    /// Stopped by the time limit.
    Timeout,
    /// Stopped by the node limit.
    NodeLimit,
    /// Stopped by the memory limit.
    OutOfMemory,
    /// The solver died or broke the protocol. Only the caller gives this status.
    Crashed,
    /// The answer failed the replay. Only the caller gives this status.
    Invalid,
}

impl From<Limit> for Status {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Time => Self::Timeout,
            Limit::Nodes => Self::NodeLimit,
            Limit::Memory => Self::OutOfMemory,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A solver's answer. Its node count is in the [`Budget`](crate::Budget) that it spent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<M> {
    /// Why the solver stopped.
    pub status: Status,
    /// The best solution found, also after a limit.
    pub moves: Option<Vec<M>>,
    /// The solver proved that no solution is shorter than this.
    pub lower_bound: usize,
}

impl<M> Outcome<M> {
    /// A solution that is proved shortest.
    pub fn optimal(moves: Vec<M>) -> Self {
        Self { status: Status::Optimal, lower_bound: moves.len(), moves: Some(moves) }
    }

    /// A solution without a proof.
    pub fn feasible(moves: Vec<M>, lower_bound: usize) -> Self {
        Self { status: Status::Feasible, moves: Some(moves), lower_bound }
    }

    /// A proof that there is no solution.
    pub fn unsolvable() -> Self {
        Self { status: Status::Unsolvable, moves: None, lower_bound: 0 }
    }

    /// Neither a solution nor a proof.
    pub fn gave_up() -> Self {
        Self { status: Status::GaveUp, moves: None, lower_bound: 0 }
    }

    /// What a solver had when it hit `limit`.
    pub fn stopped(limit: Limit, moves: Option<Vec<M>>, lower_bound: usize) -> Self {
        Self { status: limit.into(), moves, lower_bound }
    }
}
