//! A measure against size, colors or a share, with a line for each solver.

use std::collections::BTreeMap;

use super::factor::{Factor, title};
use super::measure::{Measure, skipped_note};
use super::share::Share;
use super::solver_series;
use crate::chart::{Axis, Chart, Figure, Line, Panel, Point, Scale, Traits};
use crate::dataset::{Class, Dataset};
use crate::summary::Summary;

/// Plots `measure` against size. Families that are each of one kind stand side by side instead.
pub fn by_size(data: &Dataset, rows: &[&Summary], measure: &Measure) -> Figure {
    if data.families.len() == 1 || data.classes.len() > data.families.len() {
        return by_factor(data, rows, measure, Factor::Size, Factor::Colors);
    }
    let names = Scale::Categories(data.families.iter().map(|family| family.name.clone()).collect());
    let place = |class: &Class| ((), String::new(), data.families.partition_point(|it| *it < class.family) as f64);
    figure(data, rows, measure, ("size", "family", Axis::new("Family", "family", names)), place)
}

pub fn by_colors(data: &Dataset, rows: &[&Summary], measure: &Measure) -> Figure {
    let figure = if_varied(by_factor(data, rows, measure, Factor::Colors, Factor::Size));
    Figure { traits: Traits { is_detail: true, ..figure.traits }, ..figure }
}

/// Plots `measure` against `along`, in a panel for each family, variant and level of `across`.
fn by_factor(data: &Dataset, rows: &[&Summary], measure: &Measure, along: Factor, across: Factor) -> Figure {
    let levels = along.levels(rows.iter().map(|row| row.class));
    let place = |class| (across.group(class), across.group_name(class), levels.place(class));
    let [column, title, ..] = along.names();
    figure(data, rows, measure, (column, title, levels.axis()), place)
}

/// Plots `measure` against a `share`, in a panel for each kind of board that is otherwise the same.
pub fn by_share(data: &Dataset, rows: &[&Summary], measure: &Measure, share: &Share) -> Figure {
    let has_sizes = rows.iter().any(|row| row.class.size != rows[0].class.size);
    let place = |class: &Class| {
        let (place, rest) = share.split(class);
        let size = if has_sizes { Factor::Size.level(class).label() } else { String::new() };
        let title = title([&size, &Factor::Colors.group_name(&rest)]);
        // With the last rule slowest to change, panels that differ in the first stand side by side.
        let rules = Vec::from_iter(rest.variant.rsplit(", ").map(String::from));
        ((class.family.number, rules, rest), title, place)
    };
    if_varied(figure(data, rows, measure, (share.name, share.name, share.axis()), place))
}

/// Without a trend in any panel, a plot only repeats the one by size.
fn if_varied(mut figure: Figure) -> Figure {
    if let Ok(chart) = &mut figure.chart {
        let is_flat = |panel: &Panel| panel.points.iter().all(|point| point.x == panel.points[0].x);
        chart.dullness = chart.panels.iter().all(is_flat).then_some("no boards of a family differ in that alone");
    }
    figure
}

/// `place` gives a class the key and the title of its panel, and its place on the axis.
fn figure<'a, K: Ord>(
    data: &Dataset,
    rows: &[&Summary<'a>],
    measure: &Measure,
    (column, title, axis): (&str, &str, Axis),
    place: impl Fn(&'a Class) -> (K, String, f64),
) -> Figure {
    let mut panels: BTreeMap<_, Panel> = BTreeMap::new();
    for row in rows.iter().filter(|row| !measure.skipped.contains(&row.solver)) {
        let (key, title, x) = place(row.class);
        let panel = panels.entry(key).or_insert_with(|| {
            let rule = measure.rule.iter().map(|&(y, _)| vec![(f64::NEG_INFINITY, y), (f64::INFINITY, y)]);
            let lines = rule.map(|through| Line { series: None, through }).collect();
            Panel { title, lines, ..Panel::default() }
        });
        panel.points.push(Point { series: row.solver, x, y: (measure.estimate)(row) });
    }
    panels.values_mut().for_each(|panel| panel.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
    let panels = panels.into_values().collect();
    let mut chart = Chart::of_points(axis, measure.axis.clone(), solver_series(data), panels, measure.key);
    chart.guide = measure.rule.clone().map(|(_, label)| label);
    chart.notes.extend(skipped_note(data, &measure.skipped));
    Figure {
        name: format!("{}-by-{column}", measure.name),
        traits: measure.traits,
        title: format!("{} by {title}", measure.title),
        caption: measure.caption,
        chart: measure.obstacle.map_or(Ok(chart), |reason| Err(reason.to_owned())),
    }
}
