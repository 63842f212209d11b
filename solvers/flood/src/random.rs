//! Boards from seeds.

use anyhow::{Result, bail};
use floodlab_core::Grid;
use floodlab_core::text::id_suffix;
use floodlab_game::{Game, Generator, Instance, OptionError, Options};
use floodlab_generator::{Palette, Recipe, Size, Weights};

use crate::rules::{Rules, start_rule, variant};
use crate::{Board, MAX_COLORS, Mosaic};

/// A maker of colored cells, which are the same for every puzzle.
pub struct RandomCells {
    grid: Grid,
    recipe: Recipe,
    /// The names of the colors. Any that are added may be played, and appear on no cell.
    pub palette: Palette,
}

impl RandomCells {
    /// Checks those of the [`keys`](crate::keys) that were given.
    pub fn new(size: Size, options: &Options) -> Result<Self> {
        let (rules, weights) = (Rules::of(options)?, weights(options)?);
        let (palette, share) =
            (Palette::numbered(weights.colors()), |key| options.get(key).map(Option::unwrap_or_default));
        let recipe = Recipe::new(size, weights, share("clumping")?, share("walls")?)
            .map_err(|cause| OptionError::new("walls", cause))?;
        Ok(Self { grid: Grid::new(size.width, size.height, rules.neighbors)?.wrapped(rules.wraps), recipe, palette })
    }

    /// Makes each into a `board`. The puzzle's own `rule` is named if it is not the default.
    pub fn generator<G: Game>(
        self,
        rule: Option<String>,
        board: impl Fn(Mosaic) -> G + Send + Sync + 'static,
    ) -> Generator {
        let Self { grid, recipe, palette } = self;
        // The recipe changes the cells, so it is part of the origin. It is in the variant too, to keep summaries apart.
        let (differences, rules) = (recipe.differences(), variant(Some(grid), rule));
        let (kind, suffix) = (format!("{}-c{}", Size::from(grid), recipe.colors()), id_suffix(&differences.join(", ")));
        let (variant, rules) = ([&differences[..], &rules].concat().join(", "), rules.join(", "));
        Box::new(move |seed, index| {
            let mosaic = Mosaic::new(grid, palette.names().len(), recipe.cells(seed, index));
            let (origin, board) =
                (format!("{kind}-s{seed}-{index}{suffix}"), board(mosaic.expect("the options were checked")));
            Instance { variant: variant.clone(), ..Instance::new(origin, rules.clone(), board, palette.clone()) }
        })
    }
}

pub fn generator(size: Size, options: &Options) -> Result<Generator> {
    let (cells, start) = (RandomCells::new(size, options)?, Rules::of(options)?.start.unwrap_or_default());
    let cell = start.cell(cells.grid).map_err(|cause| OptionError::new("start", cause))?;
    if cells.recipe.may_wall(cell) {
        bail!(OptionError::new("start", format!("{start} may be a wall: with walls, start in a corner or the center")));
    }
    Ok(cells.generator(start_rule(start), move |mosaic| Board::on(mosaic, cell).expect("the start was checked")))
}

fn weights(options: &Options) -> Result<Weights, OptionError> {
    match (options.get("weights")?, options.count("colors", 1..=MAX_COLORS)?) {
        (Some(_), Some(_)) => Err(OptionError::new("weights", "they set the number of colors, so leave out `colors`")),
        (weights, colors) => Ok(weights.unwrap_or_else(|| Weights::even(colors.unwrap_or(6)))),
    }
}
