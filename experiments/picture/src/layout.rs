//! Where cells lie in a picture: as squares, or as hexagons whose rows each start half a cell further right.

use floodlab_core::{Grid, Neighbors};

/// The width of a cell, in the units of an SVG.
pub const CELL: usize = 28;
/// The height of a hexagon's upper or lower point, and from one row of hexagons to the next.
const TIP: usize = 8;
const HEXAGON_ROW: usize = 24;

type Point = (usize, usize);
/// Clockwise, each corner of a cell, with the columns right and the rows down to the cell beyond the next side.
type Shape = &'static [(Point, (isize, isize))];

const SQUARE: Shape = &[((0, 0), (0, -1)), ((CELL, 0), (1, 0)), ((CELL, CELL), (0, 1)), ((0, CELL), (-1, 0))];
const HEXAGON: Shape = &[
    ((0, TIP), (0, -1)),
    ((CELL / 2, 0), (1, -1)),
    ((CELL, TIP), (1, 0)),
    ((CELL, HEXAGON_ROW), (0, 1)),
    ((CELL / 2, HEXAGON_ROW + TIP), (-1, 1)),
    ((0, HEXAGON_ROW), (-1, 0)),
];

pub struct Layout {
    grid: Grid,
    shape: Shape,
    /// How far right and how far down a row is from the one before.
    step: Point,
    tip: usize,
}

pub struct Side {
    pub from: Point,
    pub to: Point,
    /// The cell that is drawn on its other side.
    pub beyond: Option<usize>,
}

/// The cell under each pixel.
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// The pixels across a cell.
    pub cell: usize,
    /// Row by row, and `u32::MAX` beside the board.
    pub cells: Vec<u32>,
}

impl Layout {
    pub fn new(grid: Grid) -> Self {
        match grid.neighbors() {
            Neighbors::Six => Self { grid, shape: HEXAGON, step: (CELL / 2, HEXAGON_ROW), tip: TIP },
            _ => Self { grid, shape: SQUARE, step: (0, CELL), tip: 0 },
        }
    }

    pub fn is_hexagonal(&self) -> bool {
        self.tip > 0
    }

    pub fn size(&self) -> Point {
        let (x, y) = self.corner(self.grid.area() - 1);
        (x + CELL, y + self.step.1 + self.tip)
    }

    /// The top left of the box around a cell.
    fn corner(&self, cell: usize) -> Point {
        let (row, column) = (cell / self.grid.width(), cell % self.grid.width());
        (column * CELL + row * self.step.0, row * self.step.1)
    }

    pub fn center(&self, cell: usize) -> Point {
        let (x, y) = self.corner(cell);
        (x + CELL / 2, y + (self.step.1 + self.tip) / 2)
    }

    fn cell(&self, column: isize, row: isize) -> Option<usize> {
        let (column, row) = (usize::try_from(column).ok()?, usize::try_from(row).ok()?);
        (column < self.grid.width() && row < self.grid.height()).then(|| row * self.grid.width() + column)
    }

    pub fn sides(&self, cell: usize) -> impl Iterator<Item = Side> {
        let ((x, y), width) = (self.corner(cell), self.grid.width());
        let (column, row) = ((cell % width) as isize, (cell / width) as isize);
        self.shape.iter().zip(self.shape.iter().cycle().skip(1)).map(move |(&(from, (right, down)), &(to, _))| Side {
            from: (x + from.0, y + from.1),
            to: (x + to.0, y + to.1),
            beyond: self.cell(column + right, row + down),
        })
    }

    fn cell_at(&self, x: f32, y: f32) -> Option<usize> {
        let across = |row: f32| (x - row * self.step.0 as f32) / CELL as f32;
        let row = (y / self.step.1 as f32).floor();
        // Beside a hexagon's upper point lies the row above.
        let slope = self.tip as f32 * (2.0 * (across(row) - across(row).floor()) - 1.0).abs();
        let row = if y - row * (self.step.1 as f32) < slope { row - 1.0 } else { row };
        self.cell(across(row).floor() as isize, row as isize)
    }

    /// With `cell` pixels across each cell.
    pub fn bitmap(&self, cell: usize) -> Bitmap {
        let (width, height) = ((self.size().0 * cell).div_ceil(CELL), (self.size().1 * cell).div_ceil(CELL));
        let middle = |pixel: usize| (pixel as f32 + 0.5) * CELL as f32 / cell as f32;
        let at = |x, y| self.cell_at(middle(x), middle(y)).map_or(u32::MAX, |cell| cell as u32);
        Bitmap { width, height, cell, cells: (0..height).flat_map(|y| (0..width).map(move |x| at(x, y))).collect() }
    }
}

impl Bitmap {
    pub fn at(&self, x: usize, y: usize) -> Option<usize> {
        let cell = (x < self.width && y < self.height).then(|| self.cells[y * self.width + x])?;
        (cell != u32::MAX).then_some(cell as usize)
    }

    /// A length of the layout in pixels.
    pub fn pixels(&self, length: usize) -> usize {
        length * self.cell / CELL
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn cells_share_a_side_in_the_picture_if_they_touch_on_the_board() {
        for neighbors in [Neighbors::Four, Neighbors::Six] {
            let grid = Grid::new(4, 3, neighbors).unwrap();
            let layout = Layout::new(grid);
            for cell in 0..grid.area() {
                let mut touching = BTreeSet::new();
                grid.around(cell, |other| _ = touching.insert(other));
                assert_eq!(BTreeSet::from_iter(layout.sides(cell).filter_map(|side| side.beyond)), touching);
                let (x, y) = layout.center(cell);
                for Side { from, to, beyond } in layout.sides(cell) {
                    let at = |reach: f32| {
                        let towards =
                            |center: usize, ends: usize| center as f32 + reach * (ends as f32 / 2.0 - center as f32);
                        layout.cell_at(towards(x, from.0 + to.0), towards(y, from.1 + to.1))
                    };
                    assert_eq!((at(0.9), at(1.1)), (Some(cell), beyond));
                }
            }
        }
    }
}
