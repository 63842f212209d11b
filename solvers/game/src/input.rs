//! The files that users bring.

use std::fs::File;
use std::io::{Read, stdin};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use floodlab_core::text::{one_line, spreadsheet};

const MAX_INPUT: ByteSize = ByteSize::mib(100);

/// A file of boards or solutions.
pub struct Input {
    /// What to call it in messages and in the ids of its boards.
    pub label: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads the file `name` in `folder`, or standard input for `-`.
    pub fn read(folder: &Path, name: &Path) -> Result<Self> {
        let path = folder.join(name);
        let (label, bytes) = if path == Path::new("-") {
            ("stdin".into(), read_limited(stdin(), MAX_INPUT))
        } else {
            (one_line(&name.to_string_lossy()), read_file(&path, MAX_INPUT))
        };
        Ok(Self { label, bytes: bytes.with_context(|| format!("cannot read {}", path.display()))? })
    }

    /// The id of its board with this number, from 1.
    pub fn id(&self, number: usize) -> String {
        format!("{}{}#{number}", if spreadsheet::needs_guard(&self.label) { "./" } else { "" }, self.label)
    }
}

/// Reads a file of at most `limit`.
pub fn read_file(path: &Path, limit: ByteSize) -> Result<Vec<u8>> {
    read_limited(File::open(path)?, limit)
}

fn read_limited(input: impl Read, limit: ByteSize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit.as_u64() + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit.as_u64(), "it is over the limit of {limit}");
    Ok(bytes)
}
