//! Splits a cluster of states in two, so that the union of each half is small.

use fearless_simd::{prelude::*, u64x4};

use super::sketch::Sketch;
use crate::lanes::compiled_once;

/// The most members on which a split is judged.
const SAMPLE: usize = 32;
/// The most regions that are tried, and how many at once.
const CANDIDATES: usize = 24;
const AT_ONCE: usize = 4;

/// Whether a sketch has the region at `bit`, as 0 or 1.
#[inline(always)]
pub fn has(sketch: &Sketch, bit: usize) -> u64 {
    sketch[bit / 64 % 4] >> (bit % 64) & 1
}

/// Moves the `members` that have some region before the others, and returns their number and that region's bit.
/// Members that look alike are cut in half, with no bit.
#[inline(always)]
pub fn split<S: Simd>(simd: S, sketches: &[Sketch], members: &mut [u32]) -> (usize, Option<usize>) {
    let divider = if members.len() > 2 { divider(simd, sketches, members) } else { None };
    let Some(bit) = divider else { return (members.len() / 2, None) };
    let mut middle = 0;
    for at in 0..members.len() {
        let has = has(&sketches[members[at] as usize], bit);
        members.swap(middle, at);
        middle += has as usize;
    }
    (middle, divider)
}

/// Of some regions that divide a sample of the members, the one for which the two unions are smallest, each weighted
/// by its members.
fn divider<S: Simd>(simd: S, sketches: &[Sketch], members: &[u32]) -> Option<usize> {
    compiled_once!(simd, {
        let none = u64x4::splat(simd, 0);
        let count = members.len().min(SAMPLE);
        let step = (members.len() << 16) / count;
        let sample = |at: usize| &sketches[members[(at * step) >> 16] as usize];
        let (mut some, mut all) = (none, !none);
        for at in 0..count {
            let sketch = u64x4::load_array_ref(simd, sample(at));
            (some, all) = (some | sketch, all & sketch);
        }
        let (mut candidates, common) = (Candidates::new((some & !all).into(), members[0])?, all.count_ones());

        let mut best = (u64::MAX, 0);
        for _ in 0..CANDIDATES.min(3 * count).div_ceil(AT_ONCE) {
            let bits: [usize; AT_ONCE] = std::array::from_fn(|_| candidates.next());
            let (mut with, mut without, mut having) = ([none; AT_ONCE], [none; AT_ONCE], [0; AT_ONCE]);
            for at in 0..count {
                let (words, sketch) = (sample(at), u64x4::load_array_ref(simd, sample(at)));
                for index in 0..AT_ONCE {
                    let has = has(words, bits[index]);
                    let mask = u64x4::splat(simd, has.wrapping_neg());
                    with[index] |= sketch & mask;
                    without[index] |= sketch & !mask;
                    having[index] += has;
                }
            }
            // A cost is at most 256 regions times the sample, so four fit a word, and one sum across the vector serves all.
            let mut costs = none;
            for index in 0..AT_ONCE {
                let (with, without) = (with[index].count_ones() - common, without[index].count_ones() - common);
                costs += (with * having[index] + without * (count as u64 - having[index])) << (16 * index as u32);
            }
            let costs: u64 = costs.iter().sum();
            for (index, bit) in bits.into_iter().enumerate() {
                best = best.min((costs >> (16 * index) & 0xffff, bit));
            }
        }
        Some(best.1)
    })
}

/// Picks bits of a set without end, from each of its words in turn.
struct Candidates {
    words: Sketch,
    /// A bit for each word that is not empty, and for each of those that has not had its turn.
    filled: u8,
    waiting: u8,
    /// The place in a word from which the next bit is looked for.
    from: u32,
}

impl Candidates {
    /// `None` if the set is empty.
    #[inline(always)]
    fn new(words: Sketch, from: u32) -> Option<Self> {
        let filled = words.iter().rev().fold(0, |filled, &word| filled << 1 | u8::from(word != 0));
        (filled != 0).then_some(Self { words, filled, waiting: 0, from })
    }

    #[inline(always)]
    fn next(&mut self) -> usize {
        let waiting = if self.waiting == 0 { self.filled } else { self.waiting };
        let index = waiting.trailing_zeros() as usize % 4;
        // Steps of 64 over the golden ratio spread evenly.
        (self.waiting, self.from) = (waiting & (waiting - 1), (self.from % 64 + 39) % 64);
        64 * index + ((self.words[index].rotate_right(self.from).trailing_zeros() + self.from) % 64) as usize
    }
}
