//! Checks a solution on plain squares, with no logic in common with the solvers.

use floodlab_core::Neighbors;

use crate::{Board, Clicks, Move};

/// Why some clicks are not a solution. Clicks and squares count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ReplayError {
    #[error("click {number} is on square {square}, which is not on the board or may not be clicked")]
    NotAllowed { number: usize, square: usize },
    #[error("click {number} is on square {square} twice in a row")]
    Repeated { number: usize, square: usize },
    #[error("after the last click, {wrong} squares differ from the goal")]
    Unfinished { wrong: usize },
}

/// Plays `clicks`, and returns the colors at the start and after each click.
pub fn replay(board: &Board, clicks: &[Move]) -> Result<Vec<Vec<u8>>, ReplayError> {
    let mut frames = vec![board.start().cells().to_vec()];
    for (index, &click) in clicks.iter().enumerate() {
        let (number, square) = (index + 1, usize::from(click) + 1);
        if !board.options().allow_repeats && clicks[..index].last().copied().or(board.last_click()) == Some(click) {
            return Err(ReplayError::Repeated { number, square });
        }
        frames.push(play(board, &frames[index], click.into()).ok_or(ReplayError::NotAllowed { number, square })?);
    }
    match frames[clicks.len()].iter().zip(board.goal().cells()).filter(|(cell, goal)| cell != goal).count() {
        0 => Ok(frames),
        wrong => Err(ReplayError::Unfinished { wrong }),
    }
}

/// The colors after one click, if the set of clicks allows it.
pub(crate) fn play(board: &Board, cells: &[u8], click: usize) -> Option<Vec<u8>> {
    let (width, options) = (board.start().width(), board.options());
    let (is_red, is_white) = (*cells.get(click)? == 0, cells[click] == 1);
    let is_bottom = click + width >= cells.len();
    let is_allowed = match options.clicks {
        Clicks::Unrestricted => true,
        Clicks::Hybrid => is_bottom || is_red,
        Clicks::Restricted => is_bottom,
    };
    let advances =
        |square: usize| match ((square / width).abs_diff(click / width), (square % width).abs_diff(click % width)) {
            (0, 0) => !is_white,
            (0, 1) | (1, 0) => !is_red,
            (1, 1) => !is_red && options.neighbors == Neighbors::Eight,
            _ => false,
        };
    is_allowed.then(|| (0..cells.len()).map(|square| (cells[square] + u8::from(advances(square))) % 3).collect())
}
