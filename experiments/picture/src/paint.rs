//! The colors on screen that stand for a board's colors.

/// Okabe and Ito's colors and some of Paul Tol's, which color-blind readers can tell apart.
const FIRST: [u32; 12] = [
    0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442, 0x0072B2, 0xD55E00, 0xCC79A7, 0x999999, 0x332288, 0x882255, 0x999933,
    0xDDDDDD,
];

/// The colors that people write as their first letter.
const INITIALS: [&str; 9] = ["red", "green", "blue", "yellow", "orange", "purple", "white", "cyan", "magenta"];

pub struct Paint {
    pub name: String,
    pub rgb: [u8; 3],
}

impl Paint {
    pub fn for_names(names: &[String], shades: &[u32]) -> Vec<Self> {
        let named = |name: &String| {
            let initial = INITIALS.iter().find(|color| name.eq_ignore_ascii_case(&color[..1]));
            let color: svgtypes::Color = initial.copied().unwrap_or(name).parse().ok()?;
            Some([color.red, color.green, color.blue])
        };
        let colors: Option<Vec<_>> = match shades {
            [] => names.iter().map(named).collect(),
            _ => Some(shades.iter().copied().map(channels).collect()),
        };
        let colors = colors.unwrap_or_else(|| (0..names.len()).map(nth).collect());
        names.iter().cloned().zip(colors).map(|(name, rgb)| Self { name, rgb }).collect()
    }

    pub fn wall(names: &[String]) -> Self {
        Self { name: if names.iter().any(|name| name == "#") { "█" } else { "#" }.into(), rgb: [0x22; 3] }
    }

    pub fn hex(&self) -> String {
        let [red, green, blue] = self.rgb;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Whether white text shows better on it than black.
    pub fn is_dark(&self) -> bool {
        let [red, green, blue] = self.rgb.map(u32::from);
        30 * red + 59 * green + 11 * blue < 12_500
    }
}

pub fn channels(color: u32) -> [u8; 3] {
    [16, 8, 0].map(|shift| (color >> shift) as u8)
}

/// Past the first few, colors come from a cube of four levels for each channel, in an order that keeps them apart.
fn nth(index: usize) -> [u8; 3] {
    FIRST
        .get(index)
        .map_or_else(|| [4, 2, 0].map(|shift| 40 + 65 * ((index * 23) >> shift & 3) as u8), |&color| channels(color))
}
