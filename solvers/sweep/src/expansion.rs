//! Takes a step from every state of a layer.

use fearless_simd::Simd;
use floodlab_core::Limit;

use crate::crew::Crew;
use crate::dominance::drop_dominated_nearby;
use crate::expander::Step;
use crate::lanes::LANES;
use crate::layer::{Layer, Link};

/// The states that one task expands.
const TASK_ROWS: usize = 2 * LANES;

/// The results of a step.
pub struct Expansion {
    pub layer: Layer,
    /// Whether some were dropped for lack of width.
    pub narrowed: bool,
    /// The link to the first that is solved.
    pub solved: Option<Link>,
}

/// Takes `step` from every state, and keeps the best `width` results in `room`, beside the bytes `held` elsewhere.
pub fn expand<S: Simd>(
    crew: &mut Crew<S>,
    layer: &Layer,
    step: Step,
    width: usize,
    room: Vec<u64>,
    held: usize,
) -> Result<Expansion, Limit> {
    let (budget, colors) = (crew.budget, crew.wiring.colors.len());
    if layer.len() * colors > Link::MAX as usize {
        return Err(Limit::Memory);
    }
    let regions = layer.front.start..crew.wiring.reach_with_eliminations(layer.front.end);
    let mut next = Expansion { layer: Layer::within(regions.clone(), room), narrowed: false, solved: None };
    // Each thread holds the children of a task, and some may wait to be collected.
    let task_bytes = 8 * next.layer.stride() * TASK_ROWS.min(layer.len()) * colors;
    let held = held + 2 * crew.threads() * task_bytes;
    budget.check_memory(held + next.layer.bytes())?;
    crew.run(
        layer.words.len() * colors / 4,
        (0..layer.len()).step_by(TASK_ROWS),
        #[inline(always)]
        |worker, first| {
            let (mut children, end) = (Layer::new(regions.clone()), layer.len().min(first + TASK_ROWS));
            children.words.reserve((end - first) * children.stride() * colors.min(4));
            for first in (first..end).step_by(LANES) {
                if let Some(solved) = worker.expander.expand(layer, first, step, &mut children) {
                    return (children, Some(solved));
                }
            }
            // Children of similar parents often contain each other, and are still in the cache.
            if !step.scored && layer.len() > TASK_ROWS {
                drop_dominated_nearby(&mut worker.index, &mut children);
            }
            (children, None)
        },
        |(children, solved)| {
            next.solved = next.solved.or(solved);
            next.layer.widen_front(&children.front);
            next.layer.append(&children.words, budget, held)?;
            if next.layer.len() / 2 > width {
                next.narrowed |= next.layer.narrow(width);
            }
            Ok(())
        },
    )?;
    next.narrowed |= next.layer.narrow(width);
    Ok(next)
}
