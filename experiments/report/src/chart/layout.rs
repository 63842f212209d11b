//! Arranges a chart on its page. Plotters takes sizes as given, so the page is first fitted to the measured text.

use anyhow::Result;
use floodlab_core::text::one_line;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Chart;
use super::legend::Legend;
use super::panel::{self, GUTTER, SERIES_WIDTH};
use super::text::{LINE_HEIGHT, font, paragraph, widest, wrap};

const MARGIN: i32 = 120;
const TILE_HEIGHT: i32 = 280;

/// Returns the SVG and its area in pixels.
pub fn to_svg(chart: &Chart, width: i32) -> Result<(String, f32)> {
    let mut svg = String::new();
    let (width, height) = draw(chart, width, &mut svg)?;
    // Plotters writes no stroke width for rectangles, so they inherit this one.
    let scaled_back = format!(r#"<svg width="{}" height="{}" stroke-width="8""#, width / 10, height / 10);
    let svg = svg.replacen(&format!(r#"<svg width="{width}" height="{height}""#), &scaled_back, 1);
    Ok((svg, (width / 10) as f32 * (height / 10) as f32))
}

/// Returns the size of the page.
///
/// A row of panels is `width` wide if its labels fit, and may grow by a third before it loses a column.
fn draw(chart: &Chart, width: i32, svg: &mut String) -> Result<(u32, u32)> {
    let guided = || chart.lines().flat_map(|line| line.through.iter().copied());
    let mut x = chart.x.fit(chart.extent().chain(guided().filter(|(x, _)| x.is_finite())).map(|(x, _)| x));
    let y = chart.y.fit(chart.extent().chain(guided()).map(|(_, y)| y));

    let tile_width = widest(chart.panels.iter().flat_map(|panel| &panel.tiles).map(|tile| &tile.label)) + 100;
    let category_width = (widest(chart.x.names()) + 80).max((chart.series.len() as i32 + 1) * SERIES_WIDTH);
    let least_width = (chart.x.names().len() as i32 * category_width.max(tile_width)).max(width / 4);
    let rows = chart.panels.len().div_ceil((width * 27 / 20 / (least_width + GUTTER)).clamp(1, 3) as usize);
    let columns = chart.panels.len().div_ceil(rows);
    let panel_width = least_width.max((width / columns as i32 - GUTTER).min(width * 3 / 4));
    let panel_height = match chart.y.names().len() {
        0 if rows == 1 => 2900,
        0 => 2300,
        categories => categories as i32 * TILE_HEIGHT,
    };
    x.thin_labels(panel_width, GUTTER);

    let left = MARGIN + LINE_HEIGHT + 100 + y.label_width().max(widest(chart.strip()));
    let grid_width = columns as i32 * (panel_width + GUTTER) - GUTTER;
    let (series, marks) = (Legend::of_series(chart, grid_width), Legend::of_marks(chart, grid_width));
    let titles: Vec<_> = chart.panels.iter().map(|panel| wrap(&panel.title, panel_width)).collect();
    let title_height = titles.iter().map(Vec::len).max().unwrap_or(1) as i32 * LINE_HEIGHT + 100;
    let grid_height = rows as i32 * (title_height + panel_height + panel::room_below(chart));
    // A short chart makes room for the label of its y axis.
    let spare_height = (widest([&chart.y.label]) - grid_height).max(0) / 2;
    let top = MARGIN + series.height + spare_height;
    let marks_top = top + grid_height + LINE_HEIGHT + MARGIN + spare_height;

    let whole_pixels = |length: i32| ((length + MARGIN) as u32).next_multiple_of(10);
    let size = (whole_pixels(left + grid_width), whole_pixels(marks_top + marks.height));
    let page = SVGBackend::with_string(svg, size).into_drawing_area();
    page.fill(&WHITE)?;
    series.draw(&page.margin(MARGIN, 0, left, 0))?;
    marks.draw(&page.margin(marks_top, 0, left, 0))?;
    let grid = page.clone().shrink((left - GUTTER, top), (GUTTER + grid_width, grid_height));
    for (index, (cell, title)) in grid.split_evenly((rows, columns)).iter().zip(&titles).enumerate() {
        let first_line = (GUTTER + panel_width / 2, title_height + 70 - title.len() as i32 * LINE_HEIGHT);
        cell.draw(&paragraph(title, first_line, HPos::Center))?;
        let (area, is_first) = (cell.margin(title_height, 0, 0, 0), index % columns == 0);
        panel::draw(&area, chart, &chart.panels[index], [&x, &y], is_first)?;
    }
    // The panels share these, and plotters would describe the axes of each.
    let (across, middle) = (font(HPos::Center), top + (title_height + grid_height - panel::room_below(chart)) / 2);
    let upright = across.transform(FontTransform::Rotate270);
    page.draw_text(&one_line(&chart.y.label), &upright, (MARGIN + LINE_HEIGHT / 2, middle))?;
    let below = (left + grid_width / 2, top + grid_height + LINE_HEIGHT / 2);
    page.draw_text(&one_line(&chart.x.label), &across, below)?;
    page.present()?;
    Ok(size)
}
