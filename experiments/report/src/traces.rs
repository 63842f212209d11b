//! `traces.csv`: a row for each improvement. It is written as the runs are read, since it may not fit in memory.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use floodlab_core::text::spreadsheet::guarded;
use floodlab_results::Run;

use crate::dataset::improvements;

const COLUMNS: [&str; 6] = ["board", "solver", "repetition", "seconds", "length", "lower_bound"];

pub struct Traces {
    path: PathBuf,
    /// Opened late, so that no file is made in what turns out to be no results folder.
    writer: Option<csv::Writer<File>>,
}

impl Traces {
    pub fn new(dir: &Path) -> Self {
        Self { path: dir.join("traces.csv"), writer: None }
    }

    pub fn add(&mut self, run: &Run) -> Result<()> {
        let (board, solver) = (guarded(&run.board), guarded(&run.solver));
        self.write(|writer| {
            improvements(run).try_for_each(|point| {
                writer.serialize((&board, &solver, run.repetition, point.seconds, point.length, point.lower_bound))
            })
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(|writer| Ok(writer.flush()?))
    }

    fn write(&mut self, write: impl FnOnce(&mut csv::Writer<File>) -> csv::Result<()>) -> Result<()> {
        let attempt = || match &mut self.writer {
            Some(writer) => write(writer),
            None => {
                let writer = csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_path(&self.path)?;
                let writer = self.writer.insert(writer);
                writer.write_record(COLUMNS).and_then(|()| write(writer))
            }
        };
        attempt().with_context(|| format!("cannot write {}", self.path.display()))
    }
}
