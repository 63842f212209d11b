//! The engine against brute force and against A*, and its paths against each other.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use floodlab_astar::AStar;
use floodlab_core::{Budget, Grid, Limits, Neighbors, Outcome, Problem, Solver, Status};
use floodlab_flood::testing::{brute_force, scrambled_board, small_boards};
use floodlab_flood::{Board, RegionGraph, replay};

use crate::crew::Crew;
use crate::engine::Mode;
use crate::expander::Step;
use crate::expansion::expand;
use crate::layer::Layer;
use crate::merge::merge;
use crate::pass::Pass;
use crate::relaxed::RelaxedPass;
use crate::spell::spell;
use crate::wiring::Wiring;
use crate::{Beam, Sweep, solve};

/// The length that the proving pass finds with no probes, if it is told to stay within `most` moves.
/// Also returns its widest layer.
fn prove(board: &Board, most: usize) -> (Option<usize>, usize) {
    let (graph, budget) = (RegionGraph::new(board), Budget::unlimited());
    let wiring = Wiring::new(&graph);
    let Some(allowance) = most.checked_sub(wiring.colors.len()) else { return (None, 0) };
    let (paid, widest) = dispatch!(Level::new(), simd => {
        let mut crew = Crew::new(simd, &wiring, &budget, 0).unwrap();
        let (mut pass, bound) = Pass::start(&mut crew, &graph, 0);
        let (mut paid, mut widest) = ((bound == 0).then(Vec::new), 0);
        while paid.is_none() && pass.is_open(allowance) {
            paid = pass.advance(&mut crew, allowance, None).unwrap();
            widest = widest.max(pass.layer().len());
        }
        (paid, widest)
    });
    let moves = paid.map(|paid| spell(&graph, paid.into_iter().map(|color| wiring.colors[color].number)));
    (moves.inspect(|moves| assert!(replay(board, moves).is_ok())).map(|moves| moves.len()), widest)
}

/// Checks the proving pass from a poor first solution, from a nearly best one and from the best. Returns its widest layer.
fn check_proving_pass(board: &Board, optimum: usize) -> usize {
    assert_eq!(prove(board, optimum).0, Some(optimum), "{board:?}");
    if optimum > 0 {
        assert_eq!(prove(board, optimum - 1).0, None, "{board:?}");
    }
    let (length, widest) = prove(board, optimum + 3);
    assert_eq!(length, Some(optimum), "{board:?}");
    widest
}

fn astar(board: &Board) -> usize {
    let outcome = board.search(&AStar { weight: 1.0 }, &Budget::unlimited());
    assert_eq!(outcome.status, Status::Optimal);
    outcome.lower_bound
}

fn length(board: &Board, outcome: &Outcome<u8>) -> usize {
    let moves = outcome.moves.as_ref().expect("a solution");
    assert!(replay(board, moves).is_ok());
    moves.len()
}

#[test]
fn the_proving_pass_alone_matches_brute_force() {
    for board in small_boards() {
        check_proving_pass(&board, brute_force(&board));
    }
}

#[test]
fn the_proving_pass_alone_matches_astar_where_layers_have_many_leaves() {
    let shapes = [(13, 13, 9), (10, 10, 14), (17, 17, 6), (30, 5, 6), (22, 22, 3), (150, 2, 7)];
    let boards =
        shapes.into_iter().flat_map(|(w, h, colors)| (0..6).map(move |seed| scrambled_board(w, h, colors, seed)));
    let widest = boards.map(|board| check_proving_pass(&board, astar(&board))).max();
    assert!(widest > Some(5000), "{widest:?}");
}

/// Whether a merged pass, with no beam beside it, proves that no solution has at most `most` moves. It merges even the
/// smallest layers, for as long as a union scores above `threshold`.
fn refutes(board: &Board, most: usize, threshold: u32) -> bool {
    let (graph, budget) = (RegionGraph::new(board), Budget::unlimited());
    let wiring = Wiring::new(&graph);
    dispatch!(Level::new(), simd => {
        let mut crew = Crew::new(simd, &wiring, &budget, 0).unwrap();
        let (start, bound) = Pass::start(&mut crew, &graph, 0);
        let Some(allowance) = most.checked_sub(wiring.colors.len()).filter(|_| bound > 0) else { return false };
        let mut pass = RelaxedPass::new(start.layer(), allowance, 0);
        while !pass.is_refuted() {
            if !pass.advance(&mut crew, threshold, 0).unwrap() {
                return false;
            }
        }
        true
    })
}

#[test]
fn a_merged_pass_alone_never_refutes_what_can_be_done() {
    let larger = (0..60).map(|seed| scrambled_board(8 + seed % 5, 9, 4 + seed % 7, seed as u64));
    let cases =
        small_boards().map(|board| (brute_force(&board), board)).chain(larger.map(|board| (astar(&board), board)));
    let (mut refuted, mut merged_too_much) = (0, 0);
    for (optimum, board) in cases {
        for threshold in [0, 3, 10, 40, 150, 600] {
            assert!(!refutes(&board, optimum, threshold), "{threshold} {board:?}");
            let is_refuted = refutes(&board, optimum.saturating_sub(1), threshold);
            refuted += usize::from(is_refuted);
            merged_too_much += usize::from(!is_refuted && refutes(&board, optimum.saturating_sub(1), u32::MAX));
        }
    }
    assert!(refuted > 500 && merged_too_much > 100, "{refuted} {merged_too_much}");
}

/// The words of a row's whole set.
fn whole_set(layer: &Layer, row: usize, words: usize) -> Vec<u64> {
    let mut set = [&vec![!0; layer.stored.start], &layer.row(row)[1..]].concat();
    set.resize(words, 0);
    set
}

#[test]
fn some_row_of_a_merged_layer_contains_each_state() {
    let (graph, budget) = (RegionGraph::new(&scrambled_board(34, 34, 8, 3)), Budget::unlimited());
    let wiring = Wiring::new(&graph);
    dispatch!(Level::new(), simd => {
        let mut crew = Crew::new(simd, &wiring, &budget, 0).unwrap();
        let (mut pass, _) = Pass::start(&mut crew, &graph, 0);
        while pass.layer().len() < 4000 {
            pass.advance(&mut crew, usize::MAX, None).unwrap();
        }
        let step = Step { play: true, moves_left: usize::MAX, scored: true };
        let layer = expand(&mut crew, pass.layer(), step, usize::MAX, Vec::new(), 0).unwrap().layer;
        let merged = merge(&mut crew, &layer, layer.best().unwrap().1, Vec::new(), &mut Vec::new(), 0).unwrap().unwrap();
        assert!(layer.len() > 20_000 && (2..layer.len() / 8).contains(&merged.len()), "{} {}", layer.len(), merged.len());
        let unions = Vec::from_iter((0..merged.len()).map(|row| whole_set(&merged, row, wiring.words())));
        for state in (0..layer.len()).map(|row| whole_set(&layer, row, wiring.words())) {
            assert!(unions.iter().any(|union| state.iter().zip(union).all(|(state, union)| state & !union == 0)));
        }
    });
}

#[test]
fn a_beam_that_hits_a_limit_finishes_its_best_state() {
    let (board, budget) =
        (scrambled_board(50, 50, 6, 1), Budget::new(Limits { nodes: Some(50_000), ..Limits::default() }));
    let (stopped, narrow) =
        (Beam { width: 32_768 }.solve(&board, &budget), Beam { width: 32 }.solve(&board, &Budget::unlimited()));
    assert_eq!(stopped.status, Status::NodeLimit);
    assert!(length(&board, &stopped) <= length(&board, &narrow) + 2);
}

#[test]
fn time_may_run_out_in_the_middle_of_a_step() {
    static CHECKS_LEFT: AtomicI64 = AtomicI64::new(0);
    let board = scrambled_board(16, 16, 10, 1);
    let narrow = length(&board, &Beam { width: 32 }.solve(&board, &Budget::unlimited()));
    for checks in 0.. {
        CHECKS_LEFT.store(checks, Relaxed);
        let budget = Budget::unlimited().polling(|| CHECKS_LEFT.fetch_sub(1, Relaxed) <= 0);
        let outcome = Beam { width: 1500 }.solve(&board, &budget);
        if outcome.status != Status::Timeout {
            return assert!(checks > 50);
        }
        assert!(checks < 5 || length(&board, &outcome) <= narrow + 2, "after {checks} checks");
    }
}

#[test]
fn sixty_four_colors_fit() {
    let cells = (0..144).map(|cell| (cell * 37 % 64) as u8).take(72).collect();
    let board = Board::new(Grid::new(9, 8, Neighbors::Four).unwrap(), 64, cells, 0).unwrap();
    assert_eq!(length(&board, &Sweep.solve(&board, &Budget::unlimited())), astar(&board));
}

#[test]
fn every_vector_path_and_thread_count_does_the_same_search() {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    for board in [
        scrambled_board(26, 26, 7, 1),
        scrambled_board(15, 15, 10, 1),
        scrambled_board(7, 40, 5, 2),
        scrambled_board(3, 3, 3, 3),
    ] {
        for mode in [Mode::Exact, Mode::Beam { width: 5 }, Mode::Beam { width: 5000 }] {
            let run = |level, threads| {
                let budget = Budget::new(Limits { threads, ..Limits::default() });
                (solve(level, &board, mode, &budget), budget.nodes())
            };
            let expected = run(Level::new(), 1);
            length(&board, &expected.0);
            for (&level, threads) in levels.iter().zip([2, 3, 1]) {
                assert_eq!(run(level, threads), expected, "{level:?}");
            }
        }
    }
}

#[test]
fn a_limit_leaves_a_solution_and_a_true_bound_that_improve_with_it() {
    let board = scrambled_board(18, 18, 10, 4);
    let whole = Budget::unlimited();
    let optimum = length(&board, &Sweep.solve(&board, &whole));
    let gaps = [0, 100, whole.nodes() / 20, whole.nodes() * 3 / 4].map(|nodes| {
        let budget = Budget::new(Limits { nodes: Some(nodes), ..Limits::default() });
        let outcome = Sweep.solve(&board, &budget);
        assert_eq!(outcome.status, Status::NodeLimit);
        assert!(budget.nodes() <= nodes && outcome.lower_bound <= optimum);
        (length(&board, &outcome) - optimum, optimum - outcome.lower_bound)
    });
    assert!(gaps[3].0 < gaps[0].0 && gaps[3].1 < gaps[0].1, "{gaps:?}");

    let outcome = Sweep.solve(&board, &Budget::new(Limits { memory: Some(1 << 20), ..Limits::default() }));
    assert_eq!(outcome.status, Status::OutOfMemory);
    assert!(outcome.lower_bound <= optimum && optimum <= length(&board, &outcome));
}

#[test]
fn a_beam_takes_any_number_of_regions() {
    let board = scrambled_board(120, 100, 6, 5);
    let outcome = Beam { width: 4 }.solve(&board, &Budget::unlimited());
    assert_eq!(outcome.status, Status::Feasible);
    assert!((outcome.lower_bound..outcome.lower_bound * 3 / 2).contains(&length(&board, &outcome)));
}
