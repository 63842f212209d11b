//! The rows that tell how good each first move is.

use floodlab_core::Status;
use floodlab_core::text::spreadsheet;
use floodlab_results::Run;
use serde::Serialize;

/// The column that such a row has beside those of its [`Run`].
#[derive(Serialize)]
pub struct FirstMove {
    /// As people read it.
    #[serde(with = "spreadsheet")]
    pub first_move: String,
}

impl FirstMove {
    /// Turns the row of the position after this move into one of the board before it.
    pub fn before(&self, row: Run) -> Run {
        let moves = match row.length {
            None => String::new(),
            Some(0) => self.first_move.clone(),
            Some(_) => format!("{} {}", self.first_move, row.moves),
        };
        let lower_bound = row.lower_bound + usize::from(row.status != Status::Unsolvable);
        Run { moves, length: row.length.map(|length| length + 1), lower_bound, ..row }
    }
}
