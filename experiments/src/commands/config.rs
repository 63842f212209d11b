//! `floodlab config`, and the experiments that are built into the binary.

use std::io::Write;

use anyhow::{Context, Result};

use crate::terminal::Stdout;

/// Each built-in experiment's name and text.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("quick", include_str!("../../configs/quick.toml")),
    ("tricolor", include_str!("../../configs/tricolor.toml")),
    ("exact-scaling", include_str!("../../configs/exact-scaling.toml")),
    ("heuristics", include_str!("../../configs/heuristics.toml")),
    ("bounds", include_str!("../../configs/bounds.toml")),
    ("growth", include_str!("../../configs/growth.toml")),
    ("structure", include_str!("../../configs/structure.toml")),
    ("large", include_str!("../../configs/large.toml")),
    ("anytime", include_str!("../../configs/anytime.toml")),
    ("free", include_str!("../../configs/free.toml")),
];

pub fn names() -> String {
    BUILT_IN.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
}

/// Print a built-in config, to start your own from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab config quick > mine.toml")]
pub struct Config {
    #[arg(default_value = "quick", help = format!("One of {}", names()))]
    name: String,
}

impl Config {
    pub fn execute(self) -> Result<()> {
        let found = BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        let (_, text) = found.with_context(|| format!("`{}` is not a built-in experiment ({})", self.name, names()))?;
        Ok(Stdout.write_all(text.as_bytes())?)
    }
}
