//! `floodlab plot`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use floodlab_report::{Format, Selection, Width};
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
    /// Draw only this solver, by its name, its label, or as runs.csv has it. May be repeated
    #[arg(long, value_name = "SOLVER")]
    only: Vec<String>,
    /// Use only the runs with this family, puzzle, variant, size, width, height, colors, board or repetition. May be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = condition)]
    conditions: Vec<(String, String)>,
    /// The width of the plot, in cm, mm, in or pt. Its text has at least 7 pt at any width
    #[arg(long, default_value = "8.5cm")]
    width: Width,
}

impl Plot {
    pub fn execute(self) -> Result<()> {
        let cannot_write = || format!("cannot write {}", self.out.display());
        let format = Format::of(&self.out).with_context(cannot_write)?;
        let (folder, selection) = (&self.folder, Selection { only: self.only, conditions: self.conditions });
        let file = merge(folder, |_| floodlab_report::plot(folder, &self.name, &selection, self.width, format))?;
        fs::write(&self.out, file).with_context(cannot_write)
    }
}

fn condition(text: &str) -> Result<(String, String)> {
    let (column, value) = text.split_once('=').context("a condition is COLUMN=VALUE, as in colors=6")?;
    Ok((column.trim().to_lowercase(), value.trim().into()))
}
