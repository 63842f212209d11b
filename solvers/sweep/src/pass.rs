//! A walk from layer to layer, which remembers the way back.

use std::mem::{replace, take};

use fearless_simd::Simd;
use floodlab_core::Limit;
use floodlab_flood::RegionGraph;

use crate::crew::Crew;
use crate::dominance::drop_dominated;
use crate::expander::Step;
use crate::expansion::{Expansion, expand};
use crate::lanes::LANES;
use crate::layer::{Layer, Link};

/// A beam tests dominance only among this many times its width, as the rest have little chance to stay.
const SHORTLIST: usize = 3;

/// With no more moves left than this, a layer that does not double will soon shrink.
const LAST_MOVES: usize = 6;

/// The paid moves of a solution, as indexes into the wiring's colors.
pub type Paid = Vec<usize>;

/// The current layer, and the links that lead back from it.
pub struct Pass<'p> {
    /// The pass whose current layer this one started from.
    origin: Option<&'p Pass<'p>>,
    layer: Layer,
    /// Room for the next layer.
    spare: Vec<u64>,
    /// For each layer so far, the link of each state.
    trail: Vec<Vec<Link>>,
    /// The memory in use apart from the current layer and the spare room.
    held: usize,
    narrowed: bool,
}

impl Pass<'_> {
    /// The pass at the start state, and that state's bound, which is 0 only if it is solved.
    pub fn start<S: Simd>(crew: &mut Crew<S>, graph: &RegionGraph, held: usize) -> (Self, usize) {
        let (all, budget) = (0..graph.regions(), crew.budget);
        let (mut open, mut closed) = (Layer::new(all.clone()), Layer::new(all.clone()));
        (open.words, open.front) = (vec![0; open.stride()], all);
        for &region in graph.neighbors(0).iter().chain(&[0]) {
            open.words[1 + region as usize / 64] |= 1 << (region % 64);
        }
        let bound = crew.alone(
            #[inline(always)]
            |worker| worker.expander.start(&open, &mut closed, budget),
        );
        (Self::new(closed, held + crew.bytes()), bound)
    }

    /// The pass that starts from `layer`, beside the bytes `held` elsewhere.
    pub fn new(layer: Layer, held: usize) -> Self {
        Self { origin: None, trail: vec![layer.links()], layer, spare: Vec::new(), held, narrowed: false }
    }

    /// The paid moves that reach the current layer.
    pub fn depth(&self) -> usize {
        self.origin.map_or(0, Pass::depth) + self.trail.len() - 1
    }

    /// The current layer.
    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    /// Whether a state has been dropped for lack of width, so that the pass proves nothing.
    pub fn is_narrowed(&self) -> bool {
        self.narrowed
    }

    /// Whether there may still be a solution of at most `allowance` paid moves.
    pub fn is_open(&self, allowance: usize) -> bool {
        !self.layer.is_empty() && self.depth() < allowance
    }

    /// A pass that starts from the best `width` states that could finish within `allowance`.
    pub fn branch<S: Simd>(&self, crew: &mut Crew<S>, allowance: usize, width: usize) -> Result<Pass<'_>, Limit> {
        let step = Step { play: false, moves_left: allowance - self.depth(), scored: true };
        let Expansion { layer, narrowed, .. } = expand(crew, &self.layer, step, width, Vec::new(), self.bytes())?;
        Ok(Pass { origin: Some(self), narrowed, ..Pass::new(layer, self.bytes()) })
    }

    /// Goes on to the next layer, of at most `width` states if that is given, or returns a solution that ends there.
    /// A limit may leave the layer half made, after which the pass can only be traced.
    pub fn advance<S: Simd>(
        &mut self,
        crew: &mut Crew<S>,
        allowance: usize,
        width: Option<usize>,
    ) -> Result<Option<Paid>, Limit> {
        crew.budget.spend(self.layer.len() as u64)?;
        let step = Step { play: true, moves_left: allowance - self.depth() - 1, scored: width.is_some() };
        let width = width.unwrap_or(usize::MAX);
        let room = take(&mut self.spare);
        let Expansion { layer, narrowed, solved } =
            expand(crew, &self.layer, step, width.saturating_mul(SHORTLIST), room, self.bytes())?;
        if let Some(link) = solved {
            let colors = crew.wiring.colors.len();
            let mut paid = self.trace(link as usize / colors, colors);
            paid.push(link as usize % colors);
            return Ok(Some(paid));
        }
        // Once the bound shrinks a large layer by itself, or is about to, dominance costs more than it saves.
        let is_ending = width == usize::MAX && step.moves_left <= LAST_MOVES && layer.len() < 2 * self.layer.len();
        let is_shrinking = is_ending || layer.len() > LANES && layer.len() < self.layer.len();
        self.spare = replace(&mut self.layer, layer).words;
        if !is_shrinking {
            drop_dominated(crew, &mut self.layer, &mut self.spare, self.held)?;
        }
        self.narrowed |= narrowed | self.layer.narrow(width);
        self.held += size_of::<Link>() * self.layer.len();
        crew.budget.check_memory(self.bytes())?;
        self.trail.push(self.layer.links());
        Ok(None)
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        self.held + self.layer.bytes() + 8 * self.spare.capacity()
    }

    /// The paid moves that reach a state of the last layer that was finished.
    pub fn trace(&self, mut state: usize, colors: usize) -> Paid {
        let mut backward = Vec::new();
        for links in self.trail[1..].iter().rev() {
            backward.push(links[state] as usize % colors);
            state = links[state] as usize / colors;
        }
        let from = self.trail[0][state] as usize / colors;
        let mut paid = self.origin.map_or_else(Vec::new, |origin| origin.trace(from, colors));
        paid.extend(backward.iter().rev());
        paid
    }
}
