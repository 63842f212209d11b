//! Solves a list of boards in this process.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;
use floodlab_core::parallel::{in_order, lock};
use floodlab_core::{Budget, Limits, Status};
use floodlab_game::{BuiltIn, Instance};
use floodlab_results::Run;

use crate::meter::{Scope, measure};
use crate::os;
use crate::protocol::{Answer, Cost};
use crate::verdict::{Conditions, judge};

const TICK: Duration = Duration::from_millis(100);

/// One built-in solver and its limits for each board.
pub struct Batch {
    /// The solver.
    pub solver: BuiltIn,
    /// The cores to use: one for each board, or all for one board at a time if there are fewer boards and the solver can use them.
    pub jobs: usize,
    /// The time for each board. `None` is no limit.
    pub time: Option<Duration>,
    /// The memory for each board. `None` is a safe share of the machine's.
    pub memory: Option<usize>,
    /// The seed of each board's budget.
    pub seed: u32,
    /// Setting it stops the boards in progress as a time limit would, and begins no more.
    pub stop: Arc<AtomicBool>,
}

/// A board that has been in progress for a while.
pub struct Running<'a> {
    /// The board.
    pub board: &'a Instance,
    /// Its time so far.
    pub elapsed: Duration,
    /// Its nodes so far, and what its solver has reported.
    pub budget: &'a Budget,
}

/// The boards in progress, by their index.
type Active = Mutex<BTreeMap<usize, (Arc<Budget>, Instant)>>;

impl Batch {
    /// Passes each board and its row to `emit`, in the order of `boards`, as soon as it and those before it are done.
    /// Meanwhile shows the oldest board in progress to `watch`, ten times a second.
    pub fn solve(
        &self,
        boards: &[Instance],
        watch: impl FnMut(Running) + Send,
        emit: impl FnMut(&Instance, Run) -> Result<()> + Send,
    ) -> Result<()> {
        let (active, (running, ended)) = (&Active::default(), mpsc::channel());
        std::thread::scope(|scope| {
            scope.spawn(move || self.keep_watch(boards, active, &ended, watch));
            let _running = running;
            self.solve_all(boards, active, emit)
        })
    }

    /// Solves one board with no thread to watch it. It stops when `poll` says so.
    pub fn solve_one(&self, board: &Instance, poll: fn() -> bool) -> Run {
        self.run(board, &Budget::new(self.share(1).1).seeded(self.seed).polling(poll))
    }

    /// How many of so many `boards` are solved at once, and the limits of each.
    fn share(&self, boards: usize) -> (usize, Limits) {
        let (at_once, threads) = match boards < self.jobs && self.solver.uses_threads {
            true => (1, self.jobs),
            false => (boards.clamp(1, self.jobs), 1),
        };
        let memory = Some(self.memory.unwrap_or_else(|| os::memory_share(at_once)));
        (at_once, Limits { time: self.time, nodes: None, memory, threads })
    }

    fn run(&self, board: &Instance, budget: &Budget) -> Run {
        let scope = if budget.limits().threads > 1 { Scope::Process } else { Scope::Thread };
        let attempt = catch_unwind(AssertUnwindSafe(|| measure(&self.solver, &*board.board, budget, scope)));
        let (answer, cost) = attempt.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            (Answer::missing(Status::Crashed, format!("panicked: {}", text.unwrap_or(""))), Cost::default())
        });
        let conditions = Conditions { jobs: self.jobs, memory_limit: budget.limits().memory };
        Run { seed: Some(self.seed), ..judge(board, &self.solver.spec, answer, cost, conditions) }
    }

    fn solve_all<'a>(
        &self,
        boards: &'a [Instance],
        active: &Active,
        mut emit: impl FnMut(&Instance, Run) -> Result<()> + Send,
    ) -> Result<()> {
        let (at_once, limits) = self.share(boards.len());
        let tasks = boards.iter().enumerate().take_while(|_| !self.stop.load(Relaxed));
        let solve = |(): &mut (), (index, board): (usize, &'a Instance)| {
            let budget = Arc::new(Budget::new(limits).seeded(self.seed));
            lock(active).insert(index, (budget.clone(), Instant::now()));
            let row = self.run(board, &budget);
            lock(active).remove(&index);
            Ok((board, row))
        };
        in_order(&mut vec![(); at_once], tasks, solve, |(board, row)| emit(board, row))
    }

    /// Reports progress and passes a stop on to the solvers, until the sender of `ended` is dropped.
    fn keep_watch(
        &self,
        boards: &[Instance],
        active: &Active,
        ended: &mpsc::Receiver<()>,
        mut watch: impl FnMut(Running),
    ) {
        while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
            if self.stop.load(Relaxed) {
                lock(active).values().for_each(|(budget, _)| budget.interrupt());
            }
            let oldest = lock(active).first_key_value().map(|(&index, run)| (index, run.clone()));
            if let Some((index, (budget, started))) = oldest {
                watch(Running { board: &boards[index], elapsed: started.elapsed(), budget: &budget });
            }
        }
    }
}
