//! Plays a board move by move, as a person does.

use crate::{Board, BoardError, Move, WALL};

impl Board {
    /// For each cell, whether the flood has it.
    pub fn flooded(&self) -> Vec<bool> {
        let mut cells = self.cells().to_vec();
        self.recolor(&mut cells, WALL);
        cells.iter().zip(self.cells()).map(|(now, before)| now != before).collect()
    }

    /// The colors that touch the flood, in order.
    pub(crate) fn touching_colors(&self) -> Vec<Move> {
        let (flooded, mut touches) = (self.flooded(), [false; 256]);
        for cell in (0..flooded.len()).filter(|&cell| flooded[cell]) {
            self.topology().around(cell, |other| touches[usize::from(self.cells()[other])] |= !flooded[other]);
        }
        (0..self.colors() as Move).filter(|&color| touches[usize::from(color)]).collect()
    }

    /// The board after `moves`, each of which is below its number of colors.
    pub(crate) fn played(&self, moves: &[Move]) -> Result<Self, BoardError> {
        let mut cells = self.cells().to_vec();
        moves.iter().for_each(|&color| self.recolor(&mut cells, color));
        Self::new(self.topology().clone(), self.colors(), cells, self.start())
    }

    /// Gives `color` to the region of `cells` at the start.
    fn recolor(&self, cells: &mut [u8], color: u8) {
        let old = std::mem::replace(&mut cells[self.start()], color);
        let mut waiting = Vec::with_capacity(cells.len());
        waiting.extend((old != color).then_some(self.start()));
        while let Some(cell) = waiting.pop() {
            self.topology().around(cell, |other| {
                if cells[other] == old {
                    cells[other] = color;
                    waiting.push(other);
                }
            });
        }
    }
}
