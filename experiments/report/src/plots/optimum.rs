//! The optimum against size, with a line for each family, variant and number of colors.

use std::collections::BTreeMap;

use super::factor::Factor;
use crate::chart::{Axis, Chart, Estimate, Figure, Panel, Point, Scale, Series, Style, Traits};
use crate::difficulty::Difficulty;
use crate::optima::Interval;

pub fn by_size(rows: &[Difficulty]) -> Figure {
    let levels = Factor::Size.levels(rows.iter().map(|row| row.class));
    let mut groups: BTreeMap<_, Vec<&Difficulty>> = BTreeMap::new();
    rows.iter().for_each(|row| groups.entry(Factor::Colors.group(row.class)).or_default().push(row));
    let series = groups.values().zip(Style::ramp(groups.len()));
    let points = groups.values().enumerate().flat_map(|(series, rows)| rows.iter().map(move |row| (series, row)));
    let points = points.map(|(series, row)| Point { series, x: levels.place(row.class), y: estimate(row) });
    let x = levels.axis();
    // With both axes logarithmic, an optimum in proportion to the side is still a straight line.
    let y = Axis::new(
        "Mean optimum (moves)",
        "optimum",
        x.scale.floor().map_or(Scale::Linear, |_| Scale::Log { floor: 1.0 }),
    );
    let series = series.map(|(rows, style)| Series { name: Factor::Colors.group_name(rows[0].class), style }).collect();
    let panels = vec![Panel { points: points.collect(), ..Panel::default() }];
    let chart = Chart::of_points(x, y, series, panels, super::measure::MEAN_KEY);
    let has_bound = rows.iter().any(|row| row.proved > 0 || row.best_bound.positive > 0);
    Figure {
        name: "optimum-by-size".into(),
        traits: Traits::default(),
        title: "Optimum by board size".into(),
        caption: "Mean length of a shortest solution, with a 95% confidence interval over boards. Where an optimum is not \
            proved, the marker is the best lower bound of any solver, and a box rises to the best solution. Boards that \
            are proved unsolvable are left out.",
        chart: match (has_bound, groups.len() == rows.len()) {
            (false, _) => Err("no solver proved an optimum or a lower bound".into()),
            (true, true) => Err("boards of one kind all have one size".into()),
            (true, _) => Ok(chart),
        },
    }
}

fn estimate(row: &Difficulty) -> Estimate {
    let (low, high) = (row.best_bound, row.at_most);
    Estimate {
        value: low.mean,
        at_most: high.mean.filter(|_| high.mean != low.mean),
        spread: low
            .confidence
            .zip(high.confidence)
            .map(|(low, high)| Interval { low: low.low.max(0.0), high: high.high }),
        counted: row.solved,
    }
}
