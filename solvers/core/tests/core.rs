//! Grids, budgets and settings, through their public interface.

use std::collections::BTreeSet;
use std::time::Duration;

use floodlab_core::{
    Budget, Declaration, Domain, Grid, GridError, Limit, Limits, Neighbors, Parameter, Settings, Strip, Topology,
};

#[test]
fn cells_touch_as_their_rows_and_columns_say() {
    for number in 0..96 {
        let (width, height, wraps) = (1 + number % 4, 1 + number / 4 % 4, number >= 48);
        let neighbors = [Neighbors::Four, Neighbors::Six, Neighbors::Eight][number / 16 % 3];
        let steps = [(0, 1), (0, -1), (1, 0), (-1, 0), (-1, 1), (1, -1), (1, 1), (-1, -1)];
        let is_step = |from: usize, to: usize, step: isize, count: usize| {
            let beyond = from as isize + step - to as isize;
            beyond == 0 || wraps && beyond % count as isize == 0
        };
        let touch = |&[a, b]: &[usize; 2]| {
            let leads = |&(down, right)| {
                is_step(a / width, b / width, down, height) && is_step(a % width, b % width, right, width)
            };
            steps[..neighbors as usize].iter().any(leads)
        };
        let pairs = (0..width * height).flat_map(|a| (a + 1..width * height).map(move |b| [a, b]));
        let expected = Vec::from_iter(pairs.filter(touch).map(|pair| pair.map(|cell| cell as u32)));

        let grid = Topology::from(Grid::new(width, height, neighbors).unwrap().wrapped(wraps));
        let untidy = Vec::from_iter(expected.iter().rev().flat_map(|&[a, b]| [[b, a], [a, b], [a, a]]));
        for topology in [Topology::graph(grid.area(), &untidy).unwrap(), grid] {
            let mut strips = BTreeSet::new();
            topology.strips(|Strip { first, second, count }| {
                let pairs = (0..count).map(|i| [(first.min(second) + i) as u32, (first.max(second) + i) as u32]);
                strips.extend(pairs.filter(|[a, b]| a != b))
            });
            assert_eq!([&topology.edges(), &Vec::from_iter(strips)], [&expected; 2], "{topology:?}");
        }
    }
    assert_eq!(Topology::graph(2, &[[0, 2]]), Err(GridError::Edge(2)));
}

#[test]
fn a_budget_allows_exactly_its_limits() {
    let budget = Budget::new(Limits { nodes: Some(3), memory: Some(10), time: Some(Duration::MAX), threads: 1 });
    assert_eq!([2, 2, 1].map(|nodes| budget.spend(nodes)), [Ok(()), Err(Limit::Nodes), Ok(())]);
    assert_eq!(budget.nodes(), 3);
    assert_eq!([10, 11].map(|bytes| budget.check_memory(bytes)), [Ok(()), Err(Limit::Memory)]);
    budget.interrupt();
    assert_eq!(budget.check_time(), Err(Limit::Time));
}

#[test]
fn a_budget_records_improvements_and_only_on_request() {
    for (budget, is_recording) in [(Budget::unlimited(), false), (Budget::unlimited().recording(), true)] {
        [&[1, 2, 3][..], &[3, 2, 1], &[1, 2]].into_iter().for_each(|moves| budget.report(moves));
        budget.aside(|| budget.report(&[1]));
        budget.report_bound(0);
        assert_eq!(budget.reported(), (Some(2), 0));
        let recorded =
            Vec::from_iter(budget.take_reports().into_iter().map(|report| report.moves.unwrap().to_string()));
        assert_eq!(recorded, if is_recording { &["[1,2,3]", "[1,2]"][..] } else { &[] });
    }
    let budget = Budget::unlimited().recording();
    (1..=100_000).for_each(|bound| budget.report_bound(bound));
    let reports = budget.take_reports();
    assert!(reports.len() < 10_000 && reports[reports.len() - 1].lower_bound == 100_000);
}

#[test]
fn settings_are_checked_and_have_one_spelling() {
    const WEIGHT: Parameter = Parameter { name: "weight", help: "", domain: Domain::Number(1.0, 2.0), default: "1" };
    let (bound, parameters) =
        (Parameter { name: "bound", domain: Domain::Choice(&["a"]), default: "a", ..WEIGHT }, &[WEIGHT]);
    let mut settings = Settings::with(Some(bound), Declaration { name: "demo", summary: "", exact: true, parameters });
    settings.set("Weight", "1.50").unwrap();
    assert_eq!((settings.to_string().as_str(), settings.get("bound")), ("demo:weight=1.5", 'a'));
    let mut error = |key, value| settings.set(key, value).unwrap_err().to_string();
    assert_eq!(error("weight", "NaN"), "weight must be a number from 1 to 2, not `NaN`");
    assert_eq!(error("depth", "1"), "demo has no parameter `depth` (it takes bound, weight)");
    assert_eq!(error("weight", "2"), "weight is given twice");
}
