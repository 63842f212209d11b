//! Builds a small workspace with Cargo, edits it, and sees which hashes change.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// The program prints the hashes of `solver` and `other`. The solver uses `middle`, which uses `base`.
struct Checkout(TempDir);

impl Checkout {
    fn new() -> Self {
        let checkout = Self(TempDir::with_prefix("with space ").unwrap());
        let own_folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let uses = |name| format!("{name}.path = '../{name}'\n");
        checkout.write("Cargo.toml", "workspace = { resolver = '3', members = ['program'] }");
        checkout.package("base", "", "");
        checkout.package("middle", &uses("base"), "pub use base;");
        checkout.package("other", "", "");
        let dependencies = uses("middle") + "[dev-dependencies]\n" + &uses("other");
        checkout.package("solver", &dependencies, "pub use middle; pub const DATA: &str = include_str!(\"../data\");");
        checkout.write("solver/data", "");
        let dependencies = format!("floodlab-source-hash.path = {own_folder:?}\n") + &uses("solver") + &uses("other");
        checkout.package("program", &dependencies, "");
        let main = "use floodlab_source_hash::source_hash;
            fn main() { print!(\"{} {}\", source_hash!(solver), source_hash!(other)) }";
        checkout.write("program/src/main.rs", main);
        // Offline, only the versions that this project locks are sure to be there.
        let lock = own_folder.ancestors().map(|folder| folder.join("Cargo.lock")).find(|file| file.exists());
        fs::copy(lock.unwrap(), checkout.0.path().join("Cargo.lock")).unwrap();
        checkout
    }

    fn package(&self, name: &str, dependencies: &str, code: &str) {
        let manifest = format!("package = {{ name = '{name}', edition = '2024' }}\n[dependencies]\n{dependencies}");
        self.write(&format!("{name}/Cargo.toml"), &manifest);
        self.write(&format!("{name}/src/lib.rs"), code);
    }

    fn write(&self, file: &str, content: &str) {
        let file = self.0.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }

    fn hashes(&self, cargo_arguments: &[&str]) -> [u64; 2] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--target-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/source-hash")]);
        let output = cargo.args(cargo_arguments).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let hashes = str::from_utf8(&output.stdout).unwrap().split(' ').map(|hash| hash.parse().unwrap());
        hashes.collect::<Vec<_>>().try_into().unwrap()
    }
}

#[test]
fn a_hash_changes_with_what_the_crate_is_built_from_and_with_nothing_else() {
    let checkout = Checkout::new();
    let first = checkout.hashes(&[]);
    let optimized = checkout.hashes(&["--config", "profile.dev.opt-level=1"]);
    assert!(optimized[0] != first[0] && optimized[1] != first[1]);

    // The optimized build stays in the target folder, and never hears of the new module.
    checkout.write("base/src/module.rs", "");
    let mut before = first;
    for (file, content, changes) in [
        ("solver/data", "edited", [true, false]),
        ("base/src/lib.rs", "mod module;", [true, false]),
        ("base/src/module.rs", "// Edited.", [true, false]),
        ("base/Cargo.toml", "package = { name = 'base', edition = '2024' } # Edited.", [true, false]),
        ("other/src/lib.rs", "// Edited.", [false, true]),
        ("program/src/lib.rs", "// Edited.", [false, false]),
    ] {
        checkout.write(file, content);
        let after = checkout.hashes(&[]);
        assert_eq!([0, 1].map(|index| after[index] != before[index]), changes, "{file}");
        before = after;
    }

    assert_eq!(Checkout::new().hashes(&[]), first, "elsewhere, with the same target folder");
}
