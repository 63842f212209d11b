//! `floodlab tricolor solve`

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use floodlab_game::{Game, Input};
use floodlab_restricted_click::{Board, Layout};

use super::Rules;
use crate::commands::batch::BatchOptions;
use crate::terminal::say;
use floodlab_catalog::CATALOG;

/// Find a shortest sequence of clicks, and show the board after each
///
/// Squares count from 1, row by row.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab tricolor solve RRRB.BRWR.WBWR.RRBW --goal R")]
pub struct Solve {
    /// Rows of R, W and B, joined by . or / or line ends; or a file of boards, or - for standard input
    #[arg(value_name = "BOARD", required = true)]
    boards: Vec<String>,
    #[command(flatten)]
    rules: Rules,
    /// NAME or NAME:key=value,... (see `floodlab solvers`)
    #[arg(long, value_name = "SPEC", default_value = Board::ABOUT.default_solver)]
    solver: String,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Solve {
    pub fn execute(self) -> Result<ExitCode> {
        let solver = CATALOG.build(&self.solver, Board::ABOUT.name)?;
        let mut starts: Vec<Layout> = Vec::new();
        for (number, text) in (1..).zip(&self.boards) {
            if text == "-" || text.parse::<Layout>().is_err() && Path::new(text).is_file() {
                starts.extend(Layout::read_file(&Input::read(Path::new(""), Path::new(text))?)?);
            } else {
                starts.push(text.parse().with_context(|| format!("board {number}"))?);
            }
        }
        say(format!("Read {}", Layout::describe(&starts)));
        let board = |start: &Layout| {
            Ok(Board::new(start, &self.rules.goal, self.rules.options())?
                .into_instance(start.to_string())
                .without_variant_in_id())
        };
        self.batch.solve(solver, &starts.iter().map(board).collect::<Result<Vec<_>>>()?, true)
    }
}
