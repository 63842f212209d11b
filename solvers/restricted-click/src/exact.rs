//! Solves one board by meeting in the middle.
//!
//! One search goes forward from the start and one backward from the goal, a layer at a time. They may join at a
//! coloring unless they both click the same square next to it. So each keeps two ways to a coloring: the shortest,
//! and the shortest with another square at its end. Whatever square the other side clicks, one of the two avoids it.

use std::hash::BuildHasher;

use floodlab_core::{Budget, Declaration, Declared, Limit, Outcome, Settings, Solver, ones};
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::coloring::{Coloring, Squares};
use crate::rules::{NO_CLICK, Rules};
use crate::{Board, Move};

/// The exact Tricolor solver.
#[derive(Clone, Copy, Debug)]
pub struct Exact;

impl Solver<Board> for Exact {
    fn solve(&self, board: &Board, budget: &Budget) -> Outcome<Move> {
        let (rules, [start, goal]) = (&board.rules(), board.ends());
        if start == goal {
            return Outcome::optimal(Vec::new());
        }
        let (mut near, mut far) =
            (Side::new(rules, goal, None, false), Side::new(rules, start, board.last_click(), true));
        loop {
            if near.frontier.len() > far.frontier.len() {
                std::mem::swap(&mut near, &mut far);
            }
            if near.frontier.is_empty() {
                return Outcome::unsolvable();
            }
            // No solution is as short as this, so the first one in the next layer is optimal.
            let searched = near.depth + far.depth;
            match near.meet(&far, budget) {
                Ok(Some(clicks)) => return Outcome::optimal(clicks),
                Ok(None) => {}
                Err(limit) => return Outcome::stopped(limit, None, searched + 1),
            }
            if let Err(limit) = near.grow(far.bytes(), budget) {
                return Outcome::stopped(limit, None, searched + 2);
            }
        }
    }
}

/// A coloring, the square last clicked on the way to it, and the number of clicks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way(u64);

impl Way {
    fn new(coloring: Coloring, square: usize, depth: usize) -> Self {
        Self(((depth << 5 | square) as u64) << Coloring::BITS | coloring.0)
    }

    fn coloring(self) -> Coloring {
        Coloring(self.0 % (1 << Coloring::BITS))
    }

    fn square(self) -> usize {
        (self.0 >> Coloring::BITS) as usize % 32
    }

    fn depth(self) -> usize {
        (self.0 >> Coloring::BITS) as usize / 32
    }
}

/// One of the two searches.
struct Side<'r> {
    rules: &'r Rules,
    is_forward: bool,
    ways: HashTable<Way>,
    hasher: DefaultHashBuilder,
    depth: usize,
    /// The colorings at `depth`, each with the squares that have not been tried from it.
    frontier: Vec<(Coloring, Squares)>,
}

impl<'r> Side<'r> {
    fn new(rules: &'r Rules, end: Coloring, click: Option<Move>, is_forward: bool) -> Self {
        let (ways, hasher) = Default::default();
        let mut side = Self { rules, is_forward, ways, hasher, depth: 0, frontier: Vec::new() };
        side.add(end, click.map_or(NO_CLICK, usize::from));
        side
    }

    fn bytes(&self) -> usize {
        self.ways.allocation_size() + self.frontier.capacity() * size_of::<(Coloring, Squares)>()
    }

    fn ways_to(&self, coloring: Coloring) -> impl Iterator<Item = Way> {
        self.ways.iter_hash(self.hasher.hash_one(coloring)).copied().filter(move |way| way.coloring() == coloring)
    }

    /// The shortest way to `coloring` that a click on `square` may stand next to.
    fn way_beside(&self, coloring: Coloring, square: usize) -> Option<Way> {
        self.ways_to(coloring).filter(|way| self.rules.allow_repeats || way.square() != square).min()
    }

    /// The colorings one click on `square` away, forward or backward.
    fn step(&self, forward: bool, coloring: Coloring, square: usize) -> impl Iterator<Item = Coloring> + use<> {
        let colorings =
            if forward { [self.rules.click(coloring, square), None] } else { self.rules.unclick(coloring, square) };
        colorings.into_iter().flatten()
    }

    /// Looks for a solution through the next layer without storing it, as the last layer is by far the largest.
    fn meet(&self, other: &Self, budget: &Budget) -> Result<Option<Vec<Move>>, Limit> {
        for &(coloring, squares) in &self.frontier {
            budget.spend(1)?;
            for square in ones(squares.into()) {
                for next in self.step(self.is_forward, coloring, square) {
                    if let Some(theirs) = other.way_beside(next, square) {
                        let (ours, theirs) = (self.trace(Way::new(next, square, self.depth + 1)), other.trace(theirs));
                        let (before, after) = if self.is_forward { (ours, theirs) } else { (theirs, ours) };
                        return Ok(Some(before.into_iter().rev().chain(after).collect()));
                    }
                }
            }
        }
        Ok(None)
    }

    fn grow(&mut self, held: usize, budget: &Budget) -> Result<(), Limit> {
        let held = held + self.bytes() - self.ways.allocation_size();
        self.depth += 1;
        for (coloring, squares) in std::mem::take(&mut self.frontier) {
            // A full table or list is about to double, and the table keeps its old buckets meanwhile.
            let is_full = self.ways.capacity() - self.ways.len() < 64;
            let growth = 2 * self.ways.allocation_size() * usize::from(is_full) + size_of_val(&self.frontier[..]);
            budget.check_memory(held + self.bytes() + growth).and_then(|()| budget.check_time())?;
            for square in ones(squares.into()) {
                self.step(self.is_forward, coloring, square).for_each(|next| self.add(next, square));
            }
        }
        Ok(())
    }

    /// Keeps the way to `coloring` that ends on `square`, if it opens a click that no known way does.
    fn add(&mut self, coloring: Coloring, square: usize) {
        let rules = self.rules;
        let untried = |untried: Squares, way: Way| untried & !rules.squares_after(way.square());
        let (known, untried) = self
            .ways_to(coloring)
            .fold((false, rules.squares_after(square)), |(_, all), way| (true, untried(all, way)));
        if !known || untried != 0 {
            let hash = |way: &Way| self.hasher.hash_one(way.coloring());
            let way = Way::new(coloring, square, self.depth);
            self.ways.insert_unique(hash(&way), way, hash);
            self.frontier.push((coloring, untried));
        }
    }

    /// The clicks from the coloring of `way` to this side's end.
    fn trace(&self, mut way: Way) -> Vec<Move> {
        let mut clicks = Vec::new();
        while way.depth() > 0 {
            clicks.push(way.square() as Move);
            let earlier = self.step(!self.is_forward, way.coloring(), way.square());
            let shortest = earlier.filter_map(|coloring| self.way_beside(coloring, way.square())).min();
            way = shortest.expect("every way but the first came from another");
        }
        clicks
    }
}

impl Declared for Exact {
    const DECLARATION: Declaration = Declaration {
        name: "exact",
        summary: "Meets in the middle, from the start and from the goal",
        exact: true,
        parameters: &[],
    };

    fn from_settings(_: &Settings) -> Self {
        Self
    }
}
