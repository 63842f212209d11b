//! The search, from one layer to the next.

use fearless_simd::Simd;
use floodlab_core::parallel::in_order;
use floodlab_core::{Budget, Limit};
use floodlab_flood::{Move, RegionGraph};

use crate::band::{Band, LANES};
use crate::score::{Child, Scorer};
use crate::targets::Targets;

/// The band is trimmed once in this many layers.
const TRIM_PERIOD: usize = 4;
/// Work on fewer words than this is over before a thread has started.
const PARALLEL_WORDS: usize = 1 << 13;

/// The way back from each state of each layer.
#[derive(Default)]
pub struct Trail {
    /// For each state, its parent's place in the layer before, and the move.
    steps: Vec<(u32, Move)>,
    /// Where each layer begins in `steps`.
    layers: Vec<usize>,
    /// The best state of the last layer.
    best: usize,
}

impl Trail {
    /// The paid moves to the best state.
    pub fn paid(&self) -> Vec<Move> {
        let (mut state, mut moves) = (self.best, vec![0; self.layers.len()]);
        for (first, color) in self.layers.iter().zip(&mut moves).rev() {
            let step = self.steps[first + state];
            (state, *color) = (step.0 as usize, step.1);
        }
        moves
    }
}

/// Extends `trail` until its best state is solved, or a limit is hit.
#[inline(always)]
pub fn search<S: Simd>(
    simd: S,
    graph: &RegionGraph,
    width: usize,
    budget: &Budget,
    trail: &mut Trail,
) -> Result<(), Limit> {
    let held = graph.bytes() + Targets::REGION_BYTES * graph.regions();
    budget.check_memory(held + 4 * graph.regions())?;
    let (mut band, mut targets) = (Band::new(graph), Targets::new(graph.regions(), width));
    let mut states = 1;
    loop {
        band.settle(&targets);
        if let Some(state) = band.solved() {
            trail.best = state;
            return Ok(());
        }
        if trail.layers.len().is_multiple_of(TRIM_PERIOD) {
            band.trim();
        }
        let most_children = states * graph.colors();
        let lists = 3 * (8 * (trail.steps.len() + trail.layers.len()) + size_of::<Child>() * most_children);
        budget.check_memory(held + band.bytes(width.min(most_children)) + lists)?;
        budget.spend(states as u64)?;

        let open = targets.update(&mut band, trail.best, budget)?;
        let scorer = Scorer::new(&band, &open);
        let threads = band.blocks.len().min(band.blocks.len() * band.slots.len() / PARALLEL_WORDS);
        let score = |number: usize| {
            let (block, first) = (&band.blocks[number], number * LANES);
            simd.vectorize(
                #[inline(always)]
                || scorer.children(block, first, LANES.min(states - first)),
            )
        };
        let (steps, best) = select(share(threads, budget, 0..band.blocks.len(), score)?.concat(), width);
        let blocks = share(threads, budget, steps.chunks(LANES), |steps| band.breed(steps))?;
        (band.blocks, states, trail.best) = (blocks, steps.len(), best);
        trail.layers.push(trail.steps.len());
        trail.steps.extend(steps);
    }
}

/// The results of `work` on each task, in order, from at most `threads` threads.
fn share<T, R: Send>(
    threads: usize,
    budget: &Budget,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>, Limit> {
    let (mut workers, mut results) = (vec![(); threads.min(budget.limits().threads).max(1)], Vec::new());
    let collect = |result| {
        results.push(result);
        Ok(())
    };
    in_order(&mut workers, tasks, |(), task| budget.check_time().map(|()| work(task)), collect)?;
    Ok(results)
}

/// The steps to the best children in the order of their parents, and the place of the very best. Children with the same
/// score are taken to be the same state.
fn select(mut children: Vec<Child>, width: usize) -> (Vec<(u32, Move)>, usize) {
    let order = |a: &Child, b: &Child| a.score.total_cmp(&b.score).then((a.parent, a.color).cmp(&(b.parent, b.color)));
    if children.len() > 2 * width {
        children.select_nth_unstable_by(2 * width, order);
        children.truncate(2 * width);
    }
    children.sort_unstable_by(order);
    children.dedup_by_key(|child| child.score);
    let mut steps = Vec::from_iter(children.iter().take(width).map(|child| (child.parent, child.color)));
    let best = steps[0];
    steps.sort_unstable();
    let place = steps.partition_point(|&step| step < best);
    (steps, place)
}
