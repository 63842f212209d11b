//! Flood-It played in place, where a move costs only the regions that it floods.

use floodlab_core::{Score, Walk, ones};

use crate::{Move, RegionGraph};

/// The exposed regions of one color, in the order they were exposed.
#[derive(Clone, Default)]
struct Queue {
    regions: Vec<u32>,
    /// This many are flooded. The rest wait for the color to be played.
    flooded: usize,
    waiting_cells: u64,
}

/// What it takes to undo a move.
struct Played {
    color: usize,
    flooded: usize,
    cells: u64,
    exposures: usize,
}

pub struct FloodWalk<'g> {
    graph: &'g RegionGraph,
    is_exposed: Vec<bool>,
    queues: Vec<Queue>,
    /// The color of each region, in the order they were exposed.
    exposures: Vec<u8>,
    history: Vec<Played>,
    cells_left: u64,
}

impl<'g> FloodWalk<'g> {
    pub fn new(graph: &'g RegionGraph) -> Self {
        let mut walk = Self {
            graph,
            is_exposed: vec![false; graph.regions()],
            queues: vec![Queue::default(); graph.colors()],
            exposures: Vec::with_capacity(graph.regions()),
            history: Vec::new(),
            cells_left: (0..graph.regions()).map(|region| u64::from(graph.area(region))).sum(),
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
            queue.waiting_cells += u64::from(self.graph.area(region as usize));
            self.exposures.push(color);
        }
    }

    /// The sum of the distances from the flood to the other regions.
    fn total_distance(&self) -> u64 {
        let mut seen = self.is_exposed.clone();
        let mut found: Vec<u32> =
            self.queues.iter().flat_map(|queue| &queue.regions[queue.flooded..]).copied().collect();
        let (mut done, mut distance, mut total) = (0, 1, 0);
        while done < found.len() {
            let ring = done..found.len();
            (done, total, distance) = (ring.end, total + distance * ring.len() as u64, distance + 1);
            for index in ring {
                let neighbors = self.graph.neighbors(found[index] as usize).iter();
                found.extend(neighbors.filter(|&&region| !std::mem::replace(&mut seen[region as usize], true)));
            }
        }
        total
    }
}

impl<'g> Walk for FloodWalk<'g> {
    type Move = Move;

    fn is_goal(&self) -> bool {
        self.cells_left == 0
    }

    fn moves(&self) -> impl Iterator<Item = Move> + use<'g> {
        let colors = (0..).zip(&self.queues).map(|(color, queue)| u64::from(queue.waiting_cells > 0) << color).sum();
        ones(colors).map(|color| color as Move)
    }

    fn play(&mut self, step: Move) {
        let (graph, color) = (self.graph, usize::from(step));
        let queue = &mut self.queues[color];
        let (waiting, cells) = (queue.flooded..queue.regions.len(), std::mem::take(&mut queue.waiting_cells));
        queue.flooded = waiting.end;
        self.cells_left -= cells;
        self.history.push(Played { color, flooded: waiting.start, cells, exposures: self.exposures.len() });
        for index in waiting {
            let region = self.queues[color].regions[index];
            graph.neighbors(region as usize).iter().for_each(|&neighbor| self.expose(neighbor));
        }
    }

    fn undo(&mut self) {
        let Played { color, flooded, cells, exposures } = self.history.pop().expect("a move was played");
        for color in self.exposures.drain(exposures..) {
            let queue = &mut self.queues[usize::from(color)];
            let region = queue.regions.pop().expect("each exposure is in a queue") as usize;
            queue.waiting_cells -= u64::from(self.graph.area(region));
            self.is_exposed[region] = false;
        }
        (self.queues[color].flooded, self.queues[color].waiting_cells) = (flooded, cells);
        self.cells_left += cells;
    }

    fn score_after(&mut self, step: Move, score: Score) -> u64 {
        match score {
            Score::Cells => self.cells_left - self.queues[usize::from(step)].waiting_cells,
            Score::Distance => {
                self.play(step);
                let total = self.total_distance();
                self.undo();
                total
            }
        }
    }

    fn position(&self) -> u64 {
        self.cells_left
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{board, small_boards};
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
}
