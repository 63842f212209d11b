//! Turns a results folder into tables, plots and a web page.
//!
//! Data flows one way. `dataset` reads the runs into polars frames, `optima` joins each with what is known of its board,
//! and `findings` gathers what follows: a `summary` of each group, `difficulty` and `pairs`. From these, `tables` and
//! `plots` fill in two plain models, `table` and `chart`, which alone know about file formats. `docs/statistics.md`
//! defines every number.

mod chart;
mod dataset;
mod difficulty;
mod export;
mod findings;
mod frame;
mod optima;
mod page;
mod pairs;
mod plots;
mod problems;
mod statistics;
mod summary;
mod table;
mod tables;
mod units;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::dataset::Dataset;
pub use crate::export::export;
use crate::findings::Findings;
use crate::page::Section;

/// What the terminal should show of a report.
#[derive(Clone, Debug)]
pub struct Report {
    /// An aligned table with a row for each solver, and the notes that qualify it.
    pub headline: String,
    /// Failed runs, summed up with their error text, and missing runs.
    pub problems: Vec<String>,
    /// Claims (an optimum, a lower bound, no solution) that a valid solution refutes, and disputed stated optima.
    pub contradictions: Vec<String>,
}

/// Reads the results folder `dir` and writes `summary.csv`, `tables/`, `plots/` and `report.html` into it.
///
/// Board by board, every solver is set `against` one, by default the one that proved most.
pub fn write_report(dir: &Path, against: Option<&str>) -> Result<Report> {
    let data = &Dataset::read(dir)?;
    let findings = Findings::of(data, against)?;
    let [table_dir, plot_dir] = ["tables", "plots"].map(|name| dir.join(name));
    for dir in [&table_dir, &plot_dir] {
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    }

    let remarks = [problems::mixed_environments(data), problems::pooled_variants(data)];
    let mut headline = tables::headline(data, &findings.by_solver);
    headline.notes.extend(remarks.iter().flatten().cloned().chain(problems::sources(&findings)));
    let pairs = Vec::from_iter(&findings.pairs);
    write(&dir.join("summary.csv"), tables::summary(data, &findings.by_class).to_csv()?)?;
    write(&table_dir.join("headline.md"), headline.to_markdown())?;
    write(&table_dir.join("headline.tex"), headline.to_latex())?;
    write(&table_dir.join("pairs.csv"), tables::pairs(data, &pairs).to_csv()?)?;

    let report = Report {
        headline: headline.to_text(),
        problems: problems::failures(data),
        contradictions: problems::contradictions(data, &findings.optima),
    };
    let with_reference = Vec::from_iter(pairs.into_iter().filter(|pair| pair.against == findings.reference));
    let mut paired = tables::pairs(data, &with_reference);
    paired.notes.extend(remarks.into_iter().flatten());
    let mut sections = vec![
        Section { title: "Solvers".into(), table: headline, caption: tables::HEADLINE_CAPTION.into() },
        Section { title: "Paired differences".into(), table: paired, caption: tables::PAIRS_CAPTION.into() },
    ];
    if let Some((puzzle, rule)) = data.manifest.puzzles.iter().find_map(|it| Some((it, it.liftable_rule.as_ref()?))) {
        let table = tables::rule_costs(puzzle, &findings.difficulties);
        write(&table_dir.join("rule-cost.csv"), table.to_csv()?)?;
        sections.push(Section {
            title: format!("What {rule} costs"),
            table,
            caption: tables::rule_costs_caption(rule),
        });
    }
    let figures = chart::save_all(plots::all(&findings), &plot_dir)?;
    write(&dir.join("report.html"), page::render(data, &report, &sections, &figures))?;
    Ok(report)
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
