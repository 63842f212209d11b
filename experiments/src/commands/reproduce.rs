//! `floodlab reproduce`

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use floodlab_core::text::{counted, grouped};
use floodlab_runner::Reproduction;

use super::options::Jobs;
use crate::terminal::{progress, say};
use floodlab_catalog::CATALOG;

/// Run a results folder again, from that folder alone, and compare
///
/// Statuses, moves, lower bounds and node counts must be the same, unless a run hit its time or memory limit. A
/// built-in solver that has changed since must only contradict no row.
///
/// The folder is not changed. Its outside solvers are programs, and they are run:
/// reproduce only a folder that you trust.
#[derive(clap::Args)]
pub struct Reproduce {
    /// A folder that `floodlab run` made
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
    /// Require the same moves and nodes also of a built-in solver that has changed
    #[arg(long)]
    strict: bool,
}

impl Reproduce {
    pub fn execute(self) -> Result<ExitCode> {
        let reproduction = Reproduction::prepare(&self.folder, self.strict, &CATALOG)?;
        reproduction.notes().iter().for_each(say);
        let bar = progress(reproduction.runs(), "runs");
        let found = reproduction.run(self.jobs.count(), || bar.inc(1))?;
        bar.finish_and_clear();

        let mut lines: Vec<_> = found.examples.into_values().collect();
        lines.extend((found.different > lines.len()).then(|| "...".to_owned()));
        let changed = format!(", {} changed with their solver", grouped(found.changed));
        let changed = if found.changed > 0 { &changed } else { "" };
        lines.push(format!(
            "{}: {} the same, {} different, {} set apart for a time or memory limit{changed}",
            counted(reproduction.runs(), "run"),
            grouped(found.same),
            grouped(found.different),
            grouped(found.limited)
        ));
        // A closed pipe must not hide a difference's exit status.
        let _ = writeln!(stdout(), "{}", lines.join("\n"));
        Ok(if found.different == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
