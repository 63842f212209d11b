//! Drops states that another state of the same layer contains.
//!
//! The layer is sorted into leaves of similar states, and each is tested against itself and the leaves just before it.
//! A dominated state that slips through costs some time and never a wrong answer, whereas finding every one would
//! take time quadratic in the layer.

mod cluster;
mod leaf;

use fearless_simd::Simd;
use floodlab_core::Limit;

use self::cluster::split;
use self::leaf::{Leaf, RowSet};
use crate::crew::Crew;
use crate::index::Index;
use crate::lanes::LANES;
use crate::layer::Layer;

/// The leaves before it that a leaf is tested against.
const REACH: usize = 24;

/// All threads share the splitting until the pieces have this many rows, and then each takes whole pieces.
const PIECE_ROWS: usize = 1 << 12;

/// About what the leaves and their threats take.
const BYTES_PER_ROW: usize = 8;

/// May swap the words of `layer` for those of `spare`. The two come on top of the bytes `held` elsewhere.
pub fn drop_dominated<S: Simd>(
    crew: &mut Crew<S>,
    layer: &mut Layer,
    spare: &mut Vec<u64>,
    held: usize,
) -> Result<(), Limit> {
    let (stride, words) = (layer.stride(), layer.words.len());
    if layer.len() <= LANES {
        crew.alone(
            #[inline(always)]
            |worker| drop_dominated_nearby(&mut worker.index, layer),
        );
        return Ok(());
    }
    let (budget, held) = (crew.budget, held + layer.bytes() + BYTES_PER_ROW * layer.len());
    budget.check_memory(held + 8 * spare.capacity())?;
    std::mem::swap(&mut layer.words, spare);
    layer.words.clear();
    let leaves = sort_into_leaves(crew, spare, stride)?;

    // First each leaf finds which of its rows threaten the leaves after it. Then each tests those that threaten it.
    let mut threats: Vec<Vec<(&Leaf, RowSet)>> = vec![Vec::new(); leaves.len()];
    let found = crew.map(
        words,
        0..leaves.len(),
        #[inline(always)]
        |worker, at| leaves[at].threats(&mut worker.index, &leaves[at + 1..leaves.len().min(at + 1 + REACH)]),
    )?;
    for (at, found) in found.into_iter().enumerate() {
        found.into_iter().for_each(|(ahead, rows)| threats[at + 1 + ahead].push((&leaves[at], rows)));
    }
    crew.run(
        words,
        leaves.iter().zip(threats),
        #[inline(always)]
        |worker, (leaf, threats)| leaf.survivors(&mut worker.index, &threats),
        |rows| layer.append(&rows, budget, held),
    )
}

/// Tests each run of [`LANES`] rows against itself only.
#[inline(always)]
pub fn drop_dominated_nearby<S: Simd>(index: &mut Index<S>, layer: &mut Layer) {
    let (stride, words, mut end) = (layer.stride(), &mut layer.words, 0);
    for start in (0..words.len()).step_by(LANES * stride) {
        let run = start..words.len().min(start + LANES * stride);
        let kept = leaf::keep_maximal(index, &mut words[run], stride);
        words.copy_within(start..start + kept, end);
        end += kept;
    }
    words.truncate(end);
}

fn sort_into_leaves<'r, S: Simd>(
    crew: &mut Crew<S>,
    rows: &'r mut [u64],
    stride: usize,
) -> Result<Vec<Leaf<'r>>, Limit> {
    let (simd, words) = (crew.simd, rows.len());
    let is_large = |rows: &&mut [u64]| rows.len() > PIECE_ROWS * stride;
    let mut pieces = vec![rows];
    while pieces.iter().any(is_large) {
        let halves = crew.map(
            words,
            pieces.into_iter(),
            #[inline(always)]
            |_, piece| if is_large(&piece) { split(simd, piece, stride).map(Some) } else { [Some(piece), None] },
        )?;
        pieces = halves.into_iter().flatten().flatten().collect();
    }
    let leaves = crew.map(
        words,
        pieces.into_iter(),
        #[inline(always)]
        |worker, piece| {
            let (mut open, mut leaves) = (vec![piece], Vec::new());
            while let Some(rows) = open.pop() {
                if rows.len() > LANES * stride {
                    open.extend(split(simd, rows, stride).into_iter().rev());
                } else {
                    leaves.push(Leaf::new(&mut worker.index, rows, stride));
                }
            }
            leaves
        },
    )?;
    Ok(leaves.into_iter().flatten().collect())
}
