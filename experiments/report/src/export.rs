//! The tidy table for notebooks. `notebooks-data/README.md` describes its columns.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use floodlab_core::text::spreadsheet;
use polars::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::dataset::{Dataset, metric_column, parse_metrics};
use crate::frame::Numbers;

/// Unlike a report's tables, an export keeps every digit.
#[derive(Serialize)]
#[serde(untagged)]
enum Cell<'a> {
    Text(#[serde(serialize_with = "spreadsheet::serialize")] &'a str),
    Status(floodlab_core::Status),
    Flag(bool),
    Whole(Option<u64>),
    Number(Option<f64>),
    /// Text that no spreadsheet takes for a formula.
    Plain(String),
}

/// Writes a row for each run of the results folder `dir`, with the board's optimum and the run's gap joined in.
pub fn export(dir: &Path, out: impl Write) -> Result<()> {
    let (mut seeds, mut metrics) = (Vec::new(), Vec::<Box<str>>::new());
    let data = Dataset::read_all(dir, |run| {
        seeds.push(run.seed);
        metrics.push(run.metrics.as_str().into());
        Ok(())
    })?;
    let (boards, runs) = (&data.board_frame, &data.run_frame);
    let parameters = BTreeSet::from_iter(data.manifest.solver_details.iter().flat_map(|it| it.parameters.keys()));
    let join = |name| boards[name].take(runs.key("board"));
    let optimum = join("optimum")?;
    let percent = runs["percent_low"].set(&optimum.is_null(), None)?.apply_values(|gap| (gap * 1e4).round() / 1e4);

    let (board, finished) = (|run: usize| &data.boards[data.runs[run].board], runs.flags("finished"));
    let class = |run| &data.classes[board(run).class];
    let integral = runs["primal_integral"].apply_values(|seconds| (seconds * 1e9).round() / 1e9);
    let columns: &[(&str, &dyn Fn(usize) -> _)] = &[
        ("experiment", &|_| Cell::Text(&data.manifest.name)),
        ("board", &|run| Cell::Text(&board(run).id)),
        ("puzzle", &|run| Cell::Text(&class(run).puzzle)),
        ("variant", &|run| Cell::Text(&class(run).variant)),
        ("width", &|run| Cell::Whole(Some(class(run).size.width as u64))),
        ("height", &|run| Cell::Whole(Some(class(run).size.height as u64))),
        ("colors", &|run| Cell::Whole(Some(class(run).colors as u64))),
        ("solver", &|run| Cell::Text(&data.specs[data.runs[run].solver])),
        ("status", &|run| Cell::Status(data.runs[run].status)),
        ("finished", &|run| Cell::Flag(finished.get(run) == Some(true))),
        ("length", &whole(&runs["length"])),
        ("lower_bound", &whole(&runs["claim"])),
        ("optimum", &whole(&optimum)),
        ("best_length", &whole(&join("best_length")?)),
        ("best_bound", &whole(&join("best_bound")?)),
        ("gap_moves", &whole(&(&runs["length"] - &optimum))),
        ("gap_percent", &number(&percent)),
        ("nodes", &whole(&runs["nodes"])),
        ("cpu_seconds", &number(&runs["cpu_seconds"])),
        ("wall_seconds", &number(&runs["wall_seconds"])),
        ("peak_bytes", &whole(&runs["peak_bytes"])),
        ("time_limit_seconds", &|_| Cell::Number(Some(data.manifest.limits.time_seconds))),
        ("family", &|run| Cell::Text(&class(run).family.name)),
        ("label", &|run| Cell::Text(&data.solvers[data.runs[run].solver])),
        ("repetition", &|run| Cell::Whole(Some(data.runs[run].repetition.into()))),
        ("seed", &|run| Cell::Whole(seeds[run].map(u64::from))),
        ("best_known", &whole(&join("known_length")?)),
        ("primal_integral", &number(&integral)),
        ("metrics", &|run| Cell::Text(&metrics[run])),
    ];
    // Not polars' own writer, which needs its `csv` feature.
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    let names = columns.iter().map(|&(name, _)| name.to_owned());
    let names = names.chain(parameters.iter().map(|name| format!("param.{name}")));
    writer.write_record(names.chain(data.metric_names.iter().map(|name| metric_column(name))))?;
    for run in 0..data.runs.len() {
        let (details, metrics) = (data.details(data.runs[run].solver), parse_metrics(&metrics[run]));
        let parameter =
            |&name: &&String| text(details.and_then(|it| it.parameters.get(name)).map_or("", String::as_str));
        let metric = |name| match metrics.get(name) {
            None | Some(Value::Null) => text(""),
            Some(Value::String(value)) => text(value),
            Some(value) => text(&value.to_string()),
        };
        let cells = columns.iter().map(|(_, cell)| cell(run)).chain(parameters.iter().map(parameter));
        writer.serialize(Vec::from_iter(cells.chain(data.metric_names.iter().map(metric))))?;
    }
    Ok(writer.flush()?)
}

/// A negative number stays a number.
fn text<'a>(value: &str) -> Cell<'a> {
    Cell::Plain(if value.parse().is_ok_and(f64::is_finite) { value.into() } else { spreadsheet::guarded(value) })
}

fn whole<'a>(numbers: &Numbers) -> impl Fn(usize) -> Cell<'a> + use<'a> {
    let numbers = numbers.clone();
    move |run| Cell::Whole(numbers.get(run).filter(|number| number.is_finite()).map(|number| number as u64))
}

fn number<'a>(numbers: &Numbers) -> impl Fn(usize) -> Cell<'a> {
    |run| Cell::Number(numbers.get(run))
}
