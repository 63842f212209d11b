//! Gives boards to worker processes and enforces the limits, so that a bad solver costs only its own rows.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use floodlab_core::{Limits, Status};

use crate::config::PlannedSolver;
use crate::exchange::{Exchange, Worker, hung_start};
use crate::protocol::{Answer, Cost, Request, Trial};

/// How many times in a row one run may be paused.
const MAX_PAUSES: usize = 100;
/// A program that has worked is given up after so many starts in a row that hang. Any other gets one.
const RESTARTS: usize = 3;

/// An outside program's name and command, or `None` for all the built-in solvers. Parameters come with each request.
type Key<'a> = Option<(&'a str, &'a [String])>;

/// One job's workers: one for all the built-in solvers, and one for each outside program.
#[derive(Default)]
pub struct Supervisor<'a> {
    workers: HashMap<Key<'a>, Worker>,
    /// How many more starts may hang, so that a program that never starts is not awaited for every board.
    starts_left: HashMap<Key<'a>, usize>,
}

impl<'a> Supervisor<'a> {
    /// Does one run. Whatever the solver does becomes an answer; an error is the supervisor's own.
    pub fn run(&mut self, solver: &'a PlannedSolver, trial: Trial, limits: Limits) -> Result<(Answer, Cost)> {
        let request = Request::line(trial, solver.program.is_some(), &solver.spec, limits)?;
        let key = solver.program.as_ref().map(|program| (solver.name.as_str(), program.words.as_slice()));
        let mut pauses = 0;
        loop {
            let starts_left = self.starts_left.entry(key).or_insert(1);
            if let Some(program) = solver.program.as_ref().filter(|_| *starts_left == 0) {
                return Ok((Answer::missing(Status::Crashed, hung_start(program.startup)), Cost::default()));
            }
            let mut worker = match self.workers.remove(&key) {
                Some(worker) => worker,
                None => {
                    Worker::start(solver.program.as_ref()).with_context(|| format!("cannot start {}", solver.spec))?
                }
            };
            let was_used = worker.is_used();
            let (opening, rest) = request.split_at((was_used && solver.program.is_some()).into());
            if !opening.is_empty() && !worker.is_ready_after(opening)? {
                continue;
            }
            let mut exchange = Exchange::new(&mut worker, trial.board, rest, limits);
            let reply = exchange.await_reply()?;
            // A program may quit between boards, which is no fault of the next one.
            if was_used && matches!(reply, Some(Err(_))) && exchange.quit_before_reading()? {
                continue;
            }
            let conclusion = reply.map(|reply| exchange.conclude(reply)).transpose()?;
            // Every clock runs on during a pause, a solver's own too, so nothing about such a run is true.
            let Some((answer, cost, reusable)) = conclusion.filter(|_| !exchange.pauses.beat()) else {
                pauses += 1;
                ensure!(pauses < MAX_PAUSES, "a run of {} cannot be timed: it was paused {pauses} times", solver.spec);
                continue;
            };
            let hung = exchange.starting && answer.status == Some(Status::Crashed);
            if hung {
                *starts_left = starts_left.saturating_sub(1);
            } else if answer.status != Some(Status::Crashed) {
                *starts_left = RESTARTS;
            }
            if reusable {
                self.workers.insert(key, worker);
            }
            return Ok((answer, cost));
        }
    }
}
