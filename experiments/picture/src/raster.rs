//! From SVG to PNG and PDF, with a built-in font.

use anyhow::{Context, Result, anyhow};
use resvg::{tiny_skia, usvg};

/// A larger picture gets fewer dots, which keeps its bitmap within 200 MB.
const MOST_PIXELS: f32 = 5e7;
/// As CSS defines them.
const PIXELS_PER_INCH: f32 = 96.0;

/// Draws `svg` on white, `scale` times its own size. Its text must ask for DejaVu Sans.
pub fn svg_to_png(svg: &str, scale: f32) -> Result<Vec<u8>> {
    encode(&render(svg, scale)?, None)
}

/// The same for print: the file records its resolution, so that it is placed at the size of `svg`.
pub fn svg_to_png_for_print(svg: &str, dots_per_inch: f32) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let pixmap = draw(&tree, dots_per_inch / PIXELS_PER_INCH)?;
    let dots = (pixmap.width() as f32 / (0.0254 * tree.size().width() / PIXELS_PER_INCH)).round() as u32;
    encode(&pixmap, Some(png::PixelDimensions { xppu: dots, yppu: dots, unit: png::Unit::Meter }))
}

/// One page of the size of `svg`. Its text stays text, and the letters that it uses are embedded.
pub fn svg_to_pdf(svg: &str) -> Result<Vec<u8>> {
    // svg2pdf takes only the trees of its own release of usvg.
    let mut options = svg2pdf::usvg::Options::default();
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    let tree = svg2pdf::usvg::Tree::from_str(svg, &options)?;
    let page = svg2pdf::PageOptions { dpi: PIXELS_PER_INCH };
    svg2pdf::to_pdf(&tree, svg2pdf::ConversionOptions::default(), page).map_err(|error| anyhow!("{error}"))
}

pub fn render(svg: &str, scale: f32) -> Result<tiny_skia::Pixmap> {
    draw(&parse(svg)?, scale)
}

fn parse(svg: &str) -> Result<usvg::Tree> {
    let resolvers = usvg::Resolvers { font: &BuiltInFont, ..Default::default() };
    Ok(usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?)
}

struct BuiltInFont;

impl usvg::FontResolver for BuiltInFont {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(dejavu::sans::regular(), 0))
    }
}

fn draw(tree: &usvg::Tree, scale: f32) -> Result<tiny_skia::Pixmap> {
    let scale = scale.min((MOST_PIXELS / (tree.size().width() * tree.size().height())).sqrt());
    let (width, height) = ((tree.size().width() * scale) as u32, (tree.size().height() * scale) as u32);
    let mut pixmap = tiny_skia::Pixmap::new(width, height).context("the picture has no area")?;
    pixmap.fill(tiny_skia::Color::WHITE);
    resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

/// The pixmap's own encoder makes files three times as large.
pub fn encode(pixmap: &tiny_skia::Pixmap, resolution: Option<png::PixelDimensions>) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_pixel_dims(resolution);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Balanced);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(pixmap.data())?;
    Ok(file)
}
