//! The distances from a flood to the other regions, and what each move does to them.

use floodlab_core::ones;

use crate::{Move, RegionGraph};

const UNSEEN: u32 = u32::MAX;

/// The sum of the distances, and for each color the regions that have a shortest way which starts with it.
pub struct Distances {
    total: u64,
    nearer: Vec<u32>,
}

impl Distances {
    /// A move brings just those regions one step nearer.
    pub fn total_after(&self, step: Move) -> u64 {
        self.total - u64::from(self.nearer[usize::from(step)])
    }
}

/// A breadth-first search from the regions that touch a flood.
pub struct Rings<'g> {
    graph: &'g RegionGraph,
    /// For each region, its place in `found`, or 0 if it is flooded.
    place: Vec<u32>,
    /// The regions by distance, with room for one more.
    found: Vec<u32>,
    count: usize,
}

impl<'g> Rings<'g> {
    pub fn new(graph: &'g RegionGraph, is_exposed: &[bool], front: impl Iterator<Item = u32>) -> Self {
        let place = is_exposed.iter().map(|&is_exposed| if is_exposed { 0 } else { UNSEEN }).collect();
        let mut found = vec![0; graph.regions()];
        let count = found.iter_mut().zip(front).map(|(slot, region)| *slot = region).count();
        Self { graph, place, found, count }
    }

    /// Calls `link` with the places of the ends of each edge, whether it leads outward, and whether it is the first to
    /// get there. Returns the sum of the distances and the largest. The loop has no branch that cannot be predicted.
    #[inline]
    fn spread(&mut self, mut link: impl FnMut(usize, usize, bool, bool)) -> (u64, usize) {
        let (place, found, mut count) = (&mut self.place[..], &mut self.found[..], self.count);
        let (mut ring, mut distance, mut total) = (0..count, 0, 0);
        while !ring.is_empty() {
            distance += 1;
            total += distance as u64 * ring.len() as u64;
            for from in ring.clone() {
                for &region in self.graph.neighbors(found[from] as usize) {
                    let known = place[region as usize];
                    let to = known.min(count as u32);
                    (place[region as usize], found[count]) = (to, region);
                    count += usize::from(known == UNSEEN);
                    link(from, to as usize, to as usize >= ring.end, known == UNSEEN);
                }
            }
            ring = ring.end..count;
        }
        self.count = count;
        (total, distance)
    }

    pub fn distances(mut self) -> Distances {
        // By place, the colors with which a shortest way starts.
        let mut firsts = vec![0_u64; self.found.len()];
        (0..self.count).for_each(|place| firsts[place] = 1 << self.graph.color(self.found[place] as usize));
        let (total, _) = self.spread(|from, to, is_outward, _| firsts[to] |= firsts[from] * u64::from(is_outward));
        let mut nearer = vec![0; self.graph.colors()];
        for run in firsts[..self.count].chunk_by(u64::eq) {
            ones(run[0]).for_each(|color| nearer[color] += run.len() as u32);
        }
        Distances { total, nearer }
    }

    /// Gives each region one shortest way. Returns how many of these pass or end at each region, and the longest's length.
    pub fn traffic(mut self) -> (Vec<u32>, usize) {
        let (front, mut parent) = (self.count, vec![0; self.found.len()]);
        // An edge that finds nothing new writes to the first place, which has no parent.
        let (_, farthest) = self.spread(|from, to, _, is_first| parent[to * usize::from(is_first)] = from as u32);
        let Self { place: mut traffic, found, count, .. } = self;
        traffic.fill(0);
        for place in (0..count).rev() {
            traffic[found[place] as usize] += 1;
            if place >= front {
                traffic[found[parent[place] as usize] as usize] += traffic[found[place] as usize];
            }
        }
        (traffic, farthest)
    }
}
