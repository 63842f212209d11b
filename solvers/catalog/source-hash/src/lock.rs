//! The packages of `Cargo.lock`.
//!
//! The crates that other projects' packages link depend on features, and so on what else is being built. The lock file
//! is the same for every build.

use std::collections::BTreeSet;
use std::path::Path;

use toml::{Table, Value};

use crate::Result;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Package {
    pub name: String,
    pub version: String,
    /// Its checksum, or its address and commit in git. A local package has none.
    pub origin: Option<String>,
    /// Each is a name, followed by a version if there are several.
    dependencies: Vec<String>,
}

impl Package {
    fn new(entry: &Value) -> Option<Self> {
        let text = |key| Some(entry.get(key)?.as_str()?.to_owned());
        let dependencies = entry.get("dependencies").and_then(Value::as_array).into_iter().flatten();
        Some(Self {
            name: text("name")?,
            version: text("version")?,
            // A registry's address would only tell mirrors apart.
            origin: text("checksum").or(text("source")),
            dependencies: dependencies.filter_map(Value::as_str).map(String::from).collect(),
        })
    }

    fn is(&self, dependency: &str) -> bool {
        dependency.split(' ').zip([&self.name, &self.version]).all(|(wanted, own)| wanted == own)
    }
}

pub fn read(file: &Path) -> Result<Vec<Package>> {
    let lock: Table = toml::from_slice(&crate::read(file)?)?;
    Ok(lock.get("package").and_then(Value::as_array).into_iter().flatten().filter_map(Package::new).collect())
}

/// The package `root` and all that it depends on.
pub fn closure<'p>(
    packages: &'p [Package],
    root: &str,
    is_linked: impl Fn(&str) -> bool,
) -> Result<BTreeSet<&'p Package>> {
    let mut waiting = vec![packages.iter().find(|package| package.is(root)).ok_or("it is not in Cargo.lock")?];
    let mut found = BTreeSet::new();
    while let Some(package) = waiting.pop() {
        if found.insert(package) {
            let listed = package.dependencies.iter().flat_map(|name| packages.iter().filter(|other| other.is(name)));
            // For a local package, the list also has what only its tests use.
            waiting.extend(listed.filter(|other| package.origin.is_some() || is_linked(&other.name)));
        }
    }
    Ok(found)
}
