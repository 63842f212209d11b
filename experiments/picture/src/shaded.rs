//! A large board as a PNG, in which a cell's shade tells the move that takes it.

use anyhow::Result;
use maud::html;

use crate::Picture;
use crate::paint::channels;
use crate::raster::{encode, render};
use crate::svg::{INK, LINE, MARGIN, Part, shift};

/// The pixels that a board's longer side is drawn at, if its cells allow.
const SIDE: usize = 1024;
/// The page is drawn at this many times its size.
const SCALE: usize = 2;
const KEY_WIDTH: usize = 280;
/// Evenly spaced colors of viridis, from its light end. Its darkest is left out, to stand apart from walls.
const RAMP: [u32; 4] = [0xFDE725, 0x5EC962, 0x21918C, 0x3B528B];

impl Picture {
    pub(crate) fn shaded(&self, caption: &str, taken_by: &[u32]) -> Result<Vec<u8>> {
        let bitmap = self.layout.bitmap((SIDE / self.grid.width().max(self.grid.height())).max(1));
        let (width, height) = (bitmap.width.div_ceil(SCALE), bitmap.height.div_ceil(SCALE));
        let markup = html! {
            linearGradient id="ramp" {
                @for (index, color) in RAMP.iter().enumerate() {
                    stop offset=(index as f32 / (RAMP.len() - 1) as f32) stop-color=(format!("#{color:06x}")) {}
                }
            }
            g transform=(shift(0, height + 10)) fill=(INK) {
                rect width=(KEY_WIDTH) height="12" fill="url(#ramp)" {}
                text y="28" text-anchor="start" { "start" }
                text x=(KEY_WIDTH) y="28" text-anchor="end" { "flooded by move " (self.moves()) }
            }
        };
        let part = Part { markup, width: width.max(KEY_WIDTH), height: height + 2 * LINE };
        let mut page = render(&self.page(caption, part), SCALE as f32)?;

        let shades = Vec::from_iter((0..=self.moves()).map(|played| shade(played as f32 / self.moves().max(1) as f32)));
        let row_bytes = 4 * page.width() as usize;
        for (y, row) in page.data_mut().chunks_mut(row_bytes).skip(SCALE * (MARGIN + LINE)).enumerate() {
            for (x, pixel) in row.chunks_mut(4).skip(SCALE * MARGIN).enumerate() {
                let Some(cell) = bitmap.at(x, y) else { continue };
                let rgb =
                    if self.is_wall(cell) { self.paint(self.cells[cell]).rgb } else { shades[taken_by[cell] as usize] };
                pixel[..3].copy_from_slice(&rgb);
            }
        }
        encode(&page, None)
    }
}

/// The color at a `share` of the way along the ramp.
fn shade(share: f32) -> [u8; 3] {
    let place = share * (RAMP.len() - 1) as f32;
    let [from, to] = [place.floor(), place.ceil()].map(|index| channels(RAMP[index as usize]).map(f32::from));
    std::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * place.fract()) as u8)
}
