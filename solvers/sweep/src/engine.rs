//! The exact sweep and the beam, put together from passes.

use fearless_simd::Simd;
use floodlab_core::{Budget, Limit};
use floodlab_flood::Move;
use floodlab_flood::RegionGraph;

use crate::crew::Crew;
use crate::pass::{Paid, Pass};
use crate::spell::spell;
use crate::wiring::Wiring;

/// The first probe starts when a layer has more states than this, and is as wide.
const FIRST_PROBE: usize = 24;
/// A later probe is narrower than the layer that it starts from by this factor, so that it costs little beside it.
const PROBE_SHARE: usize = 16;
/// Each probe is at least this many times wider than the last.
const PROBE_GROWTH: usize = 4;
/// Narrower probes come so early in a run that no limit is near, and do not try to raise the lower bound.
const BOUND_PROBE: usize = 256;

/// How to search.
#[derive(Clone, Copy)]
pub enum Mode {
    Exact,
    Beam { width: usize },
}

/// What is known about a board. It is solved when the two meet.
pub struct Knowledge {
    pub best: Option<Vec<Move>>,
    pub lower_bound: usize,
}

/// Adds to `known` until the search ends or a limit is hit.
pub fn run<S: Simd>(
    simd: S,
    graph: &RegionGraph,
    mode: Mode,
    budget: &Budget,
    known: &mut Knowledge,
) -> Result<(), Limit> {
    let held = graph.bytes() + Wiring::bytes(graph);
    budget.check_memory(held)?;
    let wiring = Wiring::new(graph);
    let crew = Crew::new(simd, &wiring, budget, held)?;
    let mut engine = Engine { graph, eliminations: wiring.colors.len(), crew, known };
    let (pass, blind_moves) = Pass::start(&mut engine.crew, graph, held);
    engine.known.lower_bound = blind_moves + engine.eliminations;
    if blind_moves == 0 {
        engine.record(Paid::new());
    }
    match mode {
        _ if engine.is_proved() => Ok(()),
        Mode::Exact => engine.sweep(pass),
        Mode::Beam { width } => engine.beam(pass, engine.allowance(), width).map(drop),
    }
}

struct Engine<'w, S: Simd> {
    graph: &'w RegionGraph,
    /// The moves of any solution that are not paid.
    eliminations: usize,
    crew: Crew<'w, S>,
    known: &'w mut Knowledge,
}

impl<S: Simd> Engine<'_, S> {
    /// Goes through every state that could beat the best solution, and looks for better ones on the way.
    fn sweep(&mut self, mut pass: Pass) -> Result<(), Limit> {
        let mut probe_above = FIRST_PROBE;
        while !self.is_proved() && pass.is_open(self.allowance()) {
            self.crew.budget.publish(self.known.best.as_ref().map(Vec::len), self.known.lower_bound);
            let allowance = self.allowance();
            if pass.states() > probe_above {
                let width = (pass.states() / PROBE_SHARE).max(FIRST_PROBE);
                probe_above = width * PROBE_SHARE * PROBE_GROWTH;
                self.probe(&pass, width)?;
            } else if let Some(paid) = pass.advance(&mut self.crew, allowance, None)? {
                self.record(paid);
                break;
            }
        }
        self.known.lower_bound = self.allowance() + 1 + self.eliminations;
        Ok(())
    }

    /// Runs beams from the layer of `pass`: one for a better solution, then some for a better lower bound.
    fn probe(&mut self, pass: &Pass, width: usize) -> Result<(), Limit> {
        let allowance = self.allowance();
        let branch = pass.branch(&mut self.crew, allowance, width)?;
        self.beam(branch, allowance, width)?;
        // The less a beam is allowed, the fewer states pass the bound, and the likelier that all of them fit.
        while width >= BOUND_PROBE && self.known.lower_bound - self.eliminations < self.allowance() {
            let allowance = (self.known.lower_bound - self.eliminations).max(pass.depth());
            let branch = pass.branch(&mut self.crew, allowance, width)?;
            if branch.is_narrowed() || !self.beam(branch, allowance, width)? {
                break;
            }
        }
        Ok(())
    }

    /// Looks for a solution within `allowance`. If no layer is wider than `width`, that settles whether there is one,
    /// and the result is true.
    fn beam(&mut self, mut pass: Pass, allowance: usize, width: usize) -> Result<bool, Limit> {
        let mut fewest_paid = allowance.saturating_add(1);
        while pass.is_open(allowance) {
            if let Some(paid) = pass.advance(&mut self.crew, allowance, Some(width))? {
                fewest_paid = paid.len();
                self.record(paid);
                break;
            }
        }
        if !pass.is_narrowed() {
            self.known.lower_bound = fewest_paid + self.eliminations;
        }
        Ok(!pass.is_narrowed())
    }

    /// The most paid moves that a better solution has.
    fn allowance(&self) -> usize {
        self.known.best.as_ref().map_or(usize::MAX, |best| best.len() - self.eliminations - 1)
    }

    fn is_proved(&self) -> bool {
        self.known.best.as_ref().is_some_and(|best| best.len() == self.known.lower_bound)
    }

    fn record(&mut self, paid: Paid) {
        let colors = &self.crew.wiring.colors;
        self.known.best = Some(spell(self.graph, paid.into_iter().map(|color| colors[color].number)));
    }
}
