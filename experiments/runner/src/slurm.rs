//! Hands an experiment's unfinished shards to Slurm as a job array, and the report as a job that waits for it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, absolute};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use floodlab_core::Fingerprint;

use crate::Execution;
use crate::config::SlurmSettings;

/// The folder for the jobs' logs, within the results folder.
const LOGS: &str = "slurm";

/// Every value reaches the scripts as an argument, so none is ever read as shell code.
const SHARD_SCRIPT: &str =
    "#!/bin/sh\nshards=$1\nshift\nexec \"$@\" --shard \"$((SLURM_ARRAY_TASK_ID + 1))/$shards\"\n";
const REPORT_SCRIPT: &str = "#!/bin/sh\nexec \"$@\"\n";

/// What was submitted.
pub struct Submission {
    /// The shards that had runs to do.
    pub tasks: usize,
    /// All the shards.
    pub shards: usize,
    /// The id of the job array.
    pub array_job: String,
    /// The id of the job that writes the report.
    pub report_job: String,
}

/// Submits the pending runs of `execution`, of which there are some. `config` names the experiment to `floodlab run`.
pub fn submit(execution: Execution, config: &Path) -> Result<Submission> {
    let (settings, options) = (&execution.experiment.slurm, &execution.options);
    let (folder, program) = (absolute(&options.folder)?, std::env::current_exe()?);
    let name = format!("floodlab-{}", Fingerprint::of(folder.canonicalize()?.as_os_str().as_encoded_bytes()));
    let queued = output(Command::new("squeue").args(["--noheader", "--format=%F", "--name", &name]))?;
    let queued = Vec::from_iter(BTreeSet::from_iter(queued.lines())).join(" ");
    ensure!(queued.is_empty(), "Slurm still has jobs for {}: wait, or `scancel {queued}`", folder.display());

    let plan = execution.experiment.plan();
    let most = array_limit(&output(Command::new("scontrol").args(["show", "config"]))?)?;
    let shards = settings.shards.min(most).min(plan.runs());
    let tasks: BTreeSet<usize> =
        execution.pending.iter().map(|&run| plan.shard_of(run as usize, shards).number - 1).collect();

    let mut run: Vec<OsString> = vec![shards.to_string().into(), program.clone().into(), "run".into(), config.into()];
    run.extend(["--out".into(), folder.clone().into(), format!("--jobs={}", options.jobs).into()]);
    run.extend(options.retry_failed.then(|| "--retry-failed".into()));
    let array = [format!("--array={}", ranges(&tasks)), format!("--cpus-per-task={}", options.jobs)];
    // The first shard may start at once, and must find the folder unlocked.
    drop(execution);

    let job = Job { settings, folder: &folder, name: &name };
    let array_job = job.submit("shard", "%A_%a", &array, SHARD_SCRIPT, &run)?;
    let after = [format!("--dependency=afterany:{array_job}")];
    let report_job =
        job.submit("report", "%j", &after, REPORT_SCRIPT, &[program.into(), "report".into(), folder.clone().into()]);
    let report_job =
        report_job.with_context(|| format!("the shards are job {array_job}, but the report was refused"))?;
    Ok(Submission { tasks: tasks.len(), shards, array_job, report_job })
}

/// What the two jobs have in common.
struct Job<'a> {
    settings: &'a SlurmSettings,
    folder: &'a Path,
    name: &'a str,
}

impl Job<'_> {
    /// Returns the job's id.
    fn submit(
        &self,
        kind: &str,
        log: &str,
        options: &[String],
        script: &str,
        arguments: &[OsString],
    ) -> Result<String> {
        let path = self.folder.join(LOGS).join(format!("{kind}.sh"));
        let written = std::fs::create_dir_all(self.folder.join(LOGS)).and_then(|()| std::fs::write(&path, script));
        written.with_context(|| format!("cannot write {}", path.display()))?;

        let SlurmSettings { partition, time, memory, options: extra, .. } = self.settings;
        let mut sbatch = Command::new("sbatch");
        sbatch.args(partition.as_ref().map(|partition| format!("--partition={partition}")));
        sbatch.args(time.map(|time| format!("--time={}", time.as_secs().div_ceil(60).max(1))));
        sbatch.args(memory.map(|bytes| format!("--mem={}M", bytes.div_ceil(1 << 20))));
        sbatch.args(extra).args(options).args(["--parsable", "--job-name", self.name]);
        // Slurm reads the whole path as a pattern, in which `%` has an escape and `\` has none.
        let folder = self.folder.to_str().filter(|folder| !folder.contains('\\'));
        let folder = folder
            .context("Slurm cannot log to a path with a backslash, or one that is not UTF-8: choose another --out")?;
        sbatch
            .arg(format!("--output={}/{LOGS}/{kind}-{log}.log", folder.replace('%', "%%")))
            .arg("--chdir")
            .arg(self.folder);
        // The id may be followed by a semicolon and the cluster's name.
        Ok(output(sbatch.arg(path).args(arguments))?.trim().chars().take_while(char::is_ascii_digit).collect())
    }
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run Slurm's {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The most tasks that an array may have, by the output of `scontrol show config`.
fn array_limit(config: &str) -> Result<usize> {
    let number_after = |key: &str| {
        let rest = config.split_once(key)?.1.trim_start_matches([' ', '=']);
        rest.split(|character: char| !character.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    let limit = ["MaxArraySize", "max_array_tasks"].into_iter().filter_map(number_after).min();
    limit.filter(|&tasks| tasks > 0).context("this cluster allows no job arrays: run each --shard as a job of your own")
}

/// Such as `0-3,7`.
fn ranges(tasks: &BTreeSet<usize>) -> String {
    let range = |run: &[&usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(tasks).chunk_by(|&a, &b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_array_limit_is_the_lower_of_two_settings() {
        assert_eq!(array_limit("MaxArraySize            = 1001\nMaxJobCount = 5").unwrap(), 1001);
        assert_eq!(array_limit("MaxArraySize = 1001\nSchedulerParameters = a=1,max_array_tasks=40,b=2").unwrap(), 40);
        assert!(array_limit("MaxArraySize = 0").is_err());
    }

    #[test]
    fn tasks_are_listed_as_ranges() {
        assert_eq!(ranges(&[0, 1, 2, 3, 7, 9, 10].into()), "0-3,7,9-10");
    }
}
