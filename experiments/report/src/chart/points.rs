//! Draws the estimates of a panel: their markers, whiskers and boxes, and the lines that join them.

use anyhow::Result;
use plotters::prelude::*;

use super::panel::Plot;
use super::{Area, Chart, Point};

/// The room for each of several markers that stand side by side.
pub const SERIES_WIDTH: i32 = 85;
pub const STRIP_HEIGHT: i32 = 240;
/// Markers any closer hide each other.
const LEAST_DISTANCE: i32 = 15;
/// A whisker any shorter hides behind its marker.
const MARKER_RADIUS: i32 = 45;

/// A point, and where it is drawn across the page.
type Placed<'a> = (&'a Point, i32);

/// `spacing` is the distance between two levels of the x axis.
pub fn draw(plot: &mut Plot, chart: &Chart, points: &[Point], spacing: i32) -> Result<()> {
    let page = plot.plotting_area().use_screen_coord();
    let down = |y: f64| plot.backend_coord(&(f64::MIN, y)).1;
    let points = Vec::from_iter(points.iter().map(|point| (point, plot.backend_coord(&(point.x, f64::MIN)).0)));
    let mut gauges = Vec::from_iter(points.iter().copied().filter(|(point, _)| !point.y.counted.is_all()));
    let mut shown = if chart.x.has_levels() && chart.x.is_ordered() { without_tails(&points) } else { points };
    if chart.x.names().is_empty() {
        // A box is tall, so all that have one count as being at one height.
        let height = |point: &Point| point.y.at_most.map_or(down(point.y.value.unwrap_or(0.0)), |_| i32::MIN / 2);
        if chart.x.has_levels() {
            part(&mut shown, spacing, height);
            part(&mut gauges, spacing, |_| 0);
        }
    } else {
        let count = chart.series.len() as i32;
        let step = (SERIES_WIDTH * 5 / 4).min(spacing / (count + 1));
        for (point, across) in shown.iter_mut().chain(&mut gauges) {
            *across += step * (2 * point.series as i32 - count + 1) / 2;
        }
    }

    for &(point, across) in gauges.iter().filter(|_| chart.strip().is_some()) {
        let color = chart.series[point.series].style.color;
        // Plotters keeps a place inside the panel, but not an offset from it.
        let gauge = |share: f64, pen| {
            let corners = [(-22, STRIP_HEIGHT - (180.0 * share) as i32), (22, STRIP_HEIGHT)];
            EmptyElement::at((across, down(f64::MIN))) + Rectangle::new(corners, pen)
        };
        let share = point.y.counted.fraction().unwrap_or(0.0);
        page.draw(&gauge(share, color.filled()))?;
        page.draw(&gauge(1.0, color.into()))?;
    }
    if chart.x.is_ordered() {
        join(&page, chart, &shown, down)?;
    }
    shown.iter().try_for_each(|&placed| draw_spread(&page, chart, placed, down))?;
    for (point, across) in shown {
        let Some(value) = point.y.marker() else { continue };
        page.draw(&chart.series[point.series].style.mark((across, down(value)), point.y.counted.is_all()))?;
    }
    Ok(())
}

/// A series that stays beyond the axis for good ends at its first point there.
fn without_tails<'a>(points: &[Placed<'a>]) -> Vec<Placed<'a>> {
    let is_tail = |point: &Point| {
        let series = || points.iter().map(|(other, _)| other).filter(|other| other.series == point.series);
        let is_beyond = |point: &Point| point.y.value.is_some() && point.y.extent().all(f64::is_infinite);
        let before = series().rfind(|other| other.x < point.x);
        before.is_some_and(|before| before.y.value == Some(f64::INFINITY))
            && series().filter(|other| other.x >= point.x).all(|other| is_beyond(other))
    };
    points.iter().copied().filter(|(point, _)| !is_tail(point)).collect()
}

/// Moves apart the points that would hide each other, as they have one x and about one `height`.
fn part(points: &mut [Placed], spacing: i32, height: impl Fn(&Point) -> i32) {
    points.sort_by(|(a, _), (b, _)| a.x.total_cmp(&b.x).then(height(a).cmp(&height(b))));
    for heap in points.chunk_by_mut(|(a, _), (b, _)| a.x == b.x && height(b) - height(a) < LEAST_DISTANCE) {
        heap.sort_by_key(|(point, _)| point.series);
        let count = heap.len() as i32;
        let step = (SERIES_WIDTH * 4 / 5).min(spacing * 3 / 5 / count);
        for (index, (_, across)) in (0..).zip(heap) {
            *across += step * (2 * index - count + 1) / 2;
        }
    }
}

/// A line is solid only between two firm values.
fn join(page: &Area, chart: &Chart, points: &[Placed], down: impl Fn(f64) -> i32) -> Result<()> {
    let mut previous: Vec<Option<Placed>> = vec![None; chart.series.len()];
    for &(point, across) in points {
        let Some((before, start)) = previous[point.series].replace((point, across)) else { continue };
        let (Some(from), Some(to)) = (before.y.marker(), point.y.marker()) else { continue };
        let (ends, color) = ([(start, down(from)), (across, down(to))], chart.series[point.series].style.color);
        if before.y.is_firm() && point.y.is_firm() {
            page.draw(&PathElement::new(ends, color.stroke_width(14)))?;
        } else if from.is_finite() || to.is_finite() {
            page.draw(&plotters::element::DashedPathElement::new(ends, 20, 30, color.stroke_width(11)))?;
        }
    }
    Ok(())
}

fn draw_spread(page: &Area, chart: &Chart, (point, across): Placed, down: impl Fn(f64) -> i32) -> Result<()> {
    let (color, Some(value)) = (chart.series[point.series].style.color, point.y.value) else { return Ok(()) };
    if let Some(at_most) = point.y.at_most {
        for pen in [color.mix(0.22).filled(), color.into()] {
            page.draw(&Rectangle::new([(across - 30, down(at_most)), (across + 30, down(value))], pen))?;
        }
    }
    let ends = point.y.spread.into_iter().flat_map(|spread| [spread.low, spread.high]).map(&down);
    let is_hidden = |end: i32| point.y.marker().is_some() && (end - down(value)).abs() < MARKER_RADIUS;
    // Not plotters' error bar, whose dot would pass for a marker.
    for end in ends.filter(|&end| !is_hidden(end)) {
        let pen = color.mix(0.7).stroke_width(8);
        page.draw(&PathElement::new([(across, down(value)), (across, end)], pen))?;
        page.draw(&PathElement::new([(across - 16, end), (across + 16, end)], pen))?;
    }
    Ok(())
}
