//! Flood-It played in place, where a move costs only the regions that it floods.

use std::borrow::Cow;

use floodlab_core::{Score, Walk, ones};

use crate::distances::{Distances, Rings};
use crate::{Move, RegionGraph};

/// On a board of more regions, measuring all distances for each move would take too long.
const MOST_EXACT_REGIONS: usize = 1 << 14;
/// How often such a board is measured, in as many moves as its farthest region is away.
const SURVEYS: usize = 48;

/// The exposed regions of one color, in the order they were exposed.
#[derive(Clone, Default)]
struct Queue {
    regions: Vec<u32>,
    /// This many are flooded. The rest wait for the color to be played.
    flooded: usize,
    waiting_weight: u64,
}

/// What it takes to undo a move.
struct Played {
    color: usize,
    flooded: usize,
    weight: u64,
    exposures: usize,
}

/// Flood-It from region 0 of a graph of one piece, as a [`Walk`].
pub struct FloodWalk<'g> {
    graph: &'g RegionGraph,
    is_exposed: Vec<bool>,
    queues: Vec<Queue>,
    /// The color of each region, in the order they were exposed.
    exposures: Vec<u8>,
    history: Vec<Played>,
    /// Each region's cells, until a survey puts there the number of regions whose way leads through it.
    weights: Cow<'g, [u32]>,
    weight_left: u64,
    /// At the first survey: the moves played, and the distance to the farthest region.
    first_survey: Option<(usize, usize)>,
    /// Those of this position, once they are asked for.
    distances: Option<Distances>,
}

impl<'g> FloodWalk<'g> {
    /// The position before the first move.
    pub fn new(graph: &'g RegionGraph) -> Self {
        let mut walk = Self {
            graph,
            is_exposed: vec![false; graph.regions()],
            queues: vec![Queue::default(); graph.colors()],
            exposures: Vec::with_capacity(graph.regions()),
            history: Vec::new(),
            weights: graph.areas().into(),
            weight_left: graph.areas().iter().copied().map(u64::from).sum(),
            first_survey: None,
            distances: None,
        };
        walk.expose(0);
        walk.play(graph.color(0));
        walk
    }

    fn expose(&mut self, region: u32) {
        if !std::mem::replace(&mut self.is_exposed[region as usize], true) {
            let color = self.graph.color(region as usize);
            let queue = &mut self.queues[usize::from(color)];
            queue.regions.push(region);
            queue.waiting_weight += u64::from(self.weights[region as usize]);
            self.exposures.push(color);
        }
    }

    /// The position after the moves from the start that leave no choice, and those moves.
    pub(crate) fn forced_opening(graph: &'g RegionGraph) -> (Self, Vec<Move>) {
        let (mut walk, mut moves) = (Self::new(graph), Vec::new());
        while let (Some(step), 1) = (walk.moves().next(), walk.moves().count()) {
            walk.play(step);
            moves.push(step);
        }
        (walk, moves)
    }

    /// The flooded regions and their neighbors.
    pub(crate) fn exposed(&self) -> impl Iterator<Item = u32> {
        self.queues.iter().flat_map(|queue| &queue.regions).copied()
    }

    /// The regions that are flooded.
    pub(crate) fn flooded(&self) -> impl Iterator<Item = u32> {
        self.queues.iter().flat_map(|queue| &queue.regions[..queue.flooded]).copied()
    }

    fn rings(&self) -> Rings<'g> {
        let front = self.queues.iter().flat_map(|queue| &queue.regions[queue.flooded..]).copied();
        Rings::new(self.graph, &self.is_exposed, front)
    }

    /// Weighs the regions so that the weight left is the sum of the distances. It remains so along the ways of this
    /// survey, which later moves may make longer than the shortest.
    fn survey(&mut self) {
        let (weights, farthest) = self.rings().traffic();
        for queue in &mut self.queues {
            let waiting = queue.regions[queue.flooded..].iter();
            queue.waiting_weight = waiting.map(|&region| u64::from(weights[region as usize])).sum();
        }
        self.weight_left = weights.iter().copied().map(u64::from).sum();
        self.weights = weights.into();
        self.first_survey.get_or_insert((self.history.len(), farthest));
    }
}

impl<'g> Walk for FloodWalk<'g> {
    type Move = Move;

    fn is_goal(&self) -> bool {
        self.weight_left == 0
    }

    fn moves(&self) -> impl Iterator<Item = Move> + use<'g> {
        let colors = (0..).zip(&self.queues).map(|(color, queue)| u64::from(queue.waiting_weight > 0) << color).sum();
        ones(colors).map(|color| color as Move)
    }

    fn play(&mut self, step: Move) {
        let (graph, color) = (self.graph, usize::from(step));
        let queue = &mut self.queues[color];
        let (waiting, weight) = (queue.flooded..queue.regions.len(), std::mem::take(&mut queue.waiting_weight));
        queue.flooded = waiting.end;
        self.distances = None;
        self.weight_left -= weight;
        self.history.push(Played { color, flooded: waiting.start, weight, exposures: self.exposures.len() });
        for index in waiting {
            let region = self.queues[color].regions[index];
            graph.neighbors(region as usize).iter().for_each(|&neighbor| self.expose(neighbor));
        }
    }

    fn undo(&mut self) {
        let Played { color, flooded, weight, exposures } = self.history.pop().expect("a move was played");
        for color in self.exposures.drain(exposures..) {
            let queue = &mut self.queues[usize::from(color)];
            let region = queue.regions.pop().expect("each exposure is in a queue") as usize;
            queue.waiting_weight -= u64::from(self.weights[region]);
            self.is_exposed[region] = false;
        }
        (self.queues[color].flooded, self.queues[color].waiting_weight) = (flooded, weight);
        self.weight_left += weight;
        self.distances = None;
    }

    fn settle(&mut self, score: Score) {
        let is_due = |(first, farthest)| (self.history.len() - first) * SURVEYS % farthest < SURVEYS;
        if score == Score::Distance && self.graph.regions() > MOST_EXACT_REGIONS && self.first_survey.is_none_or(is_due)
        {
            self.survey();
        }
    }

    fn score_after(&mut self, step: Move, score: Score) -> u64 {
        if score == Score::Cells || self.first_survey.is_some() {
            return self.weight_left - self.queues[usize::from(step)].waiting_weight;
        }
        let distances = self.distances.take().unwrap_or_else(|| self.rings().distances());
        self.distances.insert(distances).total_after(step)
    }

    fn position(&self) -> u64 {
        // Each move floods something, so no position comes twice.
        self.history.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{board, scrambled_board, small_boards};
    use crate::{ReplayError, replay};

    #[test]
    fn the_cells_left_match_a_replay_through_moves_and_undos() {
        for board in small_boards() {
            let graph = RegionGraph::new(&board);
            let (mut walk, mut moves) = (FloodWalk::new(&graph), Vec::new());
            while let Some(step) = walk.moves().last() {
                walk.moves().for_each(|other| _ = walk.score_after(other, Score::Distance));
                moves.push(step);
                let left = match replay(&board, &moves) {
                    Err(ReplayError::Unfinished { left, .. }) => left as u64,
                    _ => 0,
                };
                assert_eq!(walk.score_after(step, Score::Cells), left);
                walk.play(step);
            }
            assert!(walk.is_goal() && replay(&board, &moves).is_ok());
        }
    }

    #[test]
    fn the_distance_score_adds_up_the_regions_left() {
        let graph = RegionGraph::new(&board("012201"));
        assert_eq!(FloodWalk::new(&graph).score_after(1, Score::Distance), 1 + 2 + 3);
    }

    #[test]
    fn one_search_gives_the_distances_after_every_move() {
        for board in small_boards().chain([scrambled_board(30, 30, 12, 1)]) {
            let graph = RegionGraph::new(&board);
            let mut walk = FloodWalk::new(&graph);
            while let Some(last) = walk.moves().last() {
                for step in walk.moves() {
                    let score = walk.score_after(step, Score::Distance);
                    walk.play(step);
                    assert_eq!(score, walk.rings().traffic().0.into_iter().map(u64::from).sum::<u64>());
                    walk.undo();
                }
                walk.play(last);
            }
        }
    }

    #[test]
    fn a_larger_board_is_surveyed_no_more_often() {
        for side in [170, 340] {
            let board = scrambled_board(side, side, 6, 1);
            let graph = RegionGraph::new(&board);
            let (mut walk, mut moves, mut surveys) = (FloodWalk::new(&graph), Vec::new(), 0);
            while !walk.is_goal() {
                let before = walk.weights.as_ptr();
                walk.settle(Score::Distance);
                surveys += usize::from(walk.weights.as_ptr() != before);
                moves.extend(walk.moves().min_by_key(|&step| walk.score_after(step, Score::Distance)));
                walk.play(moves[moves.len() - 1]);
            }
            assert!(replay(&board, &moves).is_ok() && moves.len() < 2 * side, "{}", moves.len());
            assert!((SURVEYS..3 * SURVEYS).contains(&surveys), "{surveys}");
        }
    }
}
