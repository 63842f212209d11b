//! The `[slurm]` table.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;

use super::StatedLimits;
use super::tree::Node;
use crate::{os, units};

/// What a shard needs beside its runs.
const RUNNER_MEMORY: ByteSize = ByteSize::mib(64);

/// What `--slurm` asks for. What is not given is left to the cluster's defaults.
pub struct SlurmSettings {
    pub partition: Option<String>,
    /// For each shard, as is `memory`.
    pub time: Option<Duration>,
    pub memory: Option<usize>,
    pub shards: usize,
    /// The most shards that may run at once.
    pub throttle: Option<u64>,
    /// As `--clusters` names them.
    pub clusters: Option<String>,
    /// Further arguments for `sbatch`.
    pub options: Vec<String>,
}

impl Default for SlurmSettings {
    fn default() -> Self {
        Self {
            partition: None,
            time: None,
            memory: None,
            shards: 16,
            throttle: None,
            clusters: None,
            options: Vec::new(),
        }
    }
}

impl SlurmSettings {
    /// The memory limit of each of a shard's `jobs` runs, if it is known before the shard starts.
    pub fn memory_for_each_run(&self, limits: StatedLimits, jobs: usize) -> Result<Option<usize>> {
        let Some(shard) = self.memory.map(|bytes| bytes.next_multiple_of(1 << 20)) else { return Ok(limits.memory) };
        let each = limits.memory.unwrap_or(os::share_of(shard, jobs));
        let [shard, run, need] = [shard, each, each.saturating_mul(jobs)].map(|bytes| ByteSize(bytes as u64));
        ensure!(
            shard.0.saturating_sub(need.0) >= RUNNER_MEMORY.0,
            "[slurm] memory is {shard}, but a shard needs {run} for each of --jobs {jobs}, and {RUNNER_MEMORY} for itself"
        );
        Ok(Some(each))
    }
}

/// Takes an option out of `sbatch`'s arguments, however it is spelled, and returns its last value.
fn take(options: &mut Vec<String>, names: &[&str]) -> Option<String> {
    let (mut value, mut words) = (None, std::mem::take(options).into_iter());
    while let Some(word) = words.next() {
        let joined = |name: &&str| word.strip_prefix(name)?.strip_prefix(if name.starts_with("--") { "=" } else { "" });
        match names.iter().find_map(joined) {
            _ if names.contains(&word.as_str()) => value = words.next(),
            Some(rest) => value = Some(rest.into()),
            None => options.push(word),
        }
    }
    value
}

pub fn read(node: Node, limits: StatedLimits) -> Result<SlurmSettings> {
    let table = node.table(&["partition", "time", "memory", "shards", "throttle", "options"])?;
    let at_least = |node: Node, is_enough: bool| match is_enough {
        true => Ok(()),
        false => Err(node.error(format!("a shard's {} must be more than one run may take under [limits]", node.key))),
    };
    let time =
        |node: Node| node.convert(units::slurm_time).and_then(|time| at_least(node, time > limits.time).map(|()| time));
    let memory = |node: Node| {
        node.convert(units::slurm_memory).and_then(|bytes| at_least(node, Some(bytes) > limits.memory).map(|()| bytes))
    };
    let mut settings = SlurmSettings {
        partition: table.read("partition", Node::text)?,
        time: table.read("time", time)?,
        memory: table.read("memory", memory)?,
        shards: table
            .read("shards", |shards| shards.integer(1..=1_000_000))?
            .map_or(SlurmSettings::default().shards, |shards| shards as usize),
        throttle: table.read("throttle", |throttle| throttle.integer(1..=1_000_000))?,
        ..SlurmSettings::default()
    };
    // These options bear on more than the one call of `sbatch`.
    if let Some(list) = table.get("options") {
        let mut options = list.items()?.into_iter().map(Node::text).collect::<Result<_>>()?;
        if let Some(array) = take(&mut options, &["--array", "-a"]) {
            let throttle = array.split_once('%').and_then(|(_, most)| most.parse().ok());
            settings.throttle =
                Some(list.blame(throttle.context("--array may only give a throttle, as in %10: set `shards`"))?);
        }
        if let Some(memory) = take(&mut options, &["--mem"]) {
            match units::slurm_memory(&memory) {
                Ok(bytes) => settings.memory = Some(bytes),
                Err(_) => options.push(format!("--mem={memory}")),
            }
        }
        settings.clusters = take(&mut options, &["--clusters", "--cluster", "-M"]);
        settings.options = options;
    }
    Ok(settings)
}
