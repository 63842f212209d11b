//! Depth-first branch and bound: start from a greedy solution, and cut every branch whose lower bound cannot beat the
//! best solution so far.
//!
//! Once greedy is done it has a solution at all times, and its memory is bounded. Where greedy finds none, it deepens step by step.
//!
//! ```
//! use floodlab_branch_and_bound::BranchAndBound;
//! use floodlab_core::{Budget, Outcome, Problem};
//! use floodlab_flood::testing;
//!
//! let outcome = testing::board("213/332").search(&BranchAndBound, &Budget::unlimited());
//! assert_eq!(outcome, Outcome::optimal(vec![1, 3, 2]));
//! ```

mod table;

use floodlab_core::{Budget, Declaration, Declared, Limit, Outcome, Puzzle, Search, Settings};
use floodlab_greedy::Greedy;

use crate::table::TranspositionTable;

/// Depth-first branch and bound.
#[derive(Clone, Copy, Debug)]
pub struct BranchAndBound;

/// A branch that waits to be explored.
struct Branch<P: Puzzle> {
    state: P::State,
    step: Option<P::Move>,
    depth: usize,
    /// No solution through this branch is shorter.
    estimate: usize,
}

/// What is known so far.
struct Progress<M> {
    best: Option<Vec<M>>,
    lower_bound: usize,
}

impl Search for BranchAndBound {
    fn search<P: Puzzle>(&self, puzzle: &P, budget: &Budget) -> Outcome<P::Move> {
        let best = Greedy::default().search(puzzle, budget).moves;
        best.iter().for_each(|best| budget.report(best));
        let mut progress = Progress { best, lower_bound: puzzle.lower_bound(&puzzle.start()) };
        loop {
            budget.report_bound(progress.lower_bound);
            let ceiling = progress.best.as_ref().map_or(progress.lower_bound + 1, Vec::len);
            match (self.explore(puzzle, ceiling, &mut progress, budget), progress.best) {
                (Err(limit), best) => return Outcome::stopped(limit, best, progress.lower_bound),
                (Ok(_), Some(best)) => return Outcome::optimal(best),
                (Ok(None), None) => return Outcome::unsolvable(),
                (Ok(Some(lowest_cut)), None) => progress = Progress { best: None, lower_bound: lowest_cut },
            }
        }
    }
}

impl BranchAndBound {
    /// Finds the best solution of fewer than `ceiling` moves, if there is one. Returns the lowest estimate that it cut.
    fn explore<P: Puzzle>(
        &self,
        puzzle: &P,
        mut ceiling: usize,
        progress: &mut Progress<P::Move>,
        budget: &Budget,
    ) -> Result<Option<usize>, Limit> {
        let mut table = TranspositionTable::new(puzzle, budget);
        let mut stack =
            vec![Branch::<P> { state: puzzle.start(), step: None, depth: 0, estimate: progress.lower_bound }];
        let (mut path, mut lowest_cut) = (Vec::new(), None);
        let bytes = |table: usize, branches: usize| puzzle.bytes() + table + 2 * branches * (puzzle.state_bytes() + 24);

        while let Some(Branch { state, step, depth, estimate }) = stack.pop() {
            if estimate >= ceiling {
                lowest_cut = lowest_cut.into_iter().chain([estimate]).min();
                continue;
            }
            path.truncate(depth.saturating_sub(1));
            path.extend(step);
            if puzzle.is_goal(&state) {
                budget.report(&path);
                (ceiling, progress.best) = (depth, Some(path.clone()));
                if depth == progress.lower_bound {
                    break;
                }
                continue;
            }
            let (siblings, depth) = (stack.len(), depth + 1);
            let mut expand = || {
                // With no solution to beat, only the table can bring an unsolvable puzzle to an end.
                if progress.best.is_none() && table.is_swamped() {
                    return Err(Limit::Memory);
                }
                budget.check_memory(bytes(table.bytes(), siblings))?;
                budget.spend(1)?;
                for (step, state) in puzzle.successors(&state) {
                    if P::IS_WIDE {
                        budget.check_memory(bytes(table.bytes(), stack.len())).and(budget.check_time())?;
                    }
                    if table.is_shortest_yet(&state, depth) {
                        let estimate = depth + puzzle.lower_bound(&state);
                        stack.push(Branch { state, step: Some(step), depth, estimate });
                    }
                }
                Ok(())
            };
            if let Err(limit) = expand() {
                // Any better solution goes through a branch that still waits.
                let waiting = stack.iter().map(|branch| branch.estimate).fold(estimate, usize::min);
                progress.lower_bound = progress.lower_bound.max(waiting);
                return Err(limit);
            }
            // The most promising child goes on top.
            stack[siblings..].sort_unstable_by_key(|branch| std::cmp::Reverse((branch.estimate, branch.step)));
        }
        Ok(lowest_cut)
    }
}

impl Declared for BranchAndBound {
    const DECLARATION: Declaration = Declaration {
        name: "branch-and-bound",
        summary: "Depth-first search from a greedy solution, in bounded memory",
        exact: true,
        parameters: &[],
    };

    fn from_settings(_: &Settings) -> Self {
        Self
    }
}

#[cfg(test)]
mod tests {
    use floodlab_core::{Limits, Problem, Status};
    use floodlab_flood::testing::scrambled_board;

    use super::*;

    #[test]
    fn a_small_table_costs_expansions_and_not_the_proof() {
        let run = |memory| {
            let budget = Budget::new(Limits { memory, ..Limits::default() });
            let outcome = scrambled_board(12, 12, 6, 1).search(&BranchAndBound, &budget);
            (outcome.status, outcome.lower_bound, budget.nodes())
        };
        assert_eq!([run(None), run(Some(40_000))], [(Status::Optimal, 18, 1102), (Status::Optimal, 18, 1504)]);
    }
}
