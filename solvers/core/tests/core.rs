//! Grids, budgets and settings, through their public interface.

use std::collections::BTreeSet;
use std::time::Duration;

use floodlab_core::{Budget, Declaration, Domain, Grid, Limit, Limits, Neighbors, Parameter, Settings, Strip};

#[test]
fn cells_touch_as_their_rows_and_columns_say() {
    for (width, height, neighbors, farthest) in
        [(4, 3, Neighbors::Four, 1), (3, 5, Neighbors::Eight, 2), (1, 3, Neighbors::Eight, 2)]
    {
        let grid = Grid::new(width, height, neighbors).unwrap();
        let apart =
            |a: usize, b: usize| (a / width).abs_diff(b / width).pow(2) + (a % width).abs_diff(b % width).pow(2);
        let pairs = (0..grid.area()).flat_map(|a| (0..grid.area()).map(move |b| (a, b)));
        let expected = BTreeSet::from_iter(pairs.filter(|&(a, b)| (1..=farthest).contains(&apart(a, b))));
        let (mut around, mut strips) = (BTreeSet::new(), BTreeSet::new());
        (0..grid.area()).for_each(|a| grid.around(a, |b| _ = around.insert((a, b))));
        grid.strips(|Strip { first, second, count }| {
            strips.extend((0..count).flat_map(|i| [(first + i, second + i), (second + i, first + i)]))
        });
        assert_eq!([&around, &strips], [&expected; 2]);
    }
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
