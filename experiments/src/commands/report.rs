//! `floodlab report`

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use floodlab_core::text::counted;
use floodlab_results::{Standing, merge};

use crate::terminal::say;

/// Merge a results folder's shards, and write its tables and plots again
#[derive(clap::Args)]
pub struct Report {
    /// A folder that `floodlab run` made
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The solver that the others are set against, board by board [default: the one that proved most]
    #[arg(long, value_name = "SOLVER")]
    pub against: Option<String>,
}

impl Report {
    pub fn execute(self) -> Result<ExitCode> {
        let folder = &self.folder;
        let (report, failed) = merge(folder, |standing| {
            tell_set_aside(folder, &standing.set_aside);
            tell_missing_shards(&standing);
            Ok((floodlab_report::write_report(folder, self.against.as_deref())?, standing.failed))
        })?;

        let files =
            [("Report", "report.html"), ("Plots", "plots"), ("Summary", "summary.csv"), ("Every run", "runs.csv")];
        let files = files.map(|(what, name)| format!("{what:<10} {}\n", folder.join(name).display())).concat();
        let verdict: String = report.verdict.iter().map(|paragraph| format!("{paragraph}\n\n")).collect();
        // A closed pipe must not hide a contradiction's exit status.
        let _ = write!(stdout(), "{}\n\n{verdict}{files}", report.headline.trim_end());
        report.problems.iter().for_each(say);
        if failed > 0 {
            say(format!(
                "{} failed. See the `error` column. An edited solver runs again by itself, and any other with `run --retry-failed`.",
                counted(failed, "run")
            ));
        }
        report.contradictions.iter().for_each(|contradiction| say(format!("Contradiction: {contradiction}")));
        Ok(if report.contradictions.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

pub fn tell_set_aside(folder: &Path, rows_by_solver: &BTreeMap<String, usize>) {
    if !rows_by_solver.is_empty() {
        let rows: Vec<_> =
            rows_by_solver.iter().map(|(solver, &rows)| format!("{} of {solver}", counted(rows, "row"))).collect();
        let place = folder.join("set-aside");
        say(format!("Set aside in {}, as out of date or repeated: {}", place.display(), rows.join("; ")));
    }
}

fn tell_missing_shards(standing: &Standing) {
    if !standing.missing_shards.is_empty() {
        let shards: Vec<_> = standing.missing_shards.iter().map(ToString::to_string).collect();
        say(format!("Unfinished shards: {}", shards.join(", ")));
    }
}
