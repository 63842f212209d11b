//! One flood, played to the end in time linear in the graph.

use std::mem::{replace, take};

use floodlab_flood::{Move, RegionGraph};

/// A flood that plays each color as soon as all its regions are exposed.
struct Playout<'g> {
    graph: &'g RegionGraph,
    is_exposed: Vec<bool>,
    /// For each color: its regions that are exposed and not flooded.
    waiting: Vec<Vec<u32>>,
    hidden: Vec<usize>,
    moves: Vec<Move>,
}

impl<'g> Playout<'g> {
    fn new(graph: &'g RegionGraph) -> Self {
        let (mut is_exposed, mut hidden) = (vec![false; graph.regions()], vec![0; graph.colors()]);
        (1..graph.regions()).for_each(|region| hidden[usize::from(graph.color(region))] += 1);
        is_exposed[0] = true;
        let mut playout = Self { graph, is_exposed, waiting: vec![Vec::new(); graph.colors()], hidden, moves: vec![] };
        playout.flood(&[0]);
        playout
    }

    fn flood(&mut self, regions: &[u32]) {
        for &neighbor in regions.iter().flat_map(|&region| self.graph.neighbors(region as usize)) {
            if !replace(&mut self.is_exposed[neighbor as usize], true) {
                let color = usize::from(self.graph.color(neighbor as usize));
                self.waiting[color].push(neighbor);
                self.hidden[color] -= 1;
            }
        }
    }

    fn play(&mut self, color: usize) {
        let regions = take(&mut self.waiting[color]);
        self.flood(&regions);
        self.moves.push(color as Move);
    }

    fn playable(&self) -> impl Iterator<Item = usize> {
        (0..self.waiting.len()).filter(|&color| !self.waiting[color].is_empty())
    }

    /// Plays the eliminations, and returns the color with the most regions waiting, unless the board is solved.
    fn eliminate(&mut self) -> Option<usize> {
        loop {
            let Some(color) = self.playable().find(|&color| self.hidden[color] == 0) else {
                return self.playable().max_by_key(|&color| self.waiting[color].len());
            };
            self.play(color);
        }
    }
}

/// A whole solution: the `paid` moves with their eliminations, and then always the color that floods the most regions.
pub fn complete(graph: &RegionGraph, paid: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let (mut playout, mut paid) = (Playout::new(graph), paid.into_iter());
    while let Some(fullest) = playout.eliminate() {
        playout.play(paid.next().map_or(fullest, usize::from));
    }
    playout.moves
}

/// The length of a solution if one move could play all colors at once, unless it finishes a color. None is shorter.
pub fn blind_bound(graph: &RegionGraph) -> usize {
    let (mut playout, mut blind_moves, mut regions) = (Playout::new(graph), 0, Vec::new());
    while playout.eliminate().is_some() {
        regions.clear();
        playout.waiting.iter_mut().for_each(|waiting| regions.append(waiting));
        playout.flood(&regions);
        blind_moves += 1;
    }
    blind_moves + playout.moves.len()
}
