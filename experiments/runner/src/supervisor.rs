//! Gives boards to worker processes and enforces the limits, so that a bad solver costs only its own rows.

use std::collections::HashMap;
use std::io;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use floodlab_core::{Limits, Status};
use floodlab_game::AnyBoard;
use serde::de::IgnoredAny;

use crate::WORKER_COMMAND;
use crate::config::{PlannedSolver, Program};
use crate::os::{self, Process, Usage};
use crate::protocol::{Answer, Cost, Request};

/// How long a new worker may take to read its first request.
const START_UP: Duration = Duration::from_secs(5);
/// How often a new worker is checked for having read it.
const START_UP_TICK: Duration = Duration::from_micros(200);
/// How often a busy worker's memory is checked.
const TICK: Duration = Duration::from_millis(10);
/// A worker that keeps this much more than it began with is replaced, so that it burdens no later run.
const KEPT_BYTES: usize = 64 << 20;

/// One job's workers: one for all the built-in solvers, and one for each outside program.
#[derive(Default)]
pub struct Supervisor<'a> {
    workers: HashMap<Option<&'a str>, Worker>,
}

impl<'a> Supervisor<'a> {
    /// Does one run. Whatever the solver does becomes an answer; an error is the supervisor's own.
    pub fn run(&mut self, solver: &'a PlannedSolver, board: &dyn AnyBoard, limits: Limits) -> Result<(Answer, Cost)> {
        let request = Request::line(board, &solver.spec, limits)?;
        let key = solver.program.as_ref().map(|_| solver.spec.as_str());
        loop {
            let mut worker = match self.workers.remove(&key) {
                Some(worker) => worker,
                None => {
                    Worker::start(solver.program.as_ref()).with_context(|| format!("cannot start {}", solver.spec))?
                }
            };
            let was_used = worker.first_resident_bytes.is_some();
            let mut exchange = Exchange::new(&mut worker, &request, limits);
            let reply = exchange.await_reply()?;
            // A program may quit between boards, which is no fault of the next one.
            if was_used && reply.is_err() && exchange.quit_before_reading()? {
                continue;
            }
            let (answer, cost, reusable) = exchange.conclude(reply)?;
            if reusable {
                self.workers.insert(key, worker);
            }
            return Ok((answer, cost));
        }
    }
}

struct Worker {
    process: Process,
    built_in: bool,
    /// Its memory when it had answered once.
    first_resident_bytes: Option<usize>,
    /// The latest sample.
    usage: Usage,
}

impl Worker {
    fn start(program: Option<&Program>) -> io::Result<Self> {
        let command = match program {
            Some(program) => program.command(),
            None => {
                let mut command = Command::new(os::own_program()?);
                command.arg(WORKER_COMMAND);
                command
            }
        };
        let process = Process::start(command)?;
        Ok(Self { process, built_in: program.is_none(), first_resident_bytes: None, usage: Usage::default() })
    }
}

/// An answer, or the status and the reason for there being none.
type Reply = Result<Answer, (Status, String)>;

/// One request on its way through a worker.
struct Exchange<'a> {
    worker: &'a mut Worker,
    request: &'a [u8],
    unsent: &'a [u8],
    limits: Limits,
    started: Instant,
    cpu_before: Duration,
    peak_bytes: usize,
    samples: u32,
}

impl<'a> Exchange<'a> {
    fn new(worker: &'a mut Worker, request: &'a [u8], limits: Limits) -> Self {
        worker.process.errors.clear();
        let cpu_before = if worker.built_in { worker.process.own_cpu_time() } else { worker.usage.cpu };
        Self {
            worker,
            request,
            unsent: request,
            limits,
            started: Instant::now(),
            cpu_before,
            peak_bytes: 0,
            samples: 0,
        }
    }

    /// When a worker is killed. The grace lets a solver that watches the clock hand in its best solution.
    fn deadline(&self) -> Duration {
        let grace = Duration::from_millis(if self.worker.built_in { 1000 } else { 100 });
        self.limits.time.map_or(Duration::MAX, |time| time + time / 10 + grace)
    }

    /// A built-in solver's limit is on its own data, so it gets room for the program and the allocator's waste.
    fn ceiling(&self) -> usize {
        let room =
            |bytes: usize| if self.worker.built_in { bytes / 8 + KEPT_BYTES + 16 * self.request.len() } else { 0 };
        self.limits.memory.map_or(usize::MAX, |bytes| bytes + room(bytes))
    }

    fn sample(&mut self) {
        let usage = self.worker.process.usage();
        // A process that has been reaped shows no time.
        self.worker.usage = Usage { cpu: usage.cpu.max(self.worker.usage.cpu), ..usage };
        self.peak_bytes = self.peak_bytes.max(usage.peak_bytes);
        self.samples += 1;
    }

    fn quit_before_reading(&mut self) -> io::Result<bool> {
        let process = &mut self.worker.process;
        Ok(process.exit_status()?.is_some() && process.unread()? + self.unsent.len() == self.request.len())
    }

    fn await_reply(&mut self) -> io::Result<Reply> {
        let mut starting = self.worker.first_resident_bytes.is_none();
        let (launched, mut last_sample) = (self.started, self.started);
        let mut searched = 0;
        loop {
            if starting {
                // The run begins at the last moment when its request was seen to be unread.
                self.worker.process.pump(&mut self.unsent, Duration::ZERO)?;
                self.sample();
                let now = Instant::now();
                starting = self.worker.process.unread()? + self.unsent.len() > 0;
                if starting {
                    (self.started, self.cpu_before) = (now, self.worker.usage.cpu);
                    self.peak_bytes = self.worker.usage.resident_bytes;
                    sleep(START_UP_TICK);
                }
            }
            let process = &mut self.worker.process;
            // Asked before the pipes are emptied, so that a program's last words are not missed.
            let exit = process.exit_status()?;
            let received = process.output.len();
            let hurried = starting || exit.is_some() || process.output_ended();
            process.pump(&mut self.unsent, if hurried { Duration::ZERO } else { TICK })?;

            let complete = process.output[searched..].contains(&b'\n');
            searched = process.output.len();
            let gone = exit.filter(|_| process.output.len() == received);
            if complete || gone.is_some() && !process.output.is_empty() {
                return Ok(parse(&std::mem::take(&mut process.output)));
            }
            if let Some(exit) = gone {
                return Ok(Err((Status::Crashed, format!("it ended without an answer ({exit})"))));
            }
            if process.output.len() > 4 * self.request.len() + (16 << 20) {
                return Ok(Err((Status::Crashed, "it printed a line far longer than any answer".into())));
            }
            if process.output_ended() {
                sleep(START_UP_TICK);
            }
            if last_sample.elapsed() >= TICK {
                self.sample();
                last_sample = Instant::now();
            }
            if let Some(fault) = self.overrun(starting.then_some(launched)) {
                return Ok(Err(fault));
            }
        }
    }

    /// Why the worker must be killed, if it must.
    fn overrun(&self, starting_since: Option<Instant>) -> Option<(Status, String)> {
        if self.peak_bytes > self.ceiling() {
            Some((Status::OutOfMemory, format!("killed when it held {}", ByteSize(self.peak_bytes as u64))))
        } else if starting_since.is_some_and(|launched| launched.elapsed() > START_UP) {
            Some((Status::Timeout, format!("killed, as it did not read its first request within {START_UP:?}")))
        } else if self.started.elapsed() > self.deadline() {
            let hint = if self.worker.built_in {
                ""
            } else {
                " (each answer must be flushed before the next request is read)"
            };
            Some((Status::Timeout, format!("killed, as no answer came in time{hint}")))
        } else {
            None
        }
    }

    /// The answer as the limits leave it, its cost, and whether the worker is fit for another run.
    fn conclude(mut self, reply: Reply) -> io::Result<(Answer, Cost, bool)> {
        let wall = self.started.elapsed();
        let own_cost = reply.as_ref().ok().and_then(|answer| answer.cost).filter(|_| self.worker.built_in);
        if own_cost.is_none() || self.samples > 0 {
            self.sample();
        }
        let Usage { cpu, resident_bytes, .. } = self.worker.usage;
        let cost =
            own_cost.unwrap_or(Cost { cpu: cpu.saturating_sub(self.cpu_before), wall, peak_bytes: self.peak_bytes });
        let mut answer = match reply {
            Ok(answer) => answer,
            Err((status, reason)) => {
                self.worker.process.pump(&mut &[][..], Duration::ZERO)?;
                let errors = String::from_utf8_lossy(&self.worker.process.errors);
                return Ok((Answer::missing(status, format!("{reason}\n{errors}")), cost, false));
            }
        };

        if !self.worker.built_in
            && answer.status.is_none_or(|status| status == Status::Feasible)
            && let Some(Ok(moves)) =
                answer.moves.as_ref().map(|moves| serde_json::from_str::<Vec<IgnoredAny>>(moves.get()))
            && answer.lower_bound == Some(moves.len())
        {
            answer.status = Some(Status::Optimal);
        }
        let exceeded = [
            (cost.peak_bytes > self.ceiling(), Status::OutOfMemory),
            (self.limits.nodes.is_some_and(|limit| answer.nodes > Some(limit)), Status::NodeLimit),
            (self.limits.time.is_some_and(|limit| cost.wall > limit), Status::Timeout),
        ];
        answer.status = exceeded.into_iter().find(|&(over, _)| over).map(|(_, status)| status).or(answer.status);

        let first = *self.worker.first_resident_bytes.get_or_insert(resident_bytes);
        let burdened = resident_bytes > KEPT_BYTES + if self.worker.built_in { 0 } else { first };
        Ok((answer, cost, !burdened && self.peak_bytes <= self.ceiling()))
    }
}

/// Reads all that a worker printed, so that anything besides the one answer is a fault.
fn parse(output: &[u8]) -> Reply {
    serde_json::from_slice(output).map_err(|cause| {
        let start = String::from_utf8_lossy(&output[..output.len().min(100)]);
        (
            Status::Crashed,
            format!(
                "it printed `{}`, which is not one answer ({cause}): print anything else to standard error",
                start.trim()
            ),
        )
    })
}
