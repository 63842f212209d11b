//! Free-Flood-It played in place: one piece after another, and then those that ended in the wrong color.

use std::cell::OnceCell;

use floodlab_core::{Score, Walk};
use floodlab_flood::FloodWalk;

use crate::Move;
use crate::piece::{Join, Piece, Position, is_finished};
use crate::puzzle::{FreeFlood, Part};

/// A piece in which any region may be played.
struct Small<'p> {
    piece: &'p Piece,
    /// The colors of its first regions, at the start and after each move.
    history: Vec<Vec<u8>>,
    now: OnceCell<(Position, Vec<Join>)>,
}

impl Small<'_> {
    fn colors(&self) -> &[u8] {
        &self.history[self.history.len() - 1]
    }

    fn now(&self) -> &(Position, Vec<Join>) {
        self.now.get_or_init(|| {
            let position = self.piece.painted(self.colors());
            let joins = position.piece.joins();
            (position, joins)
        })
    }

    fn find(&self, step: Move) -> (&Position, &Join) {
        let (position, joins) = self.now();
        (position, &joins[joins.binary_search_by_key(&step, |join| join.step).expect("it is one of the moves")])
    }

    fn play(&mut self, step: Move) {
        let ((position, join), mut colors) = (self.find(step), self.colors().to_vec());
        position.play(join, &mut colors);
        self.history.push(colors);
        self.now.take();
    }

    fn undo(&mut self) {
        self.history.pop();
        self.now.take();
    }

    /// The other regions after a move, or the sum of their distances from the one that it makes.
    fn score_after(&self, step: Move, score: Score) -> u64 {
        let (Position { piece, .. }, join) = self.find(step);
        if score == Score::Cells {
            return (piece.regions() - join.gain - 1) as u64;
        }
        let taken = piece.graph.neighbors(join.region).iter().filter(|&&other| piece.colors[other as usize] == step.1);
        piece.distances(taken.copied().chain([join.region as u32])).0.into_iter().map(u64::from).sum()
    }
}

/// A piece in play.
enum Open<'p> {
    Small(Small<'p>),
    /// Only the region of this cell is played.
    Large(FloodWalk<'p>, u32),
}

impl<'p> Open<'p> {
    fn new(Part { piece, center, from_center, .. }: &'p Part) -> Self {
        match from_center {
            Some(graph) => Self::Large(FloodWalk::new(graph), piece.cells[center.region]),
            None => Self::Small(Small { piece, history: vec![piece.colors.clone()], now: OnceCell::new() }),
        }
    }

    /// Plays a move, and says whether that finishes the piece.
    fn play(&mut self, step: Move) -> bool {
        match self {
            Self::Small(small) => {
                small.play(step);
                is_finished(small.colors())
            }
            Self::Large(walk, _) => {
                walk.play(step.1);
                walk.is_goal()
            }
        }
    }

    fn undo(&mut self) {
        match self {
            Self::Small(small) => small.undo(),
            Self::Large(walk, _) => walk.undo(),
        }
    }
}

/// What a move did.
enum Played {
    Join,
    /// It made its piece one region of this color.
    Finish(u8),
    /// It gave a finished piece another color.
    Repaint {
        from: u8,
        to: u8,
    },
}

pub struct FreeWalk<'p> {
    puzzle: &'p FreeFlood<'p>,
    /// The pieces that have several regions at the start, each with the number of regions in those after it.
    parts: Vec<(&'p Part, usize)>,
    /// Those of them that are finished, and the one that is being played.
    done: Vec<Open<'p>>,
    open: Option<Open<'p>>,
    /// For each color, a cell of each piece that has no other.
    finished: Vec<Vec<u32>>,
    history: Vec<Played>,
}

impl<'p> FreeWalk<'p> {
    pub fn new(puzzle: &'p FreeFlood) -> Self {
        let (mut parts, mut finished, mut later) = (Vec::new(), vec![Vec::new(); puzzle.colors], 0);
        for part in puzzle.parts.iter().rev() {
            if let [color] = part.piece.colors[..] {
                finished[usize::from(color)].push(part.piece.cells[0]);
            } else {
                parts.push((part, later));
                later += part.piece.regions();
            }
        }
        parts.reverse();
        let open = parts.first().map(|(part, _)| Open::new(part));
        Self { puzzle, parts, done: Vec::new(), open, finished, history: Vec::new() }
    }

    /// The color to end in, and the finished pieces that have another, if `one_more` of some color were finished.
    fn goal(&self, one_more: Option<u8>) -> (u8, usize) {
        let count = |color: u8| self.finished[usize::from(color)].len() + usize::from(one_more == Some(color));
        let counts = (0..self.finished.len() as u8).map(count);
        let goal = self.puzzle.goal(counts.clone());
        (goal, counts.sum::<usize>() - count(goal))
    }

    /// The color of the next piece to repaint, and the move that does it.
    fn repaint(&self) -> Option<(u8, Move)> {
        let (goal, _) = self.goal(None);
        let mut others = (0..).zip(&self.finished).filter(|&(color, _)| color != goal);
        others.find_map(|(color, cells)| Some((color, (*cells.last()?, goal))))
    }

    fn shift(&mut self, from: u8, to: u8) {
        let cell = self.finished[usize::from(from)].pop();
        self.finished[usize::from(to)].extend(cell);
    }
}

impl<'p> Walk for FreeWalk<'p> {
    type Move = Move;

    fn is_goal(&self) -> bool {
        self.open.is_none() && self.repaint().is_none()
    }

    fn moves(&self) -> impl Iterator<Item = Move> + use<'p> {
        let moves: Vec<_> = match &self.open {
            Some(Open::Small(small)) => small.now().1.iter().map(|join| join.step).collect(),
            Some(Open::Large(walk, cell)) => walk.moves().map(|color| (*cell, color)).collect(),
            None => self.repaint().into_iter().map(|(_, step)| step).collect(),
        };
        moves.into_iter()
    }

    fn play(&mut self, step @ (cell, color): Move) {
        let played = match self.open.as_mut().map(|open| open.play(step)) {
            Some(false) => Played::Join,
            Some(true) => {
                self.finished[usize::from(color)].push(cell);
                self.done.extend(self.open.take());
                self.open = self.parts.get(self.done.len()).map(|(part, _)| Open::new(part));
                Played::Finish(color)
            }
            None => {
                let (from, _) = self.repaint().expect("it is the one move");
                self.shift(from, color);
                Played::Repaint { from, to: color }
            }
        };
        self.history.push(played);
    }

    fn undo(&mut self) {
        match self.history.pop().expect("a move was played") {
            Played::Join => {}
            Played::Finish(color) => {
                self.finished[usize::from(color)].pop();
                self.open = self.done.pop();
            }
            Played::Repaint { from, to } => self.shift(to, from),
        }
        self.open.iter_mut().for_each(Open::undo);
    }

    fn settle(&mut self, score: Score) {
        if let Some(Open::Large(walk, _)) = &mut self.open {
            walk.settle(score);
        }
    }

    /// With [`Score::Cells`], the regions left, apart from whole pieces that have the color to end in.
    fn score_after(&mut self, step: Move, score: Score) -> u64 {
        let here = match &mut self.open {
            Some(Open::Small(small)) => small.score_after(step, score),
            Some(Open::Large(walk, _)) => walk.score_after(step.1, score),
            None => return self.goal(None).1 as u64 - 1,
        };
        let later = self.parts[self.done.len()].1;
        let (_, wrong) = self.goal((here == 0).then_some(step.1));
        here + u64::from(here > 0) + (later + wrong) as u64
    }

    fn position(&self) -> u64 {
        // Each move joins regions or puts a piece right, so no position comes twice.
        self.history.len() as u64
    }
}
