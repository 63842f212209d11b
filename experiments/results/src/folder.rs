//! Reads a results folder, and changes nothing in it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use csv::StringRecord;
use floodlab_core::Fingerprint;
use serde::de::DeserializeOwned;

use crate::ledger::Ledger;
use crate::{BOARDS, BoardRow, CONFIG, FORMAT, Manifest, RUNS, Run, Standing, migrate};

/// A results folder of any released format, seen as one of the current format.
pub struct Folder {
    /// Where it is.
    pub path: PathBuf,
    /// What was planned, and where it ran.
    pub manifest: Manifest,
    /// The text of its config.
    pub config: String,
}

impl Folder {
    /// Reads the manifest and the config.
    pub fn open(path: &Path) -> Result<Self> {
        let (mut manifest, config) = (Manifest::require(path)?, path.join(CONFIG));
        let config = fs::read_to_string(&config).with_context(|| format!("cannot read {}", config.display()))?;
        if manifest.puzzles.is_empty() {
            let mut puzzle = None;
            for_each_board(path, |board, _| {
                puzzle.get_or_insert(board.puzzle);
                Ok(())
            })?;
            let puzzle = puzzle.with_context(|| format!("{} has no boards", path.join(BOARDS).display()))?;
            migrate::manifest(&mut manifest, &puzzle)?;
        }
        Ok(Self { path: path.into(), manifest, config })
    }

    /// Shows each row of `runs.csv`. After a [`merge`](crate::merge), those are all the runs of the plan.
    pub fn for_each_run(&self, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let names = self.board_names()?;
        for_each_row(&self.path.join(RUNS), |run, _, _| visit(names.apply(run)))
    }

    /// Shows each finished run with its number in the plan, those of unmerged shards included, and says what is left.
    pub fn for_each_planned_run(&self, mut visit: impl FnMut(usize, Run)) -> Result<Standing> {
        let (names, ledger) = (self.board_names()?, Ledger::read(&self.path, &self.manifest, |_| true)?);
        ledger.for_each_current(|run, row| {
            visit(run, names.apply(row));
            Ok(())
        })?;
        Ok(ledger.standing())
    }

    /// Shows each board, in the order of the plan.
    pub fn for_each_board(&self, mut visit: impl FnMut(BoardRow) -> Result<()>) -> Result<()> {
        self.for_each_board_with_columns(|board, _| visit(board))
    }

    /// Also shows the name and the text of each of a board's columns, those of its own puzzle included.
    pub fn for_each_board_with_columns(
        &self,
        visit: impl FnMut(BoardRow, &mut dyn Iterator<Item = (&str, &str)>) -> Result<()>,
    ) -> Result<()> {
        for_each_board(&self.path, visit)
    }

    /// The rows of an earlier format may call their boards by earlier names.
    fn board_names(&self) -> Result<BoardNames> {
        if self.manifest.format < FORMAT { BoardNames::read(&self.path) } else { Ok(BoardNames::default()) }
    }
}

/// The id and the variant of each board, by its fingerprint.
#[derive(Default)]
struct BoardNames(HashMap<Fingerprint, (String, String)>);

impl BoardNames {
    fn read(folder: &Path) -> Result<Self> {
        let mut names = HashMap::new();
        for_each_board(folder, |board, _| {
            names.insert(board.fingerprint, (board.board, board.variant));
            Ok(())
        })?;
        Ok(Self(names))
    }

    fn apply(&self, mut row: Run) -> Run {
        if let Some(name) = row.board_fingerprint.and_then(|board| self.0.get(&board)) {
            (row.board, row.variant) = name.clone();
        }
        row
    }
}

pub(crate) fn for_each_board(
    folder: &Path,
    mut visit: impl FnMut(BoardRow, &mut dyn Iterator<Item = (&str, &str)>) -> Result<()>,
) -> Result<()> {
    for_each_row(&folder.join(BOARDS), |mut board, header, record| {
        migrate::board(&mut board, |name| record.get(header.iter().position(|column| column == name)?));
        visit(board, &mut header.iter().zip(record))
    })
}

fn for_each_row<T: DeserializeOwned>(
    path: &Path,
    mut visit: impl FnMut(T, &StringRecord, &StringRecord) -> Result<()>,
) -> Result<()> {
    let mut read = || {
        let mut reader = csv::Reader::from_path(path)?;
        let (header, mut record) = (reader.headers()?.clone(), StringRecord::new());
        while reader.read_record(&mut record)? {
            let line = record.position().map_or(0, csv::Position::line);
            visit(record.deserialize(Some(&header))?, &header, &record).with_context(|| format!("line {line}"))?;
        }
        anyhow::Ok(())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
