//! The files that a folder or a glob stands for, and what was read from them.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use floodlab_core::text::{counted, grouped};
use glob::Pattern;

/// With more files than this, those that read alike share a line.
const MAX_LINES: usize = 5;

/// The path `item` in `folder` if it exists, and else the paths that match it as a glob.
pub fn matching_paths(folder: &Path, item: &str) -> Result<Vec<PathBuf>> {
    if folder.join(item).exists() {
        return Ok(vec![folder.join(item)]);
    }
    let pattern = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(item);
    let paths = glob::glob(&pattern.to_string_lossy()).map_err(|error| anyhow::anyhow!("{item}: {}", error.msg))?;
    Ok(paths.flatten().collect())
}

/// The files that `name` stands for, in natural order and, like it, relative to `folder`.
///
/// A folder stands for the files directly in it, and a glob for what it matches, both without hidden files. Any other
/// name stands for itself, whether it exists or not.
pub fn files_of(folder: &Path, name: &Path) -> Result<Vec<PathBuf>> {
    let list = || -> Result<_> {
        let mut matches = vec![name.to_owned()];
        if let Some(glob) = name.to_str().filter(|text| text.contains(['*', '?', '[']) && !folder.join(name).exists()) {
            let home = if name.is_relative() { folder.join(".").canonicalize()? } else { PathBuf::new() };
            matches = matching_paths(&home, glob)?;
            matches.iter_mut().for_each(|path| *path = path.trim_prefix(&home).into());
            matches.retain(|path| hidden_parts(path) <= hidden_parts(name));
        }
        let mut files = Vec::new();
        for path in matches {
            if !folder.join(&path).is_dir() {
                files.push(path);
                continue;
            }
            for entry in folder.join(&path).read_dir()? {
                let entry = entry?;
                if hidden_parts(entry.file_name().as_ref()) == 0 && entry.path().is_file() {
                    files.push(path.join(entry.file_name()));
                }
            }
        }
        ensure!(!files.is_empty(), "no file matches it or lies directly in it");
        alphanumeric_sort::sort_path_slice(&mut files);
        Ok(files)
    };
    list().with_context(|| format!("cannot read {}", name.display()))
}

fn hidden_parts(path: &Path) -> usize {
    let is_hidden = |part: &Component| matches!(part, Component::Normal(name) if name.as_encoded_bytes()[0] == b'.');
    path.components().filter(is_hidden).count()
}

/// Each file's label and its [description](crate::Reading::description).
#[derive(Default)]
pub struct FilesRead(pub Vec<(String, String)>);

impl FilesRead {
    /// A few lines that tell a user how the files were understood.
    pub fn lines(&self) -> Vec<String> {
        let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
        let mut others = 0;
        for (label, description) in &self.0 {
            match groups.iter().position(|group| self.0.len() > MAX_LINES && group.0 == description) {
                Some(index) => groups[index].1.push(label),
                None if groups.len() < MAX_LINES => groups.push((description, vec![label])),
                None => others += 1,
            }
        }
        let line = |(description, labels): &(&str, Vec<&str>)| match labels[..] {
            [first, .., last] => {
                format!("Read {description} from each of {} files, {first} to {last}", grouped(labels.len()))
            }
            _ => format!("Read {description} from {}", labels[0]),
        };
        let rest = (others > 0).then(|| format!("Read {}", counted(others, "more file")));
        groups.iter().map(line).chain(rest).collect()
    }
}
