//! `floodlab new-solver`

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::terminal::Stdout;
use floodlab_catalog::CATALOG;

const LIST: &str = "solvers/catalog/src/lib.rs";
const MANIFEST: &str = "solvers/catalog/Cargo.toml";

/// In a checkout, add a crate with a small working solver, and a config that compares it with the others
#[derive(clap::Args)]
pub struct NewSolver {
    /// Lower-case letters, digits and hyphens, such as my-idea
    name: String,
}

impl NewSolver {
    pub fn execute(self) -> Result<()> {
        let name = self.name.as_str();
        let is_word =
            |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
        ensure!(
            name.starts_with(char::is_alphabetic) && name.split('-').all(is_word) && name.len() <= 32,
            "`{name}` cannot name a solver: use up to 32 lower-case letters, digits and hyphens, starting with a letter"
        );
        let here = std::env::current_dir()?;
        let root = here.ancestors().find(|folder| folder.join(LIST).exists());
        let root =
            root.context("new-solver works only in a floodlab checkout; elsewhere, give a config a `command`")?;
        let (folder, config) = (format!("solvers/{name}"), format!("experiments/configs/{name}.toml"));
        let is_taken = CATALOG.solver_names().contains(&name)
            || read(root, "Cargo.toml")?.contains(&format!("\nfloodlab-{name} "))
            || [&folder, &config].iter().any(|path| root.join(path).exists());
        ensure!(!is_taken, "a solver, a crate or a config is already called `{name}`");

        let words = name.split('-').chain(["solver"]);
        let type_name: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let fill = |template: &str| template.replace("{name}", name).replace("{type}", &type_name);
        let entry = format!("        listed!(solver floodlab_{}::{type_name} for Flood),\n", name.replace('-', "_"));
        let dependency = format!("floodlab-{name} = {{ path = \"../{name}\" }}\n");
        // Everything is worked out before anything is written, so that a refusal leaves the checkout as it was.
        let files = [
            (format!("{folder}/Cargo.toml"), fill(include_str!("../../templates/Cargo.toml.in"))),
            (format!("{folder}/src/lib.rs"), fill(include_str!("../../templates/lib.rs.in"))),
            (config.clone(), fill(include_str!("../../templates/config.toml.in"))),
            (MANIFEST.into(), insert_before(root, MANIFEST, "floodlab-astar.", &dependency)?),
            (LIST.into(), insert_before(root, LIST, "        // `floodlab new-solver` adds", &entry)?),
        ];
        fs::create_dir_all(root.join(&folder).join("src")).with_context(|| format!("cannot create {folder}"))?;
        for (path, text) in files {
            fs::write(root.join(&path), text).with_context(|| format!("cannot write {path}"))?;
        }
        Ok(writeln!(
            Stdout,
            "Added {name}. From {}:\n  edit     {folder}/src/lib.rs\n  test     cargo test -p floodlab brute_force\n  \
             compare  cargo run --release -- run {config}",
            root.display()
        )?)
    }
}

fn read(root: &Path, path: &str) -> Result<String> {
    fs::read_to_string(root.join(path)).with_context(|| format!("cannot read {path}"))
}

/// The text of a file, with `addition` before the first `mark`.
fn insert_before(root: &Path, path: &str, mark: &str, addition: &str) -> Result<String> {
    let mut text = read(root, path)?;
    let place = text.find(mark).with_context(|| format!("cannot find the list of solvers in {path}"))?;
    text.insert_str(place, addition);
    Ok(text)
}
