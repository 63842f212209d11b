//! A piece's graph as sets, and the bound on the moves that are left once a set is one region.

use super::Set;
use crate::piece::Piece;

/// What the levels need to know of a piece of at most `64 * N` regions.
pub struct Atlas<const N: usize> {
    pub all: Set<N>,
    /// The regions of each color.
    pub colored: Vec<Set<N>>,
    /// For each distance up to the longest, and each region, the regions that are no farther from it.
    balls: Vec<Vec<Set<N>>>,
}

impl<const N: usize> Atlas<N> {
    pub fn new(piece: &Piece) -> Self {
        let regions = piece.regions();
        let set = |members: &mut dyn Iterator<Item = u32>| Set::new(regions, members);
        let mut colored = vec![Set::EMPTY; piece.palette()];
        (0..).zip(&piece.colors).for_each(|(region, &color)| colored[usize::from(color)].insert(region));
        let all = set(&mut (0..regions as u32));
        let mut balls = vec![Vec::from_iter((0..regions as u32).map(|region| set(&mut [region].into_iter())))];
        while let Some(last) = balls.last().filter(|last| balls.len() < 2 || last.iter().any(|&ball| ball != all)) {
            let widen = |region| {
                let neighbors = piece.graph.neighbors(region).iter();
                neighbors.fold(last[region], |ball, &other| ball.union(&last[other as usize]))
            };
            balls.push((0..regions).map(widen).collect());
        }
        Self { all, colored, balls }
    }

    /// The set with all that touches it.
    pub fn around(&self, set: Set<N>) -> Set<N> {
        let near = &self.balls[1];
        set.regions().fold(set, |around, region| around.union(&near[region]))
    }

    /// What lies outside `set` of each color that has something there, but for this `color`. Each takes a move.
    pub fn other_colors(&self, set: Set<N>, color: u8) -> impl Iterator<Item = Set<N>> {
        let others = (0..).zip(&self.colored).filter(move |&(other, _)| other != color);
        others.map(move |(_, regions)| regions.without(&set)).filter(|left| !left.is_empty())
    }

    /// If the radius is at most `radius` once `set` is one region, how far from done that looks. A superset passes too,
    /// and looks nearer. `beyond` is working space: for each distance from the set, the regions that are farther.
    pub fn outlook(&self, set: Set<N>, radius: usize, beyond: &mut Vec<Set<N>>) -> Option<u32> {
        beyond.clear();
        let (mut ring, mut hidden) = (set, self.all.without(&set));
        while !hidden.is_empty() {
            beyond.push(hidden);
            ring = self.around(ring).intersection(&hidden);
            hidden = hidden.without(&ring);
        }
        let score = || (1..).zip(&*beyond).map(|(distance, hidden)| distance * hidden.count() as u32).sum();
        (beyond.len() <= radius || self.has_center_outside(beyond, radius)).then(score)
    }

    /// Whether some region outside the set is within `radius` of all others, directly or through the set.
    fn has_center_outside(&self, beyond: &[Set<N>], radius: usize) -> bool {
        let balls = &self.balls[radius.min(self.balls.len() - 1)];
        (1..=radius).any(|distance| {
            let ring = beyond[distance - 1].without(&beyond[distance]);
            ring.regions().any(|center| beyond[radius - distance].is_subset(&balls[center]))
        })
    }
}
