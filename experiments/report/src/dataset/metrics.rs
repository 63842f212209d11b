//! The numbers that solvers report of their own accord.

use std::collections::BTreeMap;

use polars::prelude::*;
use serde_json::Value;

/// A program that gave each run new names would otherwise add a column for each run.
const MOST_METRICS: usize = 64;

/// What frames and files call the column of a metric.
pub fn metric_column(name: &str) -> String {
    format!("metric.{name}")
}

/// A cell that is not a JSON object has no metrics.
pub fn parse_metrics(cell: &str) -> BTreeMap<String, Value> {
    if cell.is_empty() { BTreeMap::new() } else { serde_json::from_str(cell).unwrap_or_default() }
}

/// A column for each name, as far as the last run that has a number for it. NaN, which JSON cannot hold, is a run
/// without one.
#[derive(Default)]
pub struct Metrics(PlIndexMap<String, Vec<f64>>);

impl Metrics {
    pub fn add(&mut self, run: usize, cell: &str) {
        for (name, value) in parse_metrics(cell) {
            if self.0.len() < MOST_METRICS || self.0.contains_key(&name) {
                let column = self.0.entry(name).or_default();
                if let Some(number) = value.as_f64().or(value.as_bool().map(f64::from)) {
                    column.resize(run, f64::NAN);
                    column.push(number);
                }
            }
        }
    }

    /// In the order in which they came.
    pub fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    /// The names that have numbers, in alphabetical order, and their columns.
    pub fn finish(self, runs: usize) -> (Vec<String>, Vec<Column>) {
        let column = |(name, mut numbers): (String, Vec<f64>)| {
            numbers.resize(runs, f64::NAN);
            let numbers = numbers.into_iter().map(|number| (!number.is_nan()).then_some(number));
            let column = Float64Chunked::from_iter_options(metric_column(&name).into(), numbers).into_column();
            (name, column)
        };
        BTreeMap::from_iter(self.0).into_iter().filter(|(_, numbers)| !numbers.is_empty()).map(column).unzip()
    }
}
