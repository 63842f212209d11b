//! Dominance inside a leaf of at most 512 rows, and between two leaves.

use fearless_simd::prelude::*;

use crate::index::{Find, Index};
use crate::lanes::{LaneSet, Lanes};
use crate::layer::compact;

/// Some of a leaf's rows, as the elements of [`Lanes`].
pub type RowSet = [u64; 8];

/// Rows none of which contains another.
pub struct Leaf<'r> {
    rows: &'r [u64],
    /// A row with the regions that all the rows have.
    common: Vec<u64>,
    /// A row with the regions that any of them has.
    union: Vec<u64>,
}

impl<'r> Leaf<'r> {
    #[inline(always)]
    pub fn new<S: Simd>(index: &mut Index<S>, rows: &'r mut [u64], stride: usize) -> Self {
        let kept = keep_maximal(index, rows, stride);
        let (rows, mut common, mut union) = (&rows[..kept], vec![0; stride], vec![0; stride]);
        for word in 1..stride {
            let words = rows.chunks_exact(stride).map(|row| row[word]);
            (common[word], union[word]) = words.fold((!0, 0), |(all, any), bits| (all & bits, any | bits));
        }
        Self { rows, common, union }
    }

    /// For each of `others`, by its position, the rows here that have all its common regions and so may contain some
    /// of its rows.
    #[inline(always)]
    pub fn threats<S: Simd>(&self, index: &mut Index<S>, others: &[Leaf]) -> Vec<(usize, RowSet)> {
        let all = index.build(self.rows, self.common.len(), Find::Supersets);
        let mut threats = Vec::new();
        for (position, other) in others.iter().enumerate() {
            if other.common.iter().zip(&self.union).all(|(needed, had)| needed & !had == 0) {
                let rows = index.matches(&other.common, all);
                if rows.any() {
                    threats.push((position, rows.into()));
                }
            }
        }
        threats
    }

    /// The rows here that none of the `threats` to this leaf contains.
    #[inline(always)]
    pub fn survivors<S: Simd>(&self, index: &mut Index<S>, threats: &[(&Leaf, RowSet)]) -> Vec<u64> {
        let stride = self.common.len();
        let all = index.build(self.rows, stride, Find::Subsets);
        let mut alive = all;
        for &(leaf, rows) in threats {
            for lane in Lanes::simd_from(all.simd, rows).lanes() {
                alive &= !index.matches(&leaf.rows[lane * stride..][..stride], all);
            }
        }
        let mut rows = self.rows.to_vec();
        let kept = keep(&mut rows, stride, &alive.into());
        rows.truncate(kept);
        rows
    }
}

/// Moves the rows that no other contains to the front, and returns how many words they take.
#[inline(always)]
pub fn keep_maximal<S: Simd>(index: &mut Index<S>, rows: &mut [u64], stride: usize) -> usize {
    let mut alive = index.build(rows, stride, Find::Subsets);
    for (lane, row) in rows.chunks_exact(stride).enumerate() {
        // A dropped row drops no other, so the first of several equal rows stays.
        let own = Lanes::only(alive.simd, lane);
        let others = if (alive & own).any() { !0 } else { 0 };
        alive &= !(index.matches(row, !own) & others);
    }
    keep(rows, stride, &alive.into())
}

/// Moves the rows in `kept` to the front, and returns how many words they take.
#[inline(always)]
fn keep(rows: &mut [u64], stride: usize, kept: &RowSet) -> usize {
    // The lanes are laid out as in `Lanes`.
    compact(rows, stride, |lane, _| kept[lane % 8] >> (lane / 8 % 64) & 1 == 1)
}
