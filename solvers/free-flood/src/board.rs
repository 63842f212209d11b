//! A Free-Flood-It board as cells.

use std::ops::Deref;

use floodlab_flood::{Encoded, Mosaic, WALL};
use serde::{Deserialize, Serialize};

/// Why some numbers do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BoardError {
    #[error(transparent)]
    Cells(#[from] floodlab_flood::BoardError),
    #[error("the target is color {target}, but the board has only {colors} colors")]
    Target { target: u8, colors: usize },
    #[error("every cell of this board is a wall")]
    OnlyWalls,
}

/// A [`Mosaic`] in any number of pieces, perhaps with the color that it must end in.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Encoded<Rule>", try_from = "Encoded<Rule>")]
pub struct Board {
    mosaic: Mosaic,
    target: Option<u8>,
}

impl Board {
    /// The `target` is one of the colors of `mosaic`, and need not appear on it.
    pub fn new(mosaic: Mosaic, target: Option<u8>) -> Result<Self, BoardError> {
        match target.filter(|&target| usize::from(target) >= mosaic.colors()) {
            Some(target) => Err(BoardError::Target { target, colors: mosaic.colors() }),
            None if mosaic.cells().iter().all(|&color| color == WALL) => Err(BoardError::OnlyWalls),
            None => Ok(Self { mosaic, target }),
        }
    }

    /// The color that every cell must end in. `None` is any one color.
    pub fn target(&self) -> Option<u8> {
        self.target
    }

    /// The first cell that is no wall.
    pub fn first_cell(&self) -> u32 {
        self.cells().iter().position(|&color| color != WALL).expect("a board has one") as u32
    }

    /// The same cells as a Flood-It board.
    ///
    /// # Panics
    /// If `cell` is a wall, or outside the board.
    pub fn from_start(&self, cell: u32) -> floodlab_flood::Board {
        floodlab_flood::Board::on(self.mosaic.clone(), cell as usize).expect("the start has a color")
    }

    /// A lower bound that needs no regions: a move removes at most one color.
    pub fn colors_to_remove(&self) -> usize {
        (self.colors_present() | self.target.map_or(0, |target| 1 << target)).count_ones() as usize - 1
    }

    pub(crate) fn encoded(&self, is_for_program: bool) -> Encoded<Rule> {
        Encoded::new(self, Rule { target: self.target }, is_for_program)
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
    target: Option<u8>,
}

impl From<Board> for Encoded<Rule> {
    fn from(board: Board) -> Self {
        board.encoded(false)
    }
}

impl TryFrom<Encoded<Rule>> for Board {
    type Error = BoardError;

    fn try_from(encoded: Encoded<Rule>) -> Result<Self, BoardError> {
        let (mosaic, Rule { target }) = encoded.decode()?;
        Self::new(mosaic, target)
    }
}
