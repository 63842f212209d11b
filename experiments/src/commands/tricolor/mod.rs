//! `floodlab tricolor`

mod census;
mod solve;
mod study;

use std::process::ExitCode;

use anyhow::Result;
use floodlab_core::Neighbors;
use floodlab_restricted_click::{Clicks, Layout, Options};

/// Solve Tricolor, the puzzle in which no square may be clicked twice in a row
///
/// Squares advance from red to white to blue to red. A click on a red square advances it, on a white one its
/// neighbors, and on a blue one both.
#[derive(clap::Subcommand)]
pub enum Tricolor {
    Solve(solve::Solve),
    Census(census::TakeCensus),
    Study(study::Study),
}

impl Tricolor {
    pub fn execute(self) -> Result<ExitCode> {
        match self {
            Self::Solve(command) => command.execute(),
            Self::Census(command) => command.execute().map(|()| ExitCode::SUCCESS),
            Self::Study(command) => command.execute().map(|()| ExitCode::SUCCESS),
        }
    }
}

/// The goal and the rules.
#[derive(clap::Args)]
struct Rules {
    /// The board to reach, or one letter for all squares: R, W or B
    #[arg(long)]
    goal: Layout,
    /// 8 if squares touch by sides and corners, 4 if only by sides
    #[arg(long, value_name = "4|8", default_value = "8")]
    neighbors: Neighbors,
    /// unrestricted (any square), restricted (the bottom row) or hybrid (the bottom row, and red squares above it)
    #[arg(long, default_value = "unrestricted")]
    clicks: Clicks,
    /// Allow a square to be clicked twice in a row
    #[arg(long)]
    allow_repeats: bool,
}

impl Rules {
    fn options(&self) -> Options {
        Options { neighbors: self.neighbors, clicks: self.clicks, allow_repeats: self.allow_repeats }
    }
}
