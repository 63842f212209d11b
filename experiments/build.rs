//! Records how floodlab is built, for the manifest of a results folder.

use std::env;
use std::error::Error;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let rustc = Command::new(env::var("RUSTC")?).arg("--version").output()?.stdout;
    println!("cargo::rustc-env=FLOODLAB_RUSTC={}", String::from_utf8(rustc)?.trim());
    println!("cargo::rustc-env=FLOODLAB_TARGET={}", env::var("TARGET")?);
    println!("cargo::rustc-env=FLOODLAB_PROFILE={}", env::var("PROFILE")?);
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
