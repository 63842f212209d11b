//! `floodlab solve`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::batch::BatchOptions;
use super::options::PuzzleOptions;
use floodlab_catalog::CATALOG;

/// Solve the boards in a file
///
/// Every solution is replayed before it is printed. Results come in the order of the file. Ctrl-C stops with the best
/// solution and lower bound so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  echo 123/112/322 | floodlab solve -\n  \
    echo 121/232/121 | floodlab solve - --puzzle free --target 2\n  \
    floodlab solve boards.txt --solver greedy:depth=2 --output csv")]
pub struct Solve {
    /// Files or folders of boards, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "SPEC", help = format!(
        "NAME or NAME:key=value,... (see `floodlab solvers`) [default: {}]",
        Vec::from_iter(CATALOG.0.iter().map(|game| format!("{} for {}", game.about.default_solver, game.about.name))).join(", ")
    ))]
    solver: Option<String>,
    /// Solve from the position after these moves, such as "2 3", or for free "1,1:2 0,0:3" (ROW,COL:COLOR from 0)
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    after: Option<String>,
    /// Give a result for each first move that achieves something
    #[arg(long, conflicts_with = "picture")]
    all_moves: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Solve {
    pub fn execute(self) -> Result<ExitCode> {
        let about = self.puzzle.game()?.about;
        let solver = CATALOG.build(self.solver.as_deref().unwrap_or(about.default_solver), about.name)?;
        for name in &self.files {
            let is_board = name
                .to_str()
                .is_some_and(|name| name.contains('/') && name.chars().all(|c| c.is_ascii_digit() || c == '/'));
            ensure!(
                !is_board || name.exists(),
                "there is no file {0}: to give the board itself, `echo {0} | floodlab solve -`",
                name.display()
            );
        }
        let mut boards = self.puzzle.read(&self.files, drop)?;
        if let Some(moves) = &self.after {
            for board in &mut boards {
                *board = board.after(moves).with_context(|| format!("--after, on {}", board.id))?;
            }
        }
        if self.all_moves {
            self.batch.solve_openings(solver, &boards)
        } else {
            self.batch.solve(solver, &boards, false)
        }
    }
}
