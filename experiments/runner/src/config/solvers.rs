//! The `[[solvers]]` tables.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use floodlab_core::{Fingerprint, Settings};
use floodlab_game::{Catalog, Entry};

use super::params::{self, Params};
use super::tree::{Node, Table};
use crate::sources::{Scope, expand, is_installed};
use crate::units;

const MAX_SOLVERS: usize = 1000;
const MAX_REPETITIONS: u64 = 1_000_000;
/// The keys that a solver of either kind has.
const SHARED_KEYS: [&str; 3] = ["name", "label", "repetitions"];
const MAX_NAME: usize = 64;
/// What an outside solver's name may hold besides letters and digits.
const NAME_MARKS: &str = " ._-+*:=,()";
/// An argument that ends so is a file that must exist.
const SCRIPTS: [&str; 8] = [".py", ".sh", ".js", ".jar", ".rb", ".jl", ".R", ".pl"];
pub const DEFAULT_STARTUP: Duration = Duration::from_secs(60);

/// One solver of an experiment.
#[derive(Default)]
pub struct PlannedSolver {
    /// Its name in the results.
    pub spec: String,
    /// That name without its parameters, and those.
    pub name: String,
    pub parameters: BTreeMap<String, String>,
    /// An outside program's parameters, with their types.
    pub params: Params,
    pub label: Option<String>,
    pub repetitions: u32,
    /// A hash of its source and settings.
    pub code: Fingerprint,
    /// `None` for a built-in solver. Solvers of one name have the same program.
    pub program: Option<Program>,
}

impl PlannedSolver {
    pub fn built_in(entry: &Entry, settings: &Settings) -> Self {
        let code = Fingerprint::of(identity(entry, settings)).and_number(entry.source_hash);
        let parameters = settings.given().map(|(key, value)| (key.into(), value.into())).collect();
        Self { spec: settings.to_string(), name: entry.declaration.name.into(), parameters, code, ..Self::default() }
    }

    /// Its code is known once its files have been read.
    pub fn outside(name: &str, params: Params, program: Program) -> Self {
        let parameters = BTreeMap::from_iter(params.iter().map(|(key, value)| (key.clone(), params::text(value))));
        let pairs = Vec::from_iter(parameters.iter().map(|(key, value)| format!("{key}={value}")));
        let spec = if pairs.is_empty() { name.into() } else { format!("{name}:{}", pairs.join(",")) };
        Self { spec, name: name.into(), parameters, params, program: Some(program), ..Self::default() }
    }
}

/// An outside solver.
#[derive(Clone)]
pub struct Program {
    /// As the config gives them.
    pub words: Vec<String>,
    /// Each file that it is made of, by the path in the config, as it was when it was hashed.
    pub sources: Arc<[(String, Vec<u8>)]>,
    pub scope: Scope,
    /// How long it may take to read its first request.
    pub startup: Duration,
    executable: PathBuf,
}

impl Program {
    /// The program that `words`, of which there are some, start in `folder`.
    pub fn new(words: Vec<String>, folder: &Path, listed: &[String], startup: Duration) -> Result<Self> {
        let (executable, scope) = (find_program(&words[0], folder)?, Scope::new(folder, &words, listed));
        Ok(Self { executable, words, sources: Arc::default(), scope, startup })
    }

    /// Where the command's first word leads, if that is into an environment such as a `.venv`.
    pub fn installed(&self) -> Option<String> {
        is_installed(&self.scope.home.join(&self.words[0])).then(|| self.executable.to_string_lossy().into())
    }

    fn is_same(&self, other: &Self) -> bool {
        (&self.words, &self.scope.listed, self.startup) == (&other.words, &other.scope.listed, other.startup)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.words[1..]).current_dir(&self.scope.home);
        command
    }
}

pub fn read(node: Node, folder: &Path, catalog: &Catalog, puzzle: &str) -> Result<Vec<PlannedSolver>> {
    let mut solvers = Vec::<PlannedSolver>::new();
    // `greedy` and `greedy:depth=1` are one solver, so each is known by all of its values.
    let mut spec_by_identity = HashMap::new();
    for item in node.items()? {
        let table = item.open_table()?;
        let (identities, found): (Vec<_>, Vec<_>) = match table.get("command") {
            Some(_) => outside(item, folder, catalog)?,
            None => built_in(&table, catalog, puzzle)?,
        }
        .into_iter()
        .unzip();
        check_count(item, solvers.len() + found.len())?;
        let repetitions = table.read("repetitions", |count| count.integer(1..=MAX_REPETITIONS))?.unwrap_or(1) as u32;
        let pattern = table.read("label", Node::caption)?;
        let labels = Vec::from_iter(found.iter().map(|solver| Some(params::label(pattern.as_ref()?, solver, &found))));
        for ((identity, solver), label) in identities.into_iter().zip(found).zip(labels) {
            if let Some(earlier) = spec_by_identity.insert(identity, solver.spec.clone()) {
                return Err(item.error(format!("`{}` repeats the solver `{earlier}`", solver.spec)));
            }
            let solver = PlannedSolver { label, repetitions, ..solver };
            solvers.iter().try_for_each(|earlier| check_apart(item, &solver, earlier))?;
            solvers.push(solver);
        }
    }
    Ok(solvers)
}

/// A name or a label must never leave a doubt as to which solver it means.
fn check_apart(item: Node, solver: &PlannedSolver, earlier: &PlannedSolver) -> Result<()> {
    let taken = |one: &PlannedSolver, other: &PlannedSolver| {
        one.label.clone().filter(|label| *label == other.spec || Some(label) == other.label.as_ref())
    };
    if let Some(label) = taken(solver, earlier).or_else(|| taken(earlier, solver)) {
        let node = item.open_table()?.get("label").unwrap_or(item);
        return Err(node.error(format!("`{label}` already stands for the solver `{}`", earlier.spec)));
    }
    match (&solver.program, &earlier.program) {
        (Some(ours), Some(theirs)) if solver.name == earlier.name && !ours.is_same(theirs) => Err(item.error(format!(
            "an earlier `{}` has another command, sources or startup, so this needs another name",
            solver.name
        ))),
        _ => Ok(()),
    }
}

pub fn check_count(node: Node, solvers: usize) -> Result<()> {
    match solvers {
        ..=MAX_SOLVERS => Ok(()),
        _ => Err(node.error(format!("this is over the limit of {MAX_SOLVERS} solvers"))),
    }
}

/// One solver for each combination of the parameters' values, with its identity.
fn built_in(table: &Table, catalog: &Catalog, puzzle: &str) -> Result<Vec<(String, PlannedSolver)>> {
    let name = table.require("name")?;
    let (entry, settings) = name.blame(catalog.settings(&name.text()?, puzzle))?;
    table.refuse(["params"], "is only for a `command`: write a built-in solver's parameters as keys of their own")?;
    let mut combinations = vec![settings];
    for &parameter in table.entries.iter().filter(|entry| !SHARED_KEYS.contains(&entry.key)) {
        let values = parameter.items()?;
        check_count(parameter, combinations.len() * values.len())?;
        let set = |mut settings: Settings, value: Node| {
            value.blame(settings.set(parameter.key, &value.text()?)).map(|()| settings)
        };
        let product = combinations.iter().flat_map(|settings| values.iter().map(|&value| set(settings.clone(), value)));
        combinations = product.collect::<Result<_>>()?;
    }
    Ok(combinations
        .iter()
        .map(|settings| (identity(entry, settings), PlannedSolver::built_in(entry, settings)))
        .collect())
}

fn identity(entry: &Entry, settings: &Settings) -> String {
    format!("{} {:?}", entry.declaration.name, settings.values().collect::<Vec<_>>())
}

fn outside(item: Node, folder: &Path, catalog: &Catalog) -> Result<Vec<(String, PlannedSolver)>> {
    let table = item.table(&[&SHARED_KEYS[..], &["command", "params", "sources", "startup"]].concat())?;
    let name = table.require("name")?;
    let spec = name.text()?;
    let allowed = |letter: char| letter.is_alphanumeric() || NAME_MARKS.contains(letter);
    if !spec.starts_with(char::is_alphanumeric) || !spec.chars().all(allowed) || spec.len() > MAX_NAME {
        let rule = format!("starts with a letter or digit, and goes on with those or any of `{NAME_MARKS}`");
        return Err(name.error(format!("a solver's name {rule}, up to {MAX_NAME} in all")));
    }
    if catalog.0.iter().any(|game| catalog.settings(&spec, game.about.name).is_ok()) {
        return Err(name.error(format!("`{spec}` is a built-in solver, so a command needs another name")));
    }

    let command = table.require("command")?.items()?;
    let words = command.iter().map(|word| word.text()).collect::<Result<Vec<_>>>()?;
    let is_script = |word: &str| !word.contains([' ', '=']) && SCRIPTS.iter().any(|ending| word.ends_with(ending));
    if let Some((node, word)) =
        command.iter().zip(&words).skip(1).find(|(_, word)| is_script(word) && !folder.join(word).exists())
    {
        return Err(node.error(format!("command: there is no file {word} (paths are relative to the config)")));
    }
    let check = |item: Node| item.convert(|text| expand(folder, text).map(|_| text.to_owned()));
    let listed = table.read("sources", Node::items)?.unwrap_or_default();
    let listed = listed.into_iter().map(check).collect::<Result<Vec<_>>>()?;
    let startup = table.read("startup", |time| time.convert(units::time))?.unwrap_or(DEFAULT_STARTUP);
    let program = command[0].convert(|_| Program::new(words, folder, &listed, startup))?;
    let combinations = table.read("params", params::combinations)?.unwrap_or(vec![Params::new()]);
    let solvers = combinations.into_iter().map(|params| PlannedSolver::outside(&spec, params, program.clone()));
    Ok(solvers.map(|solver| (solver.spec.clone(), solver)).collect())
}

/// Looks where a shell in `folder` would.
fn find_program(program: &str, folder: &Path) -> Result<PathBuf> {
    let found = which::which_in(program, env::var_os("PATH"), absolute(folder)?).ok();
    let hint = r#"write a command as a list, such as ["python3", "mine.py"] or ["./mine"]"#;
    found.with_context(|| format!("found no executable program `{program}` ({hint})"))
}
