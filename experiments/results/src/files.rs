//! Ways to write and read files that survive being killed at any moment.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use serde::Serialize;
use tempfile::{Builder, NamedTempFile};

/// The names of a type's columns, as the first line of a file has them.
pub fn header<T: Default + Serialize>() -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(T::default())?;
    Ok(String::from_utf8(writer.into_inner()?)?.lines().take(1).collect())
}

/// Writes a hidden file in `folder`, which vanishes unless it is given a name.
pub fn draft(folder: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Unlike the default, this leaves it to the umask who may read the file.
    let draft = Builder::new().prefix(".draft-").make_in(folder, |path| File::create_new(path))?;
    let mut file = BufWriter::new(draft.as_file());
    write(&mut file)?;
    file.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    Ok(draft)
}

/// Writes a file whole or not at all.
pub fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let attempt = || anyhow::Ok(draft(path.parent().unwrap_or(path), write)?.into_temp_path().persist(path)?);
    attempt().with_context(|| cannot_write(path))
}

/// Gives a file this content, and leaves it alone if it has it.
pub fn update(path: &Path, content: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == content) {
        return Ok(());
    }
    replace(path, |file| Ok(file.write_all(content)?))
}

/// A name that no other process makes. Later ones sort after earlier ones.
pub fn unique_name() -> String {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    format!("{now}-{:016x}", RandomState::new().hash_one(std::process::id()))
}

/// The files of `folder` that have this extension, by name.
pub fn list(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let paths: Option<BTreeSet<PathBuf>> =
        if_there(paths).with_context(|| format!("cannot read {}", folder.display()))?;
    Ok(paths.into_iter().flatten().filter(|path| path.extension().is_some_and(|end| end == extension)).collect())
}

/// `None` if the file is not there, as when another process has just merged it.
pub fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// Opens a file to add to it, and makes it if there is none.
pub fn open(path: &Path) -> Result<File> {
    let file = create_parent(path).and_then(|()| File::options().read(true).append(true).create(true).open(path));
    file.with_context(|| cannot_write(path))
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
