//! The far regions that steer the search, and the distances to them.

use std::hint::black_box;

use floodlab_core::{Budget, Limit};
use floodlab_flood::RegionGraph;

use crate::band::{Band, LANES};

/// The length of a list with an entry for each target. The last entry is spare.
pub const TARGETS: usize = 32;
/// The distance to a target that is absent, or that only a way through the flood leads to.
pub const FAR: i32 = 1 << 29;
/// In place of a distance: a search must not enter the region.
const CLOSED: i32 = -1;
/// The regions that a search takes from its queue at once.
const BATCH: usize = 128;

/// From one region to each target.
pub type Distances = [i32; TARGETS];

/// The targets of one stage of the search.
pub struct Targets {
    /// For each region, the low bytes of its distances. A neighbor's differ by at most 1, and so give the rest.
    low_bytes: Vec<[u8; TARGETS]>,
    /// Deepest first.
    chosen: Vec<Candidate>,
    /// The number of targets to choose.
    most: usize,
    /// The share of their depth that is left when they are chosen anew.
    renewal: f32,
    distance: Vec<i32>,
    queue: Vec<u32>,
}

/// A hidden region that may become a target.
#[derive(Clone, Copy)]
struct Candidate {
    region: u32,
    /// Its distance from the flood at the start of the stage.
    depth: i32,
    /// The least that a way to a target grows by passing through it.
    detour: i32,
}

/// A target that some state has yet to expose.
pub struct Open {
    /// Its entry in [`Distances`].
    pub number: usize,
    /// Its distance from the nearest region that any state has exposed.
    pub distance: i32,
    /// Its distance from the flood at the start of the stage.
    pub depth: i32,
}

impl Targets {
    /// The memory that targets hold for each region.
    pub const REGION_BYTES: usize = TARGETS + 12 + size_of::<Candidate>();

    /// No targets yet. A wider beam affords more of them, and shorter stages.
    pub fn new(regions: usize, width: usize) -> Self {
        Self {
            low_bytes: vec![[0; TARGETS]; regions],
            chosen: Vec::new(),
            most: width.clamp(8, TARGETS - 1),
            renewal: (width as f32 / (width + 64) as f32).min(0.75),
            distance: vec![FAR; regions],
            queue: vec![0; regions + 1],
        }
    }

    /// The open targets, of which there is at least one. If the flood has come near them all, a new stage begins, with
    /// targets that the unsolved `state` hides.
    #[inline(always)]
    pub fn update(&mut self, band: &mut Band, state: usize, budget: &Budget) -> Result<Vec<Open>, Limit> {
        let open = self.open(band);
        if open.iter().any(|target| target.distance as f32 > self.renewal * self.chosen[0].depth as f32) {
            return Ok(open);
        }
        self.choose(band, state, budget)?;
        Ok(self.open(band))
    }

    #[inline(always)]
    fn open(&self, band: &Band) -> Vec<Open> {
        let mut nearest = [FAR; TARGETS];
        for (slot, distances) in band.slots.iter().zip(&band.distances) {
            let unreached = if slot.is_reached { 0 } else { FAR };
            for (nearest, distance) in nearest.iter_mut().zip(distances) {
                *nearest = (distance | unreached).min(*nearest);
            }
        }
        let open = self.chosen.iter().enumerate().filter(|(_, target)| !band.is_common(target.region));
        open.map(|(number, target)| Open { number, distance: nearest[number], depth: target.depth }).collect()
    }

    /// The distances of `region`, given those of a neighbor.
    #[inline(always)]
    pub fn distances(&self, region: u32, neighbor: &Distances) -> Distances {
        let low = &self.low_bytes[region as usize];
        let mut distances = *neighbor;
        for (distance, low) in distances.iter_mut().zip(low) {
            *distance += i32::from(low.wrapping_sub(*distance as u8) as i8);
        }
        distances
    }

    /// Takes, each time, the region that is farthest off the ways to the other targets, with a liking for deep ones.
    fn choose(&mut self, band: &mut Band, state: usize, budget: &Budget) -> Result<(), Limit> {
        let (graph, block) = (band.graph, &band.blocks[state / LANES]);
        let exposed = band.slots.iter().zip(block).filter(|&(_, word)| word >> (state % LANES) & 1 == 1);
        let sources = Vec::from_iter(exposed.map(|(slot, _)| slot.region));
        for slot in &band.slots {
            let behind = graph.neighbors(slot.region as usize).iter().filter(|&&region| band.is_behind(region));
            behind.for_each(|&region| self.distance[region as usize] = CLOSED);
        }
        let found = self.search(graph, &sources, budget)?;
        let mut left = self.queue[..found].to_vec();
        // In order, the passes over them read memory in order.
        left.sort_unstable();
        let depth = |region: u32| self.distance[region as usize];
        let is_peak = |&&region: &&u32| {
            depth(region) > 0 && graph.neighbors(region as usize).iter().all(|&other| depth(other) <= depth(region))
        };
        let candidate = |&region: &u32| Candidate { region, depth: depth(region), detour: 2 * depth(region) };
        let mut candidates = Vec::from_iter(left.iter().filter(is_peak).map(candidate));
        left.iter().for_each(|&region| self.distance[region as usize] = FAR);

        self.chosen.clear();
        band.distances.fill([FAR; TARGETS]);
        let worth = |candidate: &&Candidate| i128::from(candidate.detour) * i128::from(candidate.depth).pow(2);
        for target in 0..self.most {
            let Some(&best @ Candidate { region, depth, .. }) = candidates.iter().max_by_key(worth) else { break };
            self.chosen.push(best);
            self.search(graph, &[region], budget)?;
            candidates.retain_mut(|other| {
                other.detour = other.detour.min(other.depth + self.distance[other.region as usize] - depth);
                other.detour > 0
            });
            for (slot, distances) in band.slots.iter().zip(&mut band.distances) {
                distances[target] = self.distance[slot.region as usize];
            }
            for &region in &left {
                self.low_bytes[region as usize][target] = self.distance[region as usize] as u8;
                self.distance[region as usize] = FAR;
            }
        }
        Ok(())
    }

    /// Finds the distances from `sources` breadth first, and returns how many regions that put in the queue.
    fn search(&mut self, graph: &RegionGraph, sources: &[u32], budget: &Budget) -> Result<usize, Limit> {
        let (distance, queue) = (&mut self.distance[..], &mut self.queue[..]);
        queue[..sources.len()].copy_from_slice(sources);
        sources.iter().for_each(|&region| distance[region as usize] = 0);
        let (mut done, mut found, mut checked) = (0, sources.len(), 0);
        let (mut lists, mut neighbors) = (Vec::new(), Vec::new());
        while done < found {
            if done >= checked {
                budget.check_time()?;
                checked += 1 << 16;
            }
            // A batch at one distance goes through short loops, in which many cache misses overlap.
            let next = distance[queue[done] as usize] + 1;
            let batch = &queue[done..found.min(done + BATCH)];
            let batch = &batch[..batch.partition_point(|&region| distance[region as usize] < next)];
            done += batch.len();
            lists.clear();
            lists.extend(batch.iter().map(|&region| graph.neighbors(region as usize)));
            black_box(lists.iter().filter_map(|list| list.first()).fold(0, |sum, first| sum ^ first));
            neighbors.clear();
            lists.iter().for_each(|list| neighbors.extend_from_slice(list));
            for &neighbor in &neighbors {
                let known = distance[neighbor as usize];
                (distance[neighbor as usize], queue[found]) = (known.min(next), neighbor);
                found += usize::from(known == FAR);
            }
        }
        Ok(found)
    }
}
