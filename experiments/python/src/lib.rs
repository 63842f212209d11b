//! The native half of the Python package: Python's values in, the crates' out, and back. No rule is written here.

mod board;
mod search;
mod sources;
mod values;

use pyo3::prelude::*;

/// The native half of floodlab.
#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::{Board, encode, openings, restore};
    #[pymodule_export]
    use crate::search::{solve, solve_many};
    #[pymodule_export]
    use crate::sources::{generate, read};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
