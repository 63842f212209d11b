//! The numbers that solvers report of their own accord.

use std::collections::BTreeMap;

use polars::prelude::*;
use serde_json::Value;

/// A program that gave each run new names would otherwise add a column for each run.
pub const MOST_METRICS: usize = 64;

/// What frames and files call the column of a metric.
pub fn metric_column(name: &str) -> String {
    format!("metric.{name}")
}

/// A cell that is not a JSON object has no metrics.
pub fn parse_metrics(cell: &str) -> BTreeMap<String, Value> {
    if cell.is_empty() { BTreeMap::new() } else { serde_json::from_str(cell).unwrap_or_default() }
}

/// A column for each name, as far as the last run that has it. NaN, which JSON cannot hold, is a run without it.
#[derive(Default)]
pub struct Metrics(BTreeMap<String, Vec<f64>>);

impl Metrics {
    pub fn add(&mut self, run: usize, cell: &str) {
        for (name, value) in parse_metrics(cell) {
            let Some(number) = value.as_f64().or(value.as_bool().map(f64::from)) else { continue };
            if self.0.len() < MOST_METRICS || self.0.contains_key(&name) {
                let column = self.0.entry(name).or_default();
                column.resize(run, f64::NAN);
                column.push(number);
            }
        }
    }

    /// The names and their columns.
    pub fn finish(self, runs: usize) -> (Vec<String>, Vec<Column>) {
        let column = |(name, mut numbers): (String, Vec<f64>)| {
            numbers.resize(runs, f64::NAN);
            let numbers = numbers.into_iter().map(|number| (!number.is_nan()).then_some(number));
            let column = Float64Chunked::from_iter_options(metric_column(&name).into(), numbers).into_column();
            (name, column)
        };
        self.0.into_iter().map(column).unzip()
    }
}
