//! Writes each chart as SVG, PNG and CSV.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::Result;
use floodlab_core::Fingerprint;
use floodlab_core::parallel::in_order;
use floodlab_picture::svg_to_png;

use super::{Chart, Figure, Key, Scale, layout, text};
use crate::table::{Column, Table, Value};
use crate::{remove, write};

/// Lists the files that the last report drew, each with a hash of its contents.
const DRAWN: &str = ".drawn";
/// Gives more than 300 dots per inch on a page 7 inches wide.
const PNG_SCALE: f32 = 2.5;
/// A PNG's time and memory go by its pixels, so a chart too large for a page gets fewer, down to its own size.
const MOST_PIXELS: f32 = 5e6;
/// Each thread holds a bitmap.
const MOST_THREADS: usize = 8;
/// Nobody could read a larger chart.
const MOST_PANELS: usize = 36;
const MOST_POINTS_ACROSS: usize = 600;

/// A figure for the web page.
pub struct SavedFigure {
    pub figure: Figure,
    /// The picture, or why there is none.
    pub svg: Result<String, String>,
}

pub fn save_all(figures: Vec<Figure>, dir: &Path) -> Result<Vec<SavedFigure>> {
    text::load_font()?;
    remove_earlier(&figures, dir)?;
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let mut saved = Vec::new();
    let collect = |figure| {
        saved.push(figure);
        Ok(())
    };
    in_order(&mut vec![(); threads], figures.into_iter(), |(), figure| save(figure, dir), collect)?;
    let drawn = saved.iter().filter(|saved| saved.svg.is_ok()).flat_map(|saved| paths(dir, &saved.figure.name));
    write(&dir.join(DRAWN), String::from_iter(drawn.filter_map(|path| Some(entry(&path)? + "\n"))))?;
    Ok(saved)
}

/// Removes the plots of the last report, which may show other data, unless a user has changed them.
fn remove_earlier(figures: &[Figure], dir: &Path) -> Result<()> {
    let Ok(drawn) = fs::read_to_string(dir.join(DRAWN)) else {
        // Reports of format 1 kept no list. They wrote all three files of a plot, which `floodlab plot` never does.
        let plots = figures.iter().map(|figure| paths(dir, &figure.name));
        return plots.filter(|paths| paths.iter().all(|path| path.exists())).flatten().try_for_each(|it| remove(&it));
    };
    let is_unchanged = |line: &str| {
        let path = dir.join(line.split_once(' ')?.1);
        (entry(&path)? == line).then_some(path)
    };
    drawn.lines().filter_map(is_unchanged).try_for_each(|path| remove(&path))
}

/// A file's line in [`DRAWN`].
fn entry(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?;
    Some(format!("{} {name}", Fingerprint::of(fs::read(path).ok()?)))
}

fn paths(dir: &Path, name: &str) -> [PathBuf; 3] {
    ["svg", "png", "csv"].map(|kind| dir.join(format!("{name}.{kind}")))
}

fn save(figure: Figure, dir: &Path) -> Result<SavedFigure> {
    let [svg_path, png_path, csv_path] = paths(dir, &figure.name);
    let telling = |chart: &Chart| chart.dullness.map_or(Ok(()), |reason| Err(reason.to_owned()));
    let svg = match figure.readable().and_then(|chart| telling(chart).map(|()| chart)) {
        Ok(chart) => {
            let page = layout::draw(chart, layout::natural_width(chart))?;
            let (svg, area) = (page.to_svg(0.1, ""), page.size.0 as f32 * page.size.1 as f32 / 100.0);
            write(&svg_path, &svg)?;
            write(&png_path, svg_to_png(&svg, (MOST_PIXELS / area).sqrt().clamp(1.0, PNG_SCALE))?)?;
            write(&csv_path, chart.table.to_csv()?)?;
            Ok(svg)
        }
        Err(reason) => Err(reason),
    };
    Ok(SavedFigure { figure, svg })
}

impl Figure {
    /// The chart, or why it cannot be drawn.
    pub(super) fn readable(&self) -> Result<&Chart, String> {
        let chart = self.chart.as_ref()?;
        let (panels, across) = (chart.panels.len(), chart.x.names().len() * chart.series.len().max(6));
        let across = across.max(6 * chart.y.names().len()).max(6 * chart.series.len());
        if panels > MOST_PANELS {
            Err(format!("it would have {panels} panels, and the most is {MOST_PANELS}; summary.csv has the numbers"))
        } else if across > MOST_POINTS_ACROSS {
            Err("it would be too large to read; summary.csv has the numbers".to_owned())
        } else {
            Ok(chart)
        }
    }
}

pub fn table_of_points(chart: &Chart, key: Key) -> Table {
    let rows: Vec<_> = chart.panels.iter().flat_map(|panel| panel.points.iter().map(move |at| (panel, at))).collect();
    let x = |x: f64| chart.x.names().get(x as usize).map_or(x.into(), |name| Value::Text(name.replace('×', "x")));
    // The side of a square is written as a size, as in every other file.
    let is_side = chart.x.column == "size" && chart.x.names().is_empty();
    let x = |at: f64| match chart.x.scale {
        _ if is_side => Value::Text(format!("{at}x{at}")),
        Scale::Levels { .. } => Value::Text(at.to_string()),
        _ => x(at),
    };
    let at_most = format!("{}_max", chart.y.column);
    let unproved = chart.points().any(|point| point.y.at_most.is_some());
    let value = if unproved { format!("{}_min", chart.y.column) } else { chart.y.column.to_owned() };
    let columns: [Column<(&super::Panel, &super::Point)>; _] = [
        ("panel", &|(panel, _)| panel.title.clone().into()),
        ("series", &|(_, point)| chart.series[point.series].name.clone().into()),
        (chart.x.column, &|(_, point)| x(point.x)),
        ("boards", &|(_, point)| point.y.counted.whole.into()),
        (key.counted, &|(_, point)| point.y.counted.part.into()),
        (key.spread_columns[0], &|(_, point)| point.y.spread.map(|spread| spread.low).into()),
        (key.spread_columns[1], &|(_, point)| point.y.spread.map(|spread| spread.high).into()),
        (&value, &|(_, point)| point.y.value.into()),
        (&at_most, &|(_, point)| point.y.at_most.or(point.y.value).into()),
    ];
    Table::new(&rows, &columns[..columns.len() - usize::from(!unproved)])
}
