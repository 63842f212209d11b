//! A vector with one bit for each of 512 states.
//!
//! The width is the same on every CPU, so that every CPU does the same search. A function that handles lanes is
//! `#[inline(always)]` or [`compiled_once`]: that is how it gets compiled for the instruction set chosen at run time.

use fearless_simd::{prelude::*, u64x8};

/// The body of a long function, with its own vector instructions. A copy in each caller would add minutes to a build.
macro_rules! compiled_once {
    ($simd:expr, $body:block) => {{
        let simd = $simd;
        simd.vectorize(
            #[inline(always)]
            move || $body,
        )
    }};
}
pub(crate) use compiled_once;

/// The number of states that are handled at once.
pub const LANES: usize = 512;

/// Lane `i` is bit `i / 8` of element `i % 8`, which is where [`transpose`] puts the `i`-th word in memory.
pub type Lanes<S> = u64x8<S>;

/// The set vocabulary of [`Lanes`].
pub trait LaneSet<S: Simd>: Sized {
    fn none(simd: S) -> Self;
    fn all(simd: S) -> Self;
    /// The lanes below `end`.
    fn below(simd: S, end: usize) -> Self;
    fn only(simd: S, lane: usize) -> Self;
    fn any(self) -> bool;
    fn lanes(self) -> impl Iterator<Item = usize>;
}

impl<S: Simd> LaneSet<S> for Lanes<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self::splat(simd, 0)
    }

    #[inline(always)]
    fn all(simd: S) -> Self {
        Self::splat(simd, !0)
    }

    #[inline(always)]
    fn below(simd: S, end: usize) -> Self {
        Self::from_fn(simd, |element| !u64::MAX.unbounded_shl(((end + 7 - element) / 8) as u32))
    }

    #[inline(always)]
    fn only(simd: S, lane: usize) -> Self {
        const ELEMENTS: [[u64; 8]; 8] = {
            let (mut identity, mut element) = ([[0; 8]; 8], 0);
            while element < 8 {
                identity[element][element] = 1;
                element += 1;
            }
            identity
        };
        Self::load_array_ref(simd, &ELEMENTS[lane % 8]) << (lane / 8 % 64) as u32
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.simd_eq(0).any_false()
    }

    #[inline(always)]
    fn lanes(self) -> impl Iterator<Item = usize> {
        let (elements, mut element) = (self.to_array(), 0);
        let mut bits = elements[0];
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while bits == 0 {
                    element += 1;
                    bits = *elements.get(element)?;
                }
                let bit = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                Some(bit * 8 + element)
            },
        )
    }
}

/// 512 words, or their 64 bit positions as lanes: [`transpose`] turns either into the other.
pub type Block<S> = [Lanes<S>; 64];

/// The `lane`-th word of a block.
#[inline(always)]
pub fn word<S: Simd>(block: &Block<S>, lane: usize) -> u64 {
    block[lane / 8 % 64][lane % 8]
}

/// Writes `words` to the start of a block.
#[inline(always)]
pub fn set_words<S: Simd>(block: &mut Block<S>, words: impl Iterator<Item = u64>) {
    for (lane, word) in words.enumerate() {
        block[lane / 8 % 64][lane % 8] = word;
    }
}

/// Transposes eight 64x64 bit matrices, one in each element.
pub fn transpose<S: Simd>(block: &mut Block<S>) {
    compiled_once!(block[0].simd, {
        // Three of the six rounds touch only eight vectors at a time, which stay in registers.
        for first in 0..8 {
            transpose_eight::<S, 8>(block, first);
        }
        for first in 0..8 {
            transpose_eight::<S, 1>(block, 8 * first);
        }
    })
}

#[inline(always)]
fn transpose_eight<S: Simd, const STEP: usize>(block: &mut Block<S>, first: usize) {
    let mut held = [block[first]; 8];
    for (index, vector) in held.iter_mut().enumerate() {
        *vector = block[first + index * STEP];
    }
    swap_bits::<S, STEP, 4>(&mut held);
    swap_bits::<S, STEP, 2>(&mut held);
    swap_bits::<S, STEP, 1>(&mut held);
    for (index, vector) in held.into_iter().enumerate() {
        block[first + index * STEP] = vector;
    }
}

#[inline(always)]
fn swap_bits<S: Simd, const STEP: usize, const APART: usize>(held: &mut [Lanes<S>; 8]) {
    let shift = (STEP * APART) as u32;
    // Runs of `shift` ones and `shift` zeros in turn, such as 0x0f0f... for 4.
    let low_halves = u64::MAX / ((1 << shift) + 1);
    for pair in 0..4 {
        // The indexes that lack the bit `APART`, in order.
        let index = pair / APART * 2 * APART + pair % APART;
        let (upper, lower) = (held[index], held[index + APART]);
        let difference = ((upper >> shift) ^ lower) & low_halves;
        (held[index], held[index + APART]) = (upper ^ (difference << shift), lower ^ difference);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn transposing_gives_each_bit_position_the_lanes_of_the_words_that_have_it() {
        let words: Vec<u64> = (1..=LANES as u64).map(|n| n.pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
        dispatch!(Level::new(), simd => {
            let mut block = [Lanes::none(simd); 64];
            set_words(&mut block, words.iter().copied());
            transpose(&mut block);
            for (bit, lanes) in block.iter().enumerate() {
                let mut found: Vec<_> = (*lanes & Lanes::below(simd, 501)).lanes().collect();
                found.sort_unstable();
                assert!(found.into_iter().eq((0..501).filter(|&lane| words[lane] >> bit & 1 == 1)));
            }
            transpose(&mut block);
            assert!((0..LANES).all(|lane| word(&block, lane) == words[lane]));
        });
    }
}
