//! A solution as an animated GIF.

use anyhow::Result;

use crate::Picture;
use floodlab_game::Changes;

/// The length that a board's longer side is drawn at, if its cells allow.
const SIDE: usize = 480;
/// In hundredths of a second, as are the two below.
const PAUSE: u16 = 150;
const SLOWEST_MOVE: usize = 60;
const ALL_MOVES: usize = 1000;

impl Picture {
    /// The board at the start and after each move, in a loop.
    pub fn to_gif(&self) -> Result<Vec<u8>> {
        let (columns, rows) = (self.grid.width(), self.grid.height());
        let cell = (SIDE / columns.max(rows)).clamp(2, 60);
        let (width, height) = ((columns * cell) as u16, (rows * cell) as u16);
        let black = self.paints.len() as u8;
        let palette: Vec<u8> = self.paints.iter().flat_map(|paint| paint.rgb).chain([0x22; 3]).collect();

        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for played in 0..=self.moves() {
            // Where moves are made on cells, each gets an edge, and the next one a dot.
            let is_marked = |square: usize, x: usize, y: usize| {
                let is_next = self.frame_after(played + 1).is_some_and(|next| next.mark == square);
                let is_central = (2 * x).abs_diff(cell).pow(2) + (2 * y).abs_diff(cell).pow(2) < cell * cell / 9;
                matches!(self.changes, Changes::Frames(_))
                    && (x.min(y) == 0 || x.max(y) == cell - 1 || is_next && is_central)
            };
            let pixel = |x: usize, y: usize| {
                let square = y / cell * columns + x / cell;
                if is_marked(square, x % cell, y % cell) { black } else { self.color_after(played, square) }
            };
            let pixels: Vec<u8> = (0..rows * cell)
                .flat_map(|y| (0..columns * cell).map(move |x| (x, y)))
                .map(|(x, y)| pixel(x, y))
                .collect();
            let is_end = played == 0 || played == self.moves();
            let delay = if is_end { PAUSE } else { (ALL_MOVES / self.moves()).clamp(2, SLOWEST_MOVE) as u16 };
            encoder.write_frame(&gif::Frame {
                width,
                height,
                delay,
                buffer: pixels.into(),
                ..gif::Frame::default()
            })?;
        }
        Ok(encoder.into_inner()?)
    }
}
