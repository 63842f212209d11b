//! The cores of one level, indexed to find those that can join a group.

use super::Set;

/// Some of a block's cores.
type Lanes = Set<8>;
const LANES: usize = 512;

/// A group that no other of its level covers, whatever its color, so that it is worth recoloring.
#[derive(Clone, Copy)]
pub struct Core<const N: usize> {
    /// The number of its group.
    pub group: u32,
    pub set: Set<N>,
    /// The set, and all that touches it.
    pub near: Set<N>,
}

/// What a core must be like.
pub struct Wanted<'a, const N: usize> {
    /// It holds none of these.
    pub avoided: Set<N>,
    /// It touches one of these.
    pub touched: Set<N>,
    /// It holds all of each of these sets, but for `spared` of them.
    pub covered: &'a [Set<N>],
    pub spared: usize,
}

pub struct Cores<const N: usize> {
    pub all: Vec<Core<N>>,
    blocks: Vec<Block>,
}

/// For each region, the cores that hold it, and those that only touch it.
struct Block {
    holding: Vec<Lanes>,
    touching: Vec<Lanes>,
}

impl<const N: usize> Cores<N> {
    pub fn new(all: Vec<Core<N>>, regions: usize) -> Self {
        let transpose = |cores: &[Core<N>]| {
            let (mut holding, mut touching) = (vec![Lanes::EMPTY; regions], vec![Lanes::EMPTY; regions]);
            for (lane, core) in (0..).zip(cores) {
                core.set.regions().for_each(|region| holding[region].insert(lane));
                core.near.without(&core.set).regions().for_each(|region| touching[region].insert(lane));
            }
            Block { holding, touching }
        };
        Self { blocks: all.chunks(LANES).map(transpose).collect(), all }
    }

    /// Calls `visit` with each core that is as `wanted`.
    pub fn each(&self, wanted: &Wanted<N>, mut visit: impl FnMut(&Core<N>)) {
        for (block, cores) in self.blocks.iter().zip(self.all.chunks(LANES)) {
            block.matching(wanted).regions().for_each(|lane| visit(&cores[lane]));
        }
    }
}

impl Block {
    fn matching<const N: usize>(&self, wanted: &Wanted<N>) -> Lanes {
        let any =
            |set: Set<N>, columns: &[Lanes]| set.regions().fold(Lanes::EMPTY, |lanes, at| lanes.union(&columns[at]));
        let lanes = any(wanted.touched, &self.touching).without(&any(wanted.avoided, &self.holding));
        let Some(needed) = wanted.covered.len().checked_sub(wanted.spared + 1) else { return lanes };
        // Of any `spared + 1` of the sets, a core must hold one. The others are left to the bound.
        let all = |set: &Set<N>| set.regions().fold(lanes, |lanes, region| lanes.intersection(&self.holding[region]));
        wanted.covered[needed..].iter().fold(Lanes::EMPTY, |lanes, set| lanes.union(&all(set)))
    }
}
