//! Limits on a run, and the counting that enforces them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Move;
use crate::parallel::lock;
use crate::reports::{Report, Reports};

/// What one run may use. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// Expanded states. Unlike time, this is the same on every machine.
    pub nodes: Option<u64>,
    /// Bytes of working memory.
    pub memory: Option<usize>,
    /// Threads, at least 1. They change a solver's speed and never its answer.
    pub threads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, nodes: None, memory: None, threads: 1 }
    }
}

/// The limit that stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Time ran out, or the run was interrupted.
    Time,
    /// The next expansion would pass the node limit.
    Nodes,
    /// The next allocation would pass the memory limit.
    Memory,
}

/// The running account of one run. Other threads may watch it and interrupt it.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    nodes: AtomicU64,
    /// The node limit, or a lower [cap](Self::capped).
    most_nodes: AtomicU64,
    seed: u32,
    reports: Mutex<Reports>,
    interrupted: AtomicBool,
    poll: Option<fn() -> bool>,
}

impl Budget {
    /// The seed of a budget that is given no other.
    pub const DEFAULT_SEED: u32 = 1;

    /// Starts the clock.
    pub fn new(limits: Limits) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self {
            limits,
            deadline,
            nodes: AtomicU64::new(0),
            most_nodes: AtomicU64::new(limits.nodes.unwrap_or(u64::MAX)),
            seed: Self::DEFAULT_SEED,
            reports: Mutex::default(),
            interrupted: AtomicBool::new(false),
            poll: None,
        }
    }

    /// One thread and no limits.
    pub fn unlimited() -> Self {
        Self::new(Limits::default())
    }

    /// The same with another seed.
    pub fn seeded(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The same, but [interrupted](Self::interrupt) once `poll` says so. It is asked at each check of the time, so a
    /// caller needs no second thread to stop a search.
    pub fn polling(self, poll: fn() -> bool) -> Self {
        Self { poll: Some(poll), ..self }
    }

    /// The same, keeping what the solver reports for [`take_reports`](Self::take_reports).
    pub fn recording(self) -> Self {
        lock(&self.reports).began = Some(Instant::now());
        self
    }

    /// Where all of a solver's random choices must come from.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The limits that this budget started with.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The states expanded so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The states that may still be expanded.
    #[inline]
    pub fn nodes_left(&self) -> u64 {
        self.most_nodes.load(Relaxed).saturating_sub(self.nodes())
    }

    /// Lets a `search` expand no more than `nodes` states.
    pub fn capped<R>(&self, nodes: u64, search: impl FnOnce() -> R) -> R {
        let limit = self.most_nodes.fetch_min(self.nodes().saturating_add(nodes), Relaxed);
        let result = search();
        self.most_nodes.store(limit, Relaxed);
        result
    }

    /// Asks to expand `nodes` more states, and counts them if the time and node limits allow it.
    #[inline]
    pub fn spend(&self, nodes: u64) -> Result<(), Limit> {
        self.check_time()?;
        if nodes > self.nodes_left() {
            return Err(Limit::Nodes);
        }
        self.nodes.fetch_add(nodes, Relaxed);
        Ok(())
    }

    /// Asks whether there is time left.
    #[inline]
    pub fn check_time(&self) -> Result<(), Limit> {
        if self.poll.is_some_and(|poll| poll()) {
            self.interrupt();
        }
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.interrupted.load(Relaxed) { Err(Limit::Time) } else { Ok(()) }
    }

    /// Asks whether the solver may hold `bytes` in all. Ask before allocating.
    #[inline]
    pub fn check_memory(&self, bytes: usize) -> Result<(), Limit> {
        if self.limits.memory.is_some_and(|limit| bytes > limit) { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Reports a solution, which is ignored unless it is the shortest so far. A solver need not report anything.
    pub fn report<M: Move>(&self, moves: &[M]) {
        lock(&self.reports).add(Some(moves), 0);
    }

    /// Reports a proof that no solution is shorter than `lower_bound`.
    pub fn report_bound(&self, lower_bound: usize) {
        lock(&self.reports).add::<()>(None, lower_bound);
    }

    /// Ignores the reports of a `search` that starts from another position than the board's.
    pub fn aside<R>(&self, search: impl FnOnce() -> R) -> R {
        lock(&self.reports).asides += 1;
        let result = search();
        lock(&self.reports).asides -= 1;
        result
    }

    /// The shortest length and the highest lower bound that were reported.
    pub fn reported(&self) -> (Option<usize>, usize) {
        let reports = lock(&self.reports);
        (reports.length, reports.lower_bound)
    }

    /// The improvements that were [recorded](Self::recording), in order.
    pub fn take_reports(&self) -> Vec<Report> {
        std::mem::take(&mut lock(&self.reports).recorded)
    }

    /// Makes the solver stop as if its time had run out.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }
}
