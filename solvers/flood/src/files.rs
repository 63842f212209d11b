//! Flood-It boards from files.

use anyhow::Result;
use floodlab_game::{Input, Instance, Options, Reading};
use floodlab_generator::{FileBoard, ReadOptions, read_boards};

use crate::Board;
use crate::rules::{Rules, variant};

pub fn read(input: &Input, options: &Options) -> Result<Reading> {
    let Rules { start, neighbors, wraps } = Rules::of(options)?;
    let file =
        read_boards(&input.label, &input.bytes, &ReadOptions { format: options.get("format")?, start, neighbors })?;
    let description = format!("{} ({})", file.describe(), file.format);
    let instance = |(FileBoard { grid, cells, start, palette, stated_optimum, .. }, number)| {
        let (grid, stated_optimum) = (grid.wrapped(wraps), stated_optimum.filter(|_| !wraps));
        let board = Board::new(grid, palette.names().len(), cells, start.cell(grid)?)?;
        Ok(Instance {
            stated_optimum,
            ..Instance::new(input.id(number), variant(Some(grid), start).join(", "), board, palette)
        })
    };
    Ok(Reading { boards: file.boards.into_iter().zip(1..).map(instance).collect::<Result<_>>()?, description })
}
