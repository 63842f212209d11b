//! `floodlab solvers`

use std::io::Write;

use anyhow::Result;
use floodlab_core::{Declaration, Parameter};

use crate::terminal::Stdout;
use floodlab_catalog::CATALOG;

pub fn execute() -> Result<()> {
    for name in CATALOG.solver_names() {
        let entries = Vec::from_iter(CATALOG.entries().filter(|entry| entry.declaration.name == name));
        let (Declaration { summary, exact, .. }, parameters) =
            (entries[0].declaration, entries[0].defaults.parameters());
        let guarantee = if exact { "exact" } else { "heuristic" };
        let puzzles: Vec<_> = entries.iter().map(|entry| entry.puzzle).collect();
        writeln!(Stdout, "{name} ({guarantee}; puzzles: {})\n    {summary}", puzzles.join(", "))?;
        for Parameter { name, help, domain, default } in parameters {
            writeln!(Stdout, "    {name}={default}  ({domain})\n        {help}")?;
        }
        writeln!(Stdout)?;
    }
    Ok(writeln!(Stdout, "The values shown are the defaults. Choose a solver as NAME or NAME:key=value,...")?)
}
