//! A Flood-It board as cells.

use std::ops::Deref;

use floodlab_core::Topology;
use serde::{Deserialize, Serialize};

use crate::{BoardError, Encoded, Mosaic, WALL};

/// A [`Mosaic`] with a start cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Encoded<Rule>", try_from = "Encoded<Rule>")]
pub struct Board {
    mosaic: Mosaic,
    start: usize,
}

impl Board {
    /// A board whose `cells` go row by row, each below `colors` or a [`WALL`]. Not every color has to appear.
    pub fn new(topology: impl Into<Topology>, colors: usize, cells: Vec<u8>, start: usize) -> Result<Self, BoardError> {
        Self::on(Mosaic::new(topology, colors, cells)?, start)
    }

    /// The board with the cells of `mosaic`.
    pub fn on(mosaic: Mosaic, start: usize) -> Result<Self, BoardError> {
        match mosaic.cells().get(start) {
            None => Err(BoardError::Start { start, cells: mosaic.cells().len() }),
            Some(&WALL) => Err(BoardError::StartOnWall),
            Some(_) => Ok(Self { mosaic, start }),
        }
    }

    /// The cell from which the flood spreads.
    pub fn start(&self) -> usize {
        self.start
    }

    pub(crate) fn encoded(&self, is_for_program: bool) -> Encoded<Rule> {
        Encoded::new(self, Rule { start: self.start }, is_for_program)
    }
}

impl Deref for Board {
    type Target = Mosaic;

    fn deref(&self) -> &Mosaic {
        &self.mosaic
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Rule {
    start: usize,
}

impl From<Board> for Encoded<Rule> {
    fn from(board: Board) -> Self {
        board.encoded(false)
    }
}

impl TryFrom<Encoded<Rule>> for Board {
    type Error = BoardError;

    fn try_from(encoded: Encoded<Rule>) -> Result<Self, BoardError> {
        encoded.decode().and_then(|(mosaic, Rule { start })| Self::on(mosaic, start))
    }
}
