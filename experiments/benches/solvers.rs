//! Times each solver on seeded boards of a size that suits it: `cargo bench`, or `cargo bench -- sweep`.

use divan::Bencher;
use divan::counter::ItemsCount;
use floodlab_catalog::CATALOG;
use floodlab_core::Budget;
use floodlab_game::Options as BoardOptions;
use floodlab_restricted_click::{Board, Census, Distances, Layout, Options};

/// A solver, a size, a number of colors and a number of boards.
const CASES: &[&str] = &[
    "bfs 8x8 6 20",
    "astar 14x14 6 20",
    "branch-and-bound 14x14 6 20",
    "greedy 14x14 6 1000",
    "greedy 1000x1000 6 1",
    "greedy:depth=3 14x14 6 100",
    "beam 14x14 6 100",
    "beam 100x100 6 1",
    "sweep 14x14 6 100",
    "sweep 10x10 35 100",
    "sweep 60x60 2 100",
    "sweep 18x18 8 10",
];

#[divan::bench(args = CASES, sample_count = 5, sample_size = 1)]
fn solve(bencher: Bencher, case: &str) {
    let [spec, size, colors, count] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("four words") };
    let (game, options) = (CATALOG.default_game(), BoardOptions(vec![("colors", colors.into())]));
    let (solver, generator) =
        (CATALOG.build(spec, "flood").unwrap(), (game.generator)(size.parse().unwrap(), &options).unwrap());
    let boards: Vec<_> = (0..count.parse().unwrap()).map(|index| generator(1, index).board).collect();
    let solve_all = || boards.iter().map(|board| (solver.solve)(&**board, &Budget::unlimited())).collect::<Vec<_>>();
    bencher.counter(ItemsCount::new(boards.len())).bench(solve_all);
}

#[divan::bench(args = ["exact", "two-halves", "astar"], sample_count = 5, sample_size = 1)]
fn tricolor(bencher: Bencher, spec: &str) {
    let (solver, goal) = (CATALOG.build(spec, "tricolor").unwrap(), "W".parse().unwrap());
    let board = Board::new(&"RRRB.BRWR.WBWR.RRBW".parse().unwrap(), &goal, Options::default()).unwrap();
    bencher.bench(|| (solver.solve)(&board, &Budget::unlimited()));
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn census_of_4x4() -> Distances {
    let goal = Layout::new(4, 4, vec![0; 16]).unwrap();
    Census::new(&goal, Options::default()).take(&goal, |_, _| {})
}

fn main() {
    divan::main();
}
