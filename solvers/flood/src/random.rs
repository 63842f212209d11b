//! Flood-It boards from seeds.

use anyhow::Result;
use floodlab_core::Grid;
use floodlab_game::{Generator, Instance, OptionError, Options};
use floodlab_generator::{Palette, Size, random_cells};

use crate::rules::{Rules, variant};
use crate::{Board, MAX_COLORS};

pub fn generator(size: Size, options: &Options) -> Result<Generator> {
    let (rules, colors) = (Rules::of(options)?, options.count("colors", 1..=MAX_COLORS)?.unwrap_or(6));
    let (grid, start) =
        (Grid::new(size.width, size.height, rules.neighbors)?.wrapped(rules.wraps), rules.start.unwrap_or_default());
    let (variant, palette) = (variant(Some(grid), start).join(", "), Palette::numbered(colors));
    let start = start.cell(grid).map_err(|cause| OptionError::new("start", cause))?;
    Ok(Box::new(move |seed, index| {
        let cells = random_cells(seed, size.width, size.height, colors, index);
        let board = Board::new(grid, colors, cells, start).expect("the options were checked");
        Instance::new(format!("{size}-c{colors}-s{seed}-{index}"), variant.clone(), board, palette.clone())
    }))
}
