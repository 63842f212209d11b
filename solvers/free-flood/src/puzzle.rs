//! Free-Flood-It as a [`Puzzle`]. `docs/free-flood.md` argues why its choice of moves and its bound are right.

use std::ops::Range;

use floodlab_core::{Budget, Limit, Outcome, Problem, Puzzle, Search, Walk, ones};
use floodlab_flood::{MAX_COLORS, RegionGraph};

use crate::piece::{Center, Piece, is_finished};
use crate::walk::FreeWalk;
use crate::{Board, Move, Regions};

/// On a piece of more regions, a walk that weighed every move would take time quadratic in the board.
const MOST_FREE_REGIONS: usize = 500;
/// For the pieces, a position in play, and a walk.
const BYTES_PER_PIECE: usize = 600;
const BYTES_PER_REGION: usize = 100;
const BYTES_PER_NEIGHBOR: usize = 40;

impl Problem for Board {
    type Move = Move;

    fn search(&self, algorithm: &impl Search, budget: &Budget) -> Outcome<Move> {
        match FreeFlood::new(self, budget) {
            Ok(puzzle) => algorithm.search(&puzzle, budget),
            Err(limit) => Outcome::stopped(limit, None, self.colors_to_remove()),
        }
    }
}

/// A piece before any move.
pub struct Part {
    pub piece: Piece,
    /// Its regions among those of the board.
    range: Range<usize>,
    pub center: Center,
    /// A large piece as Flood-It from its center, with a cell for each region.
    pub from_center: Option<RegionGraph>,
}

pub struct FreeFlood<'b> {
    pub parts: Vec<Part>,
    pub colors: usize,
    target: Option<u8>,
    bytes: usize,
    budget: &'b Budget,
}

impl<'b> FreeFlood<'b> {
    fn new(board: &Board, budget: &'b Budget) -> Result<Self, Limit> {
        let regions = Regions::within(board, budget)?;
        let graph = &regions.graph;
        let neighbors: usize = (0..graph.regions()).map(|region| graph.neighbors(region).len()).sum();
        let bytes =
            BYTES_PER_PIECE * graph.pieces() + BYTES_PER_REGION * graph.regions() + BYTES_PER_NEIGHBOR * neighbors;
        budget.check_memory(bytes)?;
        let part = |range: Range<usize>| {
            budget.check_time()?;
            let piece = Piece::new(&regions, range.clone());
            let center = piece.center(budget);
            let from_center = (piece.regions() > MOST_FREE_REGIONS)
                .then(|| RegionGraph::within(&piece.flood_from(center.region), budget));
            Ok(Part { piece, range, center, from_center: from_center.transpose()? })
        };
        let parts = regions.pieces().map(part).collect::<Result<_, _>>()?;
        Ok(Self { parts, colors: board.colors(), target: board.target(), bytes, budget })
    }

    /// The color to end in, given the number of finished pieces of each color.
    pub fn goal(&self, pieces: impl Iterator<Item = usize>) -> u8 {
        self.target.unwrap_or_else(|| pieces.zip(0..).max().map_or(0, |(_, color)| color))
    }

    /// Once each piece is one region: the move that gives the next of them the color to end in.
    fn last_touch(&self, state: &[u8]) -> Option<(Move, Box<[u8]>)> {
        let (color, mut pieces) = (|part: &Part| state[part.range.start], [0; MAX_COLORS]);
        self.parts.iter().for_each(|part| pieces[usize::from(color(part))] += 1);
        let goal = self.goal(pieces.into_iter());
        let (part, mut child) = (self.parts.iter().find(|part| color(part) != goal)?, Box::<[u8]>::from(state));
        child[part.range.clone()].fill(goal);
        Some(((part.piece.cells[0], goal), child))
    }
}

impl Puzzle for FreeFlood<'_> {
    /// The color that each of the board's first regions has now.
    type State = Box<[u8]>;
    type Move = Move;

    const IS_WIDE: bool = true;

    fn start(&self) -> Self::State {
        self.parts.iter().flat_map(|part| &part.piece.colors).copied().collect()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        is_finished(state) && self.target.is_none_or(|target| state[0] == target)
    }

    /// The moves that join regions of the first piece that has several.
    fn successors(&self, state: &Self::State) -> impl Iterator<Item = (Move, Self::State)> {
        let open = self.parts.iter().find(|part| !is_finished(&state[part.range.clone()]));
        let joins = open.into_iter().flat_map(move |part| {
            let position = part.piece.painted(&state[part.range.clone()]);
            position.piece.joins().into_iter().map(move |join| {
                let mut child = state.clone();
                position.play(&join, &mut child[part.range.clone()]);
                (join.step, child)
            })
        });
        joins.chain(open.is_none().then(|| self.last_touch(state)).flatten())
    }

    /// For the best color to end in, the sum of what each piece needs for its radius or for its other colors.
    fn lower_bound(&self, state: &Self::State) -> usize {
        let set_of = |colors: &[u8]| colors.iter().fold(0_u64, |set, color| set | 1 << color);
        let (goals, mut sums) = (self.target.map_or_else(|| set_of(state), |target| 1 << target), [0; MAX_COLORS]);
        for part in &self.parts {
            let colors = &state[part.range.clone()];
            let present = set_of(colors);
            let radius = match present.count_ones() {
                1 => 0,
                _ if colors == part.piece.colors => part.center.radius,
                _ => part.piece.painted(colors).piece.center(self.budget).radius,
            };
            let moves = radius.max(present.count_ones() as usize - 1);
            // The move that brings a color into a piece joins nothing.
            ones(goals).for_each(|goal| sums[goal] += moves + usize::from(present >> goal & 1 == 0));
        }
        ones(goals).map(|goal| sums[goal]).min().unwrap_or(0)
    }

    fn state_bytes(&self) -> usize {
        size_of::<Self::State>() + 16 + self.parts.last().map_or(0, |part| part.range.end)
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn walk(&self) -> impl Walk<Move = Move> {
        FreeWalk::new(self)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use floodlab_core::Score;

    use super::*;
    use crate::replay;
    use crate::testing::{brute_force, endless_boards, small_boards};

    /// The fewest moves from `state` by the puzzle's successors, which the bound must not pass anywhere on the way.
    fn distance(puzzle: &FreeFlood, state: Box<[u8]>, known: &mut HashMap<Box<[u8]>, usize>) -> usize {
        if let Some(&moves) = known.get(&state) {
            return moves;
        }
        let rest = puzzle.successors(&state).map(|(_, child)| distance(puzzle, child, known)).min();
        assert_eq!(rest.is_none(), puzzle.is_goal(&state));
        let moves = rest.map_or(0, |rest| rest + 1);
        assert!(puzzle.lower_bound(&state) <= moves);
        known.insert(state, moves);
        moves
    }

    fn check_against_brute_force(boards: impl Iterator<Item = Board>) {
        let budget = Budget::unlimited();
        for board in boards {
            let puzzle = FreeFlood::new(&board, &budget).unwrap();
            assert_eq!(distance(&puzzle, puzzle.start(), &mut HashMap::new()), brute_force(&board), "{board:?}");
        }
    }

    #[test]
    fn the_moves_offered_reach_the_optimum_and_the_bound_never_passes_it() {
        check_against_brute_force(endless_boards(20_000).take(1000));
    }

    #[test]
    #[ignore = "it takes minutes"]
    fn so_they_do_on_many_more_boards() {
        check_against_brute_force(endless_boards(20_000).take(30_000).chain(endless_boards(1_000_000).take(1000)));
    }

    #[test]
    fn a_walk_lowers_its_score_with_each_move_and_takes_all_back() {
        let budget = Budget::unlimited();
        let large = Board::new((*floodlab_flood::testing::scrambled_board(40, 40, 4, 1)).clone(), Some(1)).unwrap();
        for board in small_boards().chain([large]) {
            let puzzle = FreeFlood::new(&board, &budget).unwrap();
            let mut walk = puzzle.walk();
            let mut line_of_play = || {
                let (mut moves, mut last) = (Vec::new(), u64::MAX);
                while let Some(step) = walk.moves().last() {
                    let [distance, score] = [Score::Distance, Score::Cells].map(|score| walk.score_after(step, score));
                    walk.play(step);
                    assert!(score < last && [score == 0, distance == 0] == [walk.is_goal(); 2], "{board:?}");
                    last = score;
                    moves.push(step);
                }
                moves.iter().for_each(|_| walk.undo());
                moves
            };
            let moves = line_of_play();
            assert!(replay(&board, &moves) == Ok(0) && line_of_play() == moves, "{board:?}");
        }
    }
}
