//! A pass over unions of states. It can show that there is no solution, and never gives one.

use std::mem::take;

use fearless_simd::Simd;
use floodlab_core::Limit;

use crate::crew::Crew;
use crate::dominance::drop_dominated;
use crate::expander::Step;
use crate::expansion::expand;
use crate::layer::Layer;
use crate::merge::{Sketch, merge};

/// A merged layer of up to this many rows is tested for dominance as a whole. In a larger one that costs more than it saves.
const DOMINANCE_ROWS: usize = 1024;

/// A layer in which some row contains each state that can still finish within the allowance.
pub struct RelaxedPass {
    layer: Layer,
    depth: usize,
    /// The paid moves that a solution may have.
    allowance: usize,
    /// The memory in use elsewhere.
    held: usize,
    spare: Vec<u64>,
    sketches: Vec<Sketch>,
}

impl RelaxedPass {
    /// The pass at `root`, the layer of the start state, which must not be solved.
    pub fn new(root: &Layer, allowance: usize, held: usize) -> Self {
        Self { layer: root.clone(), depth: 0, allowance, held, spare: Vec::new(), sketches: Vec::new() }
    }

    /// The paid moves that reach the current layer.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The rows in the current layer.
    pub fn width(&self) -> usize {
        self.layer.len()
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        self.held + self.layer.bytes() + 8 * self.spare.capacity() + size_of::<Sketch>() * self.sketches.capacity()
    }

    /// Whether the pass has proved that no solution is within its allowance.
    pub fn is_refuted(&self) -> bool {
        self.layer.is_empty() || self.depth >= self.allowance
    }

    /// Goes on to the next layer. If that has more than `exact_rows`, states are merged while their union scores above
    /// `threshold`. Returns false if a row is solved, after which the pass proves nothing.
    pub fn advance<S: Simd>(&mut self, crew: &mut Crew<S>, threshold: u32, exact_rows: usize) -> Result<bool, Limit> {
        crew.budget.spend(self.width() as u64)?;
        let (step, room) =
            (Step { play: true, moves_left: self.allowance - self.depth - 1, scored: false }, take(&mut self.spare));
        let children = expand(crew, &self.layer, step, usize::MAX, room, self.bytes())?;
        if children.solved.is_some() {
            return Ok(false);
        }
        self.spare = std::mem::replace(&mut self.layer, children.layer).words;
        if self.width() > exact_rows {
            let (room, held) = (take(&mut self.spare), self.held + self.layer.bytes());
            let Some(merged) = merge(crew, &self.layer, threshold, room, &mut self.sketches, held)? else {
                return Ok(false);
            };
            self.spare = std::mem::replace(&mut self.layer, merged).words;
        }
        if self.width() <= DOMINANCE_ROWS {
            let held = self.held + size_of::<Sketch>() * self.sketches.capacity();
            drop_dominated(crew, &mut self.layer, &mut self.spare, held)?;
        }
        self.depth += 1;
        Ok(true)
    }
}
