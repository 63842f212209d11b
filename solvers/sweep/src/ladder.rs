//! The proof of a hard board: merged passes raise the lower bound, while wider and wider beams lower the best length.

use fearless_simd::Simd;
use floodlab_core::Limit;

use crate::engine::Engine;
use crate::pace::{Lag, Pace};
use crate::pass::Pass;
use crate::relaxed::RelaxedPass;

/// The width of the beam that sets the first pace.
const FIRST_BEAM: usize = 64;
/// Each beam is this many times wider than the last.
const BEAM_GROWTH: usize = 4;
/// What a pass that fails adds to the lag.
const MORE_LAG: f64 = 0.4;
/// A layer this small costs less to expand than to merge.
const EXACT_ROWS: usize = 256;

/// What the passes and the beams tell each other.
pub struct Ladder<'e, 'w, S: Simd> {
    engine: &'e mut Engine<'w, S>,
    pace: Pace,
    lag: Lag,
    /// Of the last beam.
    width: usize,
    /// The nodes of all merged passes so far.
    merged_nodes: usize,
}

impl<'e, 'w, S: Simd> Ladder<'e, 'w, S> {
    /// Goes on until the best solution is proved.
    pub fn climb(engine: &'e mut Engine<'w, S>) -> Result<(), Limit> {
        let (lag, held) = (Lag::new(engine.eliminations), engine.held);
        let mut ladder = Self { engine, pace: Pace::default(), lag, width: 0, merged_nodes: 0 };
        ladder.widen_beam(held)?;
        while !ladder.engine.is_proved() {
            // Each rung costs about five times the last, so those below the top cost little, and give a limit its bound.
            // The two next to the top are left out.
            let (lowest, top) = (ladder.engine.least_paid(), ladder.engine.allowance());
            ladder.try_rung(if lowest + 2 >= top { top } else { lowest })?;
        }
        Ok(())
    }

    /// Tries to prove that no solution has `allowance` paid moves or fewer. It always changes something for the next try.
    fn try_rung(&mut self, allowance: usize) -> Result<(), Limit> {
        let (top, mut pass) =
            (self.engine.allowance(), RelaxedPass::new(&self.engine.root, allowance, self.engine.held));
        // Far from the top a proof is unlikely, and a better solution is worth as much as a better bound.
        let beam_share = if top - allowance > 3 { 1.0 } else { 0.3 };
        while !pass.is_refuted() {
            self.merged_nodes += pass.width();
            if self.is_beam_due(beam_share) {
                self.widen_beam(pass.bytes())?;
                if self.engine.allowance() < allowance {
                    return Ok(());
                }
            }
            // In the last layers the bound does the work.
            let exact_rows = if allowance - pass.depth() > 3 { EXACT_ROWS } else { usize::MAX };
            let threshold = self.pace.threshold(pass.depth() + 1, allowance, self.lag);
            if !pass.advance(&mut self.engine.crew, threshold, exact_rows)? {
                // Either there is a better solution, or too much was merged.
                drop(pass);
                if self.is_beam_due(1.0) {
                    self.widen_beam(self.engine.held)?;
                }
                self.lag.last += if self.engine.allowance() == top { MORE_LAG } else { 0.0 };
                return Ok(());
            }
        }
        self.engine.raise_bound(allowance + 1);
        Ok(())
    }

    /// Whether the next beam would take no more than this `share` of the nodes that merged passes have had.
    fn is_beam_due(&self, share: f64) -> bool {
        (self.width * BEAM_GROWTH * self.pace.0.len()) as f64 <= share * self.merged_nodes as f64
    }

    /// Runs the next beam, beside the bytes `held` elsewhere. If it does as well as the last, it sets the pace.
    fn widen_beam(&mut self, held: usize) -> Result<(), Limit> {
        self.width = FIRST_BEAM.max(self.width * BEAM_GROWTH);
        let allowance = if self.pace.0.is_empty() { usize::MAX } else { self.pace.0.len() + 1 };
        if let Some(pace) = self.engine.beam(Pass::new(self.engine.root.clone(), held), allowance, self.width)? {
            self.pace = pace;
        }
        Ok(())
    }
}
