//! Checks a solution on the plain cells.
//!
//! This shares no logic with the solvers, which work on the graph of regions, so that one fault cannot
//! both produce a wrong solution and pass it.

use crate::{Board, Move, WALL};

/// Why some moves are not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ReplayError {
    #[error("move {number} plays a color that the board does not have")]
    UnknownColor { number: usize },
    #[error("after the last move, {left} of {cells} cells are not flooded")]
    Unfinished { left: usize, cells: usize },
}

/// Plays `moves`, and returns for each cell the number of the move that floods it (0 for the start region and for walls).
///
/// A move that floods nothing is allowed.
pub fn replay(board: &Board, moves: &[Move]) -> Result<Vec<u32>, ReplayError> {
    if let Some(index) = moves.iter().position(|&color| usize::from(color) >= board.colors()) {
        return Err(ReplayError::UnknownColor { number: index + 1 });
    }
    let (topology, cells) = (board.topology(), board.cells());
    let mut flooded_by = vec![0; cells.len()];

    // The cells that touch the flood wait in one linked stack for each color.
    const UNTOUCHED: u32 = u32::MAX;
    const BOTTOM: u32 = u32::MAX - 1;
    let mut top = vec![BOTTOM; board.colors()];
    let mut below = Vec::from_iter(cells.iter().map(|&color| if color == WALL { BOTTOM } else { UNTOUCHED }));
    let open = cells.iter().filter(|&&color| color != WALL).count();
    let mut left = open;
    let start_color = cells[board.start()];
    (top[usize::from(start_color)], below[board.start()]) = (board.start() as u32, BOTTOM);

    for (number, color) in (0..).zip([start_color].iter().chain(moves).map(|&color| usize::from(color))) {
        while top[color] != BOTTOM {
            let cell = top[color] as usize;
            top[color] = below[cell];
            flooded_by[cell] = number;
            left -= 1;

            topology.around(cell, |other| {
                if below[other] == UNTOUCHED {
                    below[other] = std::mem::replace(&mut top[usize::from(cells[other])], other as u32);
                }
            });
        }
    }
    if left == 0 { Ok(flooded_by) } else { Err(ReplayError::Unfinished { left, cells: open }) }
}

/// Whether the flood can reach every cell that is no wall.
pub fn is_solvable(board: &Board) -> bool {
    let mut is_closed = Vec::from_iter(board.cells().iter().map(|&color| color == WALL));
    let mut waiting = vec![board.start()];
    while let Some(cell) = waiting.pop() {
        if !std::mem::replace(&mut is_closed[cell], true) {
            board.topology().around(cell, |other| waiting.extend((!is_closed[other]).then_some(other)));
        }
    }
    !is_closed.contains(&false)
}
