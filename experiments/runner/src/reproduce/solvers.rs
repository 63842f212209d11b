//! Rebuilds a results folder's solvers, the outside ones from its copies of their files.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use floodlab_core::Fingerprint;
use floodlab_game::Catalog;
use floodlab_results::{Folder, SolverDetails};

use crate::config::{DEFAULT_STARTUP, PlannedSolver, Program};
use crate::os;

pub fn restore(record: &Folder, puzzle: &str, scratch: &Path, catalog: &Catalog) -> Result<Vec<PlannedSolver>> {
    let mut programs = HashMap::<String, Program>::new();
    let mut restore_one = |number: usize, spec: &str, details: &SolverDetails| {
        let solver = if details.command.is_empty() {
            catalog.settings(spec, puzzle).map(|(entry, settings)| PlannedSolver::built_in(entry, &settings))?
        } else {
            if !programs.contains_key(&details.name) {
                programs
                    .insert(details.name.clone(), unpack(details, &record.path, &scratch.join(number.to_string()))?);
            }
            PlannedSolver::outside(&details.name, details.params.clone(), programs[&details.name].clone())
        };
        anyhow::Ok(PlannedSolver { repetitions: details.repetitions, ..solver })
    };
    let solvers = record.manifest.solvers.iter().zip(&record.manifest.solver_details).enumerate();
    solvers
        .map(|(number, (spec, details))| {
            restore_one(number, spec, details).with_context(|| format!("cannot rebuild {spec}"))
        })
        .collect()
}

/// Lays a program's files out in `scratch` as they lay around the config.
fn unpack(details: &SolverDetails, folder: &Path, scratch: &Path) -> Result<Program> {
    // The program runs deep enough that no `..` leads out of the scratch folder.
    let climbs = |path: &str| Path::new(path).components().filter(|part| *part == Component::ParentDir).count();
    let depth = details.sources.iter().map(|source| climbs(&source.path)).max().unwrap_or(0);
    let home = scratch.join(PathBuf::from_iter(vec!["in"; depth]));
    fs::create_dir_all(&home)?;

    let mut words = details.command.clone();
    for source in &details.sources {
        let copy = folder.join(&source.copy);
        let content = fs::read(&copy).with_context(|| format!("cannot read {}", copy.display()))?;
        let is_intact = source.copy.iter().any(|part| part == Fingerprint::of(&content).to_string().as_str());
        ensure!(is_intact, "{} has been edited since the run", copy.display());

        let original = Path::new(&source.path);
        // An installed program, such as an interpreter, may work only where it is.
        if original.is_absolute() && fs::read(original).is_ok_and(|installed| installed == content) {
            continue;
        }
        let place = home.join(original.trim_prefix("/"));
        place.parent().map_or(Ok(()), fs::create_dir_all)?;
        os::write_executable(&place, &content)?;
        for word in words.iter_mut().filter(|_| original.is_absolute()) {
            if let Some(option) = word.strip_suffix(&source.path).filter(|rest| rest.is_empty() || rest.ends_with('='))
            {
                *word = format!("{option}{}", place.display());
            }
        }
    }
    if let Some(installed) = details.installed.as_ref().map(Path::new) {
        // On another machine, the environment that is active takes its place.
        let program =
            if installed.exists() { installed.as_os_str() } else { installed.file_name().unwrap_or_default() };
        words[0] = program.to_string_lossy().into();
    }
    let startup = details.startup_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Program::new(words, &home, &[], startup.unwrap_or_default().max(DEFAULT_STARTUP))
}
