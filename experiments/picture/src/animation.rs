//! A solution as an animated GIF.

use anyhow::Result;

use crate::Picture;
use crate::layout::Bitmap;
use floodlab_game::Changes;

/// The length that a board's longer side is drawn at, if its cells allow.
const SIDE: usize = 480;
/// In hundredths of a second, as are the two below.
const PAUSE: u16 = 150;
const SLOWEST_MOVE: usize = 60;
const ALL_MOVES: usize = 1000;
/// A large board gets as many frames as have this many pixels in all, but no fewer than the number below.
const MOST_PIXELS: usize = 8_000_000;
const FEWEST_FRAMES: usize = 30;
/// In pixels: a smaller cell would be hidden by its edge, and a smaller dot would not be seen.
const SMALLEST_EDGED_CELL: usize = 12;
const SMALLEST_DOT: usize = 4;

impl Picture {
    /// The board at the start and after each move, in a loop. A large board has several moves in a frame.
    pub fn to_gif(&self) -> Result<Vec<u8>> {
        let cell = (SIDE / self.grid.width().max(self.grid.height())).clamp(1, 60);
        let bitmap = self.layout.bitmap(cell);
        let (width, height) = (bitmap.width as u16, bitmap.height as u16);
        let (white, clear) = (self.paints.len() as u8, self.paints.len() as u8 + 1);
        let palette: Vec<u8> = self.paints.iter().flat_map(|paint| paint.rgb).chain([0xFF; 6]).collect();
        let most_steps = (MOST_PIXELS / bitmap.cells.len()).max(FEWEST_FRAMES);
        let steps = if self.is_large() { self.moves().min(most_steps) } else { self.moves() };

        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut shown = vec![clear; bitmap.cells.len()];
        for step in 0..=steps {
            let played = step * self.moves() / steps.max(1);
            let colors = Vec::from_iter((0..self.cells.len()).map(|cell| self.color_after(played, cell)));
            let mut pixels =
                Vec::from_iter(bitmap.cells.iter().map(|&cell| *colors.get(cell as usize).unwrap_or(&white)));
            if let Changes::Frames(frames) = &self.changes {
                self.mark(&mut pixels, &bitmap, frames.get(played).map(|next| next.mark));
            }
            // What stays the same is left clear, which takes almost no room.
            for (pixel, shown) in pixels.iter_mut().zip(&mut shown) {
                *pixel = if std::mem::replace(shown, *pixel) == *pixel { clear } else { *pixel };
            }
            let is_end = step == 0 || step == steps;
            encoder.write_frame(&gif::Frame {
                width,
                height,
                delay: if is_end { PAUSE } else { (ALL_MOVES / steps).clamp(2, SLOWEST_MOVE) as u16 },
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(clear),
                buffer: pixels.into(),
                ..gif::Frame::default()
            })?;
        }
        Ok(encoder.into_inner()?)
    }

    /// Where moves are made on cells, each gets an edge, and the `next` one a dot. Both have the paint of walls.
    fn mark(&self, pixels: &mut [u8], bitmap: &Bitmap, next: Option<usize>) {
        let dot = next.map(|cell| self.layout.center(cell)).map(|(x, y)| (bitmap.pixels(x), bitmap.pixels(y)));
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let (x, y) = (index % bitmap.width, index / bitmap.width);
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let is_edge = bitmap.cell >= SMALLEST_EDGED_CELL
                && around.into_iter().any(|(other_x, other_y)| bitmap.at(other_x, other_y) != bitmap.at(x, y));
            let is_dot = dot.is_some_and(|dot| {
                x.abs_diff(dot.0).pow(2) + y.abs_diff(dot.1).pow(2) < (bitmap.cell.pow(2) / 36).max(SMALLEST_DOT.pow(2))
            });
            if is_edge || is_dot {
                *pixel = self.paints.len() as u8 - 1;
            }
        }
    }
}
