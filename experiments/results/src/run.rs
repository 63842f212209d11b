//! A row of `runs.csv`.

use floodlab_core::text::spreadsheet;
use floodlab_core::{Fingerprint, Status};
use serde::{Deserialize, Serialize};

use crate::Trace;

/// One solver's checked result on one board. No field holds a line end, so a run is one line of a file.
///
/// A new column needs a default, for the folders that lack it. An unknown one is refused, as rewriting would lose it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "docs/results.md describes the columns")]
pub struct Run {
    pub board: String,
    pub puzzle: String,
    pub variant: String,
    pub width: usize,
    pub height: usize,
    pub colors: usize,
    pub solver: String,
    pub status: Status,
    pub length: Option<usize>,
    #[serde(with = "spreadsheet")]
    pub moves: String,
    pub lower_bound: usize,
    pub nodes: Option<u64>,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: usize,
    #[serde(with = "spreadsheet")]
    pub error: String,
    pub jobs: usize,
    pub memory_limit_bytes: Option<usize>,
    #[serde(default, with = "spreadsheet")]
    pub family: String,
    #[serde(default)]
    pub repetition: u32,
    pub seed: Option<u32>,
    #[serde(default)]
    pub metrics: String,
    #[serde(default)]
    pub trace: Trace,
    pub board_fingerprint: Option<Fingerprint>,
    pub solver_fingerprint: Option<Fingerprint>,
}

impl Run {
    /// What the copies of a row share, whatever their columns, board ids and families. Its times tell it from a repeat.
    pub(crate) fn identity(&self) -> Fingerprint {
        let board = self.board_fingerprint.unwrap_or_else(|| Fingerprint::of(&self.board));
        let made_from = self.solver_fingerprint.into_iter().fold(board, Fingerprint::join);
        let (length, times) = (self.length.unwrap_or(0), [self.cpu_seconds, self.wall_seconds].map(f64::to_bits));
        let counts = [self.status as usize, length, self.lower_bound, self.peak_bytes].map(|count| count as u64);
        let draw = [u64::from(self.repetition) << 32 | u64::from(self.seed.unwrap_or(0))];
        let texts = made_from.and(&self.solver).and(&self.moves).and(&self.error);
        counts.into_iter().chain(times).chain(draw).chain(self.nodes).fold(texts, Fingerprint::and_number)
    }

    /// Whether the solver crashed or gave a wrong answer.
    pub fn failed(&self) -> bool {
        matches!(self.status, Status::Crashed | Status::Invalid)
    }
}
