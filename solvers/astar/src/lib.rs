//! A* search: always expand the state with the lowest estimate f = g + h, where g is the number of moves that reach
//! it and h is a lower bound on the moves that are left.
//!
//! Some state on a shortest solution is always waiting, and as h never overestimates, its f is at most the optimum.
//! So the first goal to be taken from the queue is optimal.
//!
//! ```
//! use floodlab_astar::AStar;
//! use floodlab_core::{Budget, Outcome, Problem};
//! use floodlab_flood::testing;
//!
//! let outcome = testing::board("123/112/322").search(&AStar { weight: 1.0 }, &Budget::unlimited());
//! assert_eq!(outcome, Outcome::optimal(vec![2, 3]));
//! ```

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use floodlab_core::{
    Budget, Declaration, Declared, Domain, NodeId, Outcome, Parameter, Puzzle, ROOT, Search, SearchTree, Settings,
};

/// A* search.
#[derive(Clone, Copy, Debug)]
pub struct AStar {
    /// Above 1, f = g + weight * h. That finds a solution sooner, and proves nothing about it.
    pub weight: f64,
}

impl Search for AStar {
    fn search<P: Puzzle>(&self, puzzle: &P, budget: &Budget) -> Outcome<P::Move> {
        let is_exact = self.weight == 1.0;
        let mut lower_bound = puzzle.lower_bound(&puzzle.start());
        let mut tree = SearchTree::new(puzzle);
        let mut open = BinaryHeap::from([Open { f: 0.0, g: 0, node: ROOT }]);

        while let Some(Open { f, g, node }) = open.pop() {
            if g > tree.depth(node) {
                continue; // A shorter way here was found after this entry was queued.
            }
            let state = tree.state(node).clone();
            if puzzle.is_goal(&state) {
                let moves = tree.moves_to(node);
                return if is_exact { Outcome::optimal(moves) } else { Outcome::feasible(moves, lower_bound) };
            }
            if is_exact {
                lower_bound = lower_bound.max(f as usize);
            }
            // The queue may double.
            if let Err(limit) = tree.pay_for_expansion(budget, 2 * open.len() * size_of::<Open>()) {
                return Outcome::stopped(limit, None, lower_bound);
            }
            for (step, state) in puzzle.successors(&state) {
                if let Err(limit) = tree.pay_for_successor(budget, 2 * open.len() * size_of::<Open>()) {
                    return Outcome::stopped(limit, None, lower_bound);
                }
                let (child, g) = (tree.node_of(state), g + 1);
                if g < tree.depth(child) {
                    tree.link(node, step, child);
                    let h = puzzle.lower_bound(tree.state(child));
                    open.push(Open { f: (f64::from(g) + self.weight * h as f64) as f32, g, node: child });
                }
            }
        }
        Outcome::unsolvable()
    }
}

/// A state that waits to be expanded.
#[derive(PartialEq)]
struct Open {
    f: f32,
    g: u32,
    node: NodeId,
}

impl Ord for Open {
    /// The heap gives out the greatest: the lowest f, then the deepest as it is nearest to a goal, then the newest.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.f.total_cmp(&self.f).then(self.g.cmp(&other.g)).then(self.node.cmp(&other.node))
    }
}

impl PartialOrd for Open {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Eq for Open {}

impl Declared for AStar {
    const DECLARATION: Declaration = Declaration {
        name: "astar",
        summary: "A* search with an admissible bound",
        exact: true,
        parameters: &[Parameter {
            name: "weight",
            help: "Multiplies the bound; above 1 the search is faster and no longer exact",
            domain: Domain::Number(1.0, 100.0),
            default: "1",
        }],
    };

    fn from_settings(settings: &Settings) -> Self {
        Self { weight: settings.get("weight") }
    }
}

#[cfg(test)]
mod tests {
    use floodlab_core::Status;
    use floodlab_flood::testing::scrambled_board;
    use floodlab_flood::{Bound, search};

    use super::*;

    #[test]
    fn the_number_of_expansions_is_pinned_for_each_bound_and_a_weight() {
        let run = |bound, weight| {
            let budget = Budget::unlimited();
            let outcome = search(&scrambled_board(7, 7, 5, 1), bound, &AStar { weight }, &budget);
            (outcome.status, budget.nodes())
        };
        let runs = [run(Bound::Colors, 1.0), run(Bound::Distance, 1.0), run(Bound::Blind, 1.0), run(Bound::Blind, 2.0)];
        assert_eq!(runs, [(Status::Optimal, 37), (Status::Optimal, 92), (Status::Optimal, 14), (Status::Feasible, 11)]);
    }
}
