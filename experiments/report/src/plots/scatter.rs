//! Each solver against the reference solver, with a dot for each board.

use floodlab_core::text::grouped;

use super::factor::title;
use super::measure::Measure;
use super::solver_series;
use crate::chart::{Axis, Chart, Dot, Figure, Line, Panel, Scale, Traits};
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
            traits: Traits { shows_time: true, pools_variants: true, is_detail: true },
            title: "Runtime, board by board".into(),
            caption: "Each dot is a board. Above the diagonal, the panel's solver was slower than the one on the x axis.",
            chart: chart(findings, time, "unfinished", &findings.data.run_frame["needed_seconds"]),
        },
        Figure {
            name: "scatter-length".into(),
            traits: Traits { pools_variants: true, is_detail: true, ..Traits::default() },
            title: "Length, board by board".into(),
            caption: "Each dot is a board, and boards with the same two lengths make a darker dot. Above the diagonal, \
                the panel's solver needed more moves than the one on the x axis.",
            chart: chart(findings, length, "no solution", &findings.data.run_frame["length"]),
        },
    ]
}

fn chart(findings: &Findings, axis: Axis, missing: &str, of_runs: &Numbers) -> Result<Chart, String> {
    let (data, reference, means) = (findings.data, findings.reference, findings.data.pivot(of_runs));
    let family = |board: usize| &data.class_of(board).family;
    let mut boards = Vec::from_iter(0..data.boards.len());
    boards.sort_by_key(|&board| family(board).number);
    let families = boards.chunk_by(|&a, &b| family(a) == family(b));
    let shown = Vec::from_iter(families.flat_map(|boards| boards.iter().step_by(boards.len().div_ceil(MOST_DOTS))));
    let mut dots = Vec::new();
    for (solver, ours) in means.iter().enumerate().filter(|&(solver, _)| solver != reference) {
        let dot =
            |board| Some(Dot { series: solver, at: means[reference].get(board).zip(ours.get(board))?, is_faint: true });
        dots.extend(shown.iter().filter_map(|&&board| Some((board, dot(board)?))));
    }
    dots.sort_by_key(|&(board, _)| family(board).number);
    let values = || dots.iter().flat_map(|(_, dot)| [dot.at.0, dot.at.1]);
    let finite = || values().filter(|value| value.is_finite());
    let ends = finite().reduce(f64::min).zip(finite().reduce(f64::max));
    let (least, most) = ends.ok_or("no two solvers have results on the same board")?;

    let panel = |dots: &[(usize, Dot)]| Panel {
        title: title([&family(dots[0].0).name, &data.solvers[dots[0].1.series]]),
        lines: vec![Line { series: None, through: vec![(least, least), (most, most)] }],
        dots: dots.iter().map(|&(_, dot)| dot).collect(),
        ..Panel::default()
    };
    let panels = dots.chunk_by(|a, b| a.1.series == b.1.series && family(a.0) == family(b.0)).map(panel).collect();
    let x = Axis { label: format!("{} of {}", axis.label, data.solvers[reference]), ..axis.clone() };
    let y = Axis { label: format!("{} of the panel's solver", axis.label), ..axis.clone() };
    let notes = [
        values().any(f64::is_infinite).then(|| format!("∞: {missing}")),
        (shown.len() < boards.len())
            .then(|| format!("a panel shows at most {} boards, evenly spaced", grouped(MOST_DOTS))),
    ];
    Ok(Chart {
        guide: Some("equal".into()),
        notes: notes.into_iter().flatten().collect(),
        table: Table::new(
            &dots,
            &[
                ("board", &|&(board, _)| data.boards[board].id.clone().into()),
                ("solver", &|(_, dot)| data.solvers[dot.series].clone().into()),
                ("against", &|_| data.solvers[reference].clone().into()),
                (axis.column, &|(_, dot)| dot.at.1.into()),
                (&format!("{}_against", axis.column), &|(_, dot)| dot.at.0.into()),
                ("family", &|&(board, _)| family(board).name.clone().into()),
            ],
        ),
        ..Chart::new(x, y, solver_series(data), panels)
    })
}
