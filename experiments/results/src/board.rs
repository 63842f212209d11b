//! A row of `boards.csv`.

use floodlab_core::Fingerprint;
use floodlab_core::text::spreadsheet;
use serde::{Deserialize, Serialize};

/// The columns that a board of any puzzle has. Those of its own puzzle follow them in the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/results.md describes the columns")]
pub struct BoardRow {
    pub board: String,
    pub puzzle: String,
    pub variant: String,
    pub width: usize,
    pub height: usize,
    pub colors: usize,
    /// The id without its variant, which all variants of one start share.
    #[serde(default)]
    pub origin: String,
    /// The id of the board that this one is with one rule lifted.
    #[serde(default)]
    pub relaxes: Option<String>,
    #[serde(default)]
    pub stated_optimum: Option<usize>,
    #[serde(default, with = "spreadsheet")]
    pub family: String,
    #[serde(default)]
    pub best_known: Option<usize>,
    #[serde(default)]
    pub known_lower_bound: Option<usize>,
    #[serde(with = "spreadsheet")]
    pub palette: String,
    pub fingerprint: Fingerprint,
}
