//! The results folder: its types, its reading and writing, and its versions. `docs/results.md` describes the files.
//!
//! The runner adds [`Run`]s to a [`Store`], and the report reads the same type from a [`Folder`]. A new column is a
//! new field of [`Run`] or [`BoardRow`], and nothing else.

mod board;
mod files;
mod folder;
mod journal;
mod ledger;
mod locks;
mod manifest;
mod migrate;
mod naming;
mod plan;
mod roster;
mod rows;
mod run;
mod store;
mod trace;

pub use board::BoardRow;
pub use folder::Folder;
pub use journal::Journal;
pub use ledger::{Progress, Rerun, Standing};
pub use manifest::{
    Build, Environment, FORMAT, Machine, Manifest, PuzzleDetails, RunLimits, SolverDetails, SourceCopy,
};
pub use naming::Naming;
pub use plan::{DEFAULT_SEED, MAX_RUNS, Plan, Seeds, Shard, Task};
pub use run::Run;
pub use store::{Inputs, Store, merge};
pub use trace::{Improvement, Trace};

/// The name of the config's copy.
pub const CONFIG: &str = "config.toml";
const MANIFEST: &str = "manifest.json";
const BOARDS: &str = "boards.csv";
const RUNS: &str = "runs.csv";
const SHARDS: &str = "shards";
const SET_ASIDE: &str = "set-aside";
const RERUNS: &str = "reruns";
const ENVIRONMENTS: &str = "environments";
const SOURCES: &str = "sources";
