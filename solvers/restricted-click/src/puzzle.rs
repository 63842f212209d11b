//! Tricolor as a [`Puzzle`], for the textbook algorithms. Its lower bound comes from pattern tables.

use std::cell::OnceCell;

use floodlab_core::{Budget, Outcome, Problem, Puzzle, Score, Search, Walk, ones};

use crate::coloring::Coloring;
use crate::patterns::Pattern;
use crate::rules::{NO_CLICK, Rules};
use crate::{Board, Move};

impl Problem for Board {
    type Move = Move;

    fn search(&self, algorithm: &impl Search, budget: &Budget) -> Outcome<Move> {
        let [start, goal] = self.ends();
        search(algorithm, &self.rules(), start, self.last_click(), goal, budget)
    }
}

pub fn search(
    algorithm: &impl Search,
    rules: &Rules,
    start: Coloring,
    last_click: Option<Move>,
    goal: Coloring,
    budget: &Budget,
) -> Outcome<Move> {
    // No click leads to all blue, for one. A search would have to visit every state to learn that.
    let mut squares = ones(rules.squares_after(NO_CLICK).into());
    if start != goal && squares.all(|square| rules.unclick(goal, square) == [None; 2]) {
        return Outcome::unsolvable();
    }
    let start = State::new(start, last_click.map_or(NO_CLICK, usize::from));
    algorithm.search(&Tricolor { rules, start, goal, patterns: OnceCell::new() }, budget)
}

/// The colors and the last click, in one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State(u64);

impl State {
    fn new(coloring: Coloring, last: usize) -> Self {
        Self(coloring.0 << 5 | last as u64)
    }

    fn coloring(self) -> Coloring {
        Coloring(self.0 >> 5)
    }

    fn last(self) -> usize {
        self.0 as usize % 32
    }
}

struct Tricolor<'r> {
    rules: &'r Rules,
    start: State,
    goal: Coloring,
    /// Made on first use, so that a search with no bound does not pay for them.
    patterns: OnceCell<Vec<Pattern>>,
}

impl Tricolor<'_> {
    fn click(&self, state: State, square: usize) -> Option<State> {
        let last = if self.rules.allow_repeats { NO_CLICK } else { square };
        self.rules.click(state.coloring(), square).map(|coloring| State::new(coloring, last))
    }

    fn estimates(&self, state: State) -> impl Iterator<Item = usize> {
        let patterns = self.patterns.get_or_init(|| Pattern::cover(self.rules, self.goal));
        patterns.iter().map(move |pattern| pattern.clicks(state.coloring()))
    }
}

impl Puzzle for Tricolor<'_> {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        self.start
    }

    fn is_goal(&self, state: &State) -> bool {
        state.coloring() == self.goal
    }

    fn successors(&self, state: &State) -> impl Iterator<Item = (Move, State)> {
        let squares = ones(self.rules.squares_after(state.last()).into());
        squares.filter_map(|square| Some((square as Move, self.click(*state, square)?)))
    }

    fn lower_bound(&self, state: &State) -> usize {
        self.estimates(*state).max().unwrap_or(0)
    }

    fn bytes(&self) -> usize {
        self.patterns.get().into_iter().flatten().map(Pattern::bytes).sum()
    }

    fn walk(&self) -> impl Walk<Move = Move> {
        Line { puzzle: self, now: self.start(), earlier: Vec::new() }
    }
}

/// A line of play.
struct Line<'p> {
    puzzle: &'p Tricolor<'p>,
    now: State,
    earlier: Vec<State>,
}

impl Line<'_> {
    fn after(&self, step: Move) -> State {
        self.puzzle.click(self.now, step.into()).expect("the move is one of `moves`")
    }
}

impl<'p> Walk for Line<'p> {
    type Move = Move;

    fn is_goal(&self) -> bool {
        self.puzzle.is_goal(&self.now)
    }

    fn moves(&self) -> impl Iterator<Item = Move> + use<'p> {
        ones(self.puzzle.successors(&self.now).map(|(square, _)| 1 << square).sum()).map(|square| square as Move)
    }

    fn play(&mut self, step: Move) {
        self.earlier.push(self.now);
        self.now = self.after(step);
    }

    fn undo(&mut self) {
        self.now = self.earlier.pop().expect("a move was played");
    }

    fn score_after(&mut self, step: Move, score: Score) -> u64 {
        match score {
            Score::Cells => self.after(step).coloring().difference(self.puzzle.goal).count_ones().into(),
            Score::Distance => self.puzzle.estimates(self.after(step)).sum::<usize>() as u64,
        }
    }

    fn position(&self) -> u64 {
        self.now.0
    }
}
