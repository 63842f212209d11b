//! Decides which files an outside program is made of, and whether its earlier rows still hold.

mod history;
mod scope;
mod watch;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use floodlab_core::Fingerprint;
use floodlab_game::read_file;
use floodlab_results::Folder;
pub use history::Call;
use history::{Version, modified};
use scope::{Found, HINT};
pub use scope::{Scope, expand, is_installed, plain};
pub use watch::Watch;

use crate::config::Program;
use crate::{Experiment, os};

/// For each file that is named, and for all the others together.
const MAX_BYTES: ByteSize = ByteSize::mib(512);
/// A file that ends so is never taken for a program's output.
const CODE: [&str; 16] =
    ["py", "sh", "js", "ts", "jar", "rb", "jl", "R", "pl", "rs", "c", "cpp", "h", "hpp", "java", "go"];
/// A file that ends so is output if it changes at any time during a call.
const LOGS: [&str; 3] = ["log", "out", "err"];

impl Experiment {
    /// Reads the outside programs' files, before an [`Execution`](crate::Execution) opens the results folder `out`.
    /// Returns a message for each program whose files have changed.
    pub fn read_sources(&mut self, out: &Path) -> Result<Vec<String>> {
        let (mut notes, call) = (Vec::new(), &mut self.call);
        let (mut earlier, mut by_name) = (None, HashMap::new());
        for solver in &mut self.solvers {
            let Some(program) = &mut solver.program else { continue };
            if let Some((code, sources)) = by_name.get(&solver.name) {
                (solver.code, program.sources) = (*code, Arc::clone(sources));
                continue;
            }
            let earlier = &*earlier.get_or_insert_with(|| Call::all_in(out));
            let blame = || format!("cannot gather the files of {}", solver.name);
            let home = program.scope.home.canonicalize()?;
            call.home = home.to_string_lossy().into();
            let messages = os::output_files().filter_map(|path| Some(path.strip_prefix(&home).ok()?.to_str()?.into()));
            call.created.extend(messages);

            let found = program.scope.search(out).with_context(blame)?;
            // Other experiments in this folder may run the same program.
            let mut calls = Vec::from_iter(found.results.iter().flat_map(|results| Call::all_in(results)));
            calls.retain(|other| other.home == call.home);
            let own_versions = || earlier.iter().flat_map(|call| &call.versions);
            let evidence = Evidence {
                calls: earlier.iter().chain(&calls).chain([&*call]).collect(),
                known: own_versions().flat_map(|version| version.files.keys()).collect(),
            };
            let files = found.files.iter().filter(|&(path, &time)| evidence.is_source(program, path, time));
            program.sources = read(&program.scope, files.map(|(path, _)| path)).with_context(blame)?.into();

            let mut versions = Vec::from_iter(own_versions().filter(|old| old.command == program.words).cloned());
            if versions.is_empty() {
                versions.extend(version_in_manifest(out, program, &found));
            }
            // Of several versions that fit, the last one whose call finished has the most rows.
            versions.sort_by_cached_key(|version| {
                let calls = earlier.iter().filter(|call| call.codes.contains(&version.code));
                (calls.map(|call| (call.finished, call.start)).max(), version.code.to_string())
            });
            let mut now = Version::of(&program.words, &program.sources);
            let changes = |old: &Version| evidence.changes(&program.scope, old, &now);
            match versions.iter().rfind(|old| changes(old).is_empty()) {
                Some(same) => now.code = same.code,
                None => notes.extend(versions.last().map(|last| note(&solver.name, &changes(last)))),
            }
            solver.code = now.code;
            by_name.insert(solver.name.clone(), (now.code, Arc::clone(&program.sources)));
            call.codes.push(now.code);
            call.versions.extend(own_versions().all(|old| *old != now).then_some(now));
        }
        // Only news is worth a record of its own.
        call.boards
            .retain(|path| earlier.as_ref().is_some_and(|calls| calls.iter().all(|it| !it.boards.contains(path))));
        Ok(notes)
    }
}

impl Version {
    fn of(command: &[String], sources: &[(String, Vec<u8>)]) -> Self {
        let code = command.iter().fold(Fingerprint::of("command"), Fingerprint::and);
        Self {
            command: command.into(),
            files: sources.iter().map(|(path, content)| (plain(path), Fingerprint::of(content))).collect(),
            code: sources.iter().fold(code, |code, (path, content)| code.and(path).and(content)),
        }
    }
}

/// What tells a program's source from its output.
struct Evidence<'a> {
    calls: Vec<&'a Call>,
    /// The files that have counted as source in this results folder.
    known: BTreeSet<&'a String>,
}

impl Evidence<'_> {
    fn is_source(&self, program: &Program, path: &String, time: SystemTime) -> bool {
        let ends_in = |endings: &[&str]| path.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending));
        if program.scope.listed.contains(path) || ends_in(&CODE) || *path == plain(&program.words[0]) {
            return true;
        }
        let any = |test: &dyn Fn(&Call) -> bool| self.calls.iter().any(|call| test(call));
        // A board has a fingerprint of its own.
        let is_board = !program.scope.named.contains(path) && any(&|call| call.boards.contains(path));
        let may_be_output = !self.known.contains(path) || ends_in(&LOGS) || any(&|call| call.changed.contains(path));
        !(is_board || any(&|call| call.created.contains(path) || may_be_output && call.was_running_at(time)))
    }

    /// A file that has only left the scope is no change.
    fn changes(&self, scope: &Scope, old: &Version, now: &Version) -> Vec<String> {
        let edited = now.files.iter().filter_map(|(path, hash)| match old.files.get(path) {
            Some(before) => (before != hash).then(|| format!("{path} changed")),
            None => Some(format!("{path} is new")),
        });
        let was_no_source =
            |path| self.calls.iter().any(|call| call.changed.contains(path) || call.boards.contains(path));
        let gone = old.files.keys().filter(|&path| scope.covers(path) && !scope.home.join(path).exists());
        edited.chain(gone.filter(|&path| !was_no_source(path)).map(|path| format!("{path} is gone"))).collect()
    }
}

fn note(solver: &str, changes: &[String]) -> String {
    const SHOWN: usize = 5;
    let more = if changes.len() > SHOWN { format!(" and {} more", changes.len() - SHOWN) } else { String::new() };
    let shown = floodlab_core::text::one_line(&changes[..changes.len().min(SHOWN)].join(", "));
    format!("{solver} runs again, as {shown}{more}. In the config, {HINT}.")
}

fn read<'a>(scope: &Scope, paths: impl Iterator<Item = &'a String> + Clone) -> Result<Vec<(String, Vec<u8>)>> {
    let is_named = |path: &String| scope.named.contains(path) || scope.listed.contains(path);
    let sizes = paths.clone().filter(|path| !is_named(path)).flat_map(|path| fs::metadata(scope.home.join(path)));
    let size = ByteSize(sizes.map(|metadata| metadata.len()).sum());
    ensure!(size <= MAX_BYTES, "they hold {size}, which is over the limit of {MAX_BYTES}: {HINT}");
    let read_one = |path: &String| match read_file(&scope.home.join(path), MAX_BYTES) {
        // What we cannot read, the program cannot read either.
        Err(_) if !is_named(path) => None,
        content => Some(content.map(|content| (path.clone(), content)).with_context(|| format!("cannot read {path}"))),
    };
    paths.filter_map(read_one).collect()
}

/// The program of a folder that has no calls on record, as in format 1. That lists only the files that the config
/// named, so any other is known to be unchanged only if it is older than all of the folder.
fn version_in_manifest(out: &Path, program: &Program, found: &Found) -> Option<Version> {
    let details = Folder::open(out).ok()?.manifest.solver_details;
    let details = details.into_iter().find(|details| details.command == program.words)?;
    let copies = details.sources.into_iter().map(|source| Some((source.path, fs::read(out.join(source.copy)).ok()?)));
    let mut version = Version::of(&program.words, &copies.collect::<Option<Vec<_>>>()?);
    let begun = fs::read_dir(out).ok()?.flatten().filter_map(|entry| modified(&entry.path())).min()?;
    for (path, content) in program.sources.iter().filter(|(path, _)| found.files[path] <= begun) {
        version.files.entry(path.clone()).or_insert_with(|| Fingerprint::of(content));
    }
    Some(version)
}
