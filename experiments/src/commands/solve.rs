//! `floodlab solve`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use floodlab_game::{Input, Instance, Reading};

use super::batch::BatchOptions;
use super::options::BoardOptions;
use crate::terminal::say;
use floodlab_catalog::CATALOG;

/// Solve the Flood-It boards in a file
///
/// Every solution is replayed before it is printed. Results come in the order of the file. Ctrl-C stops with the best
/// solution and lower bound so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  echo 123/112/322 | floodlab solve -\n  \
    floodlab solve boards.txt --solver greedy:depth=2 --output csv")]
pub struct Solve {
    /// Files of boards, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// NAME or NAME:key=value,... (see `floodlab solvers`)
    #[arg(long, value_name = "SPEC", default_value = CATALOG.default_game().about.default_solver)]
    solver: String,
    #[command(flatten)]
    options: BoardOptions<false>,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Solve {
    pub fn execute(self) -> Result<ExitCode> {
        let game = CATALOG.default_game();
        let (solver, mut boards) = (CATALOG.build(&self.solver, game.about.name)?, Vec::new());
        for name in &self.files {
            let is_board = name
                .to_str()
                .is_some_and(|name| name.contains('/') && name.chars().all(|c| c.is_ascii_digit() || c == '/'));
            ensure!(
                !is_board || name.exists(),
                "there is no file {0}: to give the board itself, `echo {0} | floodlab solve -`",
                name.display()
            );
            let input = Input::read(Path::new(""), name)?;
            let Reading { boards: read, description } = (game.read)(&input, &self.options.0)?;
            let source = if self.files.len() > 1 { format!(" from {}", input.label) } else { String::new() };
            say(format!("Read {description}{source}"));
            boards.extend(read.into_iter().map(Instance::without_variant_in_id));
        }
        self.batch.solve(solver, &boards, false)
    }
}
