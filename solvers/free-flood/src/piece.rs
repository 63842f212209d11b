//! One piece of a board as a graph of regions, at any point in the game.

use std::ops::Range;
use std::sync::Arc;

use floodlab_core::{Budget, Graph, Topology};
use floodlab_flood::MAX_COLORS;

use crate::{Move, Regions};

const UNSEEN: u32 = u32::MAX;
/// The search for a center gets as many rounds as have this many regions in all, but no fewer than the number below.
const MOST_CENTER_WORK: usize = 1 << 18;
const FEWEST_CENTER_ROUNDS: usize = 6;

/// Connected regions, of which no two that touch have the same color.
pub struct Piece {
    pub graph: Arc<Graph>,
    pub colors: Vec<u8>,
    /// The first cell of each region.
    pub cells: Vec<u32>,
}

/// A move that joins regions.
pub struct Join {
    pub step: Move,
    pub region: usize,
    /// The number of neighbors that it takes.
    pub gain: usize,
}

/// Where a piece is nearest to all of itself.
pub struct Center {
    pub region: usize,
    /// No region has all others within less. Only on a large piece may this be below the true radius.
    pub radius: usize,
    /// For each region, a distance that some other has from it.
    pub reach: Vec<u32>,
}

impl Piece {
    /// The piece with this `range` of `regions`, before any move.
    pub fn new(regions: &Regions, range: Range<usize>) -> Self {
        let (graph, first) = (&regions.graph, range.start as u32);
        let edges = range.clone().flat_map(|region| {
            let earlier = graph.neighbors(region).iter().filter(move |&&other| (other as usize) < region);
            earlier.map(move |other| [other - first, region as u32 - first])
        });
        let (colors, cells) = range.map(|region| (graph.color(region), regions.cell(region))).unzip();
        Self::of(colors, cells, &Vec::from_iter(edges))
    }

    fn of(colors: Vec<u8>, cells: Vec<u32>, edges: &[[u32; 2]]) -> Self {
        let graph = Graph::new(colors.len(), edges).expect("a piece is no larger than its board").into();
        Self { graph, colors, cells }
    }

    pub fn regions(&self) -> usize {
        self.colors.len()
    }

    /// The position in which these regions have `colors`.
    pub fn painted(&self, colors: &[u8]) -> Position {
        let count = self.regions();
        let (mut region_of, mut listed_by) = (vec![UNSEEN; count], vec![UNSEEN; count]);
        let (mut new_colors, mut cells) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut edges, mut waiting) = (Vec::with_capacity(self.graph.edges()), Vec::new());
        for first in 0..count {
            if region_of[first] != UNSEEN {
                continue;
            }
            let (region, mut cell) = (cells.len() as u32, u32::MAX);
            region_of[first] = region;
            waiting.push(first);
            while let Some(part) = waiting.pop() {
                cell = cell.min(self.cells[part]);
                for other in self.graph.neighbors(part).iter().map(|&other| other as usize) {
                    let known = region_of[other];
                    if known == UNSEEN && colors[other] == colors[first] {
                        region_of[other] = region;
                        waiting.push(other);
                    } else if known < region && std::mem::replace(&mut listed_by[known as usize], region) != region {
                        edges.push([known, region]);
                    }
                }
            }
            new_colors.push(colors[first]);
            cells.push(cell);
        }
        Position { piece: Self::of(new_colors, cells, &edges), region_of }
    }

    /// Every move that joins regions, lowest first.
    pub fn joins(&self) -> Vec<Join> {
        let (mut joins, mut gains) = (Vec::with_capacity(2 * self.graph.edges()), [0; MAX_COLORS]);
        for region in 0..self.regions() {
            let colors = self.graph.neighbors(region).iter().map(|&other| self.colors[other as usize]);
            colors.clone().for_each(|color| gains[usize::from(color)] += 1);
            let join = |color: u8| {
                let gain = std::mem::take(&mut gains[usize::from(color)]);
                (gain > 0).then_some(Join { step: (self.cells[region], color), region, gain })
            };
            joins.extend(colors.filter_map(join));
        }
        joins.sort_unstable_by_key(|join| join.step);
        joins
    }

    /// The distance of each region from the nearest of `sources`, and a region that is farthest.
    pub fn distances(&self, sources: impl IntoIterator<Item = u32>) -> (Vec<u32>, usize) {
        let (mut distances, mut queue) = (vec![UNSEEN; self.regions()], Vec::with_capacity(self.regions()));
        queue.extend(sources.into_iter().inspect(|&source| distances[source as usize] = 0));
        let mut next = 0;
        while let Some(&region) = queue.get(next) {
            next += 1;
            for &other in self.graph.neighbors(region as usize) {
                if distances[other as usize] == UNSEEN {
                    distances[other as usize] = distances[region as usize] + 1;
                    queue.push(other);
                }
            }
        }
        (distances, queue[next - 1] as usize)
    }

    /// Tries the region that seems most central, and then measures from the one farthest from it, which rules out
    /// many others (Dragan, Habib and Viennot, 2018). A few rounds are usually enough for a proof.
    pub fn center(&self, budget: &Budget) -> Center {
        let rounds = (MOST_CENTER_WORK / self.regions()).max(FEWEST_CENTER_ROUNDS);
        let mut reach = vec![0; self.regions()];
        let (mut best, mut likeliest) = ((UNSEEN, 0), (0, 0));
        for _ in 0..rounds {
            let (distances, farthest) = self.distances([likeliest.1 as u32]);
            best = best.min((distances[farthest], likeliest.1));
            if best.0 == likeliest.0 {
                break;
            }
            let (from_farthest, _) = self.distances([farthest as u32]);
            reach.iter_mut().zip(from_farthest).for_each(|(reach, distance)| *reach = distance.max(*reach));
            likeliest = reach.iter().copied().zip(0..).min().expect("a piece has a region");
            if best.0 == likeliest.0 || rounds == FEWEST_CENTER_ROUNDS && budget.check_time().is_err() {
                break;
            }
        }
        Center { region: best.1, radius: likeliest.0 as usize, reach }
    }

    /// The piece as a game of Flood-It, with a cell for each region.
    pub fn flood_from(&self, region: usize) -> floodlab_flood::Board {
        let graph = Topology::Graph(self.graph.clone());
        floodlab_flood::Board::new(graph, self.palette(), self.colors.clone(), region).expect("a piece has no walls")
    }

    /// The number of colors up to its highest.
    pub fn palette(&self) -> usize {
        self.colors.iter().max().map_or(0, |&color| usize::from(color) + 1)
    }
}

/// A piece after some moves.
pub struct Position {
    pub piece: Piece,
    /// The region that each of the first ones has become part of.
    region_of: Vec<u32>,
}

impl Position {
    /// Plays `join` on the `colors` of the first regions.
    pub fn play(&self, join: &Join, colors: &mut [u8]) {
        let parts = colors.iter_mut().zip(&self.region_of).filter(|(_, region)| **region as usize == join.region);
        parts.for_each(|(color, _)| *color = join.step.1);
    }
}

/// Whether a piece whose first regions have these `colors` has become one region.
pub fn is_finished(colors: &[u8]) -> bool {
    colors.iter().all(|&color| color == colors[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::endless_boards;

    #[test]
    fn the_center_is_that_of_a_search_from_every_region() {
        for board in endless_boards(1 << 50).take(300) {
            let regions = Regions::new(&board);
            for piece in regions.pieces().map(|range| Piece::new(&regions, range)) {
                let reach = |region: usize| piece.distances([region as u32]).0.into_iter().max().unwrap() as usize;
                let Center { region, radius, .. } = piece.center(&Budget::unlimited());
                assert_eq!([radius, reach(region)], [(0..piece.regions()).map(reach).min().unwrap(); 2]);
            }
        }
    }
}
