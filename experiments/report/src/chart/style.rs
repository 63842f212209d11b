//! The color and marker of each solver.

use std::f64::consts::TAU;

use plotters::element::ComposedElement;
use plotters::prelude::*;

pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub const BAR_WIDTH: u32 = 36;

// Plotters has three markers, too few to tell a dozen solvers apart. The radii make these look equally heavy.
pub const CIRCLE: Marker = Marker(&[(0.0, -35.0)], 20, 0.0);
const SQUARE: Marker = Marker(DIAMOND.0, 4, 0.125);
const DIAMOND: Marker = Marker(&[(0.0, -43.0)], 4, 0.0);
const UP: Marker = Marker(&[(0.0, -45.0)], 3, 0.0);
const RIGHT: Marker = Marker(UP.0, 3, 0.25);
const DOWN: Marker = Marker(UP.0, 3, 0.5);
const LEFT: Marker = Marker(UP.0, 3, 0.75);
const PENTAGON: Marker = Marker(&[(0.0, -40.0)], 5, 0.0);
const PLUS: Marker = Marker(&[(-13.0, -42.0), (13.0, -42.0), (13.0, -13.0)], 4, 0.0);
const CROSS: Marker = Marker(PLUS.0, 4, 0.125);
const STAR: Marker = Marker(&[(0.0, -48.0), (12.0, -17.0)], 5, 0.0);
const HOURGLASS: Marker = Marker(&[(-33.0, -36.0), (33.0, -36.0), (6.0, 0.0)], 2, 0.0);
const BOWTIE: Marker = Marker(HOURGLASS.0, 2, 0.25);

/// The colors are Okabe and Ito's and Paul Tol's, made for color-blind readers. In gray, the markers tell solvers apart.
const BUILT_IN: [(&str, RGBColor, Marker); 8] = [
    ("bfs", RGBColor(0xCC, 0x79, 0xA7), SQUARE),
    ("astar", RGBColor(0x00, 0x72, 0xB2), UP),
    ("branch-and-bound", RGBColor(0x00, 0x9E, 0x73), DOWN),
    ("greedy", RGBColor(0xE6, 0x9F, 0x00), DIAMOND),
    ("beam", RGBColor(0x56, 0xB4, 0xE9), PLUS),
    ("sweep", RGBColor(0x00, 0x00, 0x00), CIRCLE),
    ("exact", RGBColor(0xD5, 0x5E, 0x00), STAR),
    ("two-halves", RGBColor(0x33, 0x22, 0x88), CROSS),
];
const SPARE_COLORS: [RGBColor; 3] =
    [RGBColor(0x88, 0x22, 0x55), RGBColor(0x99, 0x99, 0x33), RGBColor(0x77, 0x77, 0x77)];
/// It is much like the green of `branch-and-bound`.
const LAST_COLOR: RGBColor = RGBColor(0x44, 0xAA, 0x99);
const SPARE_MARKERS: [Marker; 5] = [RIGHT, HOURGLASS, LEFT, PENTAGON, BOWTIE];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub(super) color: RGBColor,
    pub(super) marker: Marker,
}

/// Some corners, how often they repeat around the center, and the part of a circle by which the whole is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker(&'static [(f64, f64)], u32, f64);

impl Style {
    /// A built-in solver always has its own style. Its further settings get darker shades and other markers.
    pub fn of_solvers(names: &[&str]) -> Vec<Self> {
        let (present, absent): (Vec<_>, Vec<_>) = BUILT_IN.iter().rev().partition(|(name, ..)| names.contains(name));
        let lent = Vec::from_iter(absent.iter().map(|&&(_, color, _)| color));
        let mut spare_colors = SPARE_COLORS.into_iter().chain(lent).chain([LAST_COLOR]).cycle();
        let lent = absent.into_iter().chain(present).map(|&(.., marker)| marker);
        let mut spare_markers = SPARE_MARKERS.into_iter().chain(lent).cycle();
        let mut styles = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let settings = |among: &[&str]| among.iter().filter(|other| *other == name).count();
            let (earlier, built_in) = (settings(&names[..index]), BUILT_IN.iter().find(|(known, ..)| known == name));
            let color = built_in.map(|&(_, color, _)| shade(color, earlier as f64 / settings(names) as f64));
            let marker = built_in.filter(|_| earlier == 0).map(|&(.., marker)| marker);
            styles.extend(
                Option::zip(color.or_else(|| spare_colors.next()), marker.or_else(|| spare_markers.next()))
                    .map(|(color, marker)| Self { color, marker }),
            );
        }
        styles
    }

    /// Styles for `count` groups that have an order and are not solvers.
    pub fn ramp(count: usize) -> impl Iterator<Item = Self> {
        // The lightest end would not show on white.
        let colors = (0..count).map(move |index| ramp_color(0.38 + 0.62 * index as f64 / (count.max(2) - 1) as f64));
        colors.zip(BUILT_IN.iter().cycle()).map(|(color, &(.., marker))| Self { color, marker })
    }

    pub(super) fn mark<At, Backend: DrawingBackend>(self, at: At, is_filled: bool) -> Mark<At, Backend> {
        let Marker(part, repeats, turn) = self.marker;
        let corners = Vec::from_iter((0..repeats).flat_map(|repeat| {
            let (sin, cos) = (TAU * (turn + f64::from(repeat) / f64::from(repeats))).sin_cos();
            part.iter().map(move |(x, y)| ((x * cos - y * sin).round() as i32, (x * sin + y * cos).round() as i32))
        }));
        // Going on to the second corner again closes the first with a proper joint.
        let outline = PathElement::new([&corners, &corners[..2]].concat(), self.color.stroke_width(11));
        EmptyElement::at(at) + Polygon::new(corners, if is_filled { self.color } else { WHITE }) + outline
    }
}

type Mark<At, Backend> = ComposedElement<At, Backend, Polygon<(i32, i32)>, PathElement<(i32, i32)>>;

/// From light at 0 to dark at 1, along ColorBrewer's YlGnBu (Cynthia Brewer), which stays in order in gray.
pub fn ramp_color(level: f64) -> RGBColor {
    let stops = [(255, 255, 217), (199, 233, 180), (65, 182, 196), (34, 94, 168), (8, 29, 88)];
    DerivedColorMap::new(&stops.map(|(red, green, blue)| RGBColor(red, green, blue))).get_color(level)
}

/// Moves `color` toward black, or black toward gray, by a `depth` from 0 to 1.
fn shade(RGBColor(red, green, blue): RGBColor, depth: f64) -> RGBColor {
    let target = if (red, green, blue) == (0, 0, 0) { 255.0 } else { 0.0 };
    let mix = |channel: u8| (f64::from(channel) + 0.7 * depth * (target - f64::from(channel))) as u8;
    RGBColor(mix(red), mix(green), mix(blue))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn styles(solvers: &str) -> Vec<Style> {
        Style::of_solvers(&solvers.split(' ').collect::<Vec<_>>())
    }

    #[test]
    fn a_built_in_solver_looks_the_same_in_any_company() {
        assert_eq!(styles("beam")[0], styles("mine greedy greedy beam sweep")[3]);
    }

    #[test]
    fn a_dozen_solvers_have_a_dozen_markers() {
        let styles = styles("a greedy greedy greedy bfs astar astar beam b sweep exact c");
        for (index, style) in styles.iter().enumerate() {
            assert!(styles[..index].iter().all(|other| other.marker != style.marker && other.color != style.color));
        }
    }
}
