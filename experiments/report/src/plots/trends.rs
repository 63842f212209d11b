//! A measure against size or colors, with a line for each solver.

use std::collections::BTreeMap;

use super::factor::Factor;
use super::measure::Measure;
use super::solver_series;
use crate::chart::{Chart, Figure, Line, Panel, Point};
use crate::dataset::Dataset;
use crate::summary::Summary;

/// Plots `measure` against `along`, in a panel for each variant and each level of `across`.
pub fn by_factor(data: &Dataset, rows: &[Summary], measure: &Measure, along: Factor, across: Factor) -> Figure {
    let levels = along.levels(rows.iter().map(|row| row.class));
    let mut panels: BTreeMap<_, Panel> = BTreeMap::new();
    for row @ Summary { class, .. } in rows {
        let panel = panels.entry((&class.variant, across.level(class)));
        let panel = panel.or_insert_with(|| {
            let rule = measure.rule.iter().map(|&(y, _)| vec![(f64::NEG_INFINITY, y), (f64::INFINITY, y)]);
            let lines = rule.map(|through| Line { series: None, through }).collect();
            Panel { title: across.group_name(class), lines, ..Panel::default() }
        });
        panel.points.push(Point { series: row.solver, x: levels.place(class), y: (measure.estimate)(row) });
    }
    let panels = panels.into_values().collect();
    let chart = Chart::of_points(levels.axis(), measure.axis.clone(), solver_series(data), panels, measure.key);
    let chart = Chart { guide: measure.rule.clone().map(|(_, label)| label), ..chart };
    let [column, title, _] = along.names();
    Figure {
        name: format!("{}-by-{column}", measure.name),
        title: format!("{} by {title}", measure.title),
        caption: measure.caption,
        chart: measure.obstacle.map_or(Ok(chart), |reason| Err(reason.to_owned())),
    }
}
