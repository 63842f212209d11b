//! Checks a solution on the plain cells.
//!
//! This shares no logic with the solvers, which work on the graph of regions, so that one fault cannot
//! both produce a wrong solution and pass it.

use std::collections::BTreeMap;
use std::mem::{swap, take};

use floodlab_flood::WALL;

use crate::{Board, Move};

const UNTOUCHED: u32 = u32::MAX;

/// Why some moves are not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ReplayError {
    #[error("move {number} plays a color that the board does not have")]
    UnknownColor { number: usize },
    #[error("move {number} is on a cell that the board does not have")]
    UnknownCell { number: usize },
    #[error("move {number} is on a wall")]
    OnWall { number: usize },
    #[error("after the last move, the board has {colors} colors")]
    Unfinished { colors: u32 },
    #[error("after the last move, the board has one color, but not the target")]
    MissedTarget,
}

/// Plays `moves`, and counts those that give a region the color that it has, which is allowed.
pub fn replay(board: &Board, moves: &[Move]) -> Result<usize, ReplayError> {
    let mut table = Table::new(board);
    let wasted = moves.iter().try_fold(0, |wasted, &step| Ok(wasted + usize::from(!table.play(step)?)))?;
    let left = table.cells().into_iter().filter(|&color| color != WALL).fold(0_u64, |set, color| set | 1 << color);
    match left.count_ones() {
        1 if board.target().is_some_and(|target| left != 1 << target) => Err(ReplayError::MissedTarget),
        1 => Ok(wasted),
        colors => Err(ReplayError::Unfinished { colors }),
    }
}

/// A region that a move has made.
///
/// Of two that touch, the one that was played later has the other in its `border` and is among the other's `watchers`.
/// So a move need not go round its region: the colors in `border` still hold, but for those of the watchers.
#[derive(Default)]
struct Area {
    /// The area that it has become part of, or itself.
    parent: u32,
    color: u8,
    /// Cells that touch it, by the color that each had then.
    border: BTreeMap<u8, Vec<u32>>,
    /// A cell of each area that has this one in its border.
    watchers: Vec<u32>,
}

/// A board in play.
pub(crate) struct Table<'b> {
    board: &'b Board,
    /// For each cell, the area that took it first. A cell that none has taken has its first color.
    taken_by: Vec<u32>,
    areas: Vec<Area>,
    played: usize,
}

impl<'b> Table<'b> {
    pub fn new(board: &'b Board) -> Self {
        Self { board, taken_by: vec![UNTOUCHED; board.cells().len()], areas: Vec::new(), played: 0 }
    }

    /// The color of each cell.
    pub fn cells(&mut self) -> Vec<u8> {
        (0..self.taken_by.len() as u32).map(|cell| self.color(cell)).collect()
    }

    /// Plays a move, and says whether it changes anything.
    pub fn play(&mut self, (cell, color): Move) -> Result<bool, ReplayError> {
        self.played += 1;
        let number = self.played;
        match self.board.cells().get(cell as usize) {
            None => return Err(ReplayError::UnknownCell { number }),
            Some(&WALL) => return Err(ReplayError::OnWall { number }),
            Some(_) if usize::from(color) >= self.board.colors() => return Err(ReplayError::UnknownColor { number }),
            Some(_) if self.color(cell) == color => return Ok(false),
            Some(_) => {}
        }
        let area = self.area(cell).unwrap_or_else(|| {
            let (area, color) = (self.areas.len(), self.color(cell));
            self.areas.push(Area { parent: area as u32, color, ..Area::default() });
            self.take_cell(area, cell);
            self.spread(area);
            area
        });
        let mut watchers = take(&mut self.areas[area].watchers);
        watchers.sort_by_cached_key(|&other| self.area(other));
        watchers.dedup_by_key(|other| self.area(*other));
        watchers.into_iter().for_each(|other| self.note(area, cell, other));
        self.areas[area].color = color;
        self.spread(area);
        Ok(true)
    }

    fn area(&mut self, cell: u32) -> Option<usize> {
        let mut area = Some(self.taken_by[cell as usize]).filter(|&area| area != UNTOUCHED)? as usize;
        while self.areas[area].parent as usize != area {
            self.areas[area].parent = self.areas[self.areas[area].parent as usize].parent;
            area = self.areas[area].parent as usize;
        }
        Some(area)
    }

    fn color(&mut self, cell: u32) -> u8 {
        self.area(cell).map_or(self.board.cells()[cell as usize], |area| self.areas[area].color)
    }

    /// Notes that `area`, which has `cell`, touches the cell `other`.
    fn note(&mut self, area: usize, cell: u32, other: u32) {
        let (neighbor, color) = (self.area(other), self.color(other));
        if neighbor != Some(area) && color != WALL {
            self.areas[area].border.entry(color).or_default().push(other);
            neighbor.into_iter().for_each(|neighbor| self.areas[neighbor].watchers.push(cell));
        }
    }

    fn take_cell(&mut self, area: usize, cell: u32) {
        self.taken_by[cell as usize] = area as u32;
        self.board.topology().around(cell as usize, |other| self.note(area, cell, other as u32));
    }

    /// Takes all that touches `area` and has its color.
    fn spread(&mut self, area: usize) {
        let color = self.areas[area].color;
        while let Some(cells) = self.areas[area].border.remove(&color) {
            for cell in cells {
                match self.area(cell) {
                    None => self.take_cell(area, cell),
                    Some(other) if other != area && self.areas[other].color == color => self.take_area(area, other),
                    Some(_) => {}
                }
            }
        }
    }

    fn take_area(&mut self, area: usize, other: usize) {
        let Area { border, watchers, .. } = take(&mut self.areas[other]);
        self.areas[other].parent = area as u32;
        let area = &mut self.areas[area];
        border.into_iter().for_each(|(color, cells)| unite(area.border.entry(color).or_default(), cells));
        unite(&mut area.watchers, watchers);
    }
}

/// Copies the shorter list, so that no cell is copied often.
fn unite(list: &mut Vec<u32>, mut other: Vec<u32>) {
    if list.len() < other.len() {
        swap(list, &mut other);
    }
    list.extend(other);
}

#[cfg(test)]
mod tests {
    use floodlab_flood::testing::{draws, endless_small_boards, recolor};

    use super::*;

    #[test]
    fn any_moves_leave_the_cells_that_the_rules_say() {
        for (board, seed) in endless_small_boards().zip(0..3000) {
            let board = Board::new((*board).clone(), None).unwrap();
            let (mut table, mut cells, mut below) = (Table::new(&board), board.cells().to_vec(), draws(!seed));
            for _ in 0..40 {
                let (cell, color) = (below(cells.len()), below(board.colors()) as u8);
                let is_change = table.play((cell as u32, color)).ok();
                assert_eq!(is_change, (cells[cell] != WALL).then_some(cells[cell] != color));
                if is_change.is_some() {
                    cells = recolor(&board, &cells, cell, color);
                }
                assert_eq!(table.cells(), cells);
            }
        }
    }
}
