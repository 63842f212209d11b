//! The names of the series above a chart, and the key to its marks below it.
//!
//! The legend of plotters is one column inside one panel, where it would cover data.

use std::collections::BTreeSet;

use anyhow::Result;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::style::{BAR_WIDTH, CIRCLE, INK};
use super::text::{LINE_HEIGHT, paragraph, widest, wrap};
use super::{Area, Chart, Style};

const GRAY: RGBColor = RGBColor(0x66, 0x66, 0x66);
/// The room for a sign with a line in it, and for one without.
const WIDE: i32 = 320;
const NARROW: i32 = 160;
const MIDDLE: i32 = LINE_HEIGHT / 2;
const ACROSS: [Spot; 2] = [(0, MIDDLE), (260, MIDDLE)];

type Spot = (i32, i32);
type Sign<'svg> = Vec<DynElement<'svg, SVGBackend<'svg>, Spot>>;

/// Entries that flow from left to right and wrap like words.
#[derive(Default)]
pub struct Legend<'svg> {
    /// Where each starts, how far its label is indented, its sign, and the lines of its label.
    entries: Vec<(Spot, i32, Sign<'svg>, Vec<String>)>,
    next: Spot,
    width: i32,
    pub height: i32,
}

impl<'svg> Legend<'svg> {
    pub fn of_series(chart: &Chart, width: i32) -> Self {
        let mut legend = Self { width, ..Self::default() };
        // A chart with rows names its series there.
        let dots = chart
            .panels
            .iter()
            .filter(|panel| panel.rows.is_empty())
            .flat_map(|panel| &panel.dots)
            .filter(|dot| !dot.is_faint)
            .map(|dot| dot.series);
        for index in BTreeSet::from_iter(chart.points().map(|point| point.series).chain(dots)) {
            let style = chart.series[index].style;
            let line = PathElement::new(ACROSS, style.color.stroke_width(14)).into_dyn();
            legend.add(WIDE, vec![line, style.mark((130, MIDDLE), true).into_dyn()], &chart.series[index].name);
        }
        legend
    }

    /// Explains the marks that `chart` uses, and no others.
    pub fn of_marks(chart: &Chart, width: i32) -> Self {
        let mut legend = Self { width, ..Self::default() };
        let bar = |pen: ShapeStyle| Rectangle::new([(22, 30), (78, 150)], pen).into_dyn();
        if let Some(key) = chart.key.filter(|_| chart.points().any(|point| point.y.spread.is_some())) {
            let whisker = ErrorBar::new_vertical(50, 30, MIDDLE, 150, GRAY.filled().stroke_width(10), 40);
            legend.add(NARROW, vec![whisker.into_dyn()], key.spread);
        }
        if let Some(guide) = &chart.guide {
            legend.add(WIDE, vec![DashedPathElement::new(ACROSS, 70, 30, INK.stroke_width(11)).into_dyn()], guide);
        }
        if let Some(meaning) = &chart.bar {
            legend.add(WIDE, vec![PathElement::new(ACROSS, INK.stroke_width(BAR_WIDTH)).into_dyn()], meaning);
        }
        if let Some(key) = chart.key.filter(|_| chart.is_partial()) {
            let hollow = Style { color: GRAY, marker: CIRCLE }.mark((50, MIDDLE), false);
            legend.add(NARROW, vec![hollow.into_dyn()], key.hollow);
        }
        if let Some(counted) = chart.strip() {
            legend.add(NARROW, vec![bar(GRAY.filled())], &format!("share {counted}, if not all"));
        }
        if chart.points().any(|point| point.y.at_most.is_some()) {
            let range = vec![bar(GRAY.mix(0.22).filled()), bar(GRAY.into())];
            legend.add(NARROW, range, "optimum not proved: between best solution and best bound");
        }
        chart.notes.iter().for_each(|note| legend.add(0, Vec::new(), note));
        legend
    }

    fn add(&mut self, indent: i32, sign: Sign<'svg>, label: &str) {
        let lines = wrap(label, self.width - WIDE);
        let length = indent + widest(&lines);
        let (x, y) = if self.next.0 + length > self.width { (0, self.height) } else { self.next };
        self.next = (x + length + 120, y);
        self.height = self.height.max(y + lines.len() as i32 * LINE_HEIGHT + 20);
        self.entries.push(((x, y), indent, sign, lines));
    }

    pub fn draw(&self, area: &Area<'svg>) -> Result<()> {
        for ((x, y), indent, sign, lines) in &self.entries {
            let area = area.margin(*y, 0, *x, 0);
            sign.iter().try_for_each(|part| area.draw(part))?;
            area.draw(&paragraph(lines, (*indent, MIDDLE), HPos::Left))?;
        }
        Ok(())
    }
}
