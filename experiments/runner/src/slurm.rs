//! Hands an experiment's unfinished shards to Slurm as a job array, and the report as a job that waits for it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, absolute};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use floodlab_core::Fingerprint;

use crate::Execution;
use crate::config::SlurmSettings;

/// The folder for the jobs' logs, within the results folder.
const LOGS: &str = "slurm";
/// The file in it that names the cluster of the last submission, if that was not the local one.
const CLUSTER: &str = "cluster";
/// With any of these the user has chosen how to use a core's threads, and `sbatch` refuses a hint beside them.
const THREAD_OPTIONS: [&str; 5] = ["--hint", "--threads-per-core", "--ntasks-per-core", "--extra-node-info", "-B"];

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
    let folder = absolute(&options.folder)?;
    let name = format!("floodlab-{}", Fingerprint::of(folder.canonicalize()?.as_os_str().as_encoded_bytes()));
    let (logs, from_shell) = (folder.join(LOGS), std::env::var("SBATCH_CLUSTERS").ok());
    let clusters = settings.clusters.clone().or(from_shell);
    let earlier = fs::read_to_string(logs.join(CLUSTER)).ok().filter(|cluster| !cluster.is_empty());
    for clusters in BTreeSet::from([None, clusters.clone(), earlier]) {
        refuse_if_queued(&name, clusters.as_deref(), &folder)?;
    }

    let plan = execution.experiment.plan();
    // `scontrol` asks one cluster at a time.
    let first = clusters.as_deref().and_then(|names| names.split(',').next()).filter(|&name| name != "all");
    let most = array_limit(&output(command("scontrol", first).args(["show", "config"]))?)?;
    let shards = settings.shards.min(most).min(plan.runs());
    let tasks: BTreeSet<usize> =
        execution.pending.iter().map(|&run| plan.shard_of(run as usize, shards).number - 1).collect();

    // The jobs get copies, so that the user can rebuild and edit while they wait.
    let (program, config_copy) = (logs.join("floodlab"), logs.join(floodlab_results::CONFIG));
    let copy = || {
        fs::create_dir_all(&logs)?;
        let draft = tempfile::NamedTempFile::new_in(&logs)?.into_temp_path();
        fs::copy(std::env::current_exe()?, &draft)?;
        draft.persist(&program)?;
        fs::write(&config_copy, &execution.experiment.text)
    };
    copy().with_context(|| format!("cannot copy floodlab and the config to {}", logs.display()))?;

    let mut run: Vec<OsString> = vec![shards.to_string().into(), program.clone().into(), "run".into(), config.into()];
    run.extend(["--out".into(), folder.clone().into(), format!("--jobs={}", options.jobs).into()]);
    run.extend(["--config-copy".into(), config_copy.into()]);
    run.extend(options.retry_failed.then(|| "--retry-failed".into()));
    let throttle = settings.throttle.map_or_default(|most| format!("%{most}"));
    let mut array = vec![format!("--array={}{throttle}", ranges(&tasks)), format!("--cpus-per-task={}", options.jobs)];
    if !settings.options.iter().any(|option| THREAD_OPTIONS.iter().any(|name| option.starts_with(name))) {
        array.extend(["--ntasks=1".into(), "--hint=nomultithread".into()]);
    }
    // The first shard may start at once, and must find the folder unlocked.
    drop(execution);

    let job = Job { settings, folder: &folder, name: &name, clusters };
    let (array_job, cluster) = job.submit("shard", "%A_%a", &array, SHARD_SCRIPT, &run)?;
    let noted = fs::write(logs.join(CLUSTER), cluster.as_deref().unwrap_or_default());
    noted.with_context(|| format!("the shards are job {array_job}, but {} cannot be written to", logs.display()))?;
    // A job can only wait for one on its own cluster.
    let job = Job { clusters: cluster.or(job.clusters), ..job };
    let after = [format!("--dependency=afterany:{array_job}")];
    let report_job =
        job.submit("report", "%j", &after, REPORT_SCRIPT, &[program.into(), "report".into(), folder.clone().into()]);
    let (report_job, _) =
        report_job.with_context(|| format!("the shards are job {array_job}, but the report was refused"))?;
    Ok(Submission { tasks: tasks.len(), shards, array_job, report_job })
}

/// What the two jobs have in common.
struct Job<'a> {
    settings: &'a SlurmSettings,
    folder: &'a Path,
    name: &'a str,
    clusters: Option<String>,
}

impl Job<'_> {
    /// Returns the job's id, and its cluster if Slurm names one.
    fn submit(
        &self,
        kind: &str,
        log: &str,
        options: &[String],
        script: &str,
        arguments: &[OsString],
    ) -> Result<(String, Option<String>)> {
        let path = self.folder.join(LOGS).join(format!("{kind}.sh"));
        fs::write(&path, script).with_context(|| format!("cannot write {}", path.display()))?;

        let SlurmSettings { partition, time, memory, options: extra, .. } = self.settings;
        let mut sbatch = command("sbatch", self.clusters.as_deref());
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
        let said = output(sbatch.arg(path).args(arguments))?;
        let mut parts = said.trim().split(';').map(String::from);
        Ok((parts.next().unwrap_or_default(), parts.next()))
    }
}

fn refuse_if_queued(name: &str, clusters: Option<&str>, folder: &Path) -> Result<()> {
    let mut squeue = command("squeue", clusters);
    // A user's defaults for `squeue` could filter the jobs out.
    for (variable, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
        squeue.env_remove(variable);
    }
    let listing = output(squeue.args(["--all", "--noheader", "--format=%F", "--name", name]))?;
    // With `--clusters`, a line names each cluster.
    let jobs = BTreeSet::from_iter(listing.lines().map(str::trim).filter(|line| line.parse::<u64>().is_ok()));
    let on = clusters.map_or_default(|names| format!("--clusters={names} "));
    let jobs = Vec::from_iter(jobs).join(" ");
    ensure!(jobs.is_empty(), "Slurm still has jobs for {}: wait, or `scancel {on}{jobs}`", folder.display());
    Ok(())
}

fn command(program: &str, clusters: Option<&str>) -> Command {
    let mut command = Command::new(program);
    command.args(clusters.map(|names| format!("--clusters={names}")));
    command
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run Slurm's {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy_owned(output.stdout))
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
