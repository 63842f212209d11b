//! Ways to write and read files that survive being killed at any moment.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Take, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::Run;

/// The names of a type's columns, as the first line of a file has them.
pub fn header<T: Default + Serialize>() -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(T::default())?;
    Ok(String::from_utf8(writer.into_inner()?)?.lines().take(1).collect())
}

/// Writes a file whole or not at all. The caller holds the folder's edit lock.
pub fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let draft = path.with_file_name(".draft");
    let attempt = || -> Result<()> {
        create_parent(path)?;
        let mut file = BufWriter::new(File::create(&draft)?);
        write(&mut file)?;
        file.into_inner()?.sync_all()?;
        Ok(fs::rename(&draft, path)?)
    };
    attempt().inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| cannot_write(path))
}

/// Opens a file to add to it, and makes it if there is none.
pub fn open(path: &Path) -> Result<File> {
    let file = create_parent(path).and_then(|()| File::options().read(true).append(true).create(true).open(path));
    file.with_context(|| cannot_write(path))
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The length of a file without a torn last line.
pub fn whole_length(mut file: &File) -> io::Result<u64> {
    let mut block = [0; 4096];
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = file.seek(SeekFrom::Start(end.saturating_sub(block.len() as u64)))?;
        let block = &mut block[..(end - start) as usize];
        file.read_exact(block)?;
        if let Some(last) = block.iter().rposition(|byte| b"\r\n".contains(byte)) {
            return Ok(start + last as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}

/// Reads the whole lines of a CSV file, which another process may be adding to.
pub fn read_whole_lines(path: &Path) -> io::Result<csv::Reader<Take<File>>> {
    let mut file = File::open(path)?;
    let length = whole_length(&file)?;
    file.rewind()?;
    Ok(csv::Reader::from_reader(file.take(length)))
}

/// A file of rows that grows by one row at a time.
pub struct Journal {
    path: PathBuf,
    /// Gone after a failed write, as a later row would be joined to the torn one.
    writer: Option<csv::Writer<File>>,
}

impl Journal {
    /// Continues `file` after its last whole line.
    pub(crate) fn new(path: PathBuf, file: File) -> Result<Self> {
        let length = whole_length(&file)?;
        file.set_len(length).with_context(|| cannot_write(&path))?;
        if length == 0 {
            writeln!(&file, "{}", header::<Run>()?).with_context(|| cannot_write(&path))?;
        }
        Ok(Self { path, writer: Some(csv::WriterBuilder::new().has_headers(false).from_writer(file)) })
    }

    /// Writes a row through to the file.
    pub fn append(&mut self, row: &Run) -> Result<()> {
        let mut writer = self.writer.take().with_context(|| cannot_write(&self.path))?;
        writer.serialize(row).and_then(|()| Ok(writer.flush()?)).with_context(|| cannot_write(&self.path))?;
        self.writer = Some(writer);
        Ok(())
    }

    /// Waits until the rows are on the disk.
    pub fn sync(&self) -> Result<()> {
        self.writer.iter().try_for_each(|writer| writer.get_ref().sync_all()).with_context(|| cannot_write(&self.path))
    }
}
