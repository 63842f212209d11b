//! From the rows of a folder to frames, in one pass.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use floodlab_core::Status;
use floodlab_results::{Folder, Run, Trace};
use polars::prelude::*;

use super::metrics::Metrics;
use super::{BoardLabel, Class, Dataset, Family, Progress, RunLabel, Size};
use crate::frame::Frame;

type NumberOfRun = fn(&Run) -> Option<f64>;

/// No search gets this deep, and no run takes this many seconds.
const ABSURD: f64 = 1e9;

/// The numbers of each run. A line here gives every group of runs a new column.
const COLUMNS: &[(&str, NumberOfRun)] = &[
    ("length", length),
    ("claim", |run| Some(claim(run))),
    ("nodes", |run| run.nodes.map(|nodes| nodes as f64)),
    ("cpu_seconds", |run| Some(run.cpu_seconds)),
    ("wall_seconds", |run| Some(run.wall_seconds)),
    ("peak_bytes", |run| Some(run.peak_bytes as f64)),
];

/// The runs that it should `keep`, with nothing yet about optima.
pub fn read(folder: Folder, mut keep: impl FnMut(&Run) -> Result<bool>) -> Result<Dataset> {
    let manifest = &folder.manifest;
    let mut specs = PlIndexSet::from_iter(manifest.solvers.iter().cloned());
    let mut families = PlIndexSet::from_iter(manifest.families.iter().cloned());
    let (mut classes, mut boards) = (PlIndexSet::default(), PlIndexSet::default());
    let (mut runs, mut seen) = (Vec::new(), PlHashSet::default());
    let (mut metrics, mut progress) = (Metrics::default(), Progress::new(manifest.limits.time_seconds));
    let builder = |&(name, _): &(&str, _)| PrimitiveChunkedBuilder::<Float64Type>::new(name.into(), 0);
    let mut columns = Vec::from_iter(COLUMNS.iter().map(builder));
    folder.for_each_run(|run| {
        let run = checked(run);
        if !keep(&run)? {
            return Ok(());
        }
        columns.iter_mut().zip(COLUMNS).for_each(|(column, (_, of))| column.append_option(of(&run)));
        metrics.add(runs.len(), &run.metrics);
        progress.add(&run);
        let has_failed = run.failed();
        let Run { family, puzzle, variant, width, height, colors, status, repetition, error, .. } = run;
        let has_fixed_colors = manifest.puzzles.iter().any(|it| it.name == puzzle && it.has_fixed_colors);
        let size = Size { cells: width.saturating_mul(height), width, height };
        let number = families.get_index_of(&family).unwrap_or_else(|| families.insert_full(family.clone()).0);
        let family = Family { number, name: family };
        let (class, _) = classes.insert_full(Class { family, puzzle, variant, size, colors, has_fixed_colors });
        let (board, _) = boards.insert_full(BoardLabel { id: run.board, class });
        let (solver, _) = specs.insert_full(run.solver);
        let is_new = seen.insert([solver as u32, board as u32, repetition]);
        ensure!(is_new, "a second run of {} on board {}", specs[solver], boards[board].id);
        runs.push(RunLabel { board, solver, status, has_failed, repetition, error: error.into() });
        Ok(())
    })?;
    drop(seen);

    let (boards, classes, specs) = (Vec::from_iter(boards), Vec::from_iter(classes), Vec::from_iter(specs));
    let keys = [
        key("board", runs.iter().map(|run| run.board)),
        key("solver", runs.iter().map(|run| run.solver)),
        key("class", runs.iter().map(|run| boards[run.board].class)),
        key("family", runs.iter().map(|run| classes[boards[run.board].class].family.number)),
    ];
    let metric_names = metrics.names();
    let (metrics, metric_columns) = metrics.finish(runs.len());
    let columns = keys.into_iter().chain(columns.into_iter().map(|column| column.finish().into_column()));
    let label = |(solver, spec): (usize, &String)| {
        manifest.solver_details.get(solver).and_then(|details| details.label.as_ref()).unwrap_or(spec).clone()
    };
    Ok(Dataset {
        board_frame: board_frame(&folder, &boards, &classes)?,
        run_frame: Frame::new(columns.chain(metric_columns).collect())?,
        solvers: specs.iter().enumerate().map(label).collect(),
        families: Vec::from_iter(BTreeSet::from_iter(classes.iter().map(|class| class.family.clone()))),
        config: folder.config,
        manifest: folder.manifest,
        specs,
        classes,
        boards,
        runs,
        metric_names,
        metrics,
        progress,
    })
}

fn key(name: &str, numbers: impl Iterator<Item = usize>) -> Column {
    IdxCa::from_vec(name.into(), numbers.map(|number| number as IdxSize).collect()).into_column()
}

fn board_frame(folder: &Folder, boards: &[BoardLabel], classes: &[Class]) -> Result<Frame> {
    let mut relaxed = vec![None::<IdxSize>; boards.len()];
    let (mut known_length, mut known_bound) = (vec![None; boards.len()], vec![None; boards.len()]);
    let mut origins = Vec::from_iter(0..boards.len());
    // `boards.csv` is large, and adds nothing about boards of one variant and family of which no file states a length.
    if folder.manifest.puzzles.iter().any(|puzzle| puzzle.liftable_rule.is_some())
        || classes.iter().any(|class| (&class.variant, &class.family) != (&classes[0].variant, &classes[0].family))
        || folder.manifest.has_stated_optima
    {
        // Two families may hold the same board.
        let names = boards.iter().map(|board| (&*classes[board.class].family.name, &*board.id));
        let numbers: PlHashMap<_, _> = names.zip(0..).collect();
        let mut first_variants = PlHashMap::default();
        folder.for_each_board(|row| {
            let number = |id: &str| numbers.get(&(&*row.family, id)).copied();
            let Some(board) = number(&row.board) else { return Ok(()) };
            if let Some(strict) = row.relaxes.as_deref().and_then(number) {
                relaxed[strict] = Some(board as IdxSize);
            }
            let stated = |moves| [row.stated_optimum, moves].into_iter().flatten().map(|moves| moves as f64);
            known_length[board] = stated(row.best_known).filter(|&moves| moves < ABSURD).reduce(f64::min);
            known_bound[board] = stated(row.known_lower_bound).filter(|&moves| moves < ABSURD).reduce(f64::max);
            origins[board] = *first_variants.entry(row.origin).or_insert(board);
            Ok(())
        })?;
    }
    Frame::new(vec![
        key("class", boards.iter().map(|board| board.class)),
        key("origin", origins.into_iter()),
        Column::new("relaxed".into(), relaxed),
        Column::new("known_length".into(), known_length),
        Column::new("known_bound".into(), known_bound),
    ])
}

/// A row that cannot be true counts as an invalid answer with no solution, so that it spoils no other.
fn checked(run: Run) -> Run {
    let numbers = [
        ("length", run.length.unwrap_or(0) as f64),
        ("lower_bound", run.lower_bound as f64),
        ("cpu_seconds", run.cpu_seconds),
        ("wall_seconds", run.wall_seconds),
    ];
    let error = match numbers.iter().find(|(_, number)| !(0.0..ABSURD).contains(number)) {
        Some((name, number)) => format!("its {name}, {number:e}, cannot be true"),
        None if matches!(run.status, Status::Optimal | Status::Feasible) && run.length.is_none() => {
            format!("the status is {}, but the length is empty", run.status)
        }
        None => return run,
    };
    Run {
        status: Status::Invalid,
        error,
        length: None,
        trace: Trace::default(),
        cpu_seconds: 0.0,
        wall_seconds: 0.0,
        ..run
    }
}

/// Of a solution that passed the replay, however the run ended. The runner has never recorded any other.
pub fn length(run: &Run) -> Option<f64> {
    run.length.filter(|_| run.status != Status::Unsolvable).map(|length| length as f64)
}

/// The solver claims that no solution is shorter.
fn claim(run: &Run) -> f64 {
    match run.status {
        _ if run.failed() => 0.0,
        Status::Unsolvable => f64::INFINITY,
        Status::Optimal => run.lower_bound.max(run.length.unwrap_or(0)) as f64,
        _ => run.lower_bound as f64,
    }
}
