//! Searches that release the GIL, and stop on Ctrl-C.
//!
//! Python runs its signal handlers only when its main thread asks. So that thread asks from inside its own search, or
//! while it waits for the threads of a batch.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use floodlab_catalog::CATALOG;
use floodlab_game::Instance;
use floodlab_results::Run;
use floodlab_runner::{Batch, cores, units};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::values::{self, Words, argument, refusal};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// Reading the clock would slow a solver that checks its budget at each node.
const POLLS_PER_CLOCK: u8 = 16;

thread_local! {
    static POLLS: Cell<u8> = const { Cell::new(0) };
    /// When to ask next. A solver's other threads have none.
    static DUE: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal handler raised.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

fn is_interrupted() -> bool {
    POLLS.set((POLLS.get() + 1) % POLLS_PER_CLOCK);
    if POLLS.get() > 0 || DUE.get().is_none_or(|due| Instant::now() < due) {
        return false;
    }
    let raised = Python::attach(|py| py.check_signals()).err();
    DUE.set(raised.is_none().then(|| Instant::now() + SIGNAL_INTERVAL));
    RAISED.set(raised);
    DUE.get().is_none()
}

/// The solver, the time limit, the memory limit, the jobs and the seed.
type Arguments<'py> = (Option<String>, Given<'py>, Given<'py>, Given<'py>, Bound<'py, PyAny>);
type Given<'py> = Option<Bound<'py, PyAny>>;
/// The fields of a `Result`.
type Fields<'py> = (String, Option<usize>, Vec<Bound<'py, PyAny>>, usize, u64, f64);

fn batch(board: &Instance, (solver, time, memory, jobs, seed): Arguments) -> PyResult<Batch> {
    let about = board.board.about();
    Ok(Batch {
        solver: CATALOG.build(solver.as_deref().unwrap_or(about.default_solver), about.name).map_err(refusal)?,
        time: time.map(|time| argument("time_limit", &time, units::time)).transpose()?,
        memory: memory.map(|memory| argument("memory_limit", &memory, units::memory)).transpose()?,
        jobs: jobs.map_or_else(|| Ok(cores()), |jobs| argument("jobs", &jobs, units::jobs))?,
        seed: values::seed(&seed)?,
        stop: Default::default(),
    })
}

fn fields<'py>(py: Python<'py>, board: &Instance, row: Run) -> PyResult<Fields<'py>> {
    if row.failed() {
        return Err(PyRuntimeError::new_err(format!("{}: {}: {}", row.board, row.status, row.error)));
    }
    let words = Words::of(&board.palette);
    let moves = row.moves.split_whitespace().map(|word| words.value(py, word)).collect();
    Ok((row.status.to_string(), row.length, moves, row.lower_bound, row.nodes.unwrap_or(0), row.wall_seconds))
}

#[pyfunction]
pub fn solve<'py>(py: Python<'py>, board: &Board, arguments: Arguments) -> PyResult<Fields<'py>> {
    let batch = batch(&board.0, arguments)?;
    DUE.set(Some(Instant::now() + SIGNAL_INTERVAL));
    let row = py.detach(|| batch.solve_one(&board.0, is_interrupted));
    RAISED.take().map_or_else(|| fields(py, &board.0, row), Err)
}

#[pyfunction]
pub fn solve_many<'py>(py: Python<'py>, boards: Vec<Board>, arguments: Arguments) -> PyResult<Vec<Fields<'py>>> {
    let boards = Vec::from_iter(boards.into_iter().map(|board| board.0));
    let Some(first) = boards.first() else { return Ok(Vec::new()) };
    let puzzle = |board: &Instance| board.board.about().name;
    if let Some(other) = boards.iter().find(|board| puzzle(board) != puzzle(first)) {
        return Err(refusal(format!("the boards must be of one puzzle, not {} and {}", puzzle(first), puzzle(other))));
    }
    let (batch, mut rows) = (&batch(first, arguments)?, Vec::with_capacity(boards.len()));
    py.detach(|| {
        let (running, ended) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let _running = running;
                let keep = |_: &Instance, row| {
                    rows.push(row);
                    Ok(())
                };
                batch.solve(&boards, |_| (), keep).expect("keeping a row cannot fail");
            });
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| batch.stop.store(true, Relaxed))?;
            }
            PyResult::Ok(())
        })
    })?;
    boards.iter().zip(rows).map(|(board, row)| fields(py, board, row)).collect()
}
