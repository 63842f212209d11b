//! The traits that join puzzles to algorithms.

use std::fmt::Debug;
use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Budget, Outcome};

/// What any puzzle's moves can do. Ties go to the lowest, and a move's JSON is how a program answers with it.
pub trait Move: Copy + Ord + Debug + Send + Sync + Serialize + DeserializeOwned {}

impl<M: Copy + Ord + Debug + Send + Sync + Serialize + DeserializeOwned> Move for M {}

/// A board of some puzzle, as a solver is given it.
pub trait Problem {
    /// One move.
    type Move: Move;

    /// Runs `algorithm` on this board as a [`Puzzle`].
    fn search(&self, algorithm: &impl Search, budget: &Budget) -> Outcome<Self::Move>;
}

/// Solves boards of type `B`.
pub trait Solver<B: Problem>: Send + Sync {
    /// Does the best that it can within `budget`.
    fn solve(&self, board: &B, budget: &Budget) -> Outcome<B::Move>;

    /// Whether it can put more than one of a budget's threads to work.
    fn uses_threads(&self) -> bool {
        false
    }
}

/// An algorithm that works on any [`Puzzle`].
pub trait Search {
    /// Whether it asks for [`Puzzle::lower_bound`], so that users may choose among a puzzle's bounds.
    const USES_BOUND: bool = true;

    /// Does the best that it can within `budget`.
    fn search<P: Puzzle>(&self, puzzle: &P, budget: &Budget) -> Outcome<P::Move>;
}

/// One board as a graph of states, in which every move costs 1.
pub trait Puzzle {
    /// A position, kept small because searches store millions.
    type State: Clone + Eq + Hash;
    /// One move.
    type Move: Move;

    /// Whether a state may have more than 64 successors, so that a search must mind its limits between them.
    const IS_WIDE: bool = false;

    /// The position before the first move.
    fn start(&self) -> Self::State;

    /// Whether the puzzle is solved.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The moves worth trying, each with its result. Some shortest solution starts with one of them.
    fn successors(&self, state: &Self::State) -> impl Iterator<Item = (Self::Move, Self::State)>;

    /// A number of moves that no solution from `state` beats.
    fn lower_bound(&self, state: &Self::State) -> usize;

    /// The memory that one state takes, with anything that it owns.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }

    /// The memory that the puzzle's own tables take.
    fn bytes(&self) -> usize;

    /// The start position, to be played in place.
    fn walk(&self) -> impl Walk<Move = Self::Move>;
}

/// A position that is changed in place, so that a move costs only what it touches.
pub trait Walk {
    /// One move.
    type Move: Move;

    /// Whether the puzzle is solved.
    fn is_goal(&self) -> bool;

    /// The moves to choose among, lowest first. Each changes the position.
    fn moves(&self) -> impl Iterator<Item = Self::Move> + use<Self>;

    /// Plays one of [`moves`](Self::moves).
    fn play(&mut self, step: Self::Move);

    /// Takes back the last move that was played.
    fn undo(&mut self);

    /// Says that no move so far will be taken back, and that only `score` will be asked for.
    fn settle(&mut self, _score: Score) {}

    /// How far the goal would seem after one of [`moves`](Self::moves). It is 0 only at the goal.
    fn score_after(&mut self, step: Self::Move, score: Score) -> u64;

    /// A number that comes twice along one line of play only if the position does.
    fn position(&self) -> u64;
}

/// What a greedy player tries to lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The cells that are not yet as the goal has them.
    Cells,
    /// The distances that are left to cover.
    Distance,
}
