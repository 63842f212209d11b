//! Draws one panel as a plotters chart.

use anyhow::Result;
use floodlab_core::text::one_line;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Coordinate;
use super::points::{self, STRIP_HEIGHT};
use super::style::{BAR_WIDTH, INK, ramp_color};
use super::text::{LINE_HEIGHT, font, wrap};
use super::{Area, Chart, Panel, Tile};

pub const GUTTER: i32 = 160;
pub const LABEL_GAP: i32 = 50;
const TICK_LENGTH: i32 = 35;
const TINT: RGBColor = RGBColor(0xF7, 0xF7, 0xF7);
const GRID: RGBColor = RGBColor(0xE6, 0xE6, 0xE6);
const BORDER: RGBColor = RGBColor(0x88, 0x88, 0x88);

pub type Plot<'a, 'svg> = ChartContext<'a, SVGBackend<'svg>, Cartesian2d<Coordinate<'a>, Coordinate<'a>>>;

/// The height of the strip of gauges, if there is one, and of the labels under it.
pub fn room_below(chart: &Chart) -> i32 {
    chart.strip().map_or(0, |_| STRIP_HEIGHT) + LINE_HEIGHT + 60
}

/// Fills `area`, and writes the labels around it. Those of the y axis need a `label_room` to wrap in.
pub fn draw(
    area: &Area,
    chart: &Chart,
    panel: &Panel,
    [x, y]: [&Coordinate; 2],
    label_room: Option<i32>,
) -> Result<()> {
    let mut plot = ChartBuilder::on(area).build_cartesian_2d(x.clone(), y.clone())?;
    // Every other category is tinted, which shows that the points side by side in it share one x.
    let tinted = (1..chart.x.names().len()).step_by(2).filter(|_| chart.key.is_some()).map(|index| index as f64);
    plot.draw_series(tinted.map(|x| Rectangle::new([(x - 0.5, f64::MIN), (x + 0.5, f64::MAX)], TINT.filled())))?;
    plot.draw_series(y.grid.iter().map(|&y| PathElement::new([(f64::MIN, y), (f64::MAX, y)], GRID.stroke_width(8))))?;
    let tick = || PathElement::new([(0, 0), (0, TICK_LENGTH)], BORDER.stroke_width(8));
    plot.draw_series(x.grid.iter().map(|&x| EmptyElement::at((x, f64::MIN)) + tick()))?;
    let bands = [x.band.map(|x| (x, f64::MIN)), y.band.map(|y| (f64::MIN, y))].into_iter().flatten();
    plot.draw_series(bands.map(|corner| Rectangle::new([corner, (f64::MAX, f64::MAX)], INK.mix(0.07).filled())))?;
    plot.draw_series([Rectangle::new([(f64::MIN, f64::MIN), (f64::MAX, f64::MAX)], BORDER)])?;

    let mut write = |at, offset, text, anchor| {
        plot.draw_series([EmptyElement::at(at) + Text::new(text, offset, font(anchor))]).map(drop)
    };
    let width = area.dim_in_pixel().0 as i32;
    for (value, label) in x.labels() {
        let offset = (x.nudge(value, &label, width), room_below(chart) - LINE_HEIGHT / 2 - 10);
        write((value, f64::MIN), offset, one_line(&label), HPos::Center)?;
    }
    if let Some(room) = label_room {
        for (index, (y, label)) in y.labels().enumerate() {
            let lines = wrap(panel.rows.get(index).unwrap_or(&label), room);
            let first = -(lines.len() as i32 - 1) * LINE_HEIGHT / 2;
            for (line, down) in lines.into_iter().zip((first..).step_by(LINE_HEIGHT as usize)) {
                write((f64::MIN, y), (-LABEL_GAP, down), line, HPos::Right)?;
            }
        }
        if let Some(counted) = chart.strip() {
            write((f64::MIN, f64::MIN), (-LABEL_GAP, STRIP_HEIGHT - 90), counted.to_owned(), HPos::Right)?;
        }
    }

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
    plot.draw_series(panel.bars.iter().map(|&ends| PathElement::new(ends, INK.stroke_width(BAR_WIDTH))))?;
    for dot in &panel.dots {
        let style = chart.series[dot.series].style;
        match dot.is_faint {
            true => plot.draw_series([Circle::new(dot.at, 20, style.color.mix(0.35).filled())])?,
            false => plot.draw_series([style.mark(dot.at, true)])?,
        };
    }
    points::draw(&mut plot, chart, &panel.points, x.spacing(width))
}
