//! Draws one panel as a plotters chart.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Coordinate;
use super::style::{INK, ramp_color};
use super::text::{LINE_HEIGHT, font};
use super::{Area, Chart, Panel, Point, Tile};

/// The room for each series within a category.
pub const SERIES_WIDTH: i32 = 85;
pub const GUTTER: i32 = 140;
const STRIP_HEIGHT: i32 = 240;
const LABEL_GAP: i32 = 60;
const TINT: RGBColor = RGBColor(0xF7, 0xF7, 0xF7);
const GRID: RGBColor = RGBColor(0xE2, 0xE2, 0xE2);
const BORDER: RGBColor = RGBColor(0x88, 0x88, 0x88);

type Plot<'a, 'svg> = ChartContext<'a, SVGBackend<'svg>, Cartesian2d<Coordinate<'a>, Coordinate<'a>>>;

/// The height of the strip of bars, if there is one, and of the labels under it.
pub fn room_below(chart: &Chart) -> i32 {
    chart.strip().map_or(0, |_| STRIP_HEIGHT) + LINE_HEIGHT + 80
}

/// The labels of the y axis start in the gutter, at the left of `area`, and reach out of it.
pub fn draw(area: &Area, chart: &Chart, panel: &Panel, [x, y]: [&Coordinate; 2], label_y: bool) -> Result<()> {
    let mut plot = ChartBuilder::on(area)
        .y_label_area_size(GUTTER)
        .x_label_area_size(room_below(chart))
        .build_cartesian_2d(x.clone(), y.clone())?;
    // Every other category is tinted, which shows that the points side by side in it share one x.
    let tinted = (1..chart.x.names().len()).step_by(2).filter(|_| chart.key.is_some()).map(|index| index as f64);
    plot.draw_series(tinted.map(|x| Rectangle::new([(x - 0.5, f64::MIN), (x + 0.5, f64::MAX)], TINT.filled())))?;

    let (x_label, y_label) = (|value: &f64| x.label(value), |value: &f64| y.label(value));
    let mut mesh = plot.configure_mesh();
    if !label_y {
        mesh.disable_y_axis();
    }
    // The tick marks do not show, but a label stands at twice their length from its axis.
    mesh.set_tick_mark_size(LabelAreaPosition::Left, LABEL_GAP / 2)
        .set_tick_mark_size(LabelAreaPosition::Bottom, (room_below(chart) - LINE_HEIGHT) / 2 - 10)
        .axis_style(TRANSPARENT)
        .bold_line_style(TRANSPARENT)
        .light_line_style(GRID.stroke_width(8))
        .label_style(font(HPos::Center))
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .draw()?;

    let bands = [x.band.map(|x| (x, f64::MIN)), y.band.map(|y| (f64::MIN, y))].into_iter().flatten();
    plot.draw_series(bands.map(|corner| Rectangle::new([corner, (f64::MAX, f64::MAX)], INK.mix(0.1).filled())))?;
    plot.draw_series([Rectangle::new([(f64::MIN, f64::MIN), (f64::MAX, f64::MAX)], BORDER)])?;

    for &Tile { at: (x, y), shade, ref label } in &panel.tiles {
        let pens = [shade.map_or(GRID, ramp_color).filled(), WHITE.into()];
        plot.draw_series(pens.map(|pen| Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], pen)))?;
        let ink = if shade > Some(0.6) { &WHITE } else { &INK };
        plot.draw_series([Text::new(label.clone(), (x, y), font(HPos::Center).color(ink))])?;
    }
    for line in &panel.lines {
        let through = line.through.iter().map(|&(x, y)| (x.clamp(f64::MIN, f64::MAX), y));
        match line.series.map(|series| chart.series[series].style.color) {
            Some(color) => plot.draw_series(LineSeries::new(through, color.stroke_width(14)))?,
            None => plot.draw_series(DashedLineSeries::new(through, 70, 30, INK.stroke_width(11)))?,
        };
    }
    for dot in &panel.dots {
        let style = chart.series[dot.series].style;
        match dot.is_faint {
            true => plot.draw_series([Circle::new(dot.at, 20, style.color.mix(0.35).filled())])?,
            false => plot.draw_series([style.mark(dot.at, true)])?,
        };
    }
    if let Some(counted) = chart.strip().filter(|_| label_y) {
        let label = Text::new(counted.to_owned(), (-LABEL_GAP, 145), font(HPos::Right));
        plot.draw_series([EmptyElement::at((f64::MIN, f64::MIN)) + label])?;
    }
    let points = side_by_side(chart, panel, plot.plotting_area().dim_in_pixel().0);
    join(&mut plot, chart, &points)?;
    points.iter().try_for_each(|point| draw_point(&mut plot, chart, point))
}

/// The points, with each series moved to its own place within a category.
fn side_by_side(chart: &Chart, panel: &Panel, width: u32) -> Vec<Point> {
    let (series, categories) = (chart.series.len() as f64, chart.x.names().len() as f64);
    let step = (1.25 * f64::from(SERIES_WIDTH) * categories / f64::from(width)).min(1.0 / (series + 1.0));
    let moved = |point: &Point| Point { x: point.x + step * (point.series as f64 - (series - 1.0) / 2.0), ..*point };
    panel.points.iter().map(moved).collect()
}

/// A line is solid only between two firm values.
fn join(plot: &mut Plot, chart: &Chart, points: &[Point]) -> Result<()> {
    let mut previous: Vec<Option<&Point>> = vec![None; chart.series.len()];
    for point in points {
        let Some(before) = previous[point.series].replace(point) else { continue };
        let (Some(from), Some(to)) = (before.y.marker(), point.y.marker()) else { continue };
        let (ends, color) = ([(before.x, from), (point.x, to)], chart.series[point.series].style.color);
        if before.y.is_firm() && point.y.is_firm() {
            plot.draw_series(LineSeries::new(ends, color.stroke_width(14)))?;
        } else if from.is_finite() || to.is_finite() {
            plot.draw_series(DashedLineSeries::new(ends, 20, 30, color.stroke_width(11)))?;
        }
    }
    Ok(())
}

fn draw_point(plot: &mut Plot, chart: &Chart, &Point { series, x, y }: &Point) -> Result<()> {
    let style = chart.series[series].style;
    let bar = |y, ends: [i32; 2], half: i32, pen| {
        EmptyElement::at((x, y)) + Rectangle::new([(-half, ends[0]), (half, ends[1])], pen)
    };
    if let Some(share) = y.counted.fraction().filter(|_| chart.strip().is_some()) {
        let hanging = |share: f64, pen| bar(f64::MIN, [STRIP_HEIGHT - (190.0 * share) as i32, STRIP_HEIGHT], 25, pen);
        plot.draw_series([hanging(share, style.color.filled()), hanging(1.0, style.color.into())])?;
    }
    let Some(value) = y.value else { return Ok(()) };
    if let Some(at_most) = y.at_most {
        let ends = [plot.backend_coord(&(x, at_most)).1 - plot.backend_coord(&(x, value)).1, 0];
        let pens = [style.color.mix(0.22).filled(), style.color.into()];
        plot.draw_series(pens.map(|pen| bar(value, ends, 32, pen)))?;
    }
    if let Some(spread) = y.spread.filter(|spread| spread.exact().is_none()) {
        // Not plotters' error bar, whose dot would pass for a marker.
        let pen = style.color.stroke_width(10);
        let cap = |end| EmptyElement::at((x, end)) + PathElement::new([(-20, 0), (20, 0)], pen);
        plot.draw_series([PathElement::new([(x, spread.low), (x, spread.high)], pen)])?;
        plot.draw_series([spread.low, spread.high].map(cap))?;
    }
    plot.draw_series(y.marker().map(|value| style.mark((x, value), y.counted.is_all())))?;
    Ok(())
}
