//! Merges a piece of a layer that is small enough to stay in the cache.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::sketch::Sketch;
use super::split::split;
use crate::expander::Expander;
use crate::lanes::{LANES, LaneSet, Lanes};
use crate::layer::Layer;

/// The union of more states than this is hardly ever hopeless, so it is split without being scored.
const LARGEST_CLUSTER: usize = 256;
/// Scoring a few unions takes as long as scoring hundreds. Tests merge even the layers that brute force can check.
const FEWEST_CLUSTERS: usize = if cfg!(test) { 1 } else { 48 };

/// In place of a member that has gone into another's row.
const MERGED: u32 = u32::MAX;

/// Rows that together contain the `members` of `layer`: each is one of them, or a union that scores above `threshold`.
/// Similar rows come side by side.
#[inline(always)]
pub fn merge_piece<S: Simd>(
    simd: S,
    expander: &mut Expander<S>,
    layer: &Layer,
    all_sketches: &[Sketch],
    members: &[u32],
    threshold: u32,
) -> Vec<u64> {
    let stride = layer.stride();
    let (mut sketches, mut rows) = (Vec::with_capacity(members.len()), Vec::with_capacity(members.len() * stride + 8));
    for &member in members {
        sketches.push(all_sketches[member as usize]);
        rows.extend_from_slice(layer.row(member as usize));
    }
    rows.extend([0; 8]);

    // A cluster is a range of `order`. Each round splits the open ones, and scores the halves' unions together.
    let mut order = Vec::from_iter(0..members.len() as u32);
    let (mut open, mut halves, mut unions, mut scores) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let largest = LARGEST_CLUSTER.min(members.len() / FEWEST_CLUSTERS);
    open.push(0..order.len());
    while !open.is_empty() {
        while let Some(cluster) = open.pop() {
            let middle = cluster.start + split(simd, &sketches, &mut order[cluster.clone()]).0;
            for half in [cluster.start..middle, middle..cluster.end].into_iter().filter(|half| half.len() > 1) {
                if half.len() > largest { &mut open } else { &mut halves }.push(half);
            }
        }
        unite(simd, &rows, stride, &order, &halves, &mut unions);
        for some in unions.chunks(LANES * stride) {
            expander.score(layer, some, &mut scores);
        }
        for ((half, score), union) in halves.drain(..).zip(scores.drain(..)).zip(unions.chunks_exact(stride)) {
            if score > threshold {
                rows[order[half.start] as usize * stride..][..stride].copy_from_slice(union);
                order[half.start + 1..half.end].fill(MERGED);
            } else {
                open.push(half);
            }
        }
    }
    unions.clear();
    for &row in order.iter().filter(|&&row| row != MERGED) {
        unions.extend_from_slice(&rows[row as usize * stride..][..stride]);
    }
    unions
}

/// Makes `unions` hold the union of each cluster. `rows` must be followed by eight spare words.
#[inline(always)]
fn unite<S: Simd>(
    simd: S,
    rows: &[u64],
    stride: usize,
    order: &[u32],
    clusters: &[Range<usize>],
    unions: &mut Vec<u64>,
) {
    // Whole vectors run past the end of a row, and the next union overwrites what that leaves.
    unions.resize(clusters.len() * stride + 8, 0);
    for (at, cluster) in clusters.iter().enumerate() {
        for offset in (0..stride).step_by(8) {
            let mut union = Lanes::none(simd);
            for &member in &order[cluster.clone()] {
                union |= Lanes::from_slice(simd, &rows[member as usize * stride + offset..][..8]);
            }
            union.store_slice(&mut unions[at * stride + offset..][..8]);
        }
    }
    unions.truncate(clusters.len() * stride);
}
