//! One file for each command, and three for what they share.

mod batch;
mod options;
mod picture;

pub mod config;
pub mod export;
pub mod generate;
pub mod new_solver;
pub mod plot;
pub mod report;
pub mod reproduce;
pub mod run;
pub mod solve;
pub mod solvers;
pub mod tricolor;
pub mod verify;
