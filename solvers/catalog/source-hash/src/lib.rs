//! Hashes a crate's source together with all that it depends on.
//!
//! The hashes let a resumed experiment run an edited solver again, and leave the other solvers' rows alone.

mod lock;
mod rustc;

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use proc_macro::TokenStream;

use crate::rustc::Rustc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// `source_hash!(floodlab_astar)` is a constant `u64` for that direct dependency of the calling crate.
///
/// It covers the dependency and all that is linked into it: for a local crate the files that the compiler read, its
/// `Cargo.toml` and its `build.rs`, and for any other its entry in `Cargo.lock`. It also covers the compiler's version
/// and the calling crate's code generation options. It does not depend on where the checkout is.
#[proc_macro]
pub fn source_hash(dependency: TokenStream) -> TokenStream {
    let code = match Rustc::running() {
        Some(rustc) => expand(&rustc, &dependency.to_string())
            .unwrap_or_else(|error| format!("compile_error!({:?})", format!("cannot hash `{dependency}`: {error}"))),
        // An editor expands macros without a compiler.
        None => "0_u64".into(),
    };
    code.parse().expect("the code is Rust")
}

fn expand(rustc: &Rustc, dependency: &str) -> Result<String> {
    // This hasher may change only with the compiler, and then the hash changes anyway.
    let mut hasher = DefaultHasher::new();
    (rustc.version()?, rustc.code_options()).hash(&mut hasher);

    let (root, crates) = rustc.linked_crates(dependency)?;
    let lock_file = nearest("Cargo.lock", Path::new(&env::var("CARGO_MANIFEST_DIR")?))?;
    let packages = lock::read(&lock_file)?;
    let mut watched = vec![&lock_file];
    for package in lock::closure(&packages, &root, |name| crates.contains_key(name))? {
        (&package.name, &package.version, &package.origin).hash(&mut hasher);
        if let (None, Some(local)) = (&package.origin, crates.get(&package.name)) {
            let script = Some(local.manifest.with_file_name("build.rs")).filter(|script| script.exists());
            for file in local.sources.iter().chain([&local.manifest]).chain(&script) {
                read(file)?.hash(&mut hasher);
            }
            watched.push(&local.manifest);
        }
    }
    // Cargo compiles the caller again when a source changes, but must be told of these files.
    let includes: String = watched.iter().map(|file| format!("const _: &[u8] = include_bytes!({file:?});")).collect();
    Ok(format!("{{ {includes} {}_u64 }}", hasher.finish()))
}

/// The file of this name in `place` or the nearest folder above it.
fn nearest(name: &str, place: &Path) -> Result<PathBuf> {
    let found = place.ancestors().map(|folder| folder.join(name)).find(|file| file.exists());
    Ok(found.ok_or_else(|| format!("there is no {name} above {}", place.display()))?)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?)
}
