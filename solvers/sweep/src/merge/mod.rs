//! Replaces hopeless states by their unions.
//!
//! The layer is split from the top down, and a cluster is split for as long as its union scores well. So good states
//! stay apart, and the width finds itself. How states are sorted decides only the speed: each ends up within a row.

mod piece;
mod sketch;
mod split;

use fearless_simd::Simd;
use floodlab_core::Limit;

use self::piece::merge_piece;
pub use self::sketch::Sketch;
use self::sketch::sketch;
use self::split::{has, split};
use crate::crew::Crew;
use crate::dominance::drop_dominated_nearby;
use crate::lanes::LANES;
use crate::layer::Layer;

/// About the most rows in a piece, which is one thread's task.
const PIECE_ROWS: usize = 1 << 13;
/// The pieces are found from one row in this many.
const SAMPLED: usize = PIECE_ROWS / 64;

/// A layer, in `room`, in which some row contains each of `layer`. No union in it scores as low as `threshold`.
/// `None` if one of them is solved. `sketches` is working space, and the bytes `held` include neither it nor `room`.
pub fn merge<S: Simd>(
    crew: &mut Crew<S>,
    layer: &Layer,
    threshold: u32,
    room: Vec<u64>,
    sketches: &mut Vec<Sketch>,
    held: usize,
) -> Result<Option<Layer>, Limit> {
    let (simd, budget, stride) = (crew.simd, crew.budget, layer.stride());
    let piece_bytes = layer.len().min(2 * PIECE_ROWS) * (size_of::<Sketch>() + 4 * 8 * stride);
    let held = held + (size_of::<Sketch>() + 12) * layer.len().max(sketches.capacity()) + crew.threads() * piece_bytes;
    budget.check_memory(held + 8 * room.capacity())?;
    sketch(crew, layer, sketches)?;
    let pieces = sort_into_pieces(crew, sketches)?;

    // A union may expose a whole color that none of its states did, and that elimination is free.
    let regions = layer.front.start..crew.wiring.reach_with_eliminations(layer.front.end);
    let (mut merged, mut solved) = (Layer::within(regions.clone(), room), false);
    crew.run(
        4 * layer.words.len(),
        pieces.iter().flat_map(|piece| piece.chunks(2 * PIECE_ROWS)),
        #[inline(always)]
        |worker, piece| {
            let (mut closed, mut solved) = (Layer::new(regions.clone()), false);
            for rows in
                merge_piece(simd, &mut worker.expander, layer, sketches, piece, threshold).chunks(LANES * stride)
            {
                solved |= worker.expander.store_closed(layer, rows, &mut closed);
            }
            drop_dominated_nearby(&mut worker.index, &mut closed);
            (closed, solved)
        },
        |(closed, is_solved)| {
            solved |= is_solved;
            merged.widen_front(&closed.front);
            merged.append(&closed.words, budget, held)
        },
    )?;
    Ok((!solved).then_some(merged))
}

/// The rows of each piece. The first splits are chosen on a sample, so that each row is looked at only once.
fn sort_into_pieces<S: Simd>(crew: &mut Crew<S>, sketches: &[Sketch]) -> Result<Vec<Vec<u32>>, Limit> {
    // For each cluster that is split: its dividing bit, and the number of the first of its halves.
    let (simd, mut forks) = (crew.simd, Vec::new());
    crew.alone(
        #[inline(always)]
        |_| {
            let sample = Vec::from_iter(sketches.iter().step_by(SAMPLED).copied());
            let (mut order, mut clusters) = (Vec::from_iter(0..sample.len() as u32), Vec::new());
            clusters.push(0..order.len());
            while let Some(cluster) = clusters.get(forks.len()).cloned() {
                let is_large = cluster.len() * SAMPLED > PIECE_ROWS;
                let (having, bit) =
                    if is_large { split(simd, &sample, &mut order[cluster.clone()]) } else { (0, None) };
                forks.push(bit.map(|bit| (bit, clusters.len())));
                let middle = cluster.start + having;
                clusters.extend(bit.into_iter().flat_map(|_| [middle..cluster.end, cluster.start..middle]));
            }
        },
    );
    let piece_of = |sketch: &Sketch| {
        let mut cluster = 0;
        while let Some((bit, halves)) = forks[cluster] {
            cluster = halves + has(sketch, bit) as usize;
        }
        cluster
    };
    let (mut pieces, mut rows) = (vec![Vec::new(); forks.len()], 0..);
    crew.run(
        2 * sketches.len(),
        sketches.chunks(PIECE_ROWS),
        |_, some| Vec::from_iter(some.iter().map(piece_of)),
        |found| {
            found.into_iter().zip(&mut rows).for_each(|(piece, row)| pieces[piece].push(row));
            Ok(())
        },
    )?;
    Ok(pieces)
}
