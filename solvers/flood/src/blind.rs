//! The blind bound on lists of regions, where a move costs only what it floods. Small boards count it on bits.

use floodlab_core::ones;

use crate::region_set::{RegionSet, Words};
use crate::{MAX_COLORS, RegionGraph};

/// A position in which a move may play all colors at once.
pub struct BlindFlood<'g, W> {
    graph: &'g RegionGraph,
    exposed: RegionSet<W>,
    /// The exposed regions that may have a neighbor left to expose.
    waiting: Vec<u32>,
    /// For each color, its regions that are not exposed.
    hidden: [u32; MAX_COLORS],
}

impl<'g, W: Words> BlindFlood<'g, W> {
    /// `hidden` counts the regions of each color, the `exposed` ones too.
    pub fn new(graph: &'g RegionGraph, exposed: RegionSet<W>, mut hidden: [u32; MAX_COLORS]) -> Self {
        let mut waiting = Vec::with_capacity(64 * exposed.words().len());
        exposed.regions().for_each(|region| {
            hidden[usize::from(graph.color(region))] -= 1;
            waiting.push(region as u32);
        });
        Self { graph, exposed, waiting, hidden }
    }

    /// The moves that flood the `remaining` colors, counted up to about `most`. With `finishing`, a color that can be
    /// finished must be, in a move of its own.
    pub fn moves(mut self, mut remaining: u64, finishing: bool, most: usize) -> usize {
        let (mut moves, mut next) = (0, Vec::with_capacity(self.waiting.capacity()));
        while remaining != 0 && moves < most {
            let finished = ones(remaining).fold(0, |found, color| found | u64::from(self.hidden[color] == 0) << color);
            remaining &= !finished;
            let (played, cost) = if finishing && finished != 0 { (finished, finished.count_ones()) } else { (!0, 1) };
            moves += cost as usize;
            for region in self.waiting.drain(..) {
                if played >> self.graph.color(region as usize) & 1 == 0 {
                    next.push(region);
                    continue;
                }
                for &neighbor in self.graph.neighbors(region as usize) {
                    // Pushing and taking back spares a branch that cannot be predicted.
                    let is_new = self.exposed.insert_new(neighbor);
                    next.push(neighbor);
                    next.truncate(next.len() - usize::from(!is_new));
                    self.hidden[usize::from(self.graph.color(neighbor as usize))] -= u32::from(is_new);
                }
            }
            std::mem::swap(&mut self.waiting, &mut next);
        }
        moves
    }
}
