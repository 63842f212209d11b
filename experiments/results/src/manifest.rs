//! `manifest.json`: what was planned, and where it ran.

#![allow(missing_docs, reason = "docs/results.md describes the keys")]

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use floodlab_core::Fingerprint;
use serde::{Deserialize, Serialize};

use crate::files::{list, replace, update};
use crate::{DEFAULT_SEED, ENVIRONMENTS, MANIFEST, SOURCES};

/// The version of the folder's layout. Adding a key or a column does not change it.
pub const FORMAT: u64 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u64,
    pub name: String,
    #[serde(flatten)]
    pub environment: Environment,
    #[serde(default = "default_seed")]
    pub seed: u64,
    pub limits: RunLimits,
    #[serde(default)]
    pub puzzles: Vec<PuzzleDetails>,
    /// In the order of the config. Empty if its boards have no name.
    #[serde(default)]
    pub families: Vec<String>,
    pub solvers: Vec<String>,
    pub planned_runs: usize,
    /// Whether any board comes with an optimum, or with a best known length or bound.
    #[serde(default)]
    pub has_stated_optima: bool,
    /// In the order of `solvers`.
    pub solver_details: Vec<SolverDetails>,
    /// Of all the boards, families and solvers, in order, and of the seed.
    pub plan_fingerprint: Fingerprint,
    /// Into how many shards the plan was last split.
    pub shards: Option<usize>,
    /// Where earlier calls and other shards ran.
    pub other_environments: Vec<Environment>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Environment {
    pub build: Build,
    pub machine: Machine,
    pub jobs: usize,
}

/// How the program was built.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub version: String,
    pub rustc: String,
    pub target: String,
    pub profile: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub cores: usize,
    pub memory_bytes: usize,
    pub os: String,
    pub vector_path: String,
}

/// What a report needs to know of a puzzle.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PuzzleDetails {
    pub name: String,
    /// What a move is called.
    pub move_noun: String,
    /// Whether all its boards have the same colors.
    pub has_fixed_colors: bool,
    /// The rule that a board lifts if it `relaxes` another, such as "the rule on repeats".
    pub liftable_rule: Option<String>,
    /// The solver that keeps that rule on boards that lack it, and finishes only with a shortest solution under it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_keeper: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunLimits {
    pub time_seconds: f64,
    pub memory_bytes: usize,
    pub nodes: Option<u64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SolverDetails {
    /// Without its parameters.
    #[serde(default)]
    pub name: String,
    /// Those that were given.
    #[serde(default)]
    pub parameters: BTreeMap<String, String>,
    /// Those of an outside program, with their types, as it gets them.
    #[serde(default)]
    pub params: serde_json::Map<String, serde_json::Value>,
    /// What tables and plots call it.
    pub label: Option<String>,
    /// Its runs on each board.
    #[serde(default = "one")]
    pub repetitions: u32,
    pub fingerprint: Fingerprint,
    /// Empty for a built-in solver, as is `sources`.
    pub command: Vec<String>,
    pub sources: Vec<SourceCopy>,
    /// Where the command's first word led, if to a program of an environment, which is not copied.
    pub installed: Option<String>,
    pub startup_seconds: Option<f64>,
}

fn default_seed() -> u64 {
    DEFAULT_SEED
}

fn one() -> u32 {
    1
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SourceCopy {
    /// From the config's folder.
    pub path: String,
    /// Within the results folder.
    pub copy: PathBuf,
}

impl SourceCopy {
    /// A copy's folder is named for its content, so an edit never replaces the source of earlier rows.
    pub fn of(path: &str, content: &[u8]) -> Self {
        let folder = Path::new(SOURCES).join(Fingerprint::of(content).to_string());
        Self { path: path.into(), copy: folder.join(Path::new(path).file_name().unwrap_or_default()) }
    }
}

impl Manifest {
    pub(crate) fn require(folder: &Path) -> Result<Self> {
        Self::read(folder)?
            .with_context(|| format!("{} is not a results folder: it has no {MANIFEST}", folder.display()))
    }

    /// `None` if the folder has no manifest.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        let parse = |bytes: Vec<u8>| {
            let json: serde_json::Value = serde_json::from_slice(&bytes)?;
            ensure!(json["format"].as_u64() <= Some(FORMAT), "format {} needs a newer floodlab", json["format"]);
            Ok(Some(serde_json::from_value(json)?))
        };
        match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map_err(Into::into).and_then(parse).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        replace(&folder.join(MANIFEST), |file| Ok(writeln!(file, "{}", serde_json::to_string_pretty(self)?)?))
    }

    /// Notes where this call runs in a file apart, as shards that all edited the manifest would undo each other's edits.
    pub(crate) fn note_environment(&self, folder: &Path) -> Result<()> {
        let json = serde_json::to_vec_pretty(&self.environment)?;
        update(&folder.join(ENVIRONMENTS).join(format!("{}.json", Fingerprint::of(&json))), &json)
    }

    /// Adds the noted environments that the manifest lacks.
    pub(crate) fn gather_environments(&mut self, folder: &Path) -> Result<()> {
        let known = self.other_environments.len();
        for path in list(&folder.join(ENVIRONMENTS), "json")? {
            let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(&path)?)?);
            let noted: Environment = read().with_context(|| format!("cannot read {}", path.display()))?;
            if noted != self.environment && !self.other_environments.contains(&noted) {
                self.other_environments.push(noted);
            }
        }
        if self.other_environments.len() > known { self.write(folder) } else { Ok(()) }
    }

    /// This plan, with what `earlier` says of where the rows were made.
    pub(crate) fn made_like(&self, earlier: &Self) -> Self {
        let Self { environment, other_environments, shards, limits, solver_details, .. } = earlier.clone();
        // A solver's fingerprint covers the stated limits, so if one stays, only the machine's default can differ.
        let stays = |old: &SolverDetails| self.solver_details.iter().any(|new| new.fingerprint == old.fingerprint);
        let limits = if solver_details.iter().any(stays) { limits } else { self.limits.clone() };
        Self { environment, other_environments, shards, limits, ..self.clone() }
    }

    /// Keeps the record of where the rows that are already in the folder were made.
    pub(crate) fn succeed(&mut self, earlier: Self) {
        self.other_environments = earlier.other_environments;
        self.other_environments.push(earlier.environment);
        self.other_environments.retain(|other| *other != self.environment);
    }
}
