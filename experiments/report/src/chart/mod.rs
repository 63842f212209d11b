//! A chart as plain data, from which its pictures and its CSV are made.
//!
//! Plotters takes whole coordinates, so lengths on the page are in tenths of a pixel, which the SVG scales back.

mod axis;
mod files;
mod layout;
mod legend;
mod panel;
mod paper;
mod points;
mod style;
mod text;

use std::collections::BTreeSet;

pub use axis::{Axis, Scale};
pub use files::{SavedFigure, save_all};
pub use paper::{Format, Width};
pub use style::Style;

use crate::optima::Interval;
use crate::statistics::Share;
use crate::table::Table;

type Area<'svg> = plotters::drawing::DrawingArea<plotters::backend::SVGBackend<'svg>, plotters::coord::Shift>;

/// A chart with the words around it.
pub struct Figure {
    /// The name of its files, without the extension.
    pub name: String,
    pub title: String,
    pub caption: &'static str,
    /// The chart, or why there is none.
    pub chart: Result<Chart, String>,
    pub traits: Traits,
}

/// What decides a figure's notes and its place on the page.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub shows_time: bool,
    pub pools_variants: bool,
    /// It mostly shows again, in another way, what others do.
    pub is_detail: bool,
}

/// Panels that share their axes and their legend.
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    pub panels: Vec<Panel>,
    /// What the points mean, if there are any.
    pub key: Option<Key>,
    /// What the lines of no series mean.
    pub guide: Option<String>,
    /// What the bars mean.
    pub bar: Option<String>,
    /// More words for the legend.
    pub notes: Vec<String>,
    /// The numbers behind the picture.
    pub table: Table,
    /// Why a report is better without it. It is still drawn for whoever asks for it by name.
    pub dullness: Option<&'static str>,
}

pub struct Series {
    pub name: String,
    pub style: Style,
}

/// Five kinds of mark, drawn in this order.
#[derive(Default)]
pub struct Panel {
    pub title: String,
    /// Takes the place of the names on the y axis, in a panel whose rows have an order of their own.
    pub rows: Vec<String>,
    pub tiles: Vec<Tile>,
    pub lines: Vec<Line>,
    /// Thick lines, each with two ends.
    pub bars: Vec<[(f64, f64); 2]>,
    pub dots: Vec<Dot>,
    /// The points of each series are joined in this order.
    pub points: Vec<Point>,
}

/// A cell of a heat map, where two categories meet.
pub struct Tile {
    pub at: (f64, f64),
    /// From 0, light, to 1, dark. Gray if `None`.
    pub shade: Option<f64>,
    pub label: String,
}

/// An infinite x runs to the edge of the panel.
pub struct Line {
    /// A line of no series is a dashed guide.
    pub series: Option<usize>,
    pub through: Vec<(f64, f64)>,
}

#[derive(Clone, Copy)]
pub struct Dot {
    pub series: usize,
    pub at: (f64, f64),
    /// Whether it is one of many, drawn small and faint, and not as the series' marker.
    pub is_faint: bool,
}

#[derive(Clone, Copy)]
pub struct Point {
    /// An index into [`Chart::series`].
    pub series: usize,
    pub x: f64,
    pub y: Estimate,
}

/// A number with all that qualifies it. An infinite one is drawn beyond the end of its axis.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: Option<f64>,
    /// A box: without a proof, the true value is only known to lie between `value` and this.
    pub at_most: Option<f64>,
    /// A whisker.
    pub spread: Option<Interval>,
    /// The boards that the value rests on. The marker is hollow unless these are all.
    pub counted: Share,
}

/// What the parts of an [`Estimate`] mean, for the legend and the CSV header.
#[derive(Clone, Copy)]
pub struct Key {
    pub spread: &'static str,
    pub spread_columns: [&'static str; 2],
    /// What a counted board is, such as "solved".
    pub counted: &'static str,
    pub hollow: &'static str,
    /// Whether the boards that are not counted are missing from the value. A gauge under the panel then shows how many.
    pub may_flatter: bool,
}

impl Chart {
    /// A chart with nothing in its legend but its series, and no table yet.
    pub fn new(x: Axis, y: Axis, series: Vec<Series>, panels: Vec<Panel>) -> Self {
        let (notes, table) = Default::default();
        Self { x, y, series, panels, key: None, guide: None, bar: None, notes, table, dullness: None }
    }

    /// A chart of points, with their numbers as its table. A series without points takes no room.
    pub fn of_points(x: Axis, y: Axis, series: Vec<Series>, mut panels: Vec<Panel>, key: Key) -> Self {
        let used = BTreeSet::from_iter(panels.iter().flat_map(|panel| &panel.points).map(|point| point.series));
        for Panel { points, lines, .. } in &mut panels {
            let of_lines = lines.iter_mut().filter_map(|line| line.series.as_mut());
            points
                .iter_mut()
                .map(|point| &mut point.series)
                .chain(of_lines)
                .for_each(|it| *it = used.range(..*it).count());
        }
        let series = series.into_iter().zip(0..).filter(|(_, index)| used.contains(index)).map(|it| it.0).collect();
        let mut chart = Self { key: Some(key), ..Self::new(x, y, series, panels) };
        chart.table = files::table_of_points(&chart, key);
        let boards = || chart.points().map(|point| point.y.counted.whole);
        let (fewest, most) = (boards().min().unwrap_or(0), boards().max().unwrap_or(0));
        chart.notes.push(format!(
            "boards per point: {fewest}{}",
            if fewest == most { String::new() } else { format!(" to {most}") }
        ));
        chart
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.panels.iter().flat_map(|panel| &panel.points)
    }

    /// Every place that the axes must reach.
    fn extent(&self) -> impl Iterator<Item = (f64, f64)> {
        let dots = self.panels.iter().flat_map(|panel| &panel.dots).map(|dot| dot.at);
        self.points().flat_map(|point| point.y.extent().map(|y| (point.x, y))).chain(dots)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.panels.iter().flat_map(|panel| &panel.lines)
    }

    /// Whether any estimate leaves out boards.
    fn is_partial(&self) -> bool {
        self.points().any(|point| !point.y.counted.is_all())
    }

    /// What the gauges under the panels count, if there are any.
    fn strip(&self) -> Option<&str> {
        self.key.filter(|key| key.may_flatter && self.is_partial() && self.x.has_levels()).map(|key| key.counted)
    }
}

impl Estimate {
    fn extent(&self) -> impl Iterator<Item = f64> {
        let spread = self.spread.into_iter().flat_map(|spread| [spread.low, spread.high]);
        self.value.into_iter().chain(self.at_most).chain(spread)
    }

    /// Where the marker is. A range from 0 has none, since it would read as "optimal".
    pub fn marker(&self) -> Option<f64> {
        self.value.filter(|&value| value != 0.0 || self.at_most.is_none())
    }

    /// Whether the value is exact and rests on every board.
    pub fn is_firm(&self) -> bool {
        self.value.is_some_and(f64::is_finite) && self.at_most.is_none() && self.counted.is_all()
    }
}
