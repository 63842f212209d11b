//! `floodlab run`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf, absolute};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Result, bail};
use floodlab_core::parallel::lock;
use floodlab_core::text::{counted, grouped};
use floodlab_results::{Build, Shard};
use floodlab_runner::slurm::{self, Submission};
use floodlab_runner::{Agreement, Execution, Experiment, RunOptions};

use super::config::{self, BUILT_IN};
use super::options::Jobs;
use super::report::{Report, tell_set_aside};
use crate::terminal::{progress, say};
use floodlab_catalog::CATALOG;

/// Run an experiment, and write its tables and plots
///
/// Rows are saved as they finish. The same command resumes a folder: it runs only what is missing, and sets aside the
/// rows whose solver, board, seed or limits have changed.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  floodlab run quick\n  floodlab run mine.toml --out results/mine --jobs 4")]
pub struct Run {
    #[arg(help = format!("A TOML file, or a built-in experiment: {}", config::names()))]
    config: PathBuf,
    /// The results folder [default: results/NAME, after the config]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    /// Run only part I of N, counted from 1; `floodlab report` merges the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Submit the unfinished shards to Slurm, each with --jobs cores (by default 1), and the report after them
    #[arg(long, conflicts_with = "shard")]
    slurm: bool,
    /// Repeat the runs that crashed or were invalid
    #[arg(long)]
    retry_failed: bool,
    /// Set this solver's rows aside for good, and run it again; may be repeated
    #[arg(long, value_name = "SOLVER")]
    rerun: Vec<String>,
    /// Read the config's text from this file, as the jobs of --slurm do
    #[arg(long, value_name = "FILE", hide = true)]
    config_copy: Option<PathBuf>,
}

impl Run {
    pub fn execute(self) -> Result<ExitCode> {
        let mut experiment = self.experiment()?;
        let folder = self.out.clone().unwrap_or_else(|| Path::new("results").join(&experiment.name));
        experiment.files_read.iter().for_each(say);
        experiment.read_sources(&folder)?.iter().for_each(say);
        let build = Build {
            version: env!("CARGO_PKG_VERSION").into(),
            rustc: env!("FLOODLAB_RUSTC").into(),
            target: env!("FLOODLAB_TARGET").into(),
            profile: env!("FLOODLAB_PROFILE").into(),
        };
        let jobs = if self.slurm { self.jobs.given().unwrap_or(1) } else { self.jobs.count() };
        let (shard, retry_failed) = (self.shard, self.retry_failed);
        let vector_path = floodlab_sweep::vector_path();
        let options = RunOptions {
            folder: folder.clone(),
            jobs,
            shard,
            retry_failed,
            rerun: self.rerun.clone(),
            elsewhere: self.slurm,
            build,
            vector_path,
        };
        let execution = Execution::open(&experiment, options)?;

        tell_set_aside(&folder, execution.set_aside());
        let (name, done) = (&experiment.name, grouped(execution.planned() - execution.pending()));
        say(format!(
            "{name}: {} to do, {done} already done, {}",
            counted(execution.pending(), "run"),
            counted(jobs, "job")
        ));
        if self.slurm && execution.pending() > 0 {
            let config = if self.built_in().is_some() { self.config } else { absolute(self.config)? };
            let Submission { tasks, shards, array_job, report_job } = slurm::submit(execution, &config)?;
            say(format!(
                "Submitted {tasks} of {} as job {array_job}, and the report as job {report_job}.",
                counted(shards, "shard")
            ));
            say(format!("Logs go to {}. Submit again to run whatever is left.", folder.join("slurm").display()));
            return Ok(ExitCode::SUCCESS);
        }
        let bar = progress(execution.pending(), "runs");
        bar.set_message("(after Ctrl-C, the same command resumes)");
        let failed_solvers = Mutex::new(BTreeSet::new());
        let agreement = Mutex::new(Agreement::default());
        execution.run(|board, row| {
            lock(&agreement).add(board, row.length, row.lower_bound);
            if !row.error.is_empty() && lock(&failed_solvers).insert(row.solver.clone()) {
                bar.suspend(|| say(format!("{} failed on {} ({}): {}", row.solver, row.board, row.status, row.error)));
            }
            bar.inc(1);
        })?;
        bar.finish_and_clear();
        lock(&agreement).lines().iter().for_each(say);

        let Some(shard) = shard else { return Report { folder, against: None }.execute() };
        say(format!("Shard {shard} is done. When all are, merge them with `floodlab report {}`.", folder.display()));
        Ok(ExitCode::SUCCESS)
    }

    /// The text of the config, if it is built in. A file comes before a built-in experiment of the same name.
    fn built_in(&self) -> Option<&'static str> {
        let named = BUILT_IN.iter().find(|(name, _)| self.config == Path::new(name) && !self.config.is_file());
        named.map(|&(_, text)| text)
    }

    fn experiment(&self) -> Result<Experiment> {
        let path = &self.config;
        if let Some(copy) = &self.config_copy {
            return Experiment::load_copy(copy, path, &CATALOG);
        }
        match self.built_in() {
            Some(text) => Experiment::parse(path, text, &CATALOG),
            None if path.exists() => Experiment::load(path, &CATALOG),
            None => bail!("{} is neither a file nor a built-in experiment ({})", path.display(), config::names()),
        }
    }
}
