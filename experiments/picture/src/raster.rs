//! From SVG to PNG, with a built-in font.

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};

/// A larger picture gets fewer dots, which keeps its bitmap within 200 MB.
const MOST_PIXELS: f32 = 5e7;

/// Draws `svg` on white, `scale` times its own size. Its text must ask for DejaVu Sans.
pub fn svg_to_png(svg: &str, scale: f32) -> Result<Vec<u8>> {
    encode(&render(svg, scale)?)
}

pub fn render(svg: &str, scale: f32) -> Result<tiny_skia::Pixmap> {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    let tree = usvg::Tree::from_str(svg, &options)?;
    let scale = scale.min((MOST_PIXELS / (tree.size().width() * tree.size().height())).sqrt());
    let (width, height) = ((tree.size().width() * scale) as u32, (tree.size().height() * scale) as u32);
    let mut pixmap = tiny_skia::Pixmap::new(width, height).context("the picture has no area")?;
    pixmap.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

/// The pixmap's own encoder makes files three times as large.
pub fn encode(pixmap: &tiny_skia::Pixmap) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Default);
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.write_header()?.write_image_data(pixmap.data())?;
    Ok(file)
}
