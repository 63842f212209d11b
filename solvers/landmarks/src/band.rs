//! The regions along the front of the flood, which are all that the states of a layer differ in.

use floodlab_core::ones;
use floodlab_flood::RegionGraph;

use crate::targets::{Distances, Targets};

/// The states in a block.
pub const LANES: usize = 64;
/// In place of a slot: the region has not come into the band yet.
const AHEAD: u32 = u32::MAX;
/// In place of a slot: every state has exposed the region and its neighbors.
const BEHIND: u32 = u32::MAX - 1;

/// For each slot, a word whose bit i says whether state i of the block has exposed that region.
pub type Block = Vec<u64>;

/// Two slots: flooding the first exposes the second.
pub type Link = [u32; 2];

/// A region in the band.
#[derive(Clone, Copy)]
pub struct Slot {
    pub region: u32,
    color: u8,
    /// Its neighbors are in the band, since some state once exposed it.
    is_linked: bool,
    /// Some state has exposed it.
    pub is_reached: bool,
    /// Every state has exposed it.
    pub is_common: bool,
}

/// The states of a layer. Lanes that are left over repeat a state.
pub struct Band<'g> {
    pub graph: &'g RegionGraph,
    slot_of: Vec<u32>,
    pub slots: Vec<Slot>,
    /// From each slot to the targets.
    pub distances: Vec<Distances>,
    /// By the color of their first slot.
    pub links: Vec<Vec<Link>>,
    pub blocks: Vec<Block>,
    /// For each color, its regions that are ahead.
    ahead: Vec<usize>,
    /// The set of the colors that some state has not eliminated.
    colors_left: u64,
}

impl<'g> Band<'g> {
    /// The start state.
    pub fn new(graph: &'g RegionGraph) -> Self {
        let mut ahead = vec![0; graph.colors()];
        (0..graph.regions()).for_each(|region| ahead[usize::from(graph.color(region))] += 1);
        let mut band = Self {
            graph,
            slot_of: vec![AHEAD; graph.regions()],
            slots: Vec::new(),
            distances: Vec::new(),
            links: vec![Vec::new(); graph.colors()],
            blocks: vec![Block::new()],
            ahead,
            colors_left: u64::MAX >> (64 - graph.colors()),
        };
        for &region in [0].iter().chain(graph.neighbors(0)) {
            band.admit(region, Distances::default());
        }
        band.blocks[0].resize(band.slots.len(), !0);
        band
    }

    fn admit(&mut self, region: u32, distances: Distances) {
        let color = self.graph.color(region as usize);
        self.slot_of[region as usize] = self.slots.len() as u32;
        self.ahead[usize::from(color)] -= 1;
        self.slots.push(Slot { region, color, is_linked: false, is_reached: false, is_common: false });
        self.distances.push(distances);
    }

    /// Whether every state has exposed `region` and its neighbors.
    pub fn is_behind(&self, region: u32) -> bool {
        self.slot_of[region as usize] == BEHIND
    }

    /// Whether every state has exposed `region`.
    pub fn is_common(&self, region: u32) -> bool {
        self.is_behind(region)
            || self.slots.get(self.slot_of[region as usize] as usize).is_some_and(|slot| slot.is_common)
    }

    /// The regions in the band or ahead of it.
    pub fn regions_left(&self) -> usize {
        self.slots.len() + self.ahead.iter().sum::<usize>()
    }

    /// Follows a move: takes in the neighbors of what it exposed, and plays the eliminations.
    #[inline(always)]
    pub fn settle(&mut self, targets: &Targets) {
        self.extend(targets);
        while self.eliminate() {
            self.extend(targets);
        }
    }

    #[inline(always)]
    fn extend(&mut self, targets: &Targets) {
        let (mut some, mut all) = (self.blocks[0].clone(), self.blocks[0].clone());
        for block in &self.blocks[1..] {
            for ((some, all), word) in some.iter_mut().zip(&mut all).zip(block) {
                (*some, *all) = (*some | word, *all & word);
            }
        }
        let (mut fresh, mut count) = (vec![0; self.slots.len()], 0);
        for (number, (slot, (some, all))) in self.slots.iter_mut().zip(some.into_iter().zip(all)).enumerate() {
            (slot.is_reached, slot.is_common) = (some != 0, all == !0);
            fresh[count] = number;
            count += usize::from(slot.is_reached & !slot.is_linked);
            slot.is_linked |= slot.is_reached;
        }
        for &from in &fresh[..count] {
            let Slot { region, color, .. } = self.slots[from];
            for &neighbor in self.graph.neighbors(region as usize) {
                if self.slot_of[neighbor as usize] == AHEAD {
                    self.admit(neighbor, targets.distances(neighbor, &self.distances[from]));
                }
                if !self.is_common(neighbor) {
                    self.links[usize::from(color)].push([from as u32, self.slot_of[neighbor as usize]]);
                }
            }
        }
        self.blocks.iter_mut().for_each(|block| block.resize(self.slots.len(), 0));
    }

    /// Plays each color in the states that have exposed all of it, and returns whether that exposed anything.
    fn eliminate(&mut self) -> bool {
        let due = Vec::from_iter(ones(self.colors_left).filter(|&color| self.ahead[color] == 0));
        if due.is_empty() {
            return false;
        }
        let (mut has_grown, mut everywhere) = (false, [!0; 64]);
        for block in &mut self.blocks {
            let mut complete = [!0; 64];
            self.slots.iter().zip(&*block).for_each(|(slot, word)| complete[usize::from(slot.color)] &= word);
            for &color in &due {
                has_grown |= play(block, &self.links[color], complete[color]);
                everywhere[color] &= complete[color];
            }
        }
        due.into_iter().for_each(|color| self.colors_left ^= u64::from(everywhere[color] == !0) << color);
        has_grown
    }

    /// A state that has exposed every region.
    pub fn solved(&self) -> Option<usize> {
        let lanes = |block: &Block| block.iter().try_fold(!0, |all, word| Some(all & word).filter(|&all| all != 0));
        let first = |(number, block)| Some(number * LANES + ones(lanes(block)?).next()?);
        self.blocks.iter().enumerate().find_map(first)
    }

    /// Drops the links and slots that no state needs any more.
    pub fn trim(&mut self) {
        let mut is_kept = Vec::from_iter(self.slots.iter().map(|slot| !slot.is_common));
        for links in &mut self.links {
            keep(links, |_, &[_, to]| !self.slots[to as usize].is_common);
            links.iter().for_each(|&[from, _]| is_kept[from as usize] = true);
        }
        let (mut renumbered, mut count) = (Vec::with_capacity(is_kept.len()), 0);
        for (slot, &is_kept) in self.slots.iter().zip(&is_kept) {
            self.slot_of[slot.region as usize] = if is_kept { count } else { BEHIND };
            renumbered.push(count);
            count += u32::from(is_kept);
        }
        self.links.iter_mut().flatten().flatten().for_each(|slot| *slot = renumbered[*slot as usize]);
        keep(&mut self.slots, |slot, _| is_kept[slot]);
        keep(&mut self.distances, |slot, _| is_kept[slot]);
        self.blocks.iter_mut().for_each(|block| keep(block, |slot, _| is_kept[slot]));
    }

    /// The block whose lanes are `children`: each a state of this layer, and the color to play in it.
    pub fn breed(&self, children: &[(u32, u8)]) -> Block {
        let (mut heirs, mut players) = (Vec::<(usize, [u64; 8])>::new(), [0; 64]);
        for (lane, &(parent, color)) in children.iter().enumerate() {
            let lanes = if lane + 1 == children.len() { !0 << lane } else { 1 << lane };
            let byte = parent as usize / 8;
            if heirs.last().is_none_or(|last| last.0 != byte) {
                heirs.push((byte, [0; 8]));
            }
            heirs.last_mut().expect("one was pushed").1[parent as usize % 8] |= lanes;
            players[usize::from(color)] |= lanes;
        }
        // A table copies eight parents to their children's lanes at once.
        let (mut block, mut table) = (vec![0; self.slots.len()], [0; 256]);
        for (byte, heirs) in heirs {
            for (bit, lanes) in heirs.into_iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | lanes);
            }
            for (word, parents) in block.iter_mut().zip(&self.blocks[byte / 8]) {
                *word |= table[usize::from((parents >> (byte % 8 * 8)) as u8)];
            }
        }
        self.links.iter().zip(players).for_each(|(links, lanes)| _ = play(&mut block, links, lanes));
        block
    }

    /// The memory that the band may come to hold in one layer of `states`.
    pub fn bytes(&self, states: usize) -> usize {
        // Lists may double, two layers are held at once, and scoring copies the links and weighs the slots.
        let slot = 2 * size_of::<Slot>() + 4 * size_of::<Distances>() + 32 * (1 + states.div_ceil(LANES));
        let links: usize = self.links.iter().map(Vec::len).sum();
        4 * self.slot_of.len() + slot * self.slots.len() + 3 * size_of::<Link>() * links
    }
}

/// Plays the color of `links` in `lanes`, and returns whether that exposed anything.
fn play(block: &mut [u64], links: &[Link], lanes: u64) -> bool {
    let mut grown = 0;
    for &[from, to] in if lanes == 0 { &[] } else { links } {
        let exposed = block[from as usize] & lanes;
        grown |= exposed & !block[to as usize];
        block[to as usize] |= exposed;
    }
    grown != 0
}

/// `Vec::retain` without a branch, which would be mispredicted often.
#[inline(always)]
pub fn keep<T: Copy>(items: &mut Vec<T>, is_kept: impl Fn(usize, &T) -> bool) {
    let mut count = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[count] = item;
        count += usize::from(is_kept(index, &item));
    }
    items.truncate(count);
}
