//! Gives boards to worker processes and enforces the limits, so that a bad solver costs only its own rows.

use std::collections::HashMap;
use std::io;
use std::mem::take;
use std::process::Command;
use std::thread::{sleep, yield_now};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use floodlab_core::{Limits, Status};
use floodlab_game::AnyBoard;
use serde::de::IgnoredAny;

use crate::WORKER_COMMAND;
use crate::config::{DEFAULT_STARTUP, PlannedSolver, Program};
use crate::os::{self, PauseDetector, Process, Usage};
use crate::protocol::{Answer, Cost, Request};

/// How many times in a row one run may be paused.
const MAX_PAUSES: usize = 100;
/// A program that has worked is given up after so many starts in a row that hang. Any other gets one.
const RESTARTS: usize = 3;
/// How often a worker is checked for having begun to read.
const START_UP_TICK: Duration = Duration::from_micros(200);
/// How often a busy worker's memory is checked.
const TICK: Duration = Duration::from_millis(10);
/// A worker that keeps this much more than it began with is replaced, so that it burdens no later run.
const KEPT_BYTES: usize = 64 << 20;

/// One job's workers: one for all the built-in solvers, and one for each outside program.
#[derive(Default)]
pub struct Supervisor<'a> {
    workers: HashMap<Option<&'a str>, Worker>,
    /// How many more starts may hang, so that a program that never starts is not awaited for every board.
    starts_left: HashMap<Option<&'a str>, usize>,
}

impl<'a> Supervisor<'a> {
    /// Does one run. Whatever the solver does becomes an answer; an error is the supervisor's own.
    pub fn run(&mut self, solver: &'a PlannedSolver, board: &dyn AnyBoard, limits: Limits) -> Result<(Answer, Cost)> {
        let request = Request::line(board, solver.program.is_some(), &solver.spec, limits)?;
        let key = solver.program.as_ref().map(|_| solver.spec.as_str());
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
            let was_used = worker.first_resident_bytes.is_some();
            let (opening, rest) = request.split_at((was_used && !worker.built_in).into());
            if !opening.is_empty() && !worker.is_ready_after(opening)? {
                continue;
            }
            let mut exchange = Exchange::new(&mut worker, rest, limits);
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

struct Worker {
    process: Process,
    built_in: bool,
    startup: Duration,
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
        let (built_in, startup) = (program.is_none(), program.map_or(DEFAULT_STARTUP, |program| program.startup));
        Ok(Self { process, built_in, startup, first_resident_bytes: None, usage: Usage::default() })
    }

    /// Sends the start of a request, and waits until it is read. By then the program has printed all that it will
    /// about the last board. It is fit for the next one if that was only the one answer.
    fn is_ready_after(&mut self, mut opening: &[u8]) -> io::Result<bool> {
        let (process, began) = (&mut self.process, Instant::now());
        loop {
            let has_read = opening.is_empty() && process.unread()? == 0;
            process.pump(&mut opening, Duration::ZERO)?;
            let is_quiet = process.output.trim_ascii().is_empty();
            if has_read || !is_quiet || process.exit_status()?.is_some() || began.elapsed() > self.startup {
                return Ok(has_read && is_quiet);
            }
            if began.elapsed() < START_UP_TICK { yield_now() } else { sleep(START_UP_TICK) }
        }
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
    pauses: PauseDetector,
    /// Whether a new worker has yet to read its request.
    starting: bool,
}

impl<'a> Exchange<'a> {
    fn new(worker: &'a mut Worker, request: &'a [u8], limits: Limits) -> Self {
        worker.process.errors.clear();
        let cpu_before = if worker.built_in { worker.process.own_cpu_time() } else { worker.usage.cpu };
        Self {
            pauses: PauseDetector::start(),
            starting: worker.first_resident_bytes.is_none(),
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

    /// `None` after a pause.
    fn await_reply(&mut self) -> io::Result<Option<Reply>> {
        let (launched, mut last_sample) = (self.started, self.started);
        let mut searched = 0;
        loop {
            if self.starting {
                // The run begins at the last moment when its request was seen to be unread.
                self.worker.process.pump(&mut self.unsent, Duration::ZERO)?;
                self.sample();
                let now = Instant::now();
                self.starting = self.worker.process.unread()? + self.unsent.len() > 0;
                if self.starting {
                    (self.started, self.cpu_before) = (now, self.worker.usage.cpu);
                    self.peak_bytes = self.worker.usage.resident_bytes;
                    sleep(START_UP_TICK);
                }
            }
            let process = &mut self.worker.process;
            // Asked before the pipes are emptied, so that a program's last words are not missed.
            let exit = process.exit_status()?;
            let received = process.output.len();
            let hurried = self.starting || exit.is_some() || process.output_ended();
            process.pump(&mut self.unsent, if hurried { Duration::ZERO } else { TICK })?;

            let complete = process.output[searched..].contains(&b'\n');
            searched = process.output.len();
            let gone = exit.filter(|_| process.output.len() == received);
            if (complete || gone.is_some())
                && let Some(line) = take_line(&mut process.output, gone.is_some())
            {
                self.starting = false;
                return Ok(Some(parse(&line)));
            }
            if let Some(exit) = gone {
                let what = if take(&mut self.starting) { "failed to start" } else { "ended without an answer" };
                return Ok(Some(Err((Status::Crashed, format!("it {what} ({exit})")))));
            }
            if process.output.len() > 4 * self.request.len() + (16 << 20) {
                return Ok(Some(Err((Status::Crashed, "it printed a line far longer than any answer".into()))));
            }
            if process.output_ended() {
                sleep(START_UP_TICK);
            }
            if last_sample.elapsed() >= TICK {
                self.sample();
                last_sample = Instant::now();
            }
            if self.pauses.beat() {
                return Ok(None);
            }
            if let Some(fault) = self.overrun(launched) {
                return Ok(Some(Err(fault)));
            }
        }
    }

    /// Why the worker must be killed, if it must.
    fn overrun(&self, launched: Instant) -> Option<(Status, String)> {
        if self.peak_bytes > self.ceiling() {
            Some((Status::OutOfMemory, format!("killed when it held {}", ByteSize(self.peak_bytes as u64))))
        } else if self.starting {
            (launched.elapsed() > self.worker.startup).then(|| (Status::Crashed, hung_start(self.worker.startup)))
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
    fn conclude(&mut self, reply: Reply) -> io::Result<(Answer, Cost, bool)> {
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

fn hung_start(startup: Duration) -> String {
    format!("it failed to start: it read no request within {startup:?} (raise `startup`, and use --retry-failed)")
}

/// Removes the first line that is not blank. The last line of all needs no line end.
fn take_line(output: &mut Vec<u8>, has_ended: bool) -> Option<Vec<u8>> {
    let start = output.iter().position(|byte| !byte.is_ascii_whitespace())?;
    let end = output[start..].iter().position(|&byte| byte == b'\n').map(|length| start + length + 1);
    let rest = output.split_off(end.or(has_ended.then_some(output.len()))?);
    Some(std::mem::replace(output, rest))
}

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
