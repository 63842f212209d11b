//! Each solver against the reference solver, with a dot for each board.

use floodlab_core::text::grouped;

use super::measure::Measure;
use super::solver_series;
use crate::chart::{Axis, Chart, Dot, Figure, Line, Panel, Scale};
use crate::dataset::RunLabel;
use crate::findings::Findings;
use crate::frame::Numbers;
use crate::table::Table;

/// More dots than this would make a large file and one blot.
const MOST_DOTS: usize = 1000;

pub fn board_by_board(findings: &Findings, runtime: &Measure) -> [Figure; 2] {
    let time = Axis { label: "Wall-clock time".into(), column: "wall_seconds", beyond: "∞", ..runtime.axis.clone() };
    let length = Axis { beyond: "∞", ..Axis::new("Moves", "length", Scale::Tight) };
    [
        Figure {
            name: "scatter-runtime".into(),
            title: "Runtime, board by board".into(),
            caption: "Each dot is a board. Above the diagonal, the panel's solver was slower than the one on the x axis.",
            chart: chart(findings, time, "unfinished", &findings.optima.runs["needed_seconds"]),
        },
        Figure {
            name: "scatter-length".into(),
            title: "Length, board by board".into(),
            caption: "Each dot is a board, and boards with the same two lengths make a darker dot. Above the diagonal, \
                the panel's solver needed more moves than the one on the x axis.",
            chart: chart(findings, length, "no solution", &findings.optima.runs["length"]),
        },
    ]
}

fn chart(findings: &Findings, axis: Axis, missing: &str, of_runs: &Numbers) -> Result<Chart, String> {
    let (data, reference, runs) = (findings.data, findings.reference, &findings.data.run_numbers);
    let stride = data.boards.len().div_ceil(MOST_DOTS).max(1);
    let value = |run: u32| of_runs.get(run as usize).unwrap_or(f64::INFINITY);
    let others = (0..runs.len()).filter(|&solver| solver != reference);
    let both = |solver: usize| runs[reference].iter().zip(runs[solver].iter()).filter_map(|(a, b)| a.zip(b));
    let pairs = others.flat_map(|solver| both(solver).step_by(stride));
    let dots: Vec<(&RunLabel, (f64, f64))> =
        pairs.map(|(theirs, ours)| (&data.runs[ours as usize], (value(theirs), value(ours)))).collect();
    let values = || dots.iter().flat_map(|&(_, (x, y))| [x, y]);
    let finite = || values().filter(|value| value.is_finite());
    let ends = finite().reduce(f64::min).zip(finite().reduce(f64::max));
    let (least, most) = ends.ok_or("no two solvers have results on the same board")?;

    let panel = |dots: &[(&RunLabel, (f64, f64))]| Panel {
        title: data.solvers[dots[0].0.solver].clone(),
        lines: vec![Line { series: None, through: vec![(least, least), (most, most)] }],
        dots: dots.iter().map(|&(run, at)| Dot { series: run.solver, at, is_faint: true }).collect(),
        ..Panel::default()
    };
    let panels = dots.chunk_by(|(a, _), (b, _)| a.solver == b.solver).map(panel).collect();
    let x = Axis { label: format!("{} of {}", axis.label, data.solvers[reference]), ..axis.clone() };
    let y = Axis { label: format!("{} of the panel's solver", axis.label), ..axis.clone() };
    let notes = [
        values().any(f64::is_infinite).then(|| format!("∞: {missing}")),
        (stride > 1).then(|| format!("one board in {} is shown", grouped(stride))),
    ];
    Ok(Chart {
        guide: Some("equal".into()),
        notes: notes.into_iter().flatten().collect(),
        table: Table::new(
            &dots,
            &[
                ("board", &|(run, _)| data.boards[run.board].id.clone().into()),
                ("solver", &|(run, _)| data.solvers[run.solver].clone().into()),
                ("against", &|_| data.solvers[reference].clone().into()),
                (axis.column, &|(_, (_, ours))| (*ours).into()),
                (&format!("{}_against", axis.column), &|(_, (theirs, _))| (*theirs).into()),
            ],
        ),
        ..Chart::new(x, y, solver_series(data), panels)
    })
}
