//! A solution as text.

use crate::paint::Paint;
use crate::{MAX_TERMINAL_SIDE, Picture, WRAP_NOTE};
use floodlab_game::Changes;

/// The columns that frames fill before they go on below.
const PAGE_WIDTH: usize = 80;
/// A larger board would not fit a screen.
const MOST_COLUMNS: usize = 160;
/// With more cells in all its frames, only the start is shown.
const MOST_FRAME_CELLS: usize = 10_000;

impl Picture {
    /// Lines to print below the list of moves, with ANSI colors if `colorful`. Empty for a board too large to read.
    pub fn to_terminal(&self, colorful: bool) -> String {
        let name_width = self.paints.iter().map(|paint| paint.name.chars().count()).max().unwrap_or(1);
        // Each row of hexagons is half a cell further right, so a cell's width must be even.
        let (gap, is_hexagonal) = (if colorful { 2 } else { 1 }, self.layout.is_hexagonal());
        let name_width = name_width + if is_hexagonal { (name_width + gap) % 2 } else { 0 };
        let indent = |rows: usize| " ".repeat(if is_hexagonal { rows * (name_width + gap) / 2 } else { 0 });
        let cell = |color: u8| match colorful {
            true => colored(self.paint(color), name_width),
            false => format!("{:name_width$} ", self.paint(color).name),
        };
        let (width, height) = (self.grid.width(), self.grid.height());
        let row = |played, row: usize| {
            let cells =
                String::from_iter((0..width).map(|column| cell(self.color_after(played, row * width + column))));
            indent(row) + &cells + &indent(height - 1 - row)
        };
        let columns = width * (name_width + gap) + indent(height - 1).len();

        let mut lines = vec![String::new()];
        match &self.changes {
            _ if columns > MOST_COLUMNS || height > MAX_TERMINAL_SIDE => return String::new(),
            Changes::Frames(_) if self.cells_in_frames() <= MOST_FRAME_CELLS => {
                let pitch = self.title_width().max(columns) + 2;
                let padding = " ".repeat(pitch - columns);
                for group in Vec::from_iter(0..=self.moves()).chunks((PAGE_WIDTH / pitch).max(1)) {
                    lines.push(group.iter().map(|&played| format!("{:pitch$}", self.frame_title(played))).collect());
                    lines.extend(
                        (0..height).map(|number| group.iter().map(|&played| row(played, number) + &padding).collect()),
                    );
                    lines.push(String::new());
                }
            }
            _ => lines.extend((0..height).map(|number| row(0, number))),
        }
        lines.extend(self.grid.wraps().then(|| format!("({WRAP_NOTE})")));
        if let Changes::Growth { colors, .. } = &self.changes
            && colorful
            && !colors.is_empty()
        {
            lines.extend([String::new(), colors.iter().map(|&color| cell(color)).collect()]);
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

/// The name on its color, from the 256 that nearly every terminal has.
fn colored(paint: &Paint, width: usize) -> String {
    // The six levels of a channel are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] = paint.rgb.map(|channel| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 });
    let (background, ink) = (16 + 36 * red + 6 * green + blue, if paint.is_dark() { 231 } else { 16 });
    format!("\x1b[48;5;{background};38;5;{ink}m {:width$} \x1b[0m", paint.name)
}
