//! Sizes and start cells, as users write them.

use std::fmt;
use std::str::FromStr;

use floodlab_core::{Grid, Neighbors, Topology};

use crate::ValueError;

/// A board's size: `14` or `14x10`, width first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl From<Grid> for Size {
    fn from(grid: Grid) -> Self {
        Self { width: grid.width(), height: grid.height() }
    }
}

impl FromStr for Size {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse()) else {
            return Err(ValueError(format!("a size is written as 14 or 14x10 (width first), not `{text}`")));
        };
        Grid::new(width, height, Neighbors::Four).map(Self::from).map_err(|error| ValueError(error.to_string()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// Where the flood starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Start {
    #[default]
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    /// Row height/2 and column width/2, rounded down.
    Center,
    /// Both count from 0.
    At {
        row: usize,
        column: usize,
    },
    /// A vertex of a graph, counted from 1.
    Vertex(usize),
}

impl Start {
    pub(crate) const NAMED: [Self; 5] =
        [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight, Self::Center];

    /// The start's cell on a board of this `shape`.
    pub fn cell(self, shape: impl Into<Topology>) -> Result<usize, ValueError> {
        let shape = shape.into();
        let Some(grid) = shape.grid() else {
            return match self {
                Self::Vertex(vertex) if (1..=shape.area()).contains(&vertex) => Ok(vertex - 1),
                _ => Err(ValueError(format!(
                    "the start of this graph is a vertex from 1 to {}, not {self}",
                    shape.area()
                ))),
            };
        };
        let (width, height) = (grid.width(), grid.height());
        let (row, column) = match self {
            Self::TopLeft => (0, 0),
            Self::TopRight => (0, width - 1),
            Self::BottomLeft => (height - 1, 0),
            Self::BottomRight => (height - 1, width - 1),
            Self::Center => (height / 2, width / 2),
            Self::At { row, column } => (row, column),
            Self::Vertex(_) => {
                return Err(ValueError(format!("start {self} is a vertex of a graph: on a grid, give ROW,COL")));
            }
        };
        if row >= height || column >= width {
            return Err(ValueError(format!("start {self} is outside a {width}x{height} board (ROW,COL count from 0)")));
        }
        Ok(row * width + column)
    }
}

impl FromStr for Start {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        let named = Self::NAMED.into_iter().find(|start| start.to_string() == name);
        let at = || {
            let (row, column) = text.split_once(',')?;
            Some(Self::At { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
        };
        named.or_else(at).or_else(|| name.parse().ok().map(Self::Vertex)).ok_or_else(|| {
            let names = Self::NAMED.map(|start| start.to_string()).join(", ");
            ValueError(format!("a start is {names}, ROW,COL or a graph's vertex, not `{text}`"))
        })
    }
}

impl fmt::Display for Start {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TopLeft => formatter.write_str("top-left"),
            Self::TopRight => formatter.write_str("top-right"),
            Self::BottomLeft => formatter.write_str("bottom-left"),
            Self::BottomRight => formatter.write_str("bottom-right"),
            Self::Center => formatter.write_str("center"),
            Self::At { row, column } => write!(formatter, "{row},{column}"),
            Self::Vertex(vertex) => write!(formatter, "{vertex}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_width_first_and_checked() {
        assert_eq!("14".parse(), Ok(Size { width: 14, height: 14 }));
        assert_eq!("14X10".parse(), Ok(Size { width: 14, height: 10 }));
        for bad in ["", "0", "3x", "-1", "2x3x4", "5000"] {
            assert!(bad.parse::<Size>().is_err(), "{bad}");
        }
    }

    #[test]
    fn starts_name_their_cells() {
        let grid = Grid::new(4, 3, Neighbors::Four).unwrap();
        let cell = |text: &str| text.parse::<Start>().and_then(|start| start.cell(grid));
        let texts = ["top-left", "Top Right", "bottom-left", "bottom-right", "center", "2, 1"];
        assert_eq!(texts.map(|text| cell(text).unwrap()), [0, 3, 8, 11, 6, 9]);
        assert!(["3,0", "0,4", "middle", "1"].into_iter().all(|text| cell(text).is_err()));
    }
}
