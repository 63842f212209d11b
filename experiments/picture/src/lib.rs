//! Draws a board with its solution.
//!
//! A [`Picture`] is a replayed solution of any puzzle. Each way to show it has a module.

mod animation;
mod layout;
mod paint;
mod raster;
mod shaded;
mod svg;
mod terminal;

use floodlab_core::Grid;
use floodlab_game::{Changes, Frame, Playback};
use floodlab_generator::WALL;

use crate::layout::Layout;
use crate::paint::Paint;
pub use crate::raster::{svg_to_pdf, svg_to_png, svg_to_png_for_print};

/// The longest side of a board that can be drawn, in cells.
pub const MAX_SIDE: usize = 2048;
/// The same for a drawing that has a shape or a character for each cell.
pub const MAX_DETAILED_SIDE: usize = 256;
/// The same for a terminal.
pub const MAX_TERMINAL_SIDE: usize = 100;
/// The most cells in all the frames of a still picture.
const MAX_STILL_CELLS: usize = 200_000;
/// A PNG of more cells has no labels, which would be too small to read and slow to draw.
const MOST_LABELLED_CELLS: usize = 2500;

const WRAP_NOTE: &str = "opposite edges touch";

/// A board and its solution, ready to draw.
pub struct Picture {
    grid: Grid,
    layout: Layout,
    /// The last is that of walls.
    paints: Vec<Paint>,
    cells: Vec<u8>,
    changes: Changes,
}

impl Picture {
    /// Colors whose `names` are all CSS colors, such as `red`, are drawn as those.
    pub fn new(Playback { grid, mut cells, shades, changes }: Playback, names: &[String]) -> Self {
        let mut paints = Paint::for_names(names, shades);
        cells.iter_mut().filter(|color| **color == WALL).for_each(|color| *color = paints.len() as u8);
        paints.push(Paint::wall(names));
        Self { grid, layout: Layout::new(grid), paints, cells, changes }
    }

    /// As [`to_svg`](Self::to_svg), but a large board has a shade for each move in place of labels.
    pub fn to_png(&self, caption: &str) -> anyhow::Result<Vec<u8>> {
        match &self.changes {
            Changes::Growth { taken_by, .. } if self.is_large() => self.shaded(caption, taken_by),
            _ => svg_to_png(&self.to_svg(caption)?, 2.0),
        }
    }

    fn is_large(&self) -> bool {
        self.cells.len() > MOST_LABELLED_CELLS
    }

    fn is_wall(&self, cell: usize) -> bool {
        usize::from(self.cells[cell]) == self.paints.len() - 1
    }

    fn moves(&self) -> usize {
        match &self.changes {
            Changes::Growth { colors, .. } => colors.len(),
            Changes::Frames(frames) => frames.len(),
        }
    }

    /// The cells in a drawing of the board at the start and after each move.
    fn cells_in_frames(&self) -> usize {
        self.cells.len() * (self.moves() + 1)
    }

    /// The color of a cell after some of the moves.
    fn color_after(&self, played: usize, cell: usize) -> u8 {
        match (&self.changes, played.checked_sub(1)) {
            _ if self.is_wall(cell) => self.cells[cell],
            (Changes::Growth { colors, taken_by, .. }, Some(last)) if taken_by[cell] as usize <= played => colors[last],
            (Changes::Frames(frames), Some(last)) => frames[last].cells[cell],
            _ => self.cells[cell],
        }
    }

    /// The frame that the last of some moves made.
    fn frame_after(&self, played: usize) -> Option<&Frame> {
        let Changes::Frames(frames) = &self.changes else { return None };
        frames.get(played.checked_sub(1)?)
    }

    fn paint(&self, color: u8) -> &Paint {
        &self.paints[usize::from(color)]
    }

    /// What to call the board after some moves.
    fn frame_title(&self, played: usize) -> &str {
        self.frame_after(played).map_or("start", |frame| &frame.title)
    }

    /// The characters to leave room for above each frame.
    fn title_width(&self) -> usize {
        (0..=self.moves()).map(|played| self.frame_title(played).len()).fold(8, usize::max)
    }
}

#[cfg(test)]
mod tests {
    use floodlab_flood::testing::board;
    use floodlab_game::Game;

    use super::*;

    fn picture(names: [&str; 3]) -> Picture {
        Picture::new(board("012/001/211").playback(&[1, 2]).unwrap(), &names.map(String::from))
    }

    #[test]
    fn each_region_is_labelled_once_with_its_move_and_text_stays_text() {
        let svg = picture(["a", "<b>", "c"]).to_svg("<caption>").unwrap();
        let on_board = svg.split("<g class=\"moves\"").next().unwrap();
        assert_eq!([">●<", ">1<", ">2<"].map(|label| on_board.matches(label).count()), [1, 2, 2]);
        assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>") && !svg.contains("<caption>"));
        assert!(svg_to_png(&svg, 1.0).unwrap().starts_with(b"\x89PNG"));
    }

    #[test]
    fn an_animation_goes_from_the_board_to_one_color_in_the_colors_named() {
        let gif = picture(["red", "#00ff00", "Blue"]).to_gif().unwrap();
        let mut decoder = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
        assert_eq!(decoder.global_palette().unwrap()[..9], [255, 0, 0, 0, 255, 0, 0, 0, 255]);
        let top_left = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.buffer[0]));
        assert_eq!(top_left.collect::<Vec<_>>(), [0, 1, 2]);
    }

    #[test]
    fn walls_get_no_label_and_stay_and_hexagons_lean() {
        let grid = Grid::new(2, 2, floodlab_core::Neighbors::Six).unwrap().wrapped(true);
        let board = floodlab_flood::Board::new(grid, 2, vec![0, 1, WALL, 1], 0).unwrap();
        let picture = Picture::new(board.playback(&[1]).unwrap(), &["a", "b"].map(String::from));
        assert_eq!(picture.to_terminal(false), "\na b\n # b\n(opposite edges touch)\n");
        assert_eq!(picture.to_svg("").unwrap().matches('●').count(), 1);
        assert_eq!([0, 1, 2, 3].map(|cell| picture.color_after(1, cell)), [1, 1, 2, 1]);
    }

    #[test]
    fn a_terminal_gets_escape_codes_only_if_it_has_color() {
        let picture = picture(["a", "b", "c"]);
        assert_eq!(picture.to_terminal(false), "\na b c\na a b\nc b b\n");
        assert!(picture.to_terminal(true).contains("\x1b[48;5;"));
    }
}
