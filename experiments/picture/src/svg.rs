//! A solution as one still picture. The template escapes all text.

use floodlab_core::text::one_line;
use maud::{Markup, html};

use crate::Picture;
use crate::paint::Paint;
use floodlab_game::Changes;

const CELL: usize = 28;
const MARGIN: usize = 14;
const LINE: usize = 22;
/// No character of the font is wider at the size used.
const CHARACTER: usize = 9;
const INK: &str = "#222";

/// Some markup and the room that it takes.
struct Part {
    markup: Markup,
    width: usize,
    height: usize,
}

impl Picture {
    /// The board with the move that takes each region, or else the board after each move.
    pub fn to_svg(&self, caption: &str) -> String {
        let Part { markup, width, height } = match &self.changes {
            Changes::Growth { start, colors, taken_by } => self.growth_part(*start, colors, taken_by),
            Changes::Frames(_) => self.frames_part(),
        };
        let (width, height) = (width.max(CHARACTER * caption.chars().count()) + 2 * MARGIN, height + LINE + 2 * MARGIN);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                font-family="DejaVu Sans, Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle" {
                rect width=(width) height=(height) fill="#fff" {}
                text x=(MARGIN) y=(MARGIN + 10) text-anchor="start" fill=(INK) { (one_line(caption)) }
                g transform=(shift(MARGIN, MARGIN + LINE)) { (markup) }
            }
        };
        svg.into_string()
    }

    fn growth_part(&self, start: usize, colors: &[u8], taken_by: &[u32]) -> Part {
        let (columns, rows) = (self.grid.width(), self.grid.height());
        let longest_name = self.paints.iter().map(|paint| paint.name.chars().count()).max().unwrap_or(1);
        let swatch = CELL.max(CHARACTER * longest_name + 6);
        let per_row = (columns.max(10) * CELL / swatch).max(1);
        let swatch_at =
            |index: usize| shift(index % per_row * swatch, rows * CELL + 6 + index / per_row * (CELL + LINE));
        let markup = html! {
            (self.cells_after(0))
            @for cell in self.region_centers() {
                @let cell = if taken_by[cell] == 0 { start } else { cell };
                @let label = if cell == start { "●".into() } else { taken_by[cell].to_string() };
                (label_on(self.paint(self.cells[cell]), cell % columns * CELL + CELL / 2, cell / columns * CELL, &label))
            }
            g.moves {
                @for (index, &color) in colors.iter().enumerate() {
                    g transform=(swatch_at(index)) {
                        text x=(swatch / 2) y=(LINE - 5) fill=(INK) font-size="11" { (index + 1) }
                        rect x="1" y=(LINE) width=(swatch - 2) height=(CELL - 2) rx="5" fill=(self.paint(color).hex()) stroke="#888" stroke-width="0.5" {}
                        (label_on(self.paint(color), swatch / 2, LINE - 1, &self.paint(color).name))
                    }
                }
            }
        };
        let width = (columns * CELL).max(per_row.min(self.moves()) * swatch);
        Part { markup, width, height: rows * CELL + 6 + self.moves().div_ceil(per_row) * (CELL + LINE) }
    }

    /// For each region, its cell that is nearest to its middle.
    fn region_centers(&self) -> Vec<usize> {
        let (columns, mut seen, mut centers) = (self.grid.width(), vec![false; self.cells.len()], Vec::new());
        for first in 0..self.cells.len() {
            let (mut region, mut next) = (Vec::from_iter((!seen[first]).then_some(first)), 0);
            seen[first] = true;
            while let Some(&cell) = region.get(next) {
                next += 1;
                self.grid.around(cell, |other| {
                    if self.cells[other] == self.cells[first] && !std::mem::replace(&mut seen[other], true) {
                        region.push(other);
                    }
                });
            }
            let (x, y) = region.iter().fold((0, 0), |(x, y), cell| (x + cell % columns, y + cell / columns));
            let distance = |cell: &&usize| {
                (*cell % columns * next).abs_diff(x).pow(2) + (*cell / columns * next).abs_diff(y).pow(2)
            };
            centers.extend(region.iter().min_by_key(distance));
        }
        centers
    }

    fn frames_part(&self) -> Part {
        let (columns, frames) = (self.grid.width(), self.moves() + 1);
        let (across, down) = ((columns * CELL).max(8 * CHARACTER) + LINE, self.grid.height() * CELL + 2 * LINE);
        let per_row = (720 / across).clamp(1, frames);
        let markup = html! {
            @for played in 0..frames {
                g transform=(shift(played % per_row * across, played / per_row * down + LINE)) {
                    text y="-6" text-anchor="start" fill=(INK) { (self.frame_title(played)) }
                    (self.cells_after(played))
                    @if let Some(square) = self.frame_after(played).map(|frame| frame.mark) {
                        (label_on(self.paint(self.color_after(played, square)), square % columns * CELL + CELL / 2, square / columns * CELL, "●"))
                    }
                }
            }
        };
        Part { markup, width: per_row * across - LINE, height: frames.div_ceil(per_row) * down - LINE }
    }

    /// The cells as one path for each color, with lines between regions, or in frames between all cells.
    fn cells_after(&self, played: usize) -> Markup {
        let (columns, rows) = (self.grid.width(), self.grid.height());
        let (mut fills, mut borders) = (vec![String::new(); self.paints.len()], String::new());
        for cell in 0..self.cells.len() {
            let (color, x, y) = (self.color_after(played, cell), cell % columns * CELL, cell / columns * CELL);
            fills[usize::from(color)] += &format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
            let is_apart =
                |other| matches!(self.changes, Changes::Frames(_)) || self.color_after(played, other) != color;
            borders.extend((x > 0 && is_apart(cell - 1)).then(|| format!("M{x} {y}v{CELL}")));
            borders.extend((y > 0 && is_apart(cell - columns)).then(|| format!("M{x} {y}h{CELL}")));
        }
        html! {
            @for (paint, outline) in self.paints.iter().zip(fills).filter(|(_, outline)| !outline.is_empty()) {
                path d=(outline) fill=(paint.hex()) {}
            }
            path d={ (borders) "M0 0H" (columns * CELL) "V" (rows * CELL) "H0z" } fill="none" stroke=(INK) stroke-linecap="square" {}
        }
    }
}

fn shift(x: usize, y: usize) -> String {
    format!("translate({x} {y})")
}

/// Text around `x` in a cell whose top is at `top`.
fn label_on(paint: &Paint, x: usize, top: usize, label: &str) -> Markup {
    html! { text x=(x) y=(top + CELL / 2 + 5) fill=(if paint.is_dark() { "#fff" } else { "#000" }) { (one_line(label)) } }
}
