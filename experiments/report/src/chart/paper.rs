//! One chart as a file for print: its width is given, and its text has a fixed size.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use floodlab_picture::{svg_to_pdf, svg_to_png_for_print};

use super::{Figure, layout, text};

/// The points in a unit of the page, at which its text has 7.15 points.
const POINTS: f64 = 0.055;
const POINTS_PER_CM: f64 = 72.0 / 2.54;
const UNITS: [(&str, f64); 4] = [("cm", POINTS_PER_CM), ("mm", POINTS_PER_CM / 10.0), ("in", 72.0), ("pt", 1.0)];
const DOTS_PER_INCH: f32 = 600.0;

/// The width of a printed plot, parsed from text such as `8.5cm`.
#[derive(Clone, Copy, Debug)]
pub struct Width {
    points: f64,
}

impl FromStr for Width {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let in_unit = |&(unit, points): &(_, f64)| Some(points * text.strip_suffix(unit)?.trim().parse::<f64>().ok()?);
        let points =
            UNITS.iter().find_map(in_unit).context("a width is a number with cm, mm, in or pt, as in 8.5cm")?;
        ensure!((4.999..100.001).contains(&(points / POINTS_PER_CM)), "a width is from 5cm to 100cm");
        Ok(Self { points })
    }
}

/// The kind of file that a plot is written as.
#[derive(Clone, Copy, Debug)]
pub struct Format(fn(&str) -> Result<Vec<u8>>);

impl Format {
    /// The one that the extension of `path` names.
    pub fn of(path: &Path) -> Result<Self> {
        Ok(Self(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pdf") => svg_to_pdf,
            Some("svg") => |svg| Ok(svg.into()),
            Some("png") => |svg| svg_to_png_for_print(svg, DOTS_PER_INCH),
            _ => bail!("the name must end in .pdf, .svg or .png"),
        }))
    }
}

impl Figure {
    pub fn print(&self, Width { points }: Width, Format(convert): Format) -> Result<Vec<u8>> {
        text::load_font()?;
        let chart = self.readable().map_err(|reason| anyhow!("there is no plot `{}`, because {reason}", self.name))?;
        let width = (points / POINTS) as i32;
        if let Some(needed) = layout::width_needed(chart, width) {
            let needed = (10.0 * f64::from(needed + 1) * POINTS / POINTS_PER_CM).ceil() / 10.0;
            bail!(
                "the labels of `{}` would overlap: give it --width {needed}cm, or choose less with --only or --where",
                self.name
            );
        }
        convert(&layout::draw(chart, width)?.to_svg(points / f64::from(width), "pt"))
    }
}
