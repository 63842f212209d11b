//! Checks a file of anyone's solutions.

use anyhow::Result;
use floodlab_generator::{ColorNames, SolutionFile, read_solutions};

use crate::{Input, Instance};

/// Moves that solve their board.
#[derive(Clone, Copy, Debug)]
pub struct Valid {
    /// Their number.
    pub length: usize,
    /// How many of them achieve nothing.
    pub wasted: usize,
}

/// What became of one board's solution.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It solves the board.
    Valid(Valid),
    /// It has no moves, and the board has no solution.
    Unsolvable,
    /// It does not solve the board, for this reason.
    Fails(String),
}

impl Verdict {
    /// The solution, if it is one.
    pub fn valid(&self) -> Option<&Valid> {
        if let Self::Valid(valid) = self { Some(valid) } else { None }
    }

    /// Whether the file is wrong about this board.
    pub fn fails(&self) -> bool {
        matches!(self, Self::Fails(_))
    }
}

/// Reads `solutions`, and gives a verdict for each of `boards`.
pub fn verify(boards: &[Instance], solutions: &Input) -> Result<(SolutionFile, Vec<Verdict>)> {
    let names = ColorNames::of(boards.iter().map(|board| &board.palette));
    let needs_moves = boards.iter().map(|Instance { board, .. }| !board.is_solved() && !board.is_hopeless());
    let count = |index: usize, line: &str| boards[index].board.count_moves(line, &boards[index].palette, &names);
    let file = read_solutions(&solutions.label, &solutions.bytes, &Vec::from_iter(needs_moves), count)?;
    let verdicts = boards.iter().zip(&file.solutions).map(|(Instance { board, palette, .. }, lines)| match lines {
        Ok(lines) => board.verify(lines, palette, &names),
        Err(cause) => Verdict::Fails(cause.clone()),
    });
    let verdicts = verdicts.collect();
    Ok((file, verdicts))
}
