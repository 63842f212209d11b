//! Checks each solver in the catalog against brute force, and against its limits. A new solver needs no code here.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, ensure};
use floodlab_catalog::CATALOG;
use floodlab_core::{Budget, Domain, Limits, Status};
use floodlab_game::{AnyBoard, AnyOutcome, BuiltIn, Entry};
use floodlab_generator::Palette;
use floodlab_runner::peak_bytes_of;

use crate::lab::assert_has;

/// A board, with its optimum if it has a solution.
type Solved = (Arc<dyn AnyBoard>, Option<usize>);

static OPTIMA: LazyLock<Vec<Solved>> =
    LazyLock::new(|| CATALOG.0.iter().flat_map(|game| (game.small_boards)()).collect());

const NO_LIMITS: Limits = Limits { time: None, nodes: None, memory: None, threads: 1 };

/// The defaults, and then a few values of each parameter in turn.
fn solvers(entry: &Entry) -> Vec<BuiltIn> {
    let name = entry.declaration.name;
    let mut specs = vec![name.to_owned()];
    for parameter in entry.defaults.parameters() {
        let values: Vec<_> = match parameter.domain {
            Domain::Integer(min, max) => (min..=max).take(3).map(|value| value.to_string()).collect(),
            Domain::Number(min, max) => [min, min + 0.5, min + 2.0].map(|value| value.min(max).to_string()).into(),
            Domain::Choice(words) => words.iter().map(ToString::to_string).collect(),
        };
        specs.extend(values.iter().map(|value| format!("{name}:{}={value}", parameter.name)));
    }
    specs.iter().map(|spec| CATALOG.build(spec, entry.puzzle).unwrap()).collect()
}

/// Checks every answer on the small boards, and allows the solver to stop early only with the status `stop`.
fn check_answers(entry: &Entry, solver: &BuiltIn, limits: Limits, stop: Option<Status>) -> Result<()> {
    let must_prove = entry.declaration.exact && solver.spec == entry.declaration.name;
    let (mut solvable, mut solved) = (0, 0);
    for (board, optimum) in OPTIMA.iter().filter(|(board, _)| board.about().name == entry.puzzle) {
        let budget = Budget::new(limits);
        let outcome = (solver.solve)(&**board, &budget);
        let case = || format!("{} gave {outcome:?} on {board:?}, whose optimum is {optimum:?}", solver.spec);

        ensure!(optimum.is_none_or(|optimum| outcome.lower_bound <= optimum), "too high a bound: {}", case());
        ensure!(limits.nodes.is_none_or(|limit| budget.nodes() <= limit), "too many nodes: {}", case());
        let replayed = outcome.moves.as_ref().map(|moves| board.replay(moves, &Palette::numbered(1)));
        let length = replayed.transpose().map_err(|cause| cause.context(case()))?.map(|solution| solution.length);
        let sound = match outcome.status {
            Status::Optimal => length == *optimum && Some(outcome.lower_bound) == *optimum,
            Status::Unsolvable => optimum.is_none(),
            Status::Feasible => length.is_some() && !must_prove,
            Status::GaveUp => length.is_none() && !must_prove,
            status => Some(status) == stop,
        };
        ensure!(sound, "wrong status: {}", case());
        if *optimum > Some(0) {
            (solvable, solved) = (solvable + 1, solved + usize::from(length.is_some()));
        }
    }
    ensure!(stop.is_some() || 4 * solved >= solvable, "{} solves only {solved} of {solvable} boards", solver.spec);
    Ok(())
}

/// On small boards a solver may finish before any limit, so this gives it one that it cannot finish.
fn check_stopping(entry: &Entry, solver: &BuiltIn) -> Result<()> {
    let board = (CATALOG.game(entry.puzzle)?.hard_board)();
    let run = |limits| peak_bytes_of(|| (solver.solve)(&*board, &Budget::new(limits)).status);
    let (status, _) = run(Limits { time: Some(Duration::ZERO), ..NO_LIMITS });
    ensure!(status == Status::Timeout, "{} ignores its time limit", solver.spec);
    let (status, _) = run(Limits { nodes: Some(1), ..NO_LIMITS });
    ensure!(status == Status::NodeLimit, "{} ignores its node limit", solver.spec);
    let (_, bytes) = run(Limits { memory: Some(256 << 10), nodes: Some(100_000), ..NO_LIMITS });
    ensure!(bytes <= 384 << 10, "{} ignores its memory limit: it held {bytes} bytes", solver.spec);
    Ok(())
}

fn for_all(check: impl Fn(&Entry, &BuiltIn) -> Result<()>) -> Result<()> {
    CATALOG.entries().try_for_each(|entry| solvers(entry).iter().try_for_each(|solver| check(entry, solver)))
}

#[test]
fn without_limits() -> Result<()> {
    for_all(|entry, solver| check_answers(entry, solver, NO_LIMITS, None))
}

#[test]
fn under_limits() -> Result<()> {
    let nodes = [1, 5, 30].map(|nodes| (Limits { nodes: Some(nodes), ..NO_LIMITS }, Status::NodeLimit));
    let memory = [1 << 10, 8 << 10].map(|bytes| (Limits { memory: Some(bytes), ..NO_LIMITS }, Status::OutOfMemory));
    let time = (Limits { time: Some(Duration::ZERO), ..NO_LIMITS }, Status::Timeout);
    let mut cases = nodes.into_iter().chain(memory).chain([time]);
    cases.try_for_each(|(limits, stop)| for_all(|entry, solver| check_answers(entry, solver, limits, Some(stop))))
}

#[test]
fn every_solver_stops_at_each_limit() -> Result<()> {
    for_all(check_stopping)
}

#[test]
fn a_solver_that_ignores_a_limit_fails() {
    type Lift = fn(Limits) -> Limits;
    let lifts: [(_, Lift); 3] = [
        ("time", |limits| Limits { time: None, ..limits }),
        ("node", |limits| Limits { nodes: None, ..limits }),
        ("memory", |limits| Limits { memory: None, ..limits }),
    ];
    for (entry, (name, lift)) in CATALOG
        .entries()
        .filter(|entry| entry.declaration.name == "bfs")
        .flat_map(|entry| lifts.map(|lift| (entry, lift)))
    {
        let BuiltIn { spec, solve, .. } = solvers(entry).remove(0);
        let solve =
            Box::new(move |board: &dyn AnyBoard, budget: &Budget| solve(board, &Budget::new(lift(*budget.limits()))));
        let fault = check_stopping(entry, &BuiltIn { spec, uses_threads: false, solve }).unwrap_err();
        assert_has(&fault.to_string(), &format!("ignores its {name} limit"));
    }
}

#[test]
fn a_solver_that_always_gives_up_fails() {
    let solve = |_: &dyn AnyBoard, _: &Budget| AnyOutcome { status: Status::GaveUp, moves: None, lower_bound: 0 };
    let quitter = BuiltIn { spec: "quitter".into(), uses_threads: false, solve: Box::new(solve) };
    for entry in CATALOG.entries() {
        assert_has(&check_answers(entry, &quitter, NO_LIMITS, None).unwrap_err().to_string(), "solves only 0 of");
    }
}
