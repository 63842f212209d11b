//! Flood-It boards from seeds.

use anyhow::{Result, bail};
use floodlab_core::Grid;
use floodlab_core::text::id_suffix;
use floodlab_game::{Generator, Instance, OptionError, Options};
use floodlab_generator::{Palette, Recipe, Size, Weights};

use crate::rules::{Rules, variant};
use crate::{Board, MAX_COLORS};

pub fn generator(size: Size, options: &Options) -> Result<Generator> {
    let (rules, weights) = (Rules::of(options)?, weights(options)?);
    let (colors, share) = (weights.colors(), |key| options.get(key).map(Option::unwrap_or_default));
    let recipe = Recipe::new(size, weights, share("clumping")?, share("walls")?)
        .map_err(|cause| OptionError::new("walls", cause))?;
    let (grid, start) =
        (Grid::new(size.width, size.height, rules.neighbors)?.wrapped(rules.wraps), rules.start.unwrap_or_default());
    let cell = start.cell(grid).map_err(|cause| OptionError::new("start", cause))?;
    if recipe.may_wall(cell) {
        bail!(OptionError::new("start", format!("{start} may be a wall: with walls, start in a corner or the center")));
    }
    // The recipe changes the cells, so it is part of the origin. It is in the variant too, to keep summaries apart.
    let (differences, rules, palette) = (recipe.differences(), variant(Some(grid), start), Palette::numbered(colors));
    let suffix = id_suffix(&differences.join(", "));
    let (variant, rules) = ([&differences[..], &rules].concat().join(", "), rules.join(", "));
    Ok(Box::new(move |seed, index| {
        let board = Board::new(grid, colors, recipe.cells(seed, index), cell).expect("the options were checked");
        let origin = format!("{size}-c{colors}-s{seed}-{index}{suffix}");
        Instance { variant: variant.clone(), ..Instance::new(origin, rules.clone(), board, palette.clone()) }
    }))
}

fn weights(options: &Options) -> Result<Weights, OptionError> {
    match (options.get("weights")?, options.count("colors", 1..=MAX_COLORS)?) {
        (Some(_), Some(_)) => Err(OptionError::new("weights", "they set the number of colors, so leave out `colors`")),
        (weights, colors) => Ok(weights.unwrap_or_else(|| Weights::even(colors.unwrap_or(6)))),
    }
}
