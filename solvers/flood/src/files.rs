//! Flood-It boards from files.

use anyhow::{Result, ensure};
use floodlab_game::{Input, Instance, Options, Reading};
use floodlab_generator::{FileBoard, ReadOptions, WALL, read_boards};

use crate::Board;
use crate::rules::{Rules, variant};

pub fn read(input: &Input, options: &Options) -> Result<Reading> {
    let Rules { start, wraps, .. } = Rules::of(options)?;
    let (format, neighbors) = (options.get("format")?, options.get("neighbors")?);
    let (wall, labels) = (options.get("wall")?, options.get("labels")?);
    let file = read_boards(&input.label, &input.bytes, &ReadOptions { format, start, neighbors, wraps, wall, labels })?;
    let description = format!("{} ({})", file.describe(), file.format);
    let instance = |(FileBoard { topology, cells, start, palette, stated_optimum, line }, number)| {
        let cell = start.cell(topology.clone())?;
        ensure!(
            cells[cell] != WALL,
            "{}, line {line}: the start, {start}, is a wall: choose another with --start",
            input.label
        );
        let mut rules = variant(topology.grid(), start);
        rules.extend(cells.contains(&WALL).then(|| "walls".into()));
        let board = Board::new(topology, palette.names().len(), cells, cell)?;
        Ok(Instance { stated_optimum, ..Instance::new(input.id(number), rules.join(", "), board, palette) })
    };
    Ok(Reading { boards: file.boards.into_iter().zip(1..).map(instance).collect::<Result<_>>()?, description })
}
