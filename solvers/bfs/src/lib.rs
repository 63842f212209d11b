//! Breadth-first search: visit the states in order of their distance from the start.
//!
//! It needs no bound, and it stores every state nearer than the goal.
//!
//! ```
//! use floodlab_bfs::Bfs;
//! use floodlab_core::{Budget, Outcome, Problem};
//! use floodlab_flood::testing;
//!
//! let outcome = testing::board("123/112/322").search(&Bfs, &Budget::unlimited());
//! assert_eq!(outcome, Outcome::optimal(vec![2, 3]));
//! ```

use floodlab_core::{Budget, Declaration, Declared, Outcome, Puzzle, ROOT, Search, SearchTree, Settings};

/// Breadth-first search. Of the shortest solutions that a puzzle offers, it finds the one with the lowest moves.
#[derive(Clone, Copy, Debug)]
pub struct Bfs;

impl Search for Bfs {
    const USES_BOUND: bool = false;

    fn search<P: Puzzle>(&self, puzzle: &P, budget: &Budget) -> Outcome<P::Move> {
        if puzzle.is_goal(&puzzle.start()) {
            return Outcome::optimal(Vec::new());
        }
        // The tree numbers states as it meets them, so it is the queue too.
        let mut tree = SearchTree::new(puzzle);
        let mut parent = ROOT;
        while (parent as usize) < tree.states() {
            let searched = tree.depth(parent) as usize + 1;
            let stop = |limit| Outcome::stopped(limit, None, searched.max(puzzle.lower_bound(&puzzle.start())));
            if let Err(limit) = tree.pay_for_expansion(budget, 0) {
                return stop(limit);
            }
            for (step, state) in puzzle.successors(&tree.state(parent).clone()) {
                if let Err(limit) = tree.pay_for_successor(budget, 0) {
                    return stop(limit);
                }
                let (known, child) = (tree.states(), tree.node_of(state));
                if tree.states() > known {
                    tree.link(parent, step, child);
                    if puzzle.is_goal(tree.state(child)) {
                        return Outcome::optimal(tree.moves_to(child));
                    }
                }
            }
            parent += 1;
        }
        Outcome::unsolvable()
    }
}

impl Declared for Bfs {
    const DECLARATION: Declaration = Declaration {
        name: "bfs",
        summary: "Breadth-first search with a visited set and no bound",
        exact: true,
        parameters: &[],
    };

    fn from_settings(_: &Settings) -> Self {
        Self
    }
}

#[cfg(test)]
mod tests {
    use floodlab_core::Problem;
    use floodlab_flood::testing::scrambled_board;

    use super::*;

    #[test]
    fn the_number_of_expansions_is_pinned() {
        let budget = Budget::unlimited();
        assert_eq!((scrambled_board(7, 7, 5, 1).search(&Bfs, &budget).lower_bound, budget.nodes()), (10, 118));
    }
}
