//! Runs experiments: config -> plan -> worker processes -> `runs.csv`.
//!
//! An [`Experiment`] is a checked config. An [`Execution`] opens its results folder, finds the runs that are missing, and
//! hands them to workers: long-lived processes that read one JSON line for each board and answer with one. A built-in
//! solver's worker is this program itself, in [`serve`]. A [`Batch`] solves boards without workers, in this process.
//!
//! This crate knows no puzzle and no solver. The program passes it a [`Catalog`](floodlab_game::Catalog).

mod agreement;
mod batch;
mod boards;
mod config;
mod exchange;
mod execution;
mod hints;
mod manifest;
mod meter;
mod os;
mod progress;
mod protocol;
mod reproduce;
pub mod slurm;
mod sources;
mod supervisor;
pub mod units;
mod verdict;
mod worker;

pub use agreement::Agreement;
pub use batch::{Batch, Running};
pub use config::Experiment;
pub use execution::{Execution, RunOptions};
pub use hints::FirstMove;
pub use meter::{CountingAllocator, peak_bytes_of};
pub use os::{cores, memory_share};
pub use reproduce::{Comparison, Reproduction};
pub use worker::{WORKER_COMMAND, serve};
