//! The baseline that makes no use of its freedom.

use floodlab_core::{Budget, Declaration, Declared, Outcome, Settings, Solver, Status};
use floodlab_sweep::Sweep;

use crate::{Board, Move};

/// Flood-It from the first cell, solved by [`Sweep`]. It is `feasible` only with a proof that this start allows no
/// shorter solution. Flood-It has no target and one piece, so it gives up on other boards.
#[derive(Clone, Copy, Debug)]
pub struct FixedStart;

impl Declared for FixedStart {
    const DECLARATION: Declaration = Declaration {
        name: "fixed-start",
        summary: "A shortest solution that plays only the top left, on a board of one piece without a target",
        exact: false,
        parameters: &[],
    };

    fn from_settings(_: &Settings) -> Self {
        Self
    }
}

impl Solver<Board> for FixedStart {
    fn solve(&self, board: &Board, budget: &Budget) -> Outcome<Move> {
        if board.target().is_some() {
            return Outcome::gave_up();
        }
        let start = board.first_cell();
        let Outcome { status, moves, .. } = budget.aside(|| Sweep.solve(&board.from_start(start), budget));
        let status = match status {
            Status::Unsolvable => return Outcome::gave_up(),
            Status::Optimal => Status::Feasible,
            stopped => stopped,
        };
        let moves = moves.map(|colors| colors.into_iter().map(|color| (start, color)).collect());
        Outcome { status, moves, lower_bound: board.colors_to_remove() }
    }

    fn uses_threads(&self) -> bool {
        Sweep.uses_threads()
    }
}
