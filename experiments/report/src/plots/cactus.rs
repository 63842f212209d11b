//! Boards proved against time.

use floodlab_core::text::grouped;

use super::measure::Measure;
use super::steps::{self, Start};
use super::{Figure, boards_note};
use crate::chart::{Axis, Chart, Scale, Traits};
use crate::comparison::Curve;
use crate::findings::Findings;
use crate::frame::Group;

/// A line has at most this many steps, which is finer than the eye.
const MOST_STEPS: usize = 250;

pub fn proved(findings: &Findings, runtime: &Measure) -> Figure {
    let x = Axis { label: "Wall-clock time for one board".into(), column: "wall_seconds", ..runtime.axis.clone() };
    let format = |count: f64| if count.fract() == 0.0 { grouped(count as usize) } else { String::new() };
    let y = Axis { format, is_count: true, ..Axis::new("Boards proved", "proved", Scale::Linear) };
    let chart =
        steps::chart(findings, [x, y], Start::Zero, |family| family.by_solver.iter().filter_map(curve).collect());
    let boards = findings.families().iter().map(|family| family.boards).max().unwrap_or(0);
    let notes = vec![boards_note(findings, |family| Some(family.boards))];
    let with_limit = |chart| Chart { notes, ..steps::with_limit(chart, runtime, boards as f64) };
    Figure {
        name: "cactus".into(),
        traits: Traits { shows_time: true, pools_variants: true, ..Traits::default() },
        title: "Boards proved against time".into(),
        caption: "How many of all the boards each solver would prove if each run had the time on the x axis. Higher and \
            farther left is better. A solver that proved none has no line.",
        chart: chart.map(with_limit).ok_or("no solver proved a board".into()),
    }
}

fn curve(runs: &Group) -> Option<Curve> {
    let times = runs.per_board(runs.only("proved", "wall_seconds", Some(f64::INFINITY)));
    let mut times = Vec::from_iter(times.iter().flatten().filter(|time| time.is_finite()));
    times.sort_by(f64::total_cmp);
    let count = Some(times.len().min(MOST_STEPS)).filter(|&count| count > 0)?;
    let steps = (1..=count).map(|step| step * times.len() / count).map(|proved| (times[proved - 1], proved as f64));
    Some(Curve { solver: runs.key("solver"), steps: steps.collect(), counted: runs.share("proved") })
}
