//! 512 exposed sets, stored by region, and the moves on them.

use std::ops::Range;

use fearless_simd::Simd;

use crate::lanes::{Block, LaneSet, Lanes, compiled_once, set_words, transpose};
use crate::layer::{Layer, words_of};
use crate::sums::GROUP;
use crate::wiring::{Color, Wiring};

/// For each region, the lanes in which it is exposed.
pub struct Columns<'w, S: Simd> {
    simd: S,
    wiring: &'w Wiring,
    /// One for each region, and empty ones after them to fill the last block and group.
    exposed: Vec<Lanes<S>>,
    /// The regions before the front are exposed in every lane, and those after it in none. Only it is worked on.
    front: Range<usize>,
}

/// The colors that have not been eliminated.
#[derive(Clone)]
pub struct Remaining<S: Simd> {
    /// For each color, the lanes in which it remains.
    lanes: Vec<Lanes<S>>,
    /// A bit for each color that remains in some lane.
    colors: u64,
}

impl<S: Simd> Remaining<S> {
    #[inline(always)]
    pub fn new(simd: S, colors: usize) -> Self {
        Self { lanes: vec![Lanes::all(simd); colors], colors: !u64::MAX.unbounded_shl(colors as u32) }
    }

    /// Becomes all colors.
    #[inline(always)]
    pub fn reset(&mut self, simd: S) {
        self.lanes.fill(Lanes::all(simd));
        self.colors = !u64::MAX.unbounded_shl(self.lanes.len() as u32);
    }

    /// Becomes the colors that have a hidden region in `columns`.
    #[inline(always)]
    pub fn find(&mut self, columns: &Columns<S>) {
        self.colors = 0;
        for (color, lanes) in self.lanes.iter_mut().enumerate() {
            *lanes = !columns.complete(color, Lanes::all(columns.simd));
            self.colors |= u64::from(lanes.any()) << color;
        }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.lanes.copy_from_slice(&other.lanes);
        self.colors = other.colors;
    }

    #[inline(always)]
    fn remove(&mut self, color: usize, lanes: Lanes<S>) {
        self.lanes[color] &= !lanes;
        self.colors &= !(u64::from(!self.lanes[color].any()) << color);
    }

    /// Those of `lanes` in which no color remains.
    #[inline(always)]
    pub fn finished(&self, mut lanes: Lanes<S>) -> Lanes<S> {
        for &remaining in &self.lanes {
            lanes &= !remaining;
        }
        lanes
    }
}

impl<'w, S: Simd> Columns<'w, S> {
    pub fn bytes(wiring: &Wiring) -> usize {
        (64 * wiring.words() + GROUP) * size_of::<Lanes<S>>()
    }

    #[inline(always)]
    pub fn new(simd: S, wiring: &'w Wiring) -> Self {
        Self { simd, wiring, exposed: vec![Lanes::none(simd); 64 * wiring.words() + GROUP], front: 0..0 }
    }

    /// Reads the lanes of regions that come from the wiring, without the bounds checks that would slow every move.
    #[inline(always)]
    fn reader(&self) -> impl Fn(u32) -> Lanes<S> {
        let exposed = self.exposed.as_slice();
        #[inline(always)]
        move |region| {
            debug_assert!((region as usize) < self.wiring.regions);
            // SAFETY: The two callers pass numbers from the lists of `self.wiring`, which are all below its `regions`,
            // and `exposed` is made longer than that and never resized.
            unsafe { *exposed.get_unchecked(region as usize) }
        }
    }

    /// Makes `front` the front, whose columns the caller must then write.
    #[inline(always)]
    fn move_front(&mut self, front: Range<usize>) {
        let Range { start, end } = std::mem::replace(&mut self.front, front.clone());
        self.exposed[start.min(front.start)..front.start].fill(Lanes::all(self.simd));
        self.exposed[front.end..end.max(front.end)].fill(Lanes::none(self.simd));
    }

    #[inline(always)]
    fn trim_front(&mut self) {
        while !self.front.is_empty() && !(!self.exposed[self.front.start]).any() {
            self.front.start += 1;
        }
    }

    /// Whether every lane has exposed every region.
    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.front.start >= self.wiring.regions
    }

    /// The number of regions before the front, and the front in whole groups.
    #[inline(always)]
    pub fn groups(&self) -> (usize, &[[Lanes<S>; GROUP]]) {
        (self.front.start, self.exposed[self.front.start..self.front.end + GROUP - 1].as_chunks().0)
    }

    #[inline(always)]
    pub fn front(&self) -> Range<usize> {
        self.front.clone()
    }

    /// The lanes in which `region` is exposed.
    #[inline(always)]
    pub fn column(&self, region: usize) -> Lanes<S> {
        self.exposed[region]
    }

    /// The columns of the regions in one word of a set.
    #[inline(always)]
    pub fn block(&self, word: usize) -> &Block<S> {
        &self.exposed.as_chunks().0[word]
    }

    /// Loads some `rows` of `layer` into the first lanes, and repeats them every `period` lanes, a multiple of 8.
    pub fn load(&mut self, layer: &Layer, rows: &[u64], period: usize) {
        compiled_once!(self.simd, {
            let words = words_of(&layer.front);
            self.move_front(64 * words.start..64 * words.end);
            for word in words {
                let (block, offset) = (&mut self.exposed.as_chunks_mut().0[word], 1 + word - layer.stored.start);
                // The rows may not fill their last vector. Copies of the first row there leave the front as it is.
                block[period / 8 - 1] = Lanes::none(self.simd) | rows[offset];
                set_words(block, rows.chunks_exact(layer.stride()).map(|row| row[offset]));
                for index in period / 8..64 {
                    block[index] = block[index - period / 8];
                }
                transpose(block);
            }
            self.front = layer.front.clone();
            while self.front.end > self.front.start && !self.exposed[self.front.end - 1].any() {
                self.front.end -= 1;
            }
            self.trim_front();
        })
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.move_front(other.front.clone());
        self.exposed[other.front.clone()].copy_from_slice(&other.exposed[other.front.clone()]);
    }

    /// Those of `lanes` in which all regions of `color` are exposed.
    #[inline(always)]
    pub fn complete(&self, color: usize, mut lanes: Lanes<S>) -> Lanes<S> {
        let at = self.reader();
        for &[a, b, c, d] in self.wiring.colors[color].members.as_chunks().0 {
            lanes &= at(a) & at(b) & at(c) & at(d);
            // The members are farthest first, and those behind the front are exposed in every lane.
            if !lanes.any() || (d as usize) < self.front.start {
                break;
            }
        }
        lanes
    }

    /// Becomes the regions of `parent` that a move floods, given the lanes that play each color.
    #[inline(always)]
    pub fn select(&mut self, parent: &Self, playing: &[Lanes<S>]) {
        // Regions that touch nothing in the front are left as they are, since no move will read them.
        let regions = self.wiring.behind(parent.front.start)..parent.front.end;
        self.move_front(regions.clone());
        let sources = parent.exposed[regions.clone()].iter().zip(&self.wiring.color_of[regions.clone()]);
        for (selected, (&exposed, &color)) in self.exposed[regions].iter_mut().zip(sources) {
            *selected = exposed & playing[usize::from(color)];
        }
    }

    /// Becomes `before` and the neighbors of `flooded`, a part of it. Returns the lanes that gained a region.
    pub fn spread(&mut self, before: &Self, flooded: &Self) -> Lanes<S> {
        compiled_once!(self.simd, {
            let (wiring, at, mut gained) = (flooded.wiring, flooded.reader(), Lanes::none(self.simd));
            let front = before.front.start..wiring.reach(before.front.end);
            self.move_front(front.clone());
            let columns = self.exposed.as_mut_slice();
            let sources = before.exposed[front.clone()].iter().zip(&wiring.neighbors[front.clone()]);
            for (exposed, (&was, &[a, b, c, d])) in columns[front.clone()].iter_mut().zip(sources) {
                let touched = at(a) | at(b) | at(c) | at(d);
                (*exposed, gained) = (was | touched, gained | (touched & !was));
            }
            for &[region, a, b, c] in wiring.more_neighbors(&front) {
                let (exposed, touched) = (&mut columns[region as usize], at(a) | at(b) | at(c));
                (*exposed, gained) = (*exposed | touched, gained | (touched & !*exposed));
            }
            gained
        })
    }

    /// Plays every color whose regions are all exposed, until there is none.
    pub fn eliminate(&mut self, remaining: &mut Remaining<S>) {
        compiled_once!(self.simd, {
            // Sets of colors: those left in this round, and those for another, as an elimination came after their turn.
            let (mut untested, mut again) = (remaining.colors, 0);
            while untested | again != 0 {
                if untested == 0 {
                    untested = std::mem::take(&mut again);
                }
                let color = untested.trailing_zeros() as usize;
                untested &= untested - 1;
                let Color { members, beside, .. } = &self.wiring.colors[color];
                // Colors are in the order of their farthest regions, so the rest reach past the front too.
                if members[0] as usize >= self.front.end {
                    untested = 0;
                    continue;
                }
                let lanes = self.complete(color, remaining.lanes[color]);
                if lanes.any() {
                    remaining.remove(color, lanes);
                    // What this exposes may complete any other color.
                    let (later, earlier) = (!1 << color, (1 << color) - 1);
                    (untested, again) = (remaining.colors & later, remaining.colors & earlier);
                    self.front.end = self.front.end.max(beside[0] as usize + 1);
                    let (start, front) = (self.front.start, &mut self.exposed[self.front.clone()]);
                    for &region in beside {
                        // The list is farthest first, so from the first region behind the front all are exposed already.
                        let Some(exposed) = front.get_mut((region as usize).wrapping_sub(start)) else { break };
                        *exposed |= lanes;
                    }
                }
            }
            self.trim_front();
        })
    }
}
