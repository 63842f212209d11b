//! Which files an outside program may depend on.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use floodlab_core::text::grouped;
use glob::Pattern;
use walkdir::WalkDir;

/// Keeps the search short when the config lies in a home folder.
const MAX_ENTRIES: usize = 5000;
const CACHES: [&str; 2] = ["__pycache__", "node_modules"];
const SCRATCH_ENDINGS: [&str; 5] = ["~", ".swp", ".swo", ".pyc", ".DS_Store"];
/// What `floodlab plot` and `--picture` write.
const FIGURE_ENDINGS: [&str; 4] = [".pdf", ".svg", ".png", ".gif"];
pub const HINT: &str = "`sources` (files, folders or globs) narrows what a program depends on";

/// What a config says about a program's files. All paths are relative to `home`, the config's folder.
#[derive(Clone, Default)]
pub struct Scope {
    pub home: PathBuf,
    /// The words of the command that may be files.
    pub named: Vec<String>,
    /// The items of `sources`. Without any, all of `home` counts.
    pub listed: Vec<String>,
}

/// The files that a search came upon, each with the time of its last change, and the results folders.
#[derive(Default)]
pub struct Found {
    pub files: BTreeMap<String, SystemTime>,
    pub results: Vec<PathBuf>,
}

impl Scope {
    pub fn new(home: &Path, words: &[String], listed: &[String]) -> Self {
        let words = words.iter().skip(is_installed(&home.join(&words[0])).into());
        let values = words.clone().filter_map(|word| Some(word.split_once('=')?.1));
        let named = words.map(String::as_str).chain(values).map(plain).collect();
        Self { home: home.into(), named, listed: listed.iter().map(|item| plain(item)).collect() }
    }

    /// Whether a file at `path` would be in scope.
    pub fn covers(&self, path: &str) -> bool {
        let matches = |item: &String| {
            let pattern = Pattern::new(item).ok();
            let is_match = |path: &Path| pattern.as_ref().is_some_and(|pattern| pattern.matches_path(path));
            Path::new(path).starts_with(item) || Path::new(path).ancestors().any(is_match)
        };
        self.listed.is_empty() || self.named.iter().any(|word| word == path) || self.listed.iter().any(matches)
    }

    /// Looks everywhere but in the results folder `out`.
    pub fn search(&self, out: &Path) -> Result<Found> {
        let (home, out) = (self.home.canonicalize()?, out.canonicalize().ok());
        let mut roots = Vec::from_iter(self.listed.is_empty().then(|| home.clone()));
        for item in &self.listed {
            roots.extend(expand(&home, item)?);
        }
        roots.extend(self.named.iter().map(|word| home.join(word)).filter(|path| path.is_file()));

        let (mut found, mut entries) = (Found::default(), 0);
        for root in roots {
            let name = |path: &Path| plain(&path.trim_prefix(&home).to_string_lossy());
            let is_spelled_out =
                root == home || self.named.iter().chain(&self.listed).any(|item| home.join(item) == root);
            let walk = WalkDir::new(&root).follow_links(true).into_iter().filter_entry(|entry| {
                let path = entry.path();
                if entry.depth() == 0 && is_spelled_out {
                    true
                } else if !entry.file_type().is_dir() {
                    !is_scratch_or_figure(path) && !is_config(path)
                } else if is_results(path) || path.canonicalize().ok() == out {
                    found.results.push(path.into());
                    false
                } else {
                    !is_hidden_or_cache(path)
                }
            });
            for entry in walk.flatten() {
                entries += 1;
                ensure!(entries <= MAX_ENTRIES, "{} has over {} files: {HINT}", root.display(), grouped(MAX_ENTRIES));
                if entry.file_type().is_file()
                    && let Ok(metadata) = entry.metadata()
                {
                    found.files.insert(name(entry.path()), metadata.modified()?);
                }
            }
        }
        Ok(found)
    }
}

/// The files and folders that an item of `sources` stands for, of which there must be some.
pub fn expand(home: &Path, item: &str) -> Result<Vec<PathBuf>> {
    let paths = floodlab_game::matching_paths(home, item)?;
    ensure!(!paths.is_empty(), "cannot read {item}: no file matches it (paths are relative to the config)");
    Ok(paths)
}

/// One spelling for `a/b`, `./a/b` and `a//b/`.
pub fn plain(path: &str) -> String {
    PathBuf::from_iter(Path::new(path).components().filter(|part| *part != Component::CurDir)).to_string_lossy().into()
}

/// Whether a program lies in the `bin` of an environment, and so works only there.
pub fn is_installed(program: &Path) -> bool {
    program.parent().is_some_and(|bin| bin.ends_with("bin") && bin.parent().is_some_and(is_environment))
}

fn is_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists() || folder.join("conda-meta").exists()
}

/// Cargo and many other tools mark their caches with `CACHEDIR.TAG`.
fn is_hidden_or_cache(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || CACHES.contains(&&*name) || folder.join("CACHEDIR.TAG").exists() || is_environment(folder)
}

fn is_results(folder: &Path) -> bool {
    ["manifest.json", floodlab_results::CONFIG].iter().all(|name| folder.join(name).exists())
}

fn is_scratch_or_figure(file: &Path) -> bool {
    SCRATCH_ENDINGS.iter().chain(&FIGURE_ENDINGS).any(|ending| file.to_string_lossy().ends_with(ending))
}

fn is_config(file: &Path) -> bool {
    let has_plan = |text: &str| {
        let table = toml::de::DeTable::parse(text);
        table.is_ok_and(|table| ["boards", "solvers"].iter().all(|&key| table.get_ref().contains_key(key)))
    };
    file.extension().is_some_and(|ending| ending == "toml")
        && file.is_file()
        && fs::read(file).is_ok_and(|bytes| has_plan(&encoding_rs::UTF_8.decode(&bytes).0))
}
