//! Solutions that play one region throughout, which is Flood-It.

use floodlab_core::{Budget, Limit, Outcome, Solver, Status};
use floodlab_sweep::Sweep;

use crate::Move;
use crate::piece::Piece;

/// An attempt gets at least this many nodes.
const FEWEST_NODES: u64 = 1 << 12;

/// A region as the start of a game of Flood-It.
struct Start {
    /// Its shortest solution so far.
    length: u32,
    lower_bound: u32,
    region: u32,
    /// What its last attempt was given.
    nodes: u64,
}

/// The starts that may still give a shorter solution.
pub struct Starts(Vec<Start>);

impl Starts {
    /// All of them, given the least that each must `reach`.
    pub fn new(reach: &[u32]) -> Self {
        Self(
            (0..)
                .zip(reach)
                .map(|(region, &lower_bound)| Start { length: u32::MAX, lower_bound, region, nodes: 0 })
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives `nodes` to the most promising start, half as many to the next, and so on. It hands each solution to
    /// `offer`, which returns the length that is `wanted` from then on, or less.
    pub fn improve(
        &mut self,
        piece: &Piece,
        nodes: u64,
        mut wanted: Option<usize>,
        budget: &Budget,
        mut offer: impl FnMut(Vec<Move>) -> Option<usize>,
    ) -> Result<(), Limit> {
        let is_open = |start: &Start, wanted: Option<usize>| {
            start.lower_bound < start.length && wanted.is_some_and(|wanted| start.lower_bound as usize <= wanted)
        };
        self.0.sort_by_key(|start| (start.length, start.lower_bound));
        let mut rank = 1;
        for start in &mut self.0 {
            let share = nodes / rank;
            if share >= FEWEST_NODES.max(2 * start.nodes) && is_open(start, wanted) {
                let (Outcome { moves, lower_bound, .. }, ended) = attempt(piece, start.region, share, budget);
                (start.nodes, start.lower_bound) = (share, start.lower_bound.max(lower_bound as u32));
                if let Some(moves) = moves {
                    start.length = start.length.min(moves.len() as u32);
                    wanted = offer(moves);
                }
                ended?;
            }
            rank += u64::from(is_open(start, wanted));
        }
        self.0.retain(|start| is_open(start, wanted));
        Ok(())
    }
}

/// What `sweep` finds from `region` with this many `nodes`, and any limit of the whole `budget` that it hit.
pub fn attempt(piece: &Piece, region: u32, nodes: u64, budget: &Budget) -> (Outcome<Move>, Result<(), Limit>) {
    let (board, is_last) = (piece.flood_from(region as usize), budget.nodes_left() <= nodes);
    let Outcome { status, moves, lower_bound } = budget.aside(|| budget.capped(nodes, || Sweep.solve(&board, budget)));
    let moves = moves.map(|colors| colors.into_iter().map(|color| (region, color)).collect());
    let ended = match status {
        Status::Timeout => Err(Limit::Time),
        Status::OutOfMemory => Err(Limit::Memory),
        Status::NodeLimit if is_last => Err(Limit::Nodes),
        _ => Ok(()),
    };
    (Outcome { status, moves, lower_bound }, ended)
}
