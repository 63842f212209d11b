//! `floodlab export`

use std::path::PathBuf;

use anyhow::Result;
use floodlab_results::merge;

use crate::terminal::Stdout;

/// Print a results folder as one tidy CSV, with each board's optimum and each run's gap
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab export results/quick > quick.csv")]
pub struct Export {
    /// A folder that `floodlab run` made
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Export {
    pub fn execute(self) -> Result<()> {
        merge(&self.folder, |_| floodlab_report::export(&self.folder, Stdout))
    }
}
