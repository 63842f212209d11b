//! Axes, and the plotters coordinates that they become once they are fitted to their data.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::panel::GUTTER;
use super::text::widest;
use crate::units::number;

/// The least room between two labels.
pub const LABEL_SPACE: i32 = 50;
/// Levels of which the last is this many times the first get a log axis.
const LOG_RATIO: f64 = 20.0;

#[derive(Clone)]
pub struct Axis {
    pub label: String,
    /// The name in the CSV.
    pub column: &'static str,
    pub scale: Scale,
    /// Writes a tick.
    pub format: fn(f64) -> String,
    /// The tick for infinite values.
    pub beyond: &'static str,
    /// Whether its values are whole numbers.
    pub is_count: bool,
}

#[derive(Clone)]
pub enum Scale {
    /// Reaches zero.
    Linear,
    /// Linear, and no longer than its data.
    Tight,
    /// Has a tick at each of the `values`, which are in order, and no others.
    Levels { values: Vec<f64>, is_log: bool },
    /// Smaller values are drawn at `floor`.
    Log { floor: f64 },
    /// The values are indices. The series stand side by side in each category, so that none hides another.
    Categories(Vec<String>),
}

/// A linear or log coordinate of plotters, with what those lack: a band for infinite values in the last tenth.
///
/// `f64::MIN` and `f64::MAX` stand for the two edges of the panel.
#[derive(Clone)]
pub struct Coordinate<'a> {
    axis: &'a Axis,
    finite: Range<f64>,
    /// Where the band starts, if there is one.
    pub band: Option<f64>,
    pub grid: Vec<f64>,
    labeled: Vec<f64>,
}

impl Axis {
    pub fn new(label: impl Into<String>, column: &'static str, scale: Scale) -> Self {
        Self { label: label.into(), column, scale, format: number, beyond: "", is_count: false }
    }

    /// Whether all points stand at a few places along it.
    pub(super) fn has_levels(&self) -> bool {
        matches!(self.scale, Scale::Levels { .. } | Scale::Categories(_))
    }

    /// Whether a line from one place to the next shows a trend.
    pub(super) fn is_ordered(&self) -> bool {
        self.column != "family"
    }

    /// The shade of `value` in a heat map of `values`, from 0 to 1.
    pub fn shader(&self, values: impl Iterator<Item = f64>) -> impl Fn(f64) -> Option<f64> {
        let scaled: Vec<f64> = values.filter(|value| value.is_finite()).map(|value| self.scale.apply(value)).collect();
        let least =
            if matches!(self.scale, Scale::Linear) { 0.0 } else { scaled.iter().copied().fold(f64::MAX, f64::min) };
        let range = (scaled.iter().copied().fold(least, f64::max) - least).max(f64::MIN_POSITIVE);
        move |value| value.is_finite().then(|| (self.scale.apply(value) - least) / range)
    }

    /// The names of the categories, of which a numeric axis has none.
    pub fn names(&self) -> &[String] {
        match &self.scale {
            Scale::Categories(names) => names,
            _ => &[],
        }
    }

    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Coordinate<'_> {
        let (finite, infinite): (Vec<f64>, Vec<f64>) = values.partition(|value| value.is_finite());
        let scaled = || finite.iter().map(|&value| self.scale.apply(value));
        let (least, most) = (scaled().reduce(f64::min).unwrap_or(0.0), scaled().reduce(f64::max).unwrap_or(0.0));
        let (finite, grid) = match &self.scale {
            Scale::Linear | Scale::Tight => {
                let is_tight = matches!(self.scale, Scale::Tight);
                let (least, most) = if is_tight { (least, most) } else { (least.min(0.0), most.max(0.0)) };
                let most = if most - least > 1e-12 { most } else { least + 1.0 };
                let margin = 0.05 * (most - least);
                (least - margin..most + margin, RangedCoordf64::from(least..most + margin).key_points(7))
            }
            Scale::Levels { values, is_log } => {
                let [first, last] = [values[0], values[values.len() - 1]].map(|value| self.scale.apply(value));
                let margin = if first < last { (last - first) * (0.3 / values.len() as f64).max(0.05) } else { 0.5 };
                let [from, to] = [first - margin, last + margin].map(|end| if *is_log { 10f64.powf(end) } else { end });
                (from..to, values.clone())
            }
            Scale::Log { .. } => {
                // Two powers of ten are in view, so that the scale can be read.
                let first = if most.floor() > least.ceil() { least } else { least.floor() };
                let last = most.max(first.ceil() + 1.0);
                let margin = 0.04 * (last - first);
                let range = 10f64.powf(first - margin)..10f64.powf(last + margin);
                (range.clone(), LogCoord::from(range.log_scale()).key_points(9))
            }
            Scale::Categories(names) => (-0.5..names.len() as f64 - 0.5, Vec::new()),
        };
        let categories = (0..self.names().len()).map(|index| index as f64);
        let labeled = grid.iter().copied().chain(categories).chain(infinite.first().copied()).collect();
        Coordinate { axis: self, band: infinite.first().map(|_| finite.end), finite, grid, labeled }
    }
}

impl Scale {
    /// An axis of `values`, which are in order. There must be one.
    pub fn levels(values: Vec<f64>) -> Self {
        Self::Levels { is_log: values[0] > 0.0 && values[values.len() - 1] >= LOG_RATIO * values[0], values }
    }

    /// The least value of a log scale.
    pub fn floor(&self) -> Option<f64> {
        match self {
            Self::Log { floor } => Some(*floor),
            Self::Levels { is_log: true, .. } => Some(f64::MIN_POSITIVE),
            _ => None,
        }
    }

    fn apply(&self, value: f64) -> f64 {
        self.floor().map_or(value, |floor| value.max(floor).log10())
    }
}

impl Coordinate<'_> {
    /// The values that are labeled, with their labels.
    pub fn labels(&self) -> impl Iterator<Item = (f64, String)> {
        let label = |value: f64| match self.axis.names().get(value as usize) {
            Some(name) => name.clone(),
            None if value.is_finite() => (self.axis.format)(value),
            None => self.axis.beyond.to_owned(),
        };
        self.labeled.iter().map(move |&value| (value, label(value)))
    }

    /// How far the `label` of `value` must move to stay within a panel of `width` and its half of each gutter.
    pub fn nudge(&self, value: f64, label: &str, width: i32) -> i32 {
        let (at, inset) = (self.map(&value, (0, width)), (widest([label]) - GUTTER + LABEL_SPACE) / 2);
        at.min(width - inset).max(inset) - at
    }

    /// Keeps the labels that fit side by side under a panel of `width`.
    pub fn thin_labels(&mut self, width: i32) {
        let middle = |value, label: &str| self.map(&value, (0, width)) + self.nudge(value, label, width);
        let placed = self.labels().map(|(value, label)| (value, middle(value, &label), widest([label]) / 2));
        let (finite, beyond): (Vec<_>, Vec<_>) = placed.partition(|(value, ..)| value.is_finite());
        // With the same room for each, evenly spaced labels are thinned evenly.
        let room = 2 * finite.iter().map(|&(.., half)| half).max().unwrap_or(0) + LABEL_SPACE;
        let end = beyond.first().map_or(i32::MAX, |(_, at, half)| at - half - LABEL_SPACE);
        let mut free = i32::MIN;
        self.labeled.clear();
        for (value, at, half) in finite {
            if at >= free && at + half <= end {
                self.labeled.push(value);
                free = at + room;
            }
        }
        self.labeled.extend(beyond.first().map(|&(value, ..)| value));
    }

    /// The least distance between two levels, in a panel of `width`.
    pub fn spacing(&self, width: i32) -> i32 {
        let categories = (0..self.axis.names().len()).map(|index| index as f64);
        let places = Vec::from_iter(self.grid.iter().copied().chain(categories).map(|at| self.map(&at, (0, width))));
        places.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(width)
    }
}

impl Ranged for Coordinate<'_> {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let (finite, end) = (self.finite.clone(), if self.band.is_some() { to - (to - from) / 10 } else { to });
        match (*value, self.axis.scale.floor()) {
            (f64::MIN, _) => from,
            (f64::MAX, _) => to,
            _ if !value.is_finite() => end.midpoint(to),
            (_, Some(floor)) => LogCoord::from(finite.log_scale()).map(&value.max(floor), (from, end)),
            _ => RangedCoordf64::from(finite).map(value, (from, end)),
        }
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.grid.clone()
    }

    fn range(&self) -> Range<f64> {
        f64::MIN..f64::MAX
    }
}
