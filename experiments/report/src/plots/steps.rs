//! Charts of step functions, with a panel for each family and a line for each solver.

use super::measure::Measure;
use super::solver_series;
use crate::chart::{Axis, Chart, Dot, Line, Panel};
use crate::comparison::{Comparison, Curve};
use crate::findings::Findings;
use crate::table::{Column, Table};

const MARKERS: usize = 4;

/// A family's name, a solver, and a place on its curve.
type Step<'a> = (&'a String, usize, (f64, f64));

/// Whether a curve counts something, and so rises from zero at its first step.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Zero,
    FirstStep,
}

/// Draws the `curves` of each family. There is no chart if there are none.
pub fn chart(
    findings: &Findings,
    [x, y]: [Axis; 2],
    start: Start,
    curves: impl Fn(&Comparison) -> Vec<Curve>,
) -> Option<Chart> {
    let data = findings.data;
    let families = findings.families().iter().map(|family| (family, curves(family)));
    let families = Vec::from_iter(families.filter(|(_, curves)| !curves.is_empty()));
    let places = || families.iter().flat_map(|(_, curves)| curves).flat_map(|curve| &curve.steps).map(|&(x, _)| x);
    let span = places().reduce(f64::min).zip(places().reduce(f64::max))?;

    let (mut panels, mut numbers) = (Vec::new(), Vec::<Step>::new());
    for (family, curves) in &families {
        let mut panel = Panel { title: family.name.clone(), ..Panel::default() };
        for (index, curve) in curves.iter().enumerate() {
            panel.lines.push(line(curve, start));
            // Each line has its markers at other places, so that lines which coincide all show.
            let phase = (index as f64 + 0.5) / curves.len() as f64;
            let marked = (0..MARKERS).map(|marker| along(&x, span, (marker as f64 + phase) / MARKERS as f64));
            let on_curve = |x: f64| curve.steps.iter().rfind(|step| step.0 <= x).map(|&(_, y)| (x, y));
            let mut spots = Vec::from_iter(marked.filter_map(on_curve));
            if spots.is_empty() || start == Start::FirstStep {
                spots.push(curve.steps[0]);
            }
            panel.dots.extend(spots.into_iter().map(|at| Dot { series: curve.solver, at, is_faint: false }));
            numbers.extend(curve.steps.iter().map(|&step| (&family.name, curve.solver, step)));
        }
        panels.push(panel);
    }
    let columns: [Column<Step>; _] = [
        ("family", &|(family, ..)| (*family).clone().into()),
        ("solver", &|&(_, solver, _)| data.solvers[solver].clone().into()),
        (x.column, &|&(.., (x, _))| x.into()),
        (y.column, &|&(.., (_, value))| if y.is_count { (value as usize).into() } else { value.into() }),
    ];
    let is_unnamed = families.iter().all(|(family, _)| family.name.is_empty());
    let table = Table::new(&numbers, &columns[usize::from(is_unnamed)..]);
    Some(Chart { table, ..Chart::new(x.clone(), y.clone(), solver_series(data), panels) })
}

/// Marks the time limit in each panel, up to the highest curve or to `top`.
pub fn with_limit(mut chart: Chart, runtime: &Measure, top: f64) -> Chart {
    let Some((limit, label)) = runtime.rule.clone() else { return chart };
    let places = chart.panels.iter().flat_map(|panel| &panel.lines).flat_map(|line| &line.through);
    let top = places.fold(top, |top, &(_, y)| top.max(y));
    for panel in &mut chart.panels {
        panel.lines.push(Line { series: None, through: vec![(limit, 0.0), (limit, top)] });
    }
    Chart { guide: Some(label), ..chart }
}

/// The place that is a `share` of the way through a span of the `axis`.
fn along(axis: &Axis, (from, to): (f64, f64), share: f64) -> f64 {
    match axis.scale.floor() {
        Some(floor) => from.max(floor) * (to.max(floor) / from.max(floor)).powf(share),
        None => from + (to - from) * share,
    }
}

/// It runs on to the edge of the panel.
fn line(curve: &Curve, start: Start) -> Line {
    let ends = curve.steps.iter().skip(1).map(|&(x, _)| x).chain([f64::INFINITY]);
    let treads = curve.steps.iter().zip(ends).flat_map(|(&(x, y), end)| [(x, y), (end, y)]);
    let foot = (start == Start::Zero).then_some((curve.steps[0].0, 0.0));
    Line { series: Some(curve.solver), through: foot.into_iter().chain(treads).collect() }
}
