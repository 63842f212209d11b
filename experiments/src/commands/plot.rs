//! `floodlab plot`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use floodlab_report::{Format, Width};
use floodlab_results::merge;

/// Draw one plot of a results folder for a paper, as PDF, SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab plot results/quick gap-by-size --out gap.pdf --where colors=6")]
pub struct Plot {
    /// A folder that `floodlab run` made
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The plot, such as gap-by-size, convergence or ranks. An unknown name lists those of the folder
    name: String,
    /// The file to write, which ends in .pdf, .svg or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The width of the plot, in cm, mm, in or pt. Its text has 7 pt at any width
    #[arg(long, default_value = "8.5cm")]
    width: Width,
}

impl Plot {
    pub fn execute(self) -> Result<()> {
        let cannot_write = || format!("cannot write {}", self.out.display());
        let format = Format::of(&self.out).with_context(cannot_write)?;
        let file = merge(&self.folder, |_| floodlab_report::plot(&self.folder, &self.name, self.width, format))?;
        fs::write(&self.out, file).with_context(cannot_write)
    }
}
