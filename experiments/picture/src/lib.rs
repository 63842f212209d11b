//! Draws a board with its solution.
//!
//! A [`Picture`] is a replayed solution of any puzzle. Each way to show it has a module.

mod animation;
mod paint;
mod raster;
mod svg;
mod terminal;

use floodlab_core::Grid;
use floodlab_game::{Changes, Frame, Playback};

use crate::paint::Paint;
pub use crate::raster::svg_to_png;

/// The longest side of a board that can be drawn, in cells.
pub const MAX_SIDE: usize = 256;

/// A board and its solution, ready to draw.
pub struct Picture {
    grid: Grid,
    paints: Vec<Paint>,
    cells: Vec<u8>,
    changes: Changes,
}

impl Picture {
    /// Colors whose `names` are all CSS colors, such as `red`, are drawn as those.
    pub fn new(Playback { grid, cells, shades, changes }: Playback, names: &[String]) -> Self {
        Self { grid, paints: Paint::for_names(names, shades), cells, changes }
    }

    fn moves(&self) -> usize {
        match &self.changes {
            Changes::Growth { colors, .. } => colors.len(),
            Changes::Frames(frames) => frames.len(),
        }
    }

    /// The color of a cell after some of the moves.
    fn color_after(&self, played: usize, cell: usize) -> u8 {
        match (&self.changes, played.checked_sub(1)) {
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
        let svg = picture(["a", "<b>", "c"]).to_svg("<caption>");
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
    fn a_terminal_gets_escape_codes_only_if_it_has_color() {
        let picture = picture(["a", "b", "c"]);
        assert_eq!(picture.to_terminal(false), "\na b c\na a b\nc b b\n");
        assert!(picture.to_terminal(true).contains("\x1b[48;5;"));
    }
}
