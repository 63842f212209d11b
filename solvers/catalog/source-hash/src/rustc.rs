//! What the running compiler's command line tells of the build.

use std::collections::{HashMap, HashSet};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use toml::Table;

use crate::{Result, nearest, read};

/// Options that name places, or belong to the calling crate alone.
const INCIDENTAL: [&str; 6] = ["extra-filename=", "feature=", "incremental=", "link-arg", "linker=", "metadata="];

/// The hexadecimal digits of the tag in `NAME-TAG.d`, by which Cargo tells the builds of a crate apart.
const TAG_DIGITS: usize = 16;

pub struct Rustc {
    arguments: Vec<String>,
}

/// A crate that has been compiled.
pub struct Crate {
    pub manifest: PathBuf,
    /// The files that the compiler read.
    pub sources: Vec<PathBuf>,
}

impl Rustc {
    pub fn running() -> Option<Self> {
        let arguments: Vec<String> = env::args_os().map(|argument| argument.to_string_lossy().into()).collect();
        arguments.iter().any(|argument| argument == "--crate-name").then_some(Self { arguments })
    }

    pub fn version(&self) -> Result<Vec<u8>> {
        Ok(Command::new(env::current_exe()?).arg("--version").output()?.stdout)
    }

    /// The options that shape the code, whether from the profile or from `RUSTFLAGS`.
    pub fn code_options(&self) -> Vec<&str> {
        let options = ["-C", "--codegen", "-Z", "--cfg"].into_iter().flat_map(|flag| self.values(flag));
        let optimize = self.arguments.iter().map(String::as_str).filter(|&argument| argument == "-O");
        options.filter(|option| !INCIDENTAL.iter().any(|start| option.starts_with(start))).chain(optimize).collect()
    }

    /// The package of a direct dependency, and by their packages its crate and all that are linked into it.
    pub fn linked_crates(&self, dependency: &str) -> Result<(String, HashMap<String, Crate>)> {
        let library = self.values("--extern").find_map(|value| value.strip_prefix(dependency)?.strip_prefix('='));
        let library = Path::new(library.ok_or("it is not a dependency of this crate")?);
        let name = library.file_stem().unwrap_or_default().to_string_lossy().replacen("lib", "", 1);
        let (root, own) = compiled(&library.with_file_name(name + ".d"))?;
        let mut crates = HashMap::from([(root.clone(), own)]);

        // The folders also hold other builds. A library has the tags of those that it was built with, as text.
        let content = read(library)?;
        let content = String::from_utf8_lossy(&content);
        let tags: HashSet<&str> = content.split('-').filter_map(|rest| rest.get(..TAG_DIGITS)).collect();
        for folder in self.values("-L").filter_map(|value| value.strip_prefix("dependency=")) {
            for file in fs::read_dir(folder)? {
                let file = file?.path();
                let tag = file.to_str().and_then(|file| file.strip_suffix(".d")?.rsplit('-').next());
                if tag.is_some_and(|tag| tags.contains(tag)) {
                    crates.extend([compiled(&file)?]);
                }
            }
        }
        Ok((root, crates))
    }

    /// The values of a flag, each in the same argument or the next.
    fn values(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.arguments.iter().enumerate().filter_map(move |(index, argument)| match argument.strip_prefix(flag)? {
            "" => self.arguments.get(index + 1).map(String::as_str),
            value => Some(value.trim_start_matches('=')),
        })
    }
}

/// The package and crate of a dep-info file. That is a makefile with an empty rule for each source, the root first.
fn compiled(dep_info: &Path) -> Result<(String, Crate)> {
    let rules = String::from_utf8(read(dep_info)?)?;
    let sources = rules.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.strip_suffix(':'));
    // Cargo compiles all of a workspace from one folder, so a relative path starts from the current one.
    let sources: Vec<_> = sources.map(|file| Ok(path::absolute(file.replace("\\ ", " "))?)).collect::<Result<_>>()?;
    let manifest = nearest("Cargo.toml", sources.first().ok_or("a crate has no source")?)?;
    let table: Table = toml::from_slice(&read(&manifest)?)?;
    let package = table.get("package").and_then(|package| package.get("name")?.as_str());
    let package = package.ok_or_else(|| format!("{} names no package", manifest.display()))?;
    Ok((package.into(), Crate { manifest, sources }))
}
