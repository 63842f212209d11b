//! The threads of a run, each with its working space and its vector instructions.

use fearless_simd::Simd;
use floodlab_core::parallel::in_order;
use floodlab_core::{Budget, Limit};

use crate::expander::Expander;
use crate::index::Index;
use crate::wiring::Wiring;

/// Work on fewer words than this is over before a thread has started.
const PARALLEL_WORDS: usize = 1 << 14;

/// The working space of one thread.
pub struct Worker<'w, S: Simd> {
    pub expander: Expander<'w, S>,
    pub index: Index<S>,
}

impl<'w, S: Simd> Worker<'w, S> {
    pub fn bytes(wiring: &Wiring) -> usize {
        Expander::<S>::bytes(wiring) + Index::<S>::bytes(wiring.words())
    }

    fn new(simd: S, wiring: &'w Wiring, budget: &Budget) -> Result<Self, Limit> {
        simd.vectorize(
            #[inline(always)]
            || Ok(Self { expander: Expander::new(simd, wiring, budget)?, index: Index::new(simd) }),
        )
    }
}

/// The threads of one run.
pub struct Crew<'w, S: Simd> {
    pub simd: S,
    pub wiring: &'w Wiring,
    pub budget: &'w Budget,
    threads: usize,
    workers: Vec<Worker<'w, S>>,
}

impl<'w, S: Simd> Crew<'w, S> {
    /// As many threads as the budget has, and has memory for beside what is `held`.
    pub fn new(simd: S, wiring: &'w Wiring, budget: &'w Budget, held: usize) -> Result<Self, Limit> {
        let (limits, each) = (budget.limits(), Worker::<S>::bytes(wiring));
        budget.check_memory(held + each)?;
        // Working space gets at most an eighth of the memory, which leaves the rest for the layers.
        let affordable = limits.memory.unwrap_or(usize::MAX) / (8 * each);
        let threads = limits.threads.min(affordable).max(1);
        Ok(Self { simd, wiring, budget, threads, workers: vec![Worker::new(simd, wiring, budget)?] })
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn bytes(&self) -> usize {
        self.threads * Worker::<S>::bytes(self.wiring)
    }

    /// Does one job on this thread. `work` must be `#[inline(always)]` to get the vector instructions.
    #[inline(always)]
    pub fn alone<R>(&mut self, work: impl FnOnce(&mut Worker<'w, S>) -> R) -> R {
        let worker = &mut self.workers[0];
        self.simd.vectorize(
            #[inline(always)]
            || work(worker),
        )
    }

    /// Like [`run`](Self::run), and returns the results.
    pub fn map<T, R: Send>(
        &mut self,
        words: usize,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Worker<'w, S>, T) -> R + Sync,
    ) -> Result<Vec<R>, Limit> {
        let mut results = Vec::with_capacity(tasks.size_hint().0);
        self.run(words, tasks, work, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// Does `work` on each task, which cover `words` in all, and hands the results to `collect` in the tasks' order.
    /// `work` must be `#[inline(always)]` to get the vector instructions.
    pub fn run<T, R: Send>(
        &mut self,
        words: usize,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Worker<'w, S>, T) -> R + Sync,
        collect: impl FnMut(R) -> Result<(), Limit> + Send,
    ) -> Result<(), Limit> {
        let Self { simd, wiring, budget, .. } = *self;
        let work = |worker: &mut Worker<'w, S>, task| {
            budget.check_time()?;
            Ok(simd.vectorize(
                #[inline(always)]
                || work(worker, task),
            ))
        };
        let threads = self.threads.min(words / PARALLEL_WORDS).max(1);
        while self.workers.len() < threads {
            self.workers.push(Worker::new(simd, wiring, budget)?);
        }
        in_order(&mut self.workers[..threads], tasks, work, collect)
    }
}
