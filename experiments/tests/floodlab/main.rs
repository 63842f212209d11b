//! Tests every solver in the list, and the commands from end to end.

mod anytime;
mod board_formats;
mod brute_force;
mod config;
mod families;
mod files;
mod folder;
mod free;
mod globs;
mod hints;
mod lab;
mod new_solver;
mod outside;
mod plot;
mod repetitions;
mod reproduce;
mod shapes;
mod solve;
mod tricolor;
mod verify;

#[global_allocator]
static ALLOCATOR: floodlab_runner::CountingAllocator = floodlab_runner::CountingAllocator;
