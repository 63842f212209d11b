//! Measures and wraps text.

use anyhow::{Result, anyhow};
use floodlab_core::text::one_line;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::style::INK;

/// Text is measured in the first font, which is built in. An SVG viewer that lacks it takes one that is no wider.
const FONTS: &str = "DejaVu Sans, Helvetica, Arial, sans-serif";
/// Plotters divides this by 1.24, for text of 13 pixels.
const FONT_SIZE: f64 = 130.0 * 1.24;
pub const LINE_HEIGHT: i32 = 180;

/// Must come before any text is measured.
pub fn load_font() -> Result<()> {
    register_font(FONTS, FontStyle::Normal, dejavu::sans::regular()).map_err(|_| anyhow!("the built-in font is broken"))
}

pub fn font(anchor: HPos) -> TextStyle<'static> {
    (FONTS, FONT_SIZE).into_font().color(&INK).pos(Pos::new(anchor, VPos::Center))
}

pub fn widest(texts: impl IntoIterator<Item: AsRef<str>>) -> i32 {
    let font = font(HPos::Left).font;
    texts.into_iter().filter_map(|text| font.box_size(text.as_ref()).ok()).map(|size| size.0 as i32).max().unwrap_or(0)
}

/// Breaks `text` into lines of at most `width`, after a space or a comma if it can. Plotters would break inside words.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    if widest([one_line(text)]) <= width {
        return vec![one_line(text)];
    }
    for character in one_line(text).chars() {
        if widest([format!("{line}{character}")]) > width {
            let rest = line.split_off(line.rfind([' ', ',']).map_or(line.len(), |at| at + 1));
            lines.push(std::mem::replace(&mut line, rest));
        }
        line.push(character);
    }
    lines.push(line);
    lines
}

pub fn paragraph(lines: &[String], at: (i32, i32), anchor: HPos) -> MultiLineText<'static, (i32, i32), &str> {
    let mut text = MultiLineText::new(at, font(anchor));
    text.set_line_height(f64::from(LINE_HEIGHT) / FONT_SIZE);
    lines.iter().for_each(|line| text.push_line(line.as_str()));
    text
}
