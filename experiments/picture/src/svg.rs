//! A solution as one still picture. The template escapes all text.

use anyhow::{Result, bail};
use floodlab_core::text::{grouped, one_line};
use maud::{Html, html};

use crate::layout::{CELL, Side};
use crate::paint::Paint;
use crate::{MAX_STILL_CELLS, Picture, WRAP_NOTE};
use floodlab_game::Changes;

pub const MARGIN: usize = 14;
pub const LINE: usize = 22;
/// No character of the font is wider at the size used.
const CHARACTER: usize = 9;
pub const INK: &str = "#222";

/// Some markup and the room that it takes.
pub struct Part {
    pub markup: Html,
    pub width: usize,
    pub height: usize,
}

impl Picture {
    /// The board with the move that takes each region, or else the board after each move.
    pub fn to_svg(&self, caption: &str) -> Result<String> {
        let part = match &self.changes {
            Changes::Growth { start, colors, taken_by } => self.growth_part(*start, colors, taken_by),
            Changes::Frames(_) if self.cells_in_frames() > MAX_STILL_CELLS => bail!(
                "a still picture has up to {} cells in all its frames, and this would have {}: draw a .gif",
                grouped(MAX_STILL_CELLS),
                grouped(self.cells_in_frames())
            ),
            Changes::Frames(_) => self.frames_part(),
        };
        Ok(self.page(caption, part))
    }

    /// The board before any move, with the name of each cell's color unless it is large.
    pub fn start_to_svg(&self, caption: &str) -> String {
        let (width, height) = self.layout.size();
        let markup = html! {
            (self.cells_after(0))
            @for cell in (0..self.cells.len()).filter(|&cell| !self.is_large() && !self.is_wall(cell)) {
                @let paint = self.paint(self.cells[cell]);
                (label_on(paint, self.layout.center(cell), &String::from_iter(paint.name.chars().take(2))))
            }
        };
        self.page(caption, Part { markup, width, height })
    }

    /// The `part` below its caption, `MARGIN` from the left and `MARGIN + LINE` from the top.
    pub(crate) fn page(&self, caption: &str, Part { markup, width, height }: Part) -> String {
        let caption = &if self.grid.wraps() { format!("{caption} ({WRAP_NOTE})") } else { caption.into() };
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
        let (width, height) = self.layout.size();
        let longest_name = self.paints.iter().map(|paint| paint.name.chars().count()).max().unwrap_or(1);
        let swatch = CELL.max(CHARACTER * longest_name + 6);
        let per_row = (width.max(10 * CELL) / swatch).max(1);
        let swatch_at = |index: usize| shift(index % per_row * swatch, height + 6 + index / per_row * (CELL + LINE));
        let markup = html! {
            (self.cells_after(0))
            @for cell in self.label_cells(start) {
                @let label = if taken_by[cell] == 0 { "●".into() } else { taken_by[cell].to_string() };
                (label_on(self.paint(self.cells[cell]), self.layout.center(cell), &label))
            }
            g.moves {
                @for (index, &color) in colors.iter().enumerate() {
                    g transform=(swatch_at(index)) {
                        text x=(swatch / 2) y=(LINE - 5) fill=(INK) font-size="11" { (index + 1) }
                        rect x="1" y=(LINE) width=(swatch - 2) height=(CELL - 2) rx="5" fill=(self.paint(color).hex()) stroke="#888" stroke-width="0.5" {}
                        (label_on(self.paint(color), (swatch / 2, LINE - 1 + CELL / 2), &self.paint(color).name))
                    }
                }
            }
        };
        let width = width.max(per_row.min(self.moves()) * swatch);
        Part { markup, width, height: height + 6 + self.moves().div_ceil(per_row) * (CELL + LINE) }
    }

    /// For each region, the start or else the cell nearest to its middle. One that wraps has a cell on each side.
    fn label_cells(&self, start: usize) -> Vec<usize> {
        let (columns, mut seen, mut centers) = (self.grid.width(), vec![false; self.cells.len()], Vec::new());
        for first in (0..self.cells.len()).filter(|&cell| !self.is_wall(cell)) {
            let (mut region, mut next) = (Vec::from_iter((!seen[first]).then_some(first)), 0);
            seen[first] = true;
            while let Some(&cell) = region.get(next) {
                next += 1;
                self.grid.wrapped(false).around(cell, |other| {
                    if self.cells[other] == self.cells[first] && !std::mem::replace(&mut seen[other], true) {
                        region.push(other);
                    }
                });
            }
            let (x, y) = region.iter().fold((0, 0), |(x, y), cell| (x + cell % columns, y + cell / columns));
            let distance = |cell: &&usize| {
                (*cell % columns * next).abs_diff(x).pow(2) + (*cell / columns * next).abs_diff(y).pow(2)
            };
            centers.extend(region.iter().min_by_key(|cell| (**cell != start, distance(cell))));
        }
        centers
    }

    fn frames_part(&self) -> Part {
        let ((width, height), frames) = (self.layout.size(), self.moves() + 1);
        let (across, down) = (width.max(self.title_width() * CHARACTER) + LINE, height + 2 * LINE);
        let per_row = (720 / across).clamp(frames.isqrt(), frames);
        let markup = html! {
            @for played in 0..frames {
                g transform=(shift(played % per_row * across, played / per_row * down + LINE)) {
                    text y="-6" text-anchor="start" fill=(INK) { (self.frame_title(played)) }
                    (self.cells_after(played))
                    @if let Some(square) = self.frame_after(played).map(|frame| frame.mark) {
                        (label_on(self.paint(self.color_after(played, square)), self.layout.center(square), "●"))
                    }
                }
            }
        };
        Part { markup, width: per_row * across - LINE, height: frames.div_ceil(per_row) * down - LINE }
    }

    /// The cells as one path for each color, with lines between regions, or in frames between all cells.
    fn cells_after(&self, played: usize) -> Html {
        let (mut fills, mut borders, mut rim) = (vec![String::new(); self.paints.len()], String::new(), String::new());
        for cell in 0..self.cells.len() {
            let color = self.color_after(played, cell);
            let is_apart =
                |other| matches!(self.changes, Changes::Frames(_)) || self.color_after(played, other) != color;
            let fill = &mut fills[usize::from(color)];
            for (Side { from: (x, y), to, beyond }, number) in self.layout.sides(cell).zip(0..) {
                *fill += &format!("{}{x} {y}", if number == 0 { 'M' } else { ' ' });
                let lines = match beyond {
                    None => &mut rim,
                    Some(other) if other < cell && is_apart(other) => &mut borders,
                    Some(_) => continue,
                };
                *lines += &format!("M{x} {y} {} {}", to.0, to.1);
            }
        }
        html! {
            @for (paint, outline) in self.paints.iter().zip(fills).filter(|(_, outline)| !outline.is_empty()) {
                path d=(outline) fill=(paint.hex()) {}
            }
            path d=(borders) stroke=(INK) stroke-linecap="round" {}
            path d=(rim) stroke=(INK) stroke-linecap="round" stroke-dasharray=[self.grid.wraps().then_some("2 5")] {}
        }
    }
}

pub fn shift(x: usize, y: usize) -> String {
    format!("translate({x} {y})")
}

/// Text around a point.
fn label_on(paint: &Paint, (x, y): (usize, usize), label: &str) -> Html {
    html! { text x=(x) y=(y + 5) fill=(if paint.is_dark() { "#fff" } else { "#000" }) { (one_line(label)) } }
}
