//! What a puzzle tells the rest of floodlab, and that same knowledge with the puzzle's types erased.
//!
//! A puzzle's crate implements [`Game`] for its board. The commands and the runner see only an [`AnyGame`] from the
//! [`Catalog`], its boards as [`Instance`]s, and its solvers as [`AnySolver`]s, so they name no puzzle.

mod board;
mod catalog;
mod files;
mod game;
mod input;
mod options;
mod playback;
mod solver;
mod verify;

pub use board::{AnyBoard, Instance, Moves, Opening, Solution};
pub use catalog::{AnyGame, Catalog, unknown};
pub use files::{FilesRead, files_of, matching_paths};
pub use game::{About, FixedColors, Game, Generator, Reading};
pub use input::{Input, read_file};
pub use options::{Key, OptionError, Options, Scope};
pub use playback::{Changes, Frame, Playback};
pub use solver::{AnyOutcome, AnySolver, BuiltIn, Entry};
pub use verify::{Valid, Verdict, verify};
