//! Boards proved against time.

use floodlab_core::text::{counted, grouped};

use super::{measure, solver_series};
use crate::chart::{Axis, Chart, Dot, Figure, Line, Panel, Scale};
use crate::findings::Findings;
use crate::table::Table;

/// A line has at most this many steps, which is finer than the eye.
const MOST_STEPS: usize = 250;
const MARKERS: usize = 5;

pub fn proved(findings: &Findings) -> Figure {
    let (data, runtime) = (findings.data, measure::runtime(findings.data));
    let limit = data.manifest.limits.time_seconds;
    let mut times = vec![Vec::<f64>::new(); data.solvers.len()];
    for runs in &findings.by_solver {
        times[runs.key("solver")].extend(runs.only("proved", "wall_seconds", None).iter().flatten());
    }
    let (mut panel, mut numbers) = (Panel::default(), Vec::new());
    for (series, times) in times.iter_mut().enumerate().filter(|(_, times)| !times.is_empty()) {
        times.sort_by(f64::total_cmp);
        let steps = times.len().min(MOST_STEPS);
        let corners: Vec<_> =
            (1..=steps).map(|step| step * times.len() / steps).map(|count| (times[count - 1], count as f64)).collect();
        let below = [0.0].into_iter().chain(corners.iter().map(|&(_, count)| count));
        let mut through: Vec<_> =
            corners.iter().zip(below).flat_map(|(&(time, count), below)| [(time, below), (time, count)]).collect();
        through.push((limit, times.len() as f64));
        panel.lines.push(Line { series: Some(series), through });
        // Each line has its markers at other heights, so that lines which coincide all show.
        let marked =
            (0..steps).rev().skip(series * steps / MARKERS / data.solvers.len()).step_by(steps.div_ceil(MARKERS));
        panel.dots.extend(marked.map(|step| Dot { series, at: corners[step], is_faint: false }));
        numbers.extend(corners.into_iter().map(|corner| (series, corner)));
    }
    panel.lines.push(Line { series: None, through: vec![(limit, 0.0), (limit, data.boards.len() as f64)] });

    let x = Axis { label: "Wall-clock time for one board".into(), ..runtime.axis };
    let format = |count: f64| if count.fract() == 0.0 { grouped(count as usize) } else { String::new() };
    let y = Axis {
        label: "Boards proved within that time".into(),
        column: "proved",
        scale: Scale::Linear,
        format,
        beyond: "",
    };
    let chart = Chart {
        guide: runtime.rule.map(|(_, label)| label),
        notes: vec![format!("out of {}", counted(data.boards.len(), "board"))],
        table: Table::new(
            &numbers,
            &[
                ("solver", &|(solver, _)| data.solvers[*solver].clone().into()),
                ("wall_seconds", &|(_, (time, _))| (*time).into()),
                ("proved", &|(_, (_, count))| (*count as usize).into()),
            ],
        ),
        ..Chart::new(x, y, solver_series(data), vec![panel])
    };
    Figure {
        name: "cactus".into(),
        title: "Boards proved against time".into(),
        caption: "How many of all the boards each solver would prove if each run had the time on the x axis. Higher and \
            farther left is better. A solver that proved none has no line.",
        chart: if numbers.is_empty() { Err("no solver proved a board".into()) } else { Ok(chart) },
    }
}
