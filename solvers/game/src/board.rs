//! A board of any puzzle.

use std::any::Any;
use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use floodlab_core::text::{counted, grouped, id_suffix};
use floodlab_core::{Fingerprint, Topology};
use floodlab_generator::{ColorNames, Palette};
use serde_json::value::RawValue;

use crate::{About, Game, Playback, Valid, Verdict};

/// In the positions after all first moves on one board, which are held together.
const MAX_OPENING_CELLS: usize = 1 << 30;

/// A list of moves of any puzzle, as JSON. Nothing in it is checked yet.
pub type Moves = Box<RawValue>;

/// Moves that have been replayed.
pub struct Solution {
    /// Their number.
    pub length: usize,
    /// As people read them, separated by spaces.
    pub text: String,
}

/// A [`Game`] with its types erased.
#[allow(missing_docs, reason = "`Game` describes them")]
pub trait AnyBoard: Any + Debug + Send + Sync {
    fn about(&self) -> &'static About;
    fn outline(&self) -> (Topology, usize, &[u8]);
    fn fingerprint(&self, origin: &str) -> Fingerprint;
    fn relaxes(&self, origin: &str) -> Option<String>;
    fn to_json(&self) -> String;
    fn to_request(&self) -> String;
    fn check_unsolvable(&self) -> Result<()>;
    fn replay(&self, moves: &Moves, palette: &Palette) -> Result<Solution>;
    fn is_solved(&self) -> bool;
    fn is_hopeless(&self) -> bool;
    /// As they are spelled.
    fn legal_moves(&self, palette: &Palette) -> Vec<String>;
    /// The position after the one move that is spelled so.
    fn play(&self, word: &str, palette: &Palette) -> Result<Arc<dyn AnyBoard>>;
    /// From a [`Solution::text`].
    fn encode(&self, text: &str, palette: &Palette) -> Result<Moves>;
    fn after(&self, line: &str, palette: &Palette) -> Result<Arc<dyn AnyBoard>>;
    fn count_moves(&self, line: &str, palette: &Palette, names: &ColorNames) -> Result<usize, String>;
    /// Judges the moves on these `lines`.
    fn verify(&self, lines: &[String], palette: &Palette, names: &ColorNames) -> Verdict;
    /// From a [`Solution::text`].
    fn playback(&self, text: &str, palette: &Palette) -> Result<Playback>;
    /// For each move of a [`Solution::text`], if the puzzle has them.
    fn instructions(&self, text: &str, palette: &Palette) -> Vec<String>;
}

impl<G: Game> AnyBoard for G {
    fn about(&self) -> &'static About {
        G::ABOUT
    }

    fn outline(&self) -> (Topology, usize, &[u8]) {
        self.outline()
    }

    fn fingerprint(&self, origin: &str) -> Fingerprint {
        self.fingerprint(origin)
    }

    fn relaxes(&self, origin: &str) -> Option<String> {
        self.relaxes(origin)
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a board is plain data")
    }

    fn to_request(&self) -> String {
        self.to_request()
    }

    fn check_unsolvable(&self) -> Result<()> {
        self.check(None)
    }

    fn replay(&self, moves: &Moves, palette: &Palette) -> Result<Solution> {
        let moves: Vec<G::Move> = serde_json::from_str(moves.get()).context("these are not moves")?;
        self.check(Some(&moves))?;
        let mut text = String::with_capacity(2 * moves.len());
        for &step in &moves {
            self.spell(step, palette, &mut text);
            text.push(' ');
        }
        text.pop();
        Ok(Solution { length: moves.len(), text })
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }

    fn is_hopeless(&self) -> bool {
        self.is_hopeless()
    }

    fn legal_moves(&self, palette: &Palette) -> Vec<String> {
        let spell = |step| {
            let mut text = String::new();
            self.spell(step, palette, &mut text);
            text
        };
        self.legal_moves().into_iter().map(spell).collect()
    }

    fn play(&self, word: &str, palette: &Palette) -> Result<Arc<dyn AnyBoard>> {
        Ok(Arc::new(self.after(&[read_word(self, word, palette)?])?))
    }

    fn encode(&self, text: &str, palette: &Palette) -> Result<Moves> {
        Ok(serde_json::value::to_raw_value(&read_text(self, text, palette)?)?)
    }

    fn after(&self, line: &str, palette: &Palette) -> Result<Arc<dyn AnyBoard>> {
        let moves = self.read_moves(line, palette, &ColorNames::of([palette]));
        let moves = moves.map_err(|cause| anyhow!("it plays {cause}"))?;
        Ok(Arc::new(self.after(&Vec::from_iter(moves.into_iter().flatten()))?))
    }

    fn count_moves(&self, line: &str, palette: &Palette, names: &ColorNames) -> Result<usize, String> {
        self.read_moves(line, palette, names).map(|moves| moves.len()).map_err(|cause| cause.to_string())
    }

    fn verify(&self, lines: &[String], palette: &Palette, names: &ColorNames) -> Verdict {
        let judge = || -> Result<_> {
            let moves =
                lines.iter().map(|line| self.read_moves(line, palette, names)).collect::<Result<Vec<_>>>()?.concat();
            let (length, played) = (moves.len(), Vec::from_iter(moves.into_iter().flatten()));
            let failure = |cause: &str| Verdict::Fails(format!("{}; {cause}", counted(length, G::ABOUT.move_noun)));
            Ok(match self.wasted(&played) {
                Ok(wasted) => Verdict::Valid(Valid { length, wasted: wasted + length - played.len() }),
                Err(cause) if !self.is_hopeless() => failure(&cause.to_string()),
                Err(_) if length == 0 => Verdict::Unsolvable,
                Err(cause) => failure(&format!("{cause}, and the board is unsolvable")),
            })
        };
        judge().unwrap_or_else(|cause| Verdict::Fails(cause.to_string()))
    }

    fn playback(&self, text: &str, palette: &Palette) -> Result<Playback> {
        self.playback(&read_text(self, text, palette)?)
    }

    fn instructions(&self, text: &str, palette: &Palette) -> Vec<String> {
        text.split_whitespace().map_while(|word| self.instruction(self.read_move(word, palette)?, palette)).collect()
    }
}

fn read_word<G: Game>(board: &G, word: &str, palette: &Palette) -> Result<G::Move> {
    board.read_move(word, palette).ok_or_else(|| {
        let cause = board.read_moves(word, palette, &ColorNames::of([palette])).err();
        let cause = cause.map_or_default(|cause| format!(": it plays {cause}"));
        anyhow!("`{word}` is not one move on this board, whose colors are {palette}{cause}")
    })
}

fn read_text<G: Game>(board: &G, text: &str, palette: &Palette) -> Result<Vec<G::Move>> {
    text.split_whitespace().map(|word| read_word(board, word, palette)).collect()
}

/// A board with its id and the names of its colors.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Unique in the experiment. No spreadsheet takes it for a formula.
    pub id: String,
    /// The id without the variant, which all variants of one start share.
    pub origin: String,
    /// The rules that are not the defaults, such as `goal R, hybrid`.
    pub variant: String,
    /// The board.
    pub board: Arc<dyn AnyBoard>,
    /// The input's own names for the colors.
    pub palette: Palette,
    /// The optimum that its file states.
    pub stated_optimum: Option<usize>,
}

/// A first move, and the position that it leaves.
pub struct Opening {
    /// As people read it.
    pub first_move: String,
    /// It has the id of the board before the move.
    pub position: Instance,
}

impl Instance {
    /// A board whose id is its `origin` and then its `variant`.
    pub fn new(origin: String, variant: String, board: impl Game, palette: Palette) -> Self {
        let id = origin.clone() + &id_suffix(&variant);
        Self { id, origin, variant, board: Arc::new(board), palette, stated_optimum: None }
    }

    /// The same board, for a list in which it has no other variant to be told from.
    pub fn without_variant_in_id(self) -> Self {
        Self { id: self.origin.clone(), ..self }
    }

    /// The position after the moves on `line`.
    pub fn after(&self, line: &str) -> Result<Self> {
        Ok(self.at(self.board.after(line, &self.palette)?))
    }

    /// The position after the one move that is spelled so.
    pub fn play(&self, word: &str) -> Result<Self> {
        Ok(self.at(self.board.play(word, &self.palette)?))
    }

    /// One for each legal move.
    pub fn openings(&self) -> Result<Vec<Opening>> {
        let (moves, cells) = (self.board.legal_moves(&self.palette), self.board.outline().2.len());
        ensure!(
            moves.len() * cells <= MAX_OPENING_CELLS,
            "{} on {} are over the limit of {} cells in all",
            counted(moves.len(), self.board.about().move_noun),
            counted(cells, "cell"),
            grouped(MAX_OPENING_CELLS)
        );
        let opening = |first_move: String| Ok(Opening { position: self.play(&first_move)?, first_move });
        moves.into_iter().map(opening).collect()
    }

    fn at(&self, position: Arc<dyn AnyBoard>) -> Self {
        Self { board: position, stated_optimum: None, ..self.clone() }
    }

    /// A hash of the board, its origin and its colors' names.
    pub fn fingerprint(&self) -> Fingerprint {
        self.palette.names().iter().fold(self.board.fingerprint(&self.origin), Fingerprint::and)
    }

    /// The board's text in each of these `columns` of `boards.csv`. [`AnyGame::restore`](crate::AnyGame::restore) reads it.
    pub fn store(&self, columns: &[&str]) -> Vec<String> {
        let json = self.board.to_json();
        let values: HashMap<&str, &RawValue> = serde_json::from_str(&json).expect("a board is a JSON object");
        let text = |column: &&str| match values.get(column).map_or("null", |value| value.get()) {
            "null" => String::new(),
            list if self.board.about().cell_columns.contains(column) => list[1..list.len() - 1].replace(',', " "),
            value => serde_json::from_str(value).unwrap_or_else(|_| value.into()),
        };
        columns.iter().map(text).collect()
    }
}
