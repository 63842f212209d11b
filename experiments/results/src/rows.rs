//! Files of rows, read and rewritten so that no row is lost even if other processes do the same at once.
//!
//! A file of rows is never overwritten. It is removed only by a process that has read all of it, and has since put
//! those rows in a newer file.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::{ByteRecord, ReaderBuilder, WriterBuilder};
use floodlab_core::Fingerprint;

use crate::Run;
use crate::files::{cannot_write, draft, header, if_there, unique_name};

/// What a file held when it was read.
#[derive(Clone, Copy, PartialEq)]
pub struct Seen {
    rows: Fingerprint,
    /// Whether it ends with a line end, so that no row is torn.
    pub is_ended: bool,
    pub has_our_columns: bool,
}

/// Shows each row with its offset, apart from a torn last one. `None` if there is no such file.
pub fn read(path: &Path, mut visit: impl FnMut(Run, u64, Fingerprint)) -> Result<Option<Seen>> {
    let mut attempt = || {
        let Some(mut file) = if_there(File::open(path))? else { return Ok(None) };
        let (length, mut last) = (file.metadata()?.len(), [0]);
        file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
        let is_ended = file.read(&mut last)? == 1 && b"\r\n".contains(&last[0]);
        file.rewind()?;

        let mut reader = ReaderBuilder::new().flexible(true).from_reader(file.take(length));
        let (columns, mut record) = (Columns::of(reader.byte_headers()?)?, ByteRecord::new());
        let (mut rows, mut byte) = (Fingerprint::of("rows"), reader.position().byte());
        while reader.read_byte_record(&mut record)? {
            let (row, end) = (columns.parse(&record), reader.position().byte());
            if !is_ended && end == length && !row.as_ref().is_ok_and(|row| is_whole(row, &record)) {
                break;
            }
            let row = row?;
            let identity = row.identity();
            rows = rows.join(identity);
            visit(row, std::mem::replace(&mut byte, end), identity);
        }
        anyhow::Ok(Some(Seen { rows, is_ended, has_our_columns: columns.are_ours }))
    };
    attempt().with_context(|| format!("cannot read {} (delete a damaged line to repeat its run)", path.display()))
}

/// The header of a file of rows.
pub struct Columns {
    names: ByteRecord,
    /// Whether they are the fields of [`Run`] in order, which are read faster by place than by name.
    are_ours: bool,
}

impl Columns {
    pub fn of(names: &ByteRecord) -> Result<Self> {
        Ok(Self { names: names.clone(), are_ours: names.iter().eq(header::<Run>()?.split(',').map(str::as_bytes)) })
    }

    pub fn parse(&self, record: &ByteRecord) -> Result<Run> {
        let line = record.position().map_or(0, csv::Position::line);
        ensure!(record.len() == self.names.len(), "line {line} has {} fields, not {}", record.len(), self.names.len());
        Ok(record.deserialize((!self.are_ours).then_some(&self.names))?)
    }
}

/// A row is written with its solver's fingerprint last, and that has a fixed length.
fn is_whole(row: &Run, record: &ByteRecord) -> bool {
    row.solver_fingerprint.is_some_and(|last| record.iter().any(|field| field == last.to_string().as_bytes()))
}

/// Takes the rows for a new file.
pub type Sink<'a> = &'a mut dyn FnMut(Run) -> Result<()>;

/// Makes `path` hold the rows that `fill` gives, in place of those that were `seen` there.
///
/// If another process has written to `path` in the meantime, one of the two files is left in `spares`, to be merged.
pub fn publish(path: &Path, seen: Option<Seen>, spares: &Path, fill: impl FnOnce(Sink) -> Result<()>) -> Result<()> {
    let attempt = || {
        let new = draft(path.parent().unwrap_or(path), |file| {
            writeln!(file, "{}", header::<Run>()?)?;
            let mut writer = WriterBuilder::new().has_headers(false).from_writer(file);
            fill(&mut |row| Ok(writer.serialize(row)?))?;
            Ok(writer.flush()?)
        })?;
        let spare = || fs::create_dir_all(spares).map(|()| spares.join(format!("{}.csv", unique_name())));
        let old = path.exists().then(spare).transpose()?;
        if let Some(old) = &old {
            if_there(fs::rename(path, old))?;
        }
        if let Err(refusal) = new.persist_noclobber(path) {
            // Some file systems can only rename by overwriting, and then the locks are all that there is.
            refusal.file.persist(if path.exists() { spare()? } else { path.into() })?;
        }
        if let Some(old) = old
            && read(&old, |_, _, _| ())? == seen
        {
            if_there(fs::remove_file(old))?;
        }
        anyhow::Ok(())
    };
    attempt().with_context(|| cannot_write(path))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::list;

    #[test]
    fn rows_that_came_after_the_reading_are_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let (path, spares) = (folder.path().join("runs.csv"), folder.path().join("spares"));
        let write = |seen, solver: &str| {
            publish(&path, seen, &spares, |add| add(Run { solver: solver.into(), ..Run::default() })).unwrap();
        };
        write(None, "first");
        let seen = read(&path, |_, _, _| ()).unwrap();
        write(seen, "quick");
        write(seen, "slow");
        let mut solvers = Vec::new();
        for file in list(&spares, "csv").unwrap().iter().chain([&path]) {
            read(file, |row, _, _| solvers.push(row.solver)).unwrap();
        }
        assert_eq!(solvers, ["quick", "slow"]);
    }
}
