//! One Tricolor problem.

use floodlab_core::{Grid, Neighbors};
use serde::{Deserialize, Serialize};

use crate::coloring::Coloring;
use crate::rules::Rules;
use crate::{Clicks, Error, Layout, Move, Options};

/// A start, a goal of the same size, and the rules between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Encoded", try_from = "Encoded")]
pub struct Board {
    start: Layout,
    goal: Layout,
    options: Options,
    last_click: Option<Move>,
}

impl Board {
    /// A board whose `goal` has the size of `start`, or is one square that stands for all.
    pub fn new(start: &Layout, goal: &Layout, options: Options) -> Result<Self, Error> {
        options.check()?;
        Ok(Self { start: start.clone(), goal: goal.as_goal(start.width(), start.height())?, options, last_click: None })
    }

    /// The same as a position that a click on this square has led to.
    pub fn reached_by(self, last_click: Option<Move>) -> Self {
        let is_barred = |&square: &Move| !self.options.allow_repeats && usize::from(square) < self.start.cells().len();
        Self { last_click: last_click.filter(is_barred), ..self }
    }

    /// The square that may not be clicked first, as it was clicked last.
    pub fn last_click(&self) -> Option<Move> {
        self.last_click
    }

    /// The colors before the first click.
    pub fn start(&self) -> &Layout {
        &self.start
    }

    /// The colors to reach.
    pub fn goal(&self) -> &Layout {
        &self.goal
    }

    /// The rules.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The board's shape.
    pub fn grid(&self) -> Grid {
        self.rules().grid
    }

    /// The goal and the options that are not defaults, such as `goal R, hybrid, repeats`.
    pub fn variant(&self) -> String {
        let Options { neighbors, clicks, allow_repeats } = self.options;
        let parts = [
            Some(format!("goal {}", self.goal.goal_name())),
            (neighbors == Neighbors::Four).then(|| "4 neighbors".into()),
            (clicks != Clicks::Unrestricted).then(|| clicks.to_string()),
            allow_repeats.then(|| "repeats".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules::new(&self.start, self.options)
    }

    /// The start and the goal.
    pub(crate) fn ends(&self) -> [Coloring; 2] {
        [&self.start, &self.goal].map(|layout| Coloring::of(layout.cells()))
    }
}

/// A board as a program is sent it.
#[derive(Serialize, Deserialize)]
struct Encoded {
    width: usize,
    height: usize,
    colors: usize,
    cells: Vec<u8>,
    goal: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_click: Option<Move>,
    #[serde(flatten)]
    options: Options,
}

impl From<Board> for Encoded {
    fn from(Board { start, goal, options, last_click }: Board) -> Self {
        let (cells, goal) = (start.cells().into(), goal.cells().into());
        Self { width: start.width(), height: start.height(), colors: 3, cells, goal, last_click, options }
    }
}

impl TryFrom<Encoded> for Board {
    type Error = Error;

    fn try_from(Encoded { width, height, cells, goal, last_click, options, .. }: Encoded) -> Result<Self, Error> {
        let board = Self::new(&Layout::new(width, height, cells)?, &Layout::new(width, height, goal)?, options)?;
        Ok(board.reached_by(last_click))
    }
}
