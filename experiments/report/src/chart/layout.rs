//! Arranges a chart on its page. Plotters takes sizes as given, so the page is first fitted to the measured text.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Chart;
use super::axis::{Coordinate, LABEL_SPACE};
use super::legend::Legend;
use super::panel::{self, GUTTER, LABEL_GAP};
use super::points::SERIES_WIDTH;
use super::text::{LINE_HEIGHT, font, paragraph, widest, wrap};

const MARGIN: i32 = 60;
/// The text is about 7 points if a page this wide is printed 7 inches wide.
const TWO_COLUMNS: i32 = 9000;
const MOST_COLUMNS: usize = 3;
/// The narrowest panel that is worth drawing, and the one that is worth a row of its own.
const SMALL_PANEL: i32 = 1400;
const FAIR_PANEL: i32 = 2300;
const TALLEST_PANEL: i32 = 2900;

/// A chart, drawn.
pub struct Page {
    svg: String,
    pub size: (u32, u32),
}

impl Page {
    /// The page at `scale` times its size, in a `unit` of CSS.
    pub fn to_svg(&self, scale: f64, unit: &str) -> String {
        let (width, height) = self.size;
        let [across, down] = [width, height].map(|length| (f64::from(length) * scale * 1e3).round() / 1e3);
        // Plotters writes no stroke width for rectangles, so they inherit this one.
        let scaled = format!(r#"<svg width="{across}{unit}" height="{down}{unit}" stroke-width="8""#);
        self.svg.replacen(&format!(r#"<svg width="{width}" height="{height}""#), &scaled, 1)
    }
}

/// The width of a page that is as wide as it likes.
pub fn natural_width(chart: &Chart) -> i32 {
    let columns = chart.panels.len().clamp(1, 2) as i32;
    let roomy = least_panel_width(chart, SERIES_WIDTH).max(FAIR_PANEL) + GUTTER;
    let columns = if columns * roomy > TWO_COLUMNS * 6 / 5 { 1 } else { columns };
    let usual = if columns == 1 { TWO_COLUMNS * 3 / 4 } else { TWO_COLUMNS };
    let needed = |width| room_left(chart, width) + columns * roomy + MARGIN;
    (usual.max(needed(i32::MAX).min(2 * needed(usual))) as u32).next_multiple_of(10) as i32
}

/// If the labels of a panel would overlap on a page of `width`, a width at which they do not.
pub fn width_needed(chart: &Chart, width: i32) -> Option<i32> {
    let needed = |width| room_left(chart, width) + least_panel_width(chart, SERIES_WIDTH / 2) + MARGIN;
    let fitting = (width..).step_by(100).find(|&width| needed(width) <= width);
    fitting.filter(|&fitting| fitting > width)
}

/// With `series_width` for each series in each category.
fn least_panel_width(chart: &Chart, series_width: i32) -> i32 {
    let labels = chart.panels.iter().flat_map(|panel| &panel.tiles).map(|tile| &tile.label).chain(chart.x.names());
    let category_width = (widest(labels) + LABEL_SPACE + 10).max((chart.series.len() as i32 + 1) * series_width);
    (chart.x.names().len() as i32 * category_width).max(SMALL_PANEL)
}

fn fit(chart: &Chart) -> [Coordinate<'_>; 2] {
    let guided = || chart.lines().flat_map(|line| line.through.iter().copied());
    [
        chart.x.fit(chart.extent().chain(guided().filter(|(x, _)| x.is_finite())).map(|(x, _)| x)),
        chart.y.fit(chart.extent().chain(guided()).map(|(_, y)| y)),
    ]
}

/// The longest line of a label on the y axis.
fn label_room(width: i32) -> i32 {
    (width / 5 * 2).clamp(900, 3600)
}

/// The lines of each label on the y axis of each panel.
fn y_labels(chart: &Chart, width: i32) -> Vec<Vec<String>> {
    let [_, y] = fit(chart);
    let rows = chart.panels.iter().flat_map(|panel| panel.rows.iter().cloned());
    let labels = y.labels().map(|(_, label)| label).chain(rows).chain(chart.strip().map(String::from));
    labels.map(|label| wrap(&label, label_room(width))).collect()
}

fn y_title(chart: &Chart) -> Vec<String> {
    if chart.y.label.is_empty() { Vec::new() } else { wrap(&chart.y.label, TALLEST_PANEL) }
}

fn room_left(chart: &Chart, width: i32) -> i32 {
    let title = y_title(chart).len() as i32 * LINE_HEIGHT;
    MARGIN + title + 40 + widest(y_labels(chart, width).iter().flatten()) + LABEL_GAP
}

/// Draws on a page of `width`, which is as long as it takes.
pub fn draw(chart: &Chart, width: i32) -> Result<Page> {
    let mut svg = String::new();
    let [mut x, y] = fit(chart);
    let (left, count) = (room_left(chart, width), chart.panels.len());
    let grid_width = width - left - MARGIN;
    let has_own_rows = chart.panels.iter().any(|panel| !panel.rows.is_empty());
    // Many panels are better small than on a page without end.
    let is_crowded = count > MOST_COLUMNS && grid_width < 2 * FAIR_PANEL;
    let least_width = least_panel_width(chart, SERIES_WIDTH).max(if is_crowded { SMALL_PANEL } else { FAIR_PANEL });
    let fitting = if has_own_rows { 1 } else { ((grid_width + GUTTER) / (least_width + GUTTER)) as usize };
    let rows = count.div_ceil(fitting.clamp(1, MOST_COLUMNS));
    let columns = count.div_ceil(rows);
    let panel_width = (grid_width + GUTTER) / columns as i32 - GUTTER;
    let panel_height = match chart.y.names().len() as i32 {
        0 if rows == 1 => (panel_width * 3 / 4).clamp(2000, TALLEST_PANEL),
        0 => (panel_width * 2 / 3).clamp(1600, 2300),
        categories => {
            let lines = y_labels(chart, width).iter().map(Vec::len).max().unwrap_or(1) as i32;
            categories * (lines * LINE_HEIGHT + 60)
        }
    };
    x.thin_labels(panel_width);

    // On a narrow page, words need all of its width.
    let indent = if grid_width < 2 * FAIR_PANEL { MARGIN } else { left };
    let text_width = width - indent - MARGIN;
    let (series, marks) = (Legend::of_series(chart, text_width), Legend::of_marks(chart, text_width));
    let (x_title, y_title) = (wrap(&chart.x.label, grid_width), y_title(chart));
    let titles: Vec<_> = chart.panels.iter().map(|panel| wrap(&panel.title, panel_width)).collect();
    let title_lines = titles.iter().filter(|title| !title[0].is_empty()).map(Vec::len).max().unwrap_or(0);
    let title_height = title_lines as i32 * LINE_HEIGHT + 60;
    let grid_height = rows as i32 * (title_height + panel_height + panel::room_below(chart));
    // A short chart makes room for the title of its y axis.
    let spare_height = (widest(&y_title) - (grid_height - panel::room_below(chart))).max(0) / 2;
    let top = MARGIN + series.height + spare_height;
    let marks_top = top + grid_height + (x_title.len() as i32 * LINE_HEIGHT).max(spare_height) + MARGIN;

    let size = (width as u32, ((marks_top + marks.height + MARGIN) as u32).next_multiple_of(10));
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    page.fill(&WHITE)?;
    series.draw(&page.margin(MARGIN, 0, indent, 0))?;
    marks.draw(&page.margin(marks_top, 0, indent, 0))?;
    for (index, (panel, title)) in chart.panels.iter().zip(&titles).enumerate() {
        let (row, column) = ((index / columns) as i32, (index % columns) as i32);
        let corner = (left + column * (panel_width + GUTTER), top + row * grid_height / rows as i32 + title_height);
        let first_line = (corner.0 + panel_width / 2, corner.1 + 70 - title.len() as i32 * LINE_HEIGHT);
        page.draw(&paragraph(title, first_line, HPos::Center))?;
        let area = page.clone().shrink(corner, (panel_width, panel_height));
        panel::draw(&area, chart, panel, [&x, &y], (column == 0).then(|| label_room(width)))?;
    }
    // The panels share these, and plotters would describe the axes of each.
    let middle = top + (title_height + grid_height - panel::room_below(chart)) / 2;
    let upright = font(HPos::Center).transform(FontTransform::Rotate270);
    for (line, across) in y_title.iter().zip((MARGIN + LINE_HEIGHT / 2..).step_by(LINE_HEIGHT as usize)) {
        page.draw_text(line, &upright, (across, middle))?;
    }
    page.draw(&paragraph(&x_title, (left + grid_width / 2, top + grid_height + LINE_HEIGHT / 2), HPos::Center))?;
    page.present()?;
    drop((page, series, marks));
    Ok(Page { svg, size })
}
