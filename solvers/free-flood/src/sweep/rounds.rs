//! The schedule. It depends only on the board, so more time never gives a longer solution.

use std::mem::take;
use std::rc::Rc;

use floodlab_core::{Budget, Limit};

use super::knowledge::Knowledge;
use super::levels::{Findings, MAX_REGIONS, Pass};
use super::starts::{Starts, attempt};
use super::totals::Totals;
use crate::piece::Piece;
use crate::{Board, Move, Regions};

/// The width of the first round's levels.
const FIRST_WIDTH: usize = 16;
/// Each round has this many times the effort of the last.
const GROWTH: usize = 4;
/// The nodes for the most promising start, for each unit of width.
const NODES_PER_WIDTH: u64 = 1 << 8;
/// A board of this many regions gets a solution however late it is.
const INSTANT_REGIONS: usize = 1 << 14;
/// For a region's start and the solutions, and for a piece's lists.
const BYTES_PER_REGION: usize = 50;
const BYTES_PER_PIECE: usize = 600;
/// A report takes time for the whole board, so a piece that is less than one part in this many waits for the round's end.
const REPORTED_SHARE: usize = 64;

/// A search that has a solution.
pub struct Rounds<'a> {
    pieces: Rc<[Piece]>,
    /// For each piece.
    known: Vec<Knowledge>,
    /// The pieces on which there is work left, by their numbers.
    open: Vec<(usize, Starts)>,
    totals: Totals,
    regions: usize,
    budget: &'a Budget,
}

impl<'a> Rounds<'a> {
    /// Finds a first solution.
    pub fn begin(board: &Board, budget: &'a Budget) -> Result<Self, Limit> {
        let regions = Regions::within(board, budget)?;
        let (count, endings) = (regions.graph.regions(), 0..board.colors() as u8);
        budget
            .check_memory(BYTES_PER_PIECE * regions.graph.pieces() + BYTES_PER_REGION * count + 4 * regions.bytes())?;
        let mut totals = Totals::new(endings.filter(|&color| board.target().is_none_or(|target| target == color)));
        let (mut pieces, mut known, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for range in regions.pieces() {
            if count > INSTANT_REGIONS {
                budget.check_time()?;
            }
            let piece = Piece::new(&regions, range);
            let center = piece.center(budget);
            let mut knowledge = Knowledge::new(&piece, center.radius);
            if piece.regions() > 1 {
                let (outcome, ended) = attempt(&piece, center.region as u32, 0, budget);
                knowledge.offer(outcome.moves.ok_or(ended.err().unwrap_or(Limit::Nodes))?);
                open.push((pieces.len(), Starts::new(&center.reach)));
            }
            totals.add(&knowledge);
            pieces.push(piece);
            known.push(knowledge);
        }
        Ok(Self { pieces: pieces.into(), known, open, totals, regions: count, budget })
    }

    /// Goes on until it has a proof, or has tried every start of the pieces that are too large for the levels.
    pub fn improve(&mut self) -> Result<(), Limit> {
        let (pieces, budget, mut width) = (self.pieces.clone(), self.budget, FIRST_WIDTH);
        self.report();
        while !self.open.is_empty() {
            for (number, mut starts) in take(&mut self.open) {
                let (piece, nodes) = (&pieces[number], NODES_PER_WIDTH * width as u64);
                starts.improve(piece, nodes, self.allowance(number), budget, |moves| {
                    self.learn(number, |known| known.offer(moves));
                    self.allowance(number)
                })?;
                let has_levels = piece.regions() <= MAX_REGIONS;
                if has_levels {
                    self.climb(number, width)?;
                }
                if self.allowance(number).is_some() && (has_levels || !starts.is_empty()) {
                    self.open.push((number, starts));
                }
            }
            self.report();
            width *= GROWTH;
        }
        Ok(())
    }

    /// Raises a piece's bound as far as levels of this `width` can, and then looks for shorter solutions.
    fn climb(&mut self, number: usize, width: usize) -> Result<(), Limit> {
        let mut may_narrow = false;
        while let Some(most) = self.allowance(number) {
            let allowance = if may_narrow { most } else { self.known[number].floor() };
            may_narrow |= allowance == most;
            let pass = Pass { allowance, width, may_narrow };
            let Findings { solutions, is_complete } = pass.run(&self.pieces[number], self.budget)?;
            self.learn(number, |known| {
                let is_solved = !solutions.is_empty();
                solutions.into_iter().for_each(|moves| known.offer(moves));
                match (is_complete, is_solved) {
                    (true, true) => known.settle(),
                    (true, false) => known.raise(allowance + 1),
                    (false, _) => {}
                }
            });
            if may_narrow && self.allowance(number) == Some(most) {
                break;
            }
            may_narrow |= !is_complete;
        }
        Ok(())
    }

    fn allowance(&self, number: usize) -> Option<usize> {
        self.totals.allowance(&self.known[number])
    }

    fn learn(&mut self, number: usize, change: impl FnOnce(&mut Knowledge)) {
        self.totals.update(&mut self.known[number], change);
        if REPORTED_SHARE * self.pieces[number].regions() >= self.regions {
            self.report();
        }
    }

    fn report(&self) {
        self.budget.report_bound(self.lower_bound());
        if self.budget.reported().0.is_none_or(|length| self.totals.best().0 < length) {
            self.budget.report(&self.solution());
        }
    }

    /// No solution for the board is shorter.
    pub fn lower_bound(&self) -> usize {
        self.totals.lower_bound()
    }

    /// The best solution for the board.
    pub fn solution(&self) -> Vec<Move> {
        let (_, ending) = self.totals.best();
        let moves = self.pieces.iter().zip(&self.known).flat_map(|(piece, known)| {
            known.solution(ending).map(|(region, color)| (piece.cells[region as usize], color))
        });
        moves.collect()
    }
}
