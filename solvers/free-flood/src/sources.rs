//! Boards from seeds and files: Flood-It's cells, with a target in place of a start.

use anyhow::Result;
use floodlab_core::text::counted;
use floodlab_flood::{Mosaic, RandomCells, file_variant, read_cells};
use floodlab_game::{Generator, Input, Instance, Key, OptionError, Options, Reading, Scope};
use floodlab_generator::{FileBoard, Palette, Size};

use crate::Board;

pub const TARGET: Key = Key {
    name: "target",
    value: "COLOR",
    help: "The color that the board must end in, as the board spells it [default: any]",
    scope: Scope::Rule,
};

/// The target, if one was given. It is added to a `palette` that lacks it.
fn target(options: &Options, palette: &mut Palette) -> Result<Option<u8>, OptionError> {
    let find = |name: String| palette.find_or_add(name.trim()).map_err(|cause| OptionError::new(TARGET.name, cause));
    options.get(TARGET.name)?.map(find).transpose()
}

pub fn generator(size: Size, options: &Options) -> Result<Generator> {
    let mut cells = RandomCells::new(size, options)?;
    let (colors, target) = (cells.palette.names().len(), target(options, &mut cells.palette)?);
    // An added color must not put these boards in one class with those that are drawn from as many.
    let kind = if cells.palette.names().len() > colors { "added target" } else { "target" };
    let rule = target.map(|target| format!("{kind} {}", cells.palette.name(target)));
    Ok(cells.generator(rule, move |mosaic| Board::new(mosaic, target).expect("the palette has the target")))
}

pub fn read(input: &Input, options: &Options) -> Result<Reading> {
    let (file, name) = (read_cells(input, options)?, options.get::<String>(TARGET.name)?);
    let rule = name.as_deref().map(str::trim).map_or("no target".into(), |name| {
        match file.boards.iter().filter(|board| board.palette.find(name).is_none()).count() {
            0 => format!("target {name}"),
            lacking => format!("target {name} (a new color on {})", counted(lacking, "board")),
        }
    });
    let description = format!("{} ({})", file.describe_with(&rule), file.format);
    // An optimum that the file states is Flood-It's.
    let instance = |(FileBoard { topology, cells, mut palette, .. }, number)| {
        let target = target(options, &mut palette)?;
        let board = Board::new(Mosaic::new(topology, palette.names().len(), cells)?, target)?;
        let variant = file_variant(&board, target.map(|target| format!("target {}", palette.name(target))));
        Ok(Instance::new(input.id(number), variant, board, palette))
    };
    Ok(Reading { boards: file.boards.into_iter().zip(1..).map(instance).collect::<Result<_>>()?, description })
}
