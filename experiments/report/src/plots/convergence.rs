//! How the gap closes as the solvers run.

use floodlab_core::Status;

use super::measure::Measure;
use super::steps::{self, Start};
use super::{Figure, boards_note};
use crate::chart::{Axis, Chart, Scale, Traits};
use crate::findings::Findings;

pub fn gap_over_time(findings: &Findings, runtime: &Measure) -> Figure {
    let data = findings.data;
    let x = Axis { label: "Wall-clock time".into(), column: "seconds", ..runtime.axis.clone() };
    let y = Axis::new("Mean gap to the best length (%)", "gap_percent", Scale::Linear);
    let mut notes = vec![boards_note(findings, |family| Some(family.boards))];
    for family in findings.families() {
        for curve in family.convergence.iter().filter(|curve| !curve.counted.is_all()) {
            let (solver, counted) = (&data.solvers[curve.solver], curve.counted);
            let place = if family.name.is_empty() { String::new() } else { format!(" in {}", family.name) };
            notes.push(format!("{solver} solved only {} of {}{place}.", counted.part, counted.whole));
        }
    }
    let dullness = (!data.progress.is_anytime).then_some("no solver reported progress without ending in a proof");
    let chart = steps::chart(findings, [x, y], Start::FirstStep, |family| family.convergence.clone());
    let is_stopped = data.runs.iter().any(|run| run.status == Status::Timeout);
    let chart = chart.map(|chart| if is_stopped { steps::with_limit(chart, runtime, 0.0) } else { chart });
    Figure {
        name: "convergence".into(),
        traits: Traits { shows_time: true, pools_variants: true, ..Traits::default() },
        title: "Gap over time".into(),
        caption: "The mean gap between a run's best solution so far and the optimum, or the shortest known solution where \
            none is proved. Lower and farther left is better. A line covers the runs that found a solution, and starts \
            when they all have one.",
        chart: chart.map(|chart| Chart { notes, dullness, ..chart }).ok_or("no solver found a solution".into()),
    }
}
