//! What is known of the moves that flood one piece in each color.

use crate::Move;
use crate::piece::Piece;

/// Bounds on the moves that flood a piece. Whatever floods it in one color does so in any other with one more move.
pub struct Knowledge {
    /// No fewer moves flood the piece.
    floor: usize,
    /// The colors in which `floor` moves might.
    endings: u64,
    /// The shortest solutions, each with its last color. A move names a region for its cell.
    /// They are equally long, and their colors differ.
    best: Vec<(u8, Vec<Move>)>,
}

impl Knowledge {
    /// What the piece's colors and a bound on its `radius` show. A color that it lacks takes a move more than the best.
    pub fn new(piece: &Piece, radius: usize) -> Self {
        let endings = piece.colors.iter().fold(0_u64, |colors, color| colors | 1 << color);
        let best = if let [color] = piece.colors[..] { vec![(color, Vec::new())] } else { Vec::new() };
        Self { floor: radius.max(endings.count_ones() as usize - 1), endings, best }
    }

    /// No fewer moves flood the piece in `color`.
    pub fn lower_bound(&self, color: u8) -> usize {
        self.floor + usize::from(self.endings >> color & 1 == 0)
    }

    /// No fewer moves flood the piece in any color.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// The length of the best solution in `color`.
    pub fn length(&self, color: u8) -> Option<usize> {
        Some(self.best.first()?.1.len() + usize::from(self.best.iter().all(|(last, _)| *last != color)))
    }

    /// The best solution in `color`, or none if none is known.
    pub fn solution(&self, color: u8) -> impl Iterator<Item = Move> {
        let best = self.best.iter().min_by_key(|(last, _)| *last != color);
        best.into_iter()
            .flat_map(move |(last, moves)| moves.iter().copied().chain((*last != color).then_some((0, color))))
    }

    /// Takes note of a solution, which has some moves.
    pub fn offer(&mut self, moves: Vec<Move>) {
        let (_, color) = *moves.last().expect("a piece of one region is not searched");
        self.best.retain(|(_, known)| known.len() <= moves.len());
        if self.length(color).is_none_or(|length| moves.len() < length) {
            self.best.push((color, moves));
        }
    }

    /// Takes note that no solution is shorter than `floor`.
    pub fn raise(&mut self, floor: usize) {
        self.floor = self.floor.max(floor);
    }

    /// Takes note that the best solutions are all that there are, but for others of the same length and colors.
    pub fn settle(&mut self) {
        self.floor = self.best[0].1.len();
        self.endings = self.best.iter().fold(0, |colors, (color, _)| colors | 1 << color);
    }
}
