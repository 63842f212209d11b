//! Axes, and the plotters coordinates that they become once they are fitted to their data.

use std::ops::Range;

use floodlab_core::text::one_line;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::text::widest;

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
}

#[derive(Clone)]
pub enum Scale {
    /// Starts at zero.
    Linear,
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
    grid: Vec<f64>,
    labeled: Vec<f64>,
}

impl Axis {
    pub fn categories(label: &'static str, column: &'static str, names: Vec<String>) -> Self {
        Self {
            label: label.into(),
            column,
            scale: Scale::Categories(names),
            format: |index| index.to_string(),
            beyond: "",
        }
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
            Scale::Linear => {
                let top = 1.05 * if most > 0.0 { most } else { 1.0 };
                (-0.05 * top..top, RangedCoordf64::from(0.0..top).key_points(7))
            }
            Scale::Log { .. } => {
                let (first, last) = (least.floor(), most.max(least.floor() + 1.0));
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
    fn apply(&self, value: f64) -> f64 {
        match self {
            Self::Log { floor } => value.max(*floor).log10(),
            _ => value,
        }
    }
}

impl Coordinate<'_> {
    pub fn label(&self, &value: &f64) -> String {
        match self.axis.names().get(value as usize) {
            Some(name) => one_line(name),
            None if value.is_finite() => (self.axis.format)(value),
            None => self.axis.beyond.to_owned(),
        }
    }

    pub fn label_width(&self) -> i32 {
        widest(self.labeled.iter().map(|value| self.label(value)))
    }

    /// Keeps the labels that fit side by side in `width` and the `gutter` around it. Plotters lets them overlap.
    pub fn thin_labels(&mut self, width: i32, gutter: i32) {
        let (at, half) = (|value: &f64| self.map(value, (0, width)), |value: &f64| widest([self.label(value)]) / 2);
        let (finite, beyond) = self.labeled.split_at(self.labeled.len() - usize::from(self.band.is_some()));
        let spacing = if let [first, second, ..] = finite { at(second) - at(first) } else { width };
        let step = 1 + (2 * finite.iter().map(half).max().unwrap_or(0) + 30) / spacing.max(1);
        let end = beyond.first().map_or(width + gutter / 2, |value| at(value) - half(value) - 30);
        let fits = |value: &&f64| (half(value) - gutter..end - half(value)).contains(&at(value));
        self.labeled = finite.iter().step_by(step as usize).filter(fits).chain(beyond).copied().collect();
    }
}

impl Ranged for Coordinate<'_> {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let (finite, end) = (self.finite.clone(), if self.band.is_some() { to - (to - from) / 10 } else { to });
        match (*value, &self.axis.scale) {
            (f64::MIN, _) => from,
            (f64::MAX, _) => to,
            _ if !value.is_finite() => end.midpoint(to),
            (_, Scale::Log { floor }) => LogCoord::from(finite.log_scale()).map(&value.max(*floor), (from, end)),
            _ => RangedCoordf64::from(finite).map(value, (from, end)),
        }
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { &self.grid } else { &self.labeled }.clone()
    }

    fn range(&self) -> Range<f64> {
        f64::MIN..f64::MAX
    }
}
