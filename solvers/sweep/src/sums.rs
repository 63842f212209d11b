//! Adds up 512 numbers at once, with one vector for each binary digit.

use fearless_simd::Simd;
use floodlab_core::ones as ones_of;

use crate::lanes::{Block, LaneSet, Lanes, transpose};

/// The vectors that [`Sums::add`] takes at a time.
pub const GROUP: usize = 8;

/// The digits that a sum has. It wraps around beyond them.
const SUM_DIGITS: usize = 32;

/// The digits from here on are no part of a sum, and [`Sums::add`] counts in them.
const SCRATCH: usize = 36;

/// A sum for each lane.
pub struct Sums<S: Simd> {
    digits: Block<S>,
    /// No lane's sum is higher, so the digits above this number's are zero.
    most: u64,
}

/// Adds `a` and `b` to `digit`, and returns the carry.
#[inline(always)]
fn full_add<S: Simd>(digit: &mut Lanes<S>, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    let half = a ^ b;
    let carry = (a & b) | (half & *digit);
    *digit ^= half;
    carry
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { digits: [Lanes::none(simd); 64], most: 0 }
    }

    /// Adds `weight` to a lane's sum for each of `groups`' vectors that has the lane.
    #[inline(always)]
    pub fn add(&mut self, groups: &[[Lanes<S>; GROUP]], weight: u64) {
        let none = Lanes::none(self.digits[0].simd);
        let (sum, count) = self.digits.split_at_mut(SCRATCH);
        let most = (groups.len() * GROUP) as u64;
        let count = &mut count[..most.bit_width().max(3) as usize];
        count.fill(none);
        // A tree of adders takes each group into the three lowest digits, so only one carry goes on to the others.
        let [mut ones, mut twos, mut fours] = [none; 3];
        for group in groups {
            let (a, b) = (full_add(&mut ones, group[0], group[1]), full_add(&mut ones, group[2], group[3]));
            let (c, d) = (full_add(&mut ones, group[4], group[5]), full_add(&mut ones, group[6], group[7]));
            let mut carry = full_add(&mut fours, full_add(&mut twos, a, b), full_add(&mut twos, c, d));
            for digit in &mut count[3..] {
                carry = full_add(digit, carry, none);
            }
        }
        count[..3].copy_from_slice(&[ones, twos, fours]);

        self.most += most * weight;
        let sum = &mut sum[..SUM_DIGITS.min(self.most.bit_width() as usize)];
        // Long multiplication: the count is added once for each bit of the weight.
        for shift in ones_of(weight) {
            let mut carry = none;
            for (index, digit) in sum.iter_mut().skip(shift).enumerate() {
                carry = full_add(digit, carry, count.get(index).copied().unwrap_or(none));
            }
        }
    }

    /// The sums as words, of which the low [`SUM_DIGITS`] bits count.
    #[inline(always)]
    pub fn finish(&mut self) -> &Block<S> {
        transpose(&mut self.digits);
        &self.digits
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::lanes::{LANES, word};

    #[test]
    fn each_lane_gets_its_own_weighted_count() {
        dispatch!(Level::new(), simd => {
            let vectors: Vec<_> = (0..400).map(|end| Lanes::below(simd, end + 1)).collect();
            let mut sums = Sums::new(simd);
            sums.add(vectors.as_chunks().0, 5);
            sums.add(vectors[..16].as_chunks().0, 62);
            let words = sums.finish();
            for lane in 0..LANES {
                let expected = 5 * 400_usize.saturating_sub(lane) + 62 * 16_usize.saturating_sub(lane);
                assert_eq!(word(words, lane) as u32, expected as u32);
            }
        });
    }
}
