//! Sorts rows into leaves of similar sets, in which a superset never comes in a later leaf than its subset.

use fearless_simd::prelude::*;

use crate::lanes::{Block, LaneSet, Lanes, compiled_once, transpose};

/// A region divides 64 rows fairly if each side gets this many.
const FAIR: usize = 16;

/// Reorders `rows` into those that have some dividing region and those that lack it.
#[inline(always)]
pub fn split<S: Simd>(simd: S, rows: &mut [u64], stride: usize) -> [&mut [u64]; 2] {
    let middle = match divider(simd, rows, stride) {
        Some((word, bit)) => partition(rows, stride, word, bit),
        None => rows.len() / stride / 2,
    };
    rows.split_at_mut(middle * stride).into()
}

/// The word and bit of the farthest region that divides a sample of the rows fairly, or else most fairly.
///
/// A set and its supersets mostly agree far out and differ behind the front, so a far region keeps them together.
fn divider<S: Simd>(simd: S, rows: &[u64], stride: usize) -> Option<(usize, u32)> {
    compiled_once!(simd, {
        let count = rows.len() / stride;
        let mut best = (0, 0, 0);
        for first in (1..stride).step_by(8) {
            let mut block: Block<S> = [Lanes::none(simd); 64];
            for (sample, words) in block.iter_mut().enumerate() {
                let row = &rows[sample * count / 64 * stride..][..stride];
                words.iter_mut().zip(&row[first..]).for_each(|(to, &from)| *to = from);
            }
            transpose(&mut block);
            // Each element holds one word of the rows. Its key is the fairness above the bit, so a tie goes to the farther.
            let mut most = Lanes::none(simd);
            for (bit, samples) in block.iter().enumerate() {
                let having = samples.count_ones();
                let fairness = having.min(64 - having).min(FAIR as u64);
                most = most.max(fairness << 6 | bit as u64);
            }
            for (element, &key) in most.iter().enumerate() {
                best = best.max((key >> 6, first + element, key as u32 % 64));
            }
        }
        let (minority, word, bit) = best;
        (minority > 0).then_some((word, bit))
    })
}

/// Moves the rows with the bit before those without it, and returns their number.
#[inline(always)]
fn partition(rows: &mut [u64], stride: usize, word: usize, bit: u32) -> usize {
    // Misplaced rows are found 64 at a time from both ends, without a branch for each row.
    let having = |rows: &[u64], first: usize| {
        let some = rows[first * stride..(first + 64) * stride].chunks_exact(stride);
        some.rev().fold(0, |mask, row| mask << 1 | row[word] >> bit & 1)
    };
    // The rows from `low` to `high` have not been looked at.
    let (mut low, mut high) = (0, rows.len() / stride);
    // Each is a mask of the misplaced rows among the 64 just outside that range.
    let (mut lacking_low, mut having_high) = (0_u64, 0_u64);
    while high - low >= 128 {
        if lacking_low == 0 {
            lacking_low = !having(rows, low);
            low += 64;
        }
        if having_high == 0 {
            high -= 64;
            having_high = having(rows, high);
        }
        while lacking_low != 0 && having_high != 0 {
            let (a, b) = (lacking_low.trailing_zeros() as usize, having_high.trailing_zeros() as usize);
            swap(rows, stride, low - 64 + a, high + b);
            lacking_low &= lacking_low - 1;
            having_high &= having_high - 1;
        }
    }
    // The rest go one by one, together with any 64 that still hold a misplaced row.
    let start = if lacking_low == 0 { low } else { low - 64 };
    let end = if having_high == 0 { high } else { high + 64 };
    let mut middle = start;
    for index in start..end {
        let has = rows[index * stride + word] >> bit & 1;
        swap(rows, stride, middle, index);
        middle += has as usize;
    }
    middle
}

#[inline(always)]
fn swap(rows: &mut [u64], stride: usize, a: usize, b: usize) {
    for word in 0..stride {
        rows.swap(a * stride + word, b * stride + word);
    }
}
