//! The exact sweep and the beam, put together from passes.

use fearless_simd::Simd;
use floodlab_core::{Budget, Limit};
use floodlab_flood::{Move, RegionGraph};

use crate::crew::Crew;
use crate::ladder::Ladder;
use crate::large::depth;
use crate::layer::Layer;
use crate::pace::{Lag, Pace};
use crate::pass::{Paid, Pass};
use crate::spell::spell;
use crate::wiring::Wiring;

/// The first probe starts when a layer has more states than this, and is as wide.
const FIRST_PROBE: usize = 24;
/// A later probe is narrower than the layer that it starts from by this factor, so that it costs little beside it.
const PROBE_SHARE: usize = 16;
/// Each probe is at least this many times wider than the last.
const PROBE_GROWTH: usize = 4;
/// With little lag, merging pays from a layer of this many states that has ten paid moves left.
const MERGE_STATES: f64 = 300.0;
/// On a board that is this many times deeper than its front is long, layers stop growing, and merging does not pay.
const STRIP: usize = 6;

/// How to search.
#[derive(Clone, Copy)]
pub enum Mode {
    Exact,
    Beam { width: usize },
}

/// What is known about a board. It is solved when the two meet.
#[derive(Default)]
pub struct Knowledge {
    pub best: Option<Vec<Move>>,
    pub lower_bound: usize,
    /// The moves to the best state of a beam that a limit stopped.
    pub unfinished: Vec<Move>,
}

impl Knowledge {
    pub fn is_proved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.len() == self.lower_bound)
    }

    /// Keeps `moves` if they are the best so far.
    pub fn offer(&mut self, moves: Vec<Move>, budget: &Budget) {
        budget.report_bound(self.lower_bound);
        budget.report(&moves);
        self.best = self.best.take().into_iter().chain([moves]).min_by_key(Vec::len);
    }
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
    let mut crew = Crew::new(simd, &wiring, budget, held)?;
    let (pass, blind_moves) = Pass::start(&mut crew, graph, held);
    let (root, held, eliminations) = (pass.layer().clone(), pass.bytes(), wiring.colors.len());
    let mut engine = Engine { graph, eliminations, crew, root, held, known };
    engine.raise_bound(blind_moves);
    if blind_moves == 0 {
        engine.record(Paid::new());
    }
    match mode {
        _ if engine.is_proved() => Ok(()),
        Mode::Exact => engine.sweep(pass),
        Mode::Beam { width } => engine.beam(pass, engine.allowance(), width).map(drop),
    }
}

/// One board's search.
pub struct Engine<'w, S: Simd> {
    graph: &'w RegionGraph,
    /// The moves of any solution that are not paid.
    pub eliminations: usize,
    pub crew: Crew<'w, S>,
    /// The layer of the start state.
    pub root: Layer,
    /// The memory in use apart from any pass.
    pub held: usize,
    known: &'w mut Knowledge,
}

impl<S: Simd> Engine<'_, S> {
    /// Goes through every state that could beat the best solution, and looks for better ones on the way. If the layers
    /// grow large, it starts again with merged ones.
    fn sweep(&mut self, mut pass: Pass) -> Result<(), Limit> {
        let mut probe_above = FIRST_PROBE;
        while !self.is_proved() && pass.is_open(self.allowance()) {
            let (states, allowance) = (pass.layer().len(), self.allowance());
            if self.is_worth_merging(states, allowance - pass.depth()) {
                drop(pass);
                return Ladder::climb(self);
            } else if states > probe_above {
                let width = (states / PROBE_SHARE).max(FIRST_PROBE);
                probe_above = width * PROBE_SHARE * PROBE_GROWTH;
                let branch = pass.branch(&mut self.crew, allowance, width)?;
                self.beam(branch, allowance, width)?;
            } else if let Some(paid) = pass.advance(&mut self.crew, allowance, None)? {
                self.record(paid);
                break;
            }
        }
        self.raise_bound(self.allowance() + 1);
        Ok(())
    }

    /// Merging pays later the more lag it takes, the fewer the colors, as dominance then does well alone, and the sooner
    /// the bound will shrink the layers.
    fn is_worth_merging(&self, states: usize, moves_left: usize) -> bool {
        let (lag, few) = ((2.0 * Lag::new(self.eliminations).last).max(1.0), (6.0 / self.eliminations as f64).max(1.0));
        let soon = f64::from(1 << 10_usize.saturating_sub(moves_left));
        let is_strip = || depth(self.graph).pow(2) > STRIP * self.graph.regions();
        states as f64 > MERGE_STATES * (lag * lag * lag) * (few * few * few * few) * soon && !is_strip()
    }

    /// Looks for a solution within `allowance`, and returns the pace at which it found one. If no layer is wider than
    /// `width`, that settles whether there is one.
    pub fn beam(&mut self, mut pass: Pass, allowance: usize, width: usize) -> Result<Option<Pace>, Limit> {
        let (mut pace, mut found, mut leader) = (Pace::default(), None, 0);
        while found.is_none() && pass.is_open(allowance) {
            found = pass.advance(&mut self.crew, allowance, Some(width)).inspect_err(|_| {
                self.known.unfinished = self.spell(pass.trace(leader, self.eliminations));
            })?;
            if let Some((state, score)) = pass.layer().best().filter(|_| found.is_none()) {
                leader = state;
                pace.0.push(score);
            }
        }
        if !pass.is_narrowed() {
            self.raise_bound(found.as_ref().map_or(allowance.saturating_add(1), Vec::len));
        }
        Ok(found.map(|paid| self.record(paid)).map(|()| pace))
    }

    /// The most paid moves that a better solution has.
    pub fn allowance(&self) -> usize {
        self.known.best.as_ref().map_or(usize::MAX, |best| best.len() - self.eliminations - 1)
    }

    /// The fewest paid moves that a solution may have.
    pub fn least_paid(&self) -> usize {
        self.known.lower_bound - self.eliminations
    }

    pub fn is_proved(&self) -> bool {
        self.known.is_proved()
    }

    /// Notes that no solution has fewer than `paid` paid moves.
    pub fn raise_bound(&mut self, paid: usize) {
        self.known.lower_bound = self.known.lower_bound.max(paid + self.eliminations);
        self.crew.budget.report_bound(self.known.lower_bound);
    }

    /// Keeps a solution if it is the best so far.
    fn record(&mut self, paid: Paid) {
        if self.known.best.as_ref().is_none_or(|best| paid.len() + self.eliminations < best.len()) {
            self.known.offer(self.spell(paid), self.crew.budget);
        }
    }

    fn spell(&self, paid: Paid) -> Vec<Move> {
        spell(self.graph, paid.into_iter().map(|color| self.crew.wiring.colors[color].number))
    }
}
