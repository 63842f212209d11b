//! A solver of any puzzle.

use std::any::Any;

use floodlab_core::{Budget, Declaration, Declared, Outcome, Search, Settings, Solver, Status};

use crate::{AnyBoard, Game, Moves};

/// An [`Outcome`] with its type of move erased.
#[derive(Debug)]
#[allow(missing_docs, reason = "`Outcome` describes them")]
pub struct AnyOutcome {
    pub status: Status,
    pub moves: Option<Moves>,
    pub lower_bound: usize,
}

/// [`Solver::solve`] with its types erased. This is the only dynamic call, made once for each board.
pub type AnySolver = Box<dyn Fn(&dyn AnyBoard, &Budget) -> AnyOutcome + Send + Sync>;

/// A built-in solver with its parameters set.
pub struct BuiltIn {
    /// Its name and the parameters that were given.
    pub spec: String,
    /// Whether it can put more than one thread to work.
    pub uses_threads: bool,
    /// It gives up on a board of another puzzle.
    pub solve: AnySolver,
}

/// One solver of one puzzle, as the catalog lists it.
#[derive(Clone)]
pub struct Entry {
    /// The solver's name and guarantee.
    pub declaration: Declaration,
    /// Its parameters on this puzzle, at their defaults.
    pub defaults: Settings,
    /// The name of the puzzle.
    pub puzzle: &'static str,
    /// A hash of the solver's source, and of all that it depends on.
    pub source_hash: u64,
    /// Makes the solver.
    pub build: fn(&Settings) -> BuiltIn,
}

impl Entry {
    /// The solver `S` of the puzzle `G`.
    pub fn solver<S: Declared + Solver<G> + 'static, G: Game>(source_hash: u64) -> Self {
        let build = |settings: &Settings| {
            let solver = S::from_settings(settings);
            erase(settings, solver.uses_threads(), move |board: &G, budget| solver.solve(board, budget))
        };
        let (declaration, puzzle) = (S::DECLARATION, G::ABOUT.name);
        Self { declaration, defaults: Settings::new(declaration), puzzle, source_hash, build }
    }

    /// The algorithm `S` on the puzzle `G`, with a choice of the puzzle's bounds if it uses one.
    pub fn search<S: Declared + Search + Send + Sync + 'static, G: Game>(source_hash: u64) -> Self {
        let build = |settings: &Settings| {
            let (algorithm, choice) = (S::from_settings(settings), G::ABOUT.bound.filter(|_| S::USES_BOUND));
            let bound: String = choice.map_or_default(|choice| settings.get(choice.name));
            erase(settings, false, move |board: &G, budget| board.search_with(&bound, &algorithm, budget))
        };
        let defaults = Settings::with(G::ABOUT.bound.filter(|_| S::USES_BOUND), S::DECLARATION);
        Self { declaration: S::DECLARATION, defaults, puzzle: G::ABOUT.name, source_hash, build }
    }
}

fn erase<G: Game>(
    settings: &Settings,
    uses_threads: bool,
    solve: impl Fn(&G, &Budget) -> Outcome<G::Move> + Send + Sync + 'static,
) -> BuiltIn {
    let solve = move |board: &dyn AnyBoard, budget: &Budget| {
        let outcome = (board as &dyn Any).downcast_ref().map(|board| solve(board, budget));
        let Outcome { status, moves, lower_bound } = outcome.unwrap_or_else(Outcome::gave_up);
        let moves = moves.map(|moves| serde_json::value::to_raw_value(&moves).expect("moves are plain data"));
        AnyOutcome { status, moves, lower_bound }
    };
    BuiltIn { spec: settings.to_string(), uses_threads, solve: Box::new(solve) }
}
