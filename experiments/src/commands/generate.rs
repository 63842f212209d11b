//! `floodlab generate`

use std::io::{BufWriter, Write};

use anyhow::Result;
use clap::value_parser;
use floodlab_generator::{Size, write_board};

use super::options::PuzzleOptions;
use crate::terminal::{Stdout, progress_beside_output};

/// Write random boards
///
/// A board depends only on the options and its number, so these are the boards that a config with the same values
/// runs. To solve boards with walls, give `solve` the option --wall '#'.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab generate --size 14x10 --colors 6 --count 100 --seed 1 > boards.txt")]
pub struct Generate {
    /// Width x height, or one number for a square
    #[arg(long, default_value = "14")]
    size: Size,
    #[command(flatten)]
    puzzle: PuzzleOptions<true>,
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The same seed always gives the same boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Generate {
    pub fn execute(self) -> Result<()> {
        let generator = (self.puzzle.game()?.generator)(self.size, &self.puzzle.options.0)?;
        let mut out = BufWriter::new(Stdout);
        for index in progress_beside_output(self.count as usize, "boards").wrap_iter(0..self.count) {
            let board = generator(self.seed, index.into());
            write_board(&mut out, self.size.width, board.board.outline().2, &board.palette)?;
        }
        Ok(out.flush()?)
    }
}
