//! What states are compared by when they are sorted into clusters.

use fearless_simd::Simd;
use floodlab_core::Limit;

use crate::crew::Crew;
use crate::lanes::{Block, LANES, LaneSet, Lanes, transpose, word};
use crate::layer::Layer;

/// States are compared after this many blind moves, which hides the differences that soon vanish.
const BLIND_MOVES: usize = 2;

/// Which of up to 256 regions a state soon exposes. It fits one vector of AVX2, however large the board.
pub type Sketch = [u64; 4];

/// Makes `sketches` hold one for each row of `layer`.
pub fn sketch<S: Simd>(crew: &mut Crew<S>, layer: &Layer, sketches: &mut Vec<Sketch>) -> Result<(), Limit> {
    let (simd, regions) = (crew.simd, telling_regions(crew, layer));
    sketches.clear();
    sketches.reserve_exact(layer.len());
    sketches.resize(layer.len(), [0; 4]);
    crew.run(
        layer.words.len(),
        layer.words.chunks(LANES * layer.stride()).zip(sketches.chunks_mut(LANES)),
        #[inline(always)]
        |worker, (rows, sketches)| {
            let future = worker.expander.future(layer, rows, BLIND_MOVES);
            for (index, regions) in regions.chunks(64).enumerate() {
                let mut block: Block<S> = [Lanes::none(simd); 64];
                for (column, &region) in block.iter_mut().zip(regions) {
                    *column = future.column(region);
                }
                transpose(&mut block);
                sketches.iter_mut().enumerate().for_each(|(lane, sketch)| sketch[index % 4] = word(&block, lane));
            }
        },
        Ok,
    )
}

/// Up to 256 of the regions on which a sample of the states will differ.
fn telling_regions<S: Simd>(crew: &mut Crew<S>, layer: &Layer) -> Vec<usize> {
    let sample = Vec::from_iter(evenly(layer.len(), LANES).flat_map(|row| layer.row(row)).copied());
    let mut varying = Vec::new();
    crew.alone(
        #[inline(always)]
        |worker| {
            let future = worker.expander.future(layer, &sample, BLIND_MOVES);
            for region in future.front() {
                varying.extend((future.column(region).any() && (!future.column(region)).any()).then_some(region));
            }
        },
    );
    evenly(varying.len(), 256).map(|index| varying[index]).collect()
}

/// At most `most` of the numbers below `end`, evenly spread.
fn evenly(end: usize, most: usize) -> impl Iterator<Item = usize> {
    let count = end.min(most);
    (0..count).map(move |index| index * end / count)
}
