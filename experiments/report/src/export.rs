//! The tidy table for notebooks. `notebooks-data/README.md` describes its columns.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use floodlab_core::text::spreadsheet;
use polars::prelude::*;
use serde::Serialize;

use crate::dataset::Dataset;
use crate::frame::Numbers;
use crate::optima::Optima;

/// Unlike a report's tables, an export keeps every digit.
#[derive(Serialize)]
#[serde(untagged)]
enum Cell<'a> {
    Text(#[serde(serialize_with = "spreadsheet::serialize")] &'a str),
    Status(floodlab_core::Status),
    Flag(bool),
    Whole(Option<u64>),
    Number(Option<f64>),
}

/// Writes a row for each run of the results folder `dir`, with the board's optimum and the run's gap joined in.
pub fn export(dir: &Path, out: impl Write) -> Result<()> {
    let data = Dataset::read(dir)?;
    let Optima { boards, runs } = Optima::of(&data)?;
    let join = |name| boards[name].take(runs.key("board"));
    let optimum = join("optimum")?;
    let percent = runs["percent_low"].set(&optimum.is_null(), None)?.apply_values(|gap| (gap * 1e4).round() / 1e4);

    let (board, finished) = (|run: usize| &data.boards[data.runs[run].board], runs.flags("finished"));
    let class = |run| &data.classes[board(run).class];
    let columns: &[(&str, &dyn Fn(usize) -> _)] = &[
        ("experiment", &|_| Cell::Text(&data.manifest.name)),
        ("board", &|run| Cell::Text(&board(run).id)),
        ("puzzle", &|run| Cell::Text(&class(run).puzzle)),
        ("variant", &|run| Cell::Text(&class(run).variant)),
        ("width", &|run| Cell::Whole(Some(class(run).size.width as u64))),
        ("height", &|run| Cell::Whole(Some(class(run).size.height as u64))),
        ("colors", &|run| Cell::Whole(Some(class(run).colors as u64))),
        ("solver", &|run| Cell::Text(&data.solvers[data.runs[run].solver])),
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
    ];
    // Not polars' own writer, which needs its `csv` feature.
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    writer.write_record(columns.iter().map(|(name, _)| name))?;
    for run in 0..data.runs.len() {
        writer.serialize(Vec::from_iter(columns.iter().map(|(_, cell)| cell(run))))?;
    }
    Ok(writer.flush()?)
}

fn whole<'a>(numbers: &Numbers) -> impl Fn(usize) -> Cell<'a> + use<'a> {
    let numbers = numbers.clone();
    move |run| Cell::Whole(numbers.get(run).filter(|number| number.is_finite()).map(|number| number as u64))
}

fn number<'a>(numbers: &Numbers) -> impl Fn(usize) -> Cell<'a> {
    |run| Cell::Number(numbers.get(run))
}
