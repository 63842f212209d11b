//! Gap against runtime: what a solver's time buys.

use std::collections::BTreeMap;

use floodlab_results::SolverDetails;

use super::factor::{Factor, title};
use super::measure::Measure;
use super::solver_series;
use crate::chart::{Axis, Chart, Figure, Line, Panel, Point, Traits};
use crate::findings::Findings;
use crate::statistics::quantile;
use crate::summary::Summary;

pub fn gap_and_runtime(findings: &Findings, gap: &Measure, runtime: &Measure) -> Figure {
    // Sizes are not pooled, since a median over them would describe no board.
    let classes = findings.by_class.chunk_by(|a, b| a.class == b.class);
    let largest: BTreeMap<_, _> = classes.map(|rows| (Factor::Colors.group(rows[0].class), rows)).collect();
    let panel = |rows: &[Summary]| {
        let point = |row: &Summary| Point { series: row.solver, x: seconds_spent(row), y: (gap.estimate)(row) };
        let points: Vec<Point> = rows.iter().map(point).filter(|point| point.y.value.is_some()).collect();
        let mut lines = parameter_curves(&findings.data.manifest.solver_details, &points);
        lines.push(pareto_front(&points));
        let title = title([&Factor::Size.level(rows[0].class).label(), &Factor::Colors.group_name(rows[0].class)]);
        Panel { title, lines, points, ..Panel::default() }
    };
    let (x, panels) =
        (Axis { beyond: "∞", ..runtime.axis.clone() }, largest.into_values().map(panel).collect::<Vec<_>>());
    let is_censored = panels.iter().flat_map(|panel| &panel.points).any(|point| point.x.is_infinite());
    let mut chart = Chart::of_points(x, gap.axis.clone(), solver_series(findings.data), panels, gap.key);
    chart.guide = Some("Pareto front".into());
    chart.notes.extend(is_censored.then(|| "∞: at most half of the boards were solved without a failure".into()));
    Figure {
        name: "gap-vs-runtime".into(),
        traits: Traits { shows_time: true, ..Traits::default() },
        title: "Gap against runtime".into(),
        caption: "Each solver's mean gap and median time on the largest boards. Lower and farther left is better. The \
            Pareto front runs through the solvers that no other beats on both, among those that solved every board. A \
            colored line joins the values of one parameter. A run that was stopped with a solution counts with the time that it \
            used. A solver that solved none of these boards is left out.",
        chart: gap.obstacle.map_or(Ok(chart), |reason| Err(reason.into())),
    }
}

/// A run that is stopped with a solution got its gap for that time, so here it is not censored.
fn seconds_spent(Summary { runs, .. }: &Summary) -> f64 {
    quantile(&runs.per_board(runs.only("answered", "wall_seconds", Some(f64::INFINITY))), 0.5).unwrap_or(f64::INFINITY)
}

fn place(point: &Point) -> Option<(f64, f64)> {
    point.y.value.filter(|_| point.x.is_finite()).map(|gap| (point.x, gap))
}

/// A staircase through the points that no other is both left of and below.
fn pareto_front(points: &[Point]) -> Line {
    let mut places: Vec<_> = points.iter().filter(|point| point.y.counted.is_all()).filter_map(place).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut through: Vec<(f64, f64)> = Vec::new();
    for (time, gap) in places {
        match through.last() {
            None => through.push((time, gap)),
            Some(&(_, best)) if gap < best => through.extend([(time, best), (time, gap)]),
            Some(_) => {}
        }
    }
    through.extend(through.last().map(|&(_, gap)| (f64::INFINITY, gap)));
    Line { series: None, through }
}

/// A line for each set of solvers that differ only in the number given to one parameter.
fn parameter_curves(solvers: &[SolverDetails], points: &[Point]) -> Vec<Line> {
    let mut families: BTreeMap<_, Vec<(f64, &Point)>> = BTreeMap::new();
    for (point, solver) in points.iter().filter_map(|point| Some((point, solvers.get(point.series)?))) {
        for (key, value) in solver.parameters.iter().filter_map(|(key, value)| Some((key, value.parse().ok()?))) {
            let others = Vec::from_iter(solver.parameters.iter().filter(|&(other, _)| other != key));
            families.entry((&solver.name, key, others)).or_default().push((value, point));
        }
    }
    let curve = |mut members: Vec<(f64, &Point)>| {
        members.sort_by(|a, b| a.0.total_cmp(&b.0));
        Line {
            series: Some(members[0].1.series),
            through: members.iter().filter_map(|(_, point)| place(point)).collect(),
        }
    };
    families.into_values().map(curve).filter(|line| line.through.len() > 1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::Estimate;
    use crate::statistics::Share;

    fn points(places: &[(f64, f64, usize)]) -> Vec<Point> {
        let estimate =
            |gap, part| Estimate { value: Some(gap), at_most: None, spread: None, counted: Share { part, whole: 2 } };
        places
            .iter()
            .enumerate()
            .map(|(series, &(x, gap, solved))| Point { series, x, y: estimate(gap, solved) })
            .collect()
    }

    #[test]
    fn the_front_skips_beaten_solvers_and_those_that_left_boards_unsolved() {
        let front = pareto_front(&points(&[(4.0, 0.0, 2), (1.0, 9.0, 2), (2.0, 0.0, 1), (3.0, 9.5, 2)]));
        assert_eq!(front.through, [(1.0, 9.0), (4.0, 9.0), (4.0, 0.0), (f64::INFINITY, 0.0)]);
    }

    #[test]
    fn a_curve_follows_one_parameter_in_the_order_of_its_values() {
        let solvers =
            [("a", "10", "x"), ("a", "2", "x"), ("a", "3", "y"), ("b", "1", "x")].map(|(name, n, m)| SolverDetails {
                name: name.into(),
                parameters: [("n".into(), n.into()), ("m".into(), m.into())].into(),
                ..SolverDetails::default()
            });
        let curves = parameter_curves(&solvers, &points(&[(1.0, 1.0, 2), (2.0, 2.0, 2), (3.0, 3.0, 2), (4.0, 4.0, 2)]));
        assert_eq!(Vec::from_iter(curves.into_iter().map(|line| line.through)), [[(2.0, 2.0), (1.0, 1.0)]]);
    }
}
