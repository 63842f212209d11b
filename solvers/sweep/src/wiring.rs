//! The region graph, laid out as the flat lists that a move runs through.

use std::ops::Range;

use floodlab_core::ones;
use floodlab_flood::{MAX_COLORS, RegionGraph};

/// Every number in these lists is a region of the graph, which [`Columns`](crate::columns::Columns) relies on.
///
/// Region 0 is flooded from the start, so it is a member of no color, and pads lists where any exposed region will do.
pub struct Wiring {
    pub regions: usize,
    /// The colors that appear outside region 0, in the order of their farthest regions. The engine knows a color by
    /// its index here.
    pub colors: Vec<Color>,
    /// The index of each region's color.
    pub color_of: Vec<u8>,
    /// Four neighbors of each region, with repeats if it has fewer.
    pub neighbors: Vec<[u32; 4]>,
    /// A region and three further neighbors, as often as it takes, by rising region.
    more_neighbors: Vec<[u32; 4]>,
    /// What begins or ends at each region, and after the last.
    marks: Vec<Mark>,
}

/// The regions that matter to one color, farthest first.
pub struct Color {
    /// The board's number for the color.
    pub number: u8,
    /// Its regions, padded to a multiple of four.
    pub members: Vec<u32>,
    /// Their neighbors.
    pub beside: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Mark {
    /// Where this region's entries in `more_neighbors` begin.
    more: u32,
    /// The lowest of the regions from here on and their neighbors.
    behind: u32,
    /// An end for the regions before this one and their neighbors.
    reach: u32,
}

impl Wiring {
    /// About the memory that the wiring of `graph` takes.
    pub fn bytes(graph: &RegionGraph) -> usize {
        80 * graph.regions()
    }

    pub fn new(graph: &RegionGraph) -> Self {
        let regions = graph.regions();
        let (mut count, mut last) = ([0_usize; MAX_COLORS], [0; MAX_COLORS]);
        for region in 1..regions {
            let color = usize::from(graph.color(region));
            (count[color], last[color]) = (count[color] + 1, region);
        }
        let mut numbers: Vec<usize> = (0..graph.colors()).filter(|&number| count[number] > 0).collect();
        numbers.sort_unstable_by_key(|&number| last[number]);
        let mut index_of = [0; MAX_COLORS];
        let colors = numbers.iter().enumerate().map(|(index, &number)| {
            index_of[number] = index as u8;
            let (members, beside) = (Vec::with_capacity(count[number] + 3), Vec::with_capacity(4 * count[number]));
            Color { number: number as u8, members, beside }
        });
        let mut wiring = Self {
            regions,
            colors: colors.collect(),
            color_of: (0..regions).map(|region| index_of[usize::from(graph.color(region))]).collect(),
            neighbors: Vec::with_capacity(regions),
            more_neighbors: Vec::with_capacity(regions),
            marks: Vec::with_capacity(regions + 1),
        };
        wiring.list_neighbors(graph);
        wiring.list_colors(graph);
        // `Columns` reads the regions in these lists without bounds checks.
        let lists = [wiring.neighbors.as_flattened(), wiring.more_neighbors.as_flattened()];
        let lists = lists.into_iter().chain(wiring.colors.iter().map(|color| &color.members[..]));
        assert!(lists.map(|list| list.iter().copied().fold(0, u32::max)).all(|highest| (highest as usize) < regions));
        wiring
    }

    fn list_neighbors(&mut self, graph: &RegionGraph) {
        let mut reach = 1;
        for region in 0..self.regions {
            let neighbors = graph.neighbors(region);
            let behind = neighbors.iter().fold(region as u32, |behind, &neighbor| behind.min(neighbor));
            self.marks.push(Mark { more: self.more_neighbors.len() as u32, behind, reach });
            reach = neighbors.iter().fold(reach, |reach, &neighbor| reach.max(neighbor + 1));
            let neighbor = |index: usize| neighbors.get(index).copied().unwrap_or(behind);
            self.neighbors.push([0, 1, 2, 3].map(neighbor));
            for index in (4..neighbors.len()).step_by(3) {
                self.more_neighbors.push([region as u32, neighbor(index), neighbor(index + 1), neighbor(index + 2)]);
            }
        }
        self.marks.push(Mark { more: self.more_neighbors.len() as u32, behind: self.regions as u32, reach });
        for region in (0..self.regions).rev() {
            self.marks[region].behind = self.marks[region].behind.min(self.marks[region + 1].behind);
        }
    }

    fn list_colors(&mut self, graph: &RegionGraph) {
        for region in (1..self.regions).rev() {
            self.colors[usize::from(self.color_of[region])].members.push(region as u32);
        }
        for region in (0..self.regions).rev() {
            let neighbors = graph.neighbors(region).iter().filter(|&&neighbor| neighbor > 0);
            let around = neighbors.fold(0, |colors, &neighbor| colors | 1 << self.color_of[neighbor as usize]);
            ones(around).for_each(|color| self.colors[color].beside.push(region as u32));
        }
        for Color { members, .. } in &mut self.colors {
            members.resize(members.len().next_multiple_of(4), 0);
        }
    }

    /// The neighbors of `regions` that `neighbors` has no room for: a region, then three of its neighbors.
    #[inline(always)]
    pub fn more_neighbors(&self, regions: &Range<usize>) -> &[[u32; 4]] {
        &self.more_neighbors[self.marks[regions.start].more as usize..self.marks[regions.end].more as usize]
    }

    /// The lowest of the regions from `start` on and their neighbors.
    #[inline(always)]
    pub fn behind(&self, start: usize) -> usize {
        self.marks[start].behind as usize
    }

    /// An end for the regions before `end` and their neighbors.
    #[inline(always)]
    pub fn reach(&self, end: usize) -> usize {
        self.marks[end].reach as usize
    }

    /// An end for the regions that one move and its eliminations expose, from sets that end at `end`.
    pub fn reach_with_eliminations(&self, end: usize) -> usize {
        let eliminate = |end: usize, color: &Color| {
            if (color.members[0] as usize) < end { end.max(color.beside[0] as usize + 1) } else { end }
        };
        self.colors.iter().fold(self.reach(end), eliminate)
    }

    /// The words that a set of regions takes.
    pub fn words(&self) -> usize {
        self.regions.div_ceil(64)
    }
}
