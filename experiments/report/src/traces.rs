//! `traces.csv`: a row for each improvement. It is written as the runs are read, since it may not fit in memory.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use floodlab_core::text::spreadsheet::guarded;
use floodlab_results::{Improvement, Run};

use crate::dataset::improvements;

const HEADER: &str = "board,solver,repetition,seconds,length,lower_bound,family\n";

pub struct Traces {
    path: PathBuf,
    /// Opened late, so that no file is made in what turns out to be no results folder.
    file: Option<BufWriter<File>>,
}

impl Traces {
    pub fn new(dir: &Path) -> Self {
        Self { path: dir.join("traces.csv"), file: None }
    }

    /// The names are quoted once for all the rows of a run, which a CSV writer would do for each.
    pub fn add(&mut self, run: &Run) -> Result<()> {
        let [family, board, solver] = [&run.family, &run.board, &run.solver].map(|name| cell(name));
        let names = format!("{board},{solver},{}", run.repetition);
        self.write(|file| {
            improvements(run).try_for_each(|Improvement { seconds, length, lower_bound }| match length {
                Some(length) => writeln!(file, "{names},{seconds:?},{length},{lower_bound},{family}"),
                None => writeln!(file, "{names},{seconds:?},,{lower_bound},{family}"),
            })
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(Write::flush)
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
        let attempt = || match &mut self.file {
            Some(file) => write(file),
            None => {
                let file = self.file.insert(BufWriter::with_capacity(1 << 16, File::create(&self.path)?));
                file.write_all(HEADER.as_bytes()).and_then(|()| write(file))
            }
        };
        attempt().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn cell(text: &str) -> String {
    let text = guarded(text);
    if text.contains([',', '"', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
