//! One request on its way through a worker process, under its limits.

use std::io;
use std::mem::take;
use std::process::Command;
use std::thread::{sleep, yield_now};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use floodlab_core::{Limits, Status};
use floodlab_game::Instance;

use crate::WORKER_COMMAND;
use crate::config::{DEFAULT_STARTUP, Program};
use crate::os::{self, PauseDetector, Process, Usage};
use crate::progress::Progress;
use crate::protocol::{Answer, Cost};

/// How often a worker is checked for having begun to read.
const START_UP_TICK: Duration = Duration::from_micros(200);
/// How often a busy worker's memory is checked.
const TICK: Duration = Duration::from_millis(10);
/// A worker that keeps this much more than it began with is replaced, so that it burdens no later run.
const KEPT_BYTES: usize = 64 << 20;

pub struct Worker {
    process: Process,
    built_in: bool,
    startup: Duration,
    /// Its memory when it had answered once.
    first_resident_bytes: Option<usize>,
    /// The latest sample.
    usage: Usage,
}

impl Worker {
    pub fn start(program: Option<&Program>) -> io::Result<Self> {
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

    pub fn is_used(&self) -> bool {
        self.first_resident_bytes.is_some()
    }

    /// Sends the start of a request, and waits until it is read. By then the program has printed all that it will
    /// about the last board. It is fit for the next one if that was only the one answer.
    pub fn is_ready_after(&mut self, mut opening: &[u8]) -> io::Result<bool> {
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

pub struct Exchange<'a> {
    worker: &'a mut Worker,
    board: &'a Instance,
    request: &'a [u8],
    unsent: &'a [u8],
    limits: Limits,
    started: Instant,
    cpu_before: Duration,
    peak_bytes: usize,
    samples: u32,
    pub pauses: PauseDetector,
    /// Whether a new worker has yet to read its request.
    pub starting: bool,
    progress: Progress,
    /// The latest nodes and metrics of the reports of progress, once there is one.
    reported: Option<Answer>,
    /// When the worker was sent SIGTERM.
    terminated: Option<Duration>,
}

impl<'a> Exchange<'a> {
    pub fn new(worker: &'a mut Worker, board: &'a Instance, request: &'a [u8], limits: Limits) -> Self {
        worker.process.errors.clear();
        let cpu_before = if worker.built_in { worker.process.own_cpu_time() } else { worker.usage.cpu };
        Self {
            pauses: PauseDetector::start(),
            starting: !worker.is_used(),
            worker,
            board,
            request,
            unsent: request,
            limits,
            started: Instant::now(),
            cpu_before,
            peak_bytes: 0,
            samples: 0,
            progress: Progress::default(),
            reported: None,
            terminated: None,
        }
    }

    /// When the worker is sent SIGTERM, or after that killed. Unless it has reported progress, it may be watching the
    /// clock, and gets the grace to hand in its solution before the signal too.
    fn deadline(&self) -> Duration {
        let Some(time) = self.limits.time else { return Duration::MAX };
        let grace = time / 10 + Duration::from_millis(if self.worker.built_in { 1000 } else { 100 });
        match self.terminated {
            Some(terminated) => terminated + grace,
            None if self.reported.is_some() => time,
            None => time + grace,
        }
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

    pub fn quit_before_reading(&mut self) -> io::Result<bool> {
        let process = &mut self.worker.process;
        Ok(process.exit_status()?.is_some() && process.unread()? + self.unsent.len() == self.request.len())
    }

    /// `None` after a pause.
    pub fn await_reply(&mut self) -> io::Result<Option<Reply>> {
        let (launched, mut last_sample) = (self.started, self.started);
        let (mut searched, mut arrived, mut is_behind) = (0, Duration::ZERO, false);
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
            let patience = TICK.min(self.deadline().saturating_sub(self.started.elapsed()));
            let process = &mut self.worker.process;
            // Asked before the pipes are emptied, so that a program's last words are not missed. SIGTERM may end a
            // script before the program that it started.
            let exit = process.exit_status()?.filter(|_| self.terminated.is_none() || process.output_ended());
            let received = process.output.len();
            // Nothing more is read while lines wait, so no flood of them fills the memory.
            if !is_behind {
                let hurried = self.starting || exit.is_some() || process.output_ended();
                process.pump(&mut self.unsent, if hurried { Duration::ZERO } else { patience })?;
                arrived = self.started.elapsed();
            }
            let gone = exit.filter(|_| !is_behind && process.output.len() == received);
            // The last line of all needs no line end.
            process.output.extend(gone.map(|_| b'\n'));
            if process.output[searched..].contains(&b'\n') {
                if let Some(reply) = self.read_lines(arrived) {
                    return Ok(Some(reply));
                }
                is_behind = self.worker.process.output.contains(&b'\n');
            }
            let process = &mut self.worker.process;
            searched = if is_behind { 0 } else { process.output.len() };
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

    /// Takes the whole lines that had come by the time `arrived`, up to the answer, and for no longer than a tick.
    fn read_lines(&mut self, arrived: Duration) -> Option<Reply> {
        let (output, began) = (&mut self.worker.process.output, Instant::now());
        let (mut reply, mut taken) = (None, 0);
        for line in output.split_inclusive(|&byte| byte == b'\n').take_while(|line| line.ends_with(b"\n")) {
            taken += line.len();
            if line.trim_ascii().is_empty() {
                continue;
            }
            self.starting = false;
            match parse(line) {
                Ok(report) if report.is_progress() => {
                    let (moves, bound) = (report.moves.as_ref(), report.lower_bound.unwrap_or(0));
                    self.progress.report(self.board, arrived.as_secs_f64(), moves, bound);
                    self.reported = Some(report.after(self.reported.take()));
                }
                last => reply = Some(last),
            }
            if reply.is_some() || began.elapsed() > TICK {
                break;
            }
        }
        output.drain(..taken);
        reply
    }

    /// Sends SIGTERM when that is due, and tells why the worker must be killed, if it must.
    fn overrun(&mut self, launched: Instant) -> Option<(Status, String)> {
        if self.peak_bytes > self.ceiling() {
            Some((Status::OutOfMemory, format!("killed when it held {}", ByteSize(self.peak_bytes as u64))))
        } else if self.starting {
            (launched.elapsed() > self.worker.startup).then(|| (Status::Crashed, hung_start(self.worker.startup)))
        } else if self.started.elapsed() <= self.deadline() {
            None
        } else if self.terminated.replace(self.started.elapsed()).is_none() {
            self.sample();
            self.worker.process.terminate();
            None
        } else {
            Some((Status::Timeout, String::new()))
        }
    }

    /// The answer as the limits leave it, its cost, and whether the worker is fit for another run.
    pub fn conclude(&mut self, reply: Reply) -> io::Result<(Answer, Cost, bool)> {
        let wall = self.started.elapsed();
        let own_cost = reply.as_ref().ok().and_then(|answer| answer.cost).filter(|_| self.worker.built_in);
        if own_cost.is_none() || self.samples > 0 {
            self.sample();
        }
        let Usage { cpu, resident_bytes, .. } = self.worker.usage;
        let cost =
            own_cost.unwrap_or(Cost { cpu: cpu.saturating_sub(self.cpu_before), wall, peak_bytes: self.peak_bytes });
        let has_answered = reply.is_ok();
        let mut answer = reply.or_else(|fault| self.missing_answer(fault))?.after(self.reported.take());
        if !self.worker.built_in {
            (answer.progress, answer.reports) = (Some(take(&mut self.progress)), Vec::new());
        }
        if !has_answered {
            return Ok((answer, cost, false));
        }

        let exceeded = [
            (cost.peak_bytes > self.ceiling(), Status::OutOfMemory),
            (self.limits.nodes.is_some_and(|limit| answer.nodes > Some(limit)), Status::NodeLimit),
            (self.limits.time.is_some_and(|limit| cost.wall > limit), Status::Timeout),
        ];
        answer.status = exceeded.into_iter().find(|&(over, _)| over).map(|(_, status)| status).or(answer.status);

        let first = *self.worker.first_resident_bytes.get_or_insert(resident_bytes);
        let burdened = resident_bytes > KEPT_BYTES + if self.worker.built_in { 0 } else { first };
        Ok((answer, cost, !burdened && self.peak_bytes <= self.ceiling() && self.terminated.is_none()))
    }

    fn missing_answer(&mut self, (mut status, mut reason): (Status, String)) -> io::Result<Answer> {
        // It is no crash to end on SIGTERM, even in the middle of a line.
        if self.terminated.is_some() && status != Status::OutOfMemory {
            if self.progress.best.is_some() {
                return Ok(Answer::missing(Status::Timeout, ""));
            }
            let hint = if self.worker.built_in { "" } else { " (each line must be flushed as it is printed)" };
            (status, reason) = (Status::Timeout, format!("stopped, as no answer came in time{hint}"));
        }
        self.worker.process.pump(&mut &[][..], Duration::ZERO)?;
        Ok(Answer::missing(status, format!("{reason}\n{}", String::from_utf8_lossy(&self.worker.process.errors))))
    }
}

pub fn hung_start(startup: Duration) -> String {
    format!("it failed to start: it read no request within {startup:?} (raise `startup`, and use --retry-failed)")
}

fn parse(output: &[u8]) -> Reply {
    Answer::parse(output).map_err(|cause| {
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
