//! Nested Monte-Carlo search (Cazenave, 2009). Level 0 is a random playout. A higher level searches after each move at
//! the level below, plays the next move of the best line that it has seen, and repeats.
//!
//! Each level multiplies the work by about the number of moves times the length of a solution.
//!
//! ```
//! use floodlab_core::{Budget, Problem};
//! use floodlab_flood::testing;
//! use floodlab_monte_carlo::MonteCarlo;
//!
//! let outcome = testing::board("213/332").search(&MonteCarlo { level: 2 }, &Budget::unlimited().seeded(7));
//! assert_eq!(outcome.moves, Some(vec![1, 3, 2]));
//! ```

use floodlab_core::{
    Budget, Declaration, Declared, Domain, Limit, Outcome, Parameter, Puzzle, Score, Search, Settings, Walk,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A playout draws this many moves, and plays the one that scores best.
const DRAWS: usize = 2;
/// A playout ends after this many moves that bring the goal no nearer, as it may be going in circles.
const PATIENCE: usize = 8;
/// A move, what undoes it and its copies in each level's best line, in lists that may double.
const BYTES_PER_MOVE: usize = 150;

/// Nested Monte-Carlo search. Its random choices follow from the budget's seed.
#[derive(Clone, Copy, Debug)]
pub struct MonteCarlo {
    /// How deep the searches nest.
    pub level: usize,
}

/// Moves from the start, and the score after them, which is 0 for a solution.
struct Line<M> {
    score: u64,
    moves: Vec<M>,
}

impl<M> Line<M> {
    fn cost(&self) -> (u64, usize) {
        (self.score, self.moves.len())
    }
}

struct Player<'b, W: Walk> {
    walk: W,
    /// The moves that led to the walk's position.
    path: Vec<W::Move>,
    random: ChaCha8Rng,
    best: Option<Vec<W::Move>>,
    lower_bound: usize,
    puzzle_bytes: usize,
    budget: &'b Budget,
}

impl<W: Walk> Player<'_, W> {
    /// The best line found through this position, which has this `score`. It leaves the walk further on.
    fn search(&mut self, level: usize, score: u64) -> Result<Line<W::Move>, Limit> {
        let mut depth = self.path.len();
        let mut best = self.play_out(score)?;
        while level > 0 && !self.is_proved() {
            self.go_back_to(depth);
            if self.walk.is_goal() {
                break;
            }
            for step in self.walk.moves() {
                let score = self.walk.score_after(step, Score::Cells);
                self.play(step)?;
                best = std::cmp::min_by_key(best, self.search(level - 1, score)?, Line::cost);
                self.go_back_to(depth);
            }
            let Some(&step) = best.moves.get(depth) else { break };
            self.play(step)?;
            depth += 1;
        }
        Ok(best)
    }

    /// Plays at random, and returns the line as far as its lowest score.
    fn play_out(&mut self, score: u64) -> Result<Line<W::Move>, Limit> {
        let (mut lowest, mut choices) = ((score, self.path.len()), Vec::new());
        while !self.walk.is_goal() && self.path.len() < lowest.1 + PATIENCE {
            choices.clear();
            choices.extend(self.walk.moves());
            let drawn = (0..DRAWS).filter_map(|_| choices.get(below(choices.len(), &mut self.random)));
            let scored = drawn.map(|&step| (self.walk.score_after(step, Score::Cells), step));
            let Some((score, step)) = scored.min_by_key(|&(score, _)| score) else { break };
            self.play(step)?;
            lowest = lowest.min((score, self.path.len()));
        }
        if self.walk.is_goal() && self.best.as_ref().is_none_or(|best| self.path.len() < best.len()) {
            self.budget.report(self.best.insert(self.path.clone()));
        }
        Ok(Line { score: lowest.0, moves: self.path[..lowest.1].to_vec() })
    }

    fn play(&mut self, step: W::Move) -> Result<(), Limit> {
        self.budget.check_memory(self.puzzle_bytes + BYTES_PER_MOVE * self.path.len())?;
        self.budget.spend(1)?;
        self.walk.play(step);
        self.path.push(step);
        Ok(())
    }

    fn go_back_to(&mut self, depth: usize) {
        self.path.drain(depth..).for_each(|_| self.walk.undo());
    }

    fn is_proved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.len() == self.lower_bound)
    }
}

/// Written out, as a library's ranges may change with its version, and a seed's results with them.
fn below(count: usize, random: &mut ChaCha8Rng) -> usize {
    ((u64::from(random.next_u32()) * count as u64) >> 32) as usize
}

impl Search for MonteCarlo {
    const USES_BOUND: bool = false;

    fn search<P: Puzzle>(&self, puzzle: &P, budget: &Budget) -> Outcome<P::Move> {
        let lower_bound = puzzle.lower_bound(&puzzle.start());
        budget.report_bound(lower_bound);
        let (walk, random) = (puzzle.walk(), ChaCha8Rng::seed_from_u64(budget.seed().into()));
        let mut player =
            Player { walk, path: Vec::new(), random, best: None, lower_bound, puzzle_bytes: puzzle.bytes(), budget };
        match (player.search(self.level, u64::MAX), player.best) {
            (_, Some(moves)) if moves.len() == lower_bound => Outcome::optimal(moves),
            (Err(limit), moves) => Outcome::stopped(limit, moves, lower_bound),
            (Ok(_), Some(moves)) => Outcome::feasible(moves, lower_bound),
            (Ok(_), None) => Outcome { lower_bound, ..Outcome::gave_up() },
        }
    }
}

impl Declared for MonteCarlo {
    const DECLARATION: Declaration = Declaration {
        name: "monte-carlo",
        summary: "Nested Monte-Carlo search: random playouts, steered by the best so far",
        exact: false,
        parameters: &[Parameter {
            name: "level",
            help: "How deep the searches nest; 0 is one playout",
            domain: Domain::Integer(0, 10),
            default: "2",
        }],
    };

    fn from_settings(settings: &Settings) -> Self {
        Self { level: settings.get("level") }
    }
}
