//! The one list of puzzles and solvers. A line here puts either in the commands, the configs and the brute-force tests.

use std::sync::LazyLock;

use floodlab_flood::Board as Flood;
use floodlab_game::{AnyGame, Catalog, Entry, Game};
use floodlab_source_hash::source_hash;

/// An item of the list, with the hash of its crate, by which a resumed experiment knows what was edited.
macro_rules! listed {
    (puzzle $library:ident::$board:ident) => {
        AnyGame::of::<$library::$board>(source_hash!($library), searches::<$library::$board>())
    };
    ($kind:ident $library:ident::$solver:ident for $board:ty) => {
        Entry::$kind::<$library::$solver, $board>(source_hash!($library))
    };
}

/// Every puzzle and every solver.
pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(puzzles(), &solvers()));

/// The first is the default.
#[rustfmt::skip]
fn puzzles() -> Vec<AnyGame> {
    vec![
        listed!(puzzle floodlab_flood::Board),
        listed!(puzzle floodlab_restricted_click::Board),
        listed!(puzzle floodlab_free_flood::Board),
    ]
}

/// The algorithms that work on any puzzle.
fn searches<G: Game>() -> Vec<Entry> {
    vec![
        listed!(search floodlab_bfs::Bfs for G),
        listed!(search floodlab_astar::AStar for G),
        listed!(search floodlab_branch_and_bound::BranchAndBound for G),
        listed!(search floodlab_greedy::Greedy for G),
        listed!(search floodlab_monte_carlo::MonteCarlo for G),
    ]
}

/// The solvers of one puzzle, apart from those that come with it.
#[rustfmt::skip]
fn solvers() -> Vec<Entry> {
    vec![
        listed!(solver floodlab_landmarks::Landmarks for Flood),
        listed!(solver floodlab_sweep::Beam for Flood),
        listed!(solver floodlab_sweep::Sweep for Flood),
        // `floodlab new-solver` adds its line above this one.
    ]
}
