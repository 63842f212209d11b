//! Boards from files.

use anyhow::{Result, ensure};
use floodlab_game::{Input, Instance, Options, Reading};
use floodlab_generator::{BoardFile, FileBoard, ReadOptions, WALL, read_boards};

use crate::Board;
use crate::rules::{Rules, file_variant, start_rule};

/// Reads the colored cells in a file, with those of the [`keys`](crate::keys) that were given.
pub fn read_cells(input: &Input, options: &Options) -> Result<BoardFile> {
    let Rules { start, wraps, .. } = Rules::of(options)?;
    let (format, neighbors) = (options.get("format")?, options.get("neighbors")?);
    let (wall, labels) = (options.get("wall")?, options.get("labels")?);
    Ok(read_boards(&input.label, &input.bytes, &ReadOptions { format, start, neighbors, wraps, wall, labels })?)
}

pub fn read(input: &Input, options: &Options) -> Result<Reading> {
    let file = read_cells(input, options)?;
    let description = format!("{} ({})", file.describe(), file.format);
    let instance = |(FileBoard { topology, cells, start, palette, stated_optimum, line }, number)| {
        let cell = start.cell(topology.clone())?;
        ensure!(
            cells[cell] != WALL,
            "{}, line {line}: the start, {start}, is a wall: choose another with --start",
            input.label
        );
        let board = Board::new(topology, palette.names().len(), cells, cell)?;
        let variant = file_variant(&board, start_rule(start));
        Ok(Instance { stated_optimum, ..Instance::new(input.id(number), variant, board, palette) })
    };
    Ok(Reading { boards: file.boards.into_iter().zip(1..).map(instance).collect::<Result<_>>()?, description })
}
