//! How the solutions of each run improved, in far less memory than its trace.

use std::mem;

use floodlab_core::Status;
use floodlab_results::{Improvement, Run};

use super::reading::length;
use crate::frame::Numbers;

/// Times are rounded up to the ticks of a clock that starts at a microsecond, and takes this many to each power of ten.
const TICKS_PER_DECADE: f64 = 20.0;
const FIRST_DECADE: f64 = -6.0;
/// Stands for a length of 0 in a ratio, which makes 0 / 0 a gap of 0 as Berthold has it.
const LEAST_LENGTH: f64 = 1e-100;

/// A run's trace. An answer with no trace is its only improvement, and a failed run keeps only its solutions.
pub fn improvements(run: &Run) -> impl Iterator<Item = Improvement> {
    let trace = &run.trace.0;
    let answer = length(run).filter(|_| trace.is_empty());
    let answer =
        answer.map(|_| Improvement { seconds: run.wall_seconds, length: run.length, lower_bound: run.lower_bound });
    let (has_failed, mut last) = (run.failed(), None);
    trace.iter().cloned().chain(answer).filter_map(move |point| match has_failed {
        true => {
            (mem::replace(&mut last, point.length) != point.length).then_some(Improvement { lower_bound: 0, ..point })
        }
        false => Some(point),
    })
}

#[derive(Default)]
pub struct Progress {
    /// Whether any run reported its progress, other than on its way to a proof.
    pub is_anytime: bool,
    limit: f64,
    /// For each run, the integral of 1 / length from its first solution to the limit.
    areas: Vec<f64>,
    /// For each run, where its part of `steps` ends.
    ends: Vec<usize>,
    /// A tick, and the best length by then.
    steps: Vec<(u16, u32)>,
}

impl Progress {
    pub fn new(limit: f64) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn add(&mut self, run: &Run) {
        self.is_anytime |= !run.trace.0.is_empty() && run.status != Status::Optimal;
        let (start, answer) = (self.steps.len(), length(run));
        let (mut area, mut now, mut best) = (0.0, 0.0, f64::INFINITY);
        for point in improvements(run) {
            let length = point.length.zip(answer).map(|(length, answer)| answer.max(length as f64));
            let Some(length) = length.filter(|&length| length < best) else { continue };
            // An answer that comes as the run is stopped counts as of the limit.
            now = point.seconds.max(now).min(self.limit);
            area += (self.limit - now) * (length.max(LEAST_LENGTH).recip() - best.recip());
            best = length;
            let tick = ((now.log10() - FIRST_DECADE) * TICKS_PER_DECADE).ceil() as u16;
            if self.steps[start..].last().is_some_and(|&(last, _)| last == tick) {
                self.steps.pop();
            }
            self.steps.push((tick, length as u32));
        }
        self.areas.push(area);
        self.ends.push(self.steps.len());
    }

    /// The integral of 1 - best / length up to the limit, given the `best` length on each run's board. It takes the
    /// value 1 while there is no solution.
    pub fn primal_integrals(&self, best: &Numbers) -> Numbers {
        let integral = |(area, best): (&f64, Option<f64>)| self.limit - best.unwrap_or(0.0).max(LEAST_LENGTH) * area;
        self.areas.iter().zip(best.iter()).map(|run| Some(integral(run).max(0.0))).collect()
    }

    /// The ticks at which a run had a better length than before, and those lengths.
    pub fn steps(&self, run: usize) -> &[(u16, u32)] {
        &self.steps[run.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[run]]
    }

    pub fn seconds(&self, tick: usize) -> f64 {
        10_f64.powf(tick as f64 / TICKS_PER_DECADE + FIRST_DECADE).min(self.limit)
    }
}
