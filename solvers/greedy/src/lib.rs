//! Greedy search: look a few moves ahead, play the first move of the best line, and never take it back.
//!
//! ```
//! use floodlab_core::{Budget, Outcome, Problem};
//! use floodlab_flood::testing;
//! use floodlab_greedy::Greedy;
//!
//! // Three moves are enough here, but taking the most cells first costs a fourth.
//! let outcome = testing::board("213/332").search(&Greedy::default(), &Budget::unlimited());
//! assert_eq!(outcome, Outcome::feasible(vec![3, 1, 2, 3], 0));
//! ```

use floodlab_core::{
    Budget, Declaration, Declared, Domain, Limit, Outcome, Parameter, Puzzle, Score, Search, Settings, Walk,
};
use hashbrown::HashSet;

/// Greedy search. Ties go to the lowest move.
#[derive(Clone, Copy, Debug)]
pub struct Greedy {
    /// The moves that it looks ahead, at least 1.
    pub depth: usize,
    /// What it tries to lower.
    pub score: Score,
}

/// A line of play. The fields are in the order of their say in which is better, and lower is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Line<M> {
    score: u64,
    length: usize,
    first: M,
}

impl Greedy {
    fn play_out<P: Puzzle>(&self, puzzle: &P, budget: &Budget) -> Result<Outcome<P::Move>, Limit> {
        /// A move, what undoes it and a position, in lists that may double.
        const BYTES_PER_MOVE: usize = 100;
        let (mut walk, mut moves, mut visited) = (puzzle.walk(), Vec::new(), HashSet::new());
        while !walk.is_goal() {
            budget.check_memory(puzzle.bytes() + BYTES_PER_MOVE * moves.len())?;
            walk.settle(self.score);
            // From a position met before, it would only go round again.
            let is_new = visited.insert(walk.position());
            let Some(line) = self.best_line(&mut walk, self.depth, budget)?.filter(|_| is_new) else {
                return Ok(Outcome::gave_up());
            };
            walk.play(line.first);
            moves.push(line.first);
        }
        Ok(Outcome::feasible(moves, 0))
    }

    /// The best line of `depth` moves, or of fewer if it reaches the goal.
    fn best_line<W: Walk>(&self, walk: &mut W, depth: usize, budget: &Budget) -> Result<Option<Line<W::Move>>, Limit> {
        budget.spend(1)?;
        let mut best = None;
        for first in walk.moves() {
            let line = if depth <= 1 {
                Some(Line { score: walk.score_after(first, self.score), length: 1, first })
            } else {
                walk.play(first);
                let solved = Line { score: 0, length: 0, first };
                let rest = if walk.is_goal() { Some(solved) } else { self.best_line(walk, depth - 1, budget)? };
                walk.undo();
                rest.map(|rest| Line { length: rest.length + 1, first, ..rest })
            };
            best = best.into_iter().chain(line).min();
        }
        Ok(best)
    }
}

impl Search for Greedy {
    const USES_BOUND: bool = false;

    fn search<P: Puzzle>(&self, puzzle: &P, budget: &Budget) -> Outcome<P::Move> {
        self.play_out(puzzle, budget)
            .unwrap_or_else(|limit| Outcome::stopped(limit, None, puzzle.lower_bound(&puzzle.start())))
    }
}

impl Default for Greedy {
    fn default() -> Self {
        Self { depth: 1, score: Score::Cells }
    }
}

impl Declared for Greedy {
    const DECLARATION: Declaration = Declaration {
        name: "greedy",
        summary: "Plays the move that looks best, and never takes one back",
        exact: false,
        parameters: &[
            Parameter { name: "depth", help: "Moves to look ahead", domain: Domain::Integer(1, 1000), default: "1" },
            Parameter {
                name: "score",
                help: "What to lower: the cells left, or the sum of the distances left",
                domain: Domain::Choice(&["cells", "distance"]),
                default: "cells",
            },
        ],
    };

    fn from_settings(settings: &Settings) -> Self {
        let score = if settings.get::<String>("score") == "cells" { Score::Cells } else { Score::Distance };
        Self { depth: settings.get("depth"), score }
    }
}

#[cfg(test)]
mod tests {
    use floodlab_core::Problem;
    use floodlab_flood::testing::{board, brute_force, small_boards};

    use super::*;

    #[test]
    fn ties_go_to_the_lowest_color() {
        let outcome = board("02/13").search(&Greedy::default(), &Budget::unlimited());
        assert_eq!(outcome.moves, Some(vec![1, 2, 3]));
    }

    #[test]
    fn looking_as_far_as_the_goal_finds_the_optimum() {
        for board in small_boards().filter(|board| board.cells().len() <= 12) {
            let optimum = brute_force(&board);
            let outcome = board.search(&Greedy { depth: optimum, score: Score::Distance }, &Budget::unlimited());
            assert_eq!(outcome.moves.map(|moves| moves.len()), Some(optimum), "{board:?}");
        }
    }
}
