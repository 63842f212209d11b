//! Turns a results folder into tables, plots and a web page.
//!
//! Data flows one way. `dataset` reads the runs into polars frames, `optima` joins each with what is known of its board,
//! and `findings` gathers what follows: a `summary` of each group, `difficulty`, and a `comparison` of the solvers on
//! each family. From these, `verdict` writes sentences, and `tables` and `plots` fill in two plain models, `table` and
//! `chart`, which alone know about file formats. `docs/statistics.md` defines every number.

mod chart;
mod comparison;
mod dataset;
mod difficulty;
mod export;
mod findings;
mod frame;
mod optima;
mod page;
mod plots;
mod problems;
mod records;
mod significance;
mod statistics;
mod summary;
mod table;
mod tables;
mod traces;
mod units;
mod verdict;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub use crate::chart::{Format, Width};
use crate::dataset::Dataset;
pub use crate::dataset::Selection;
pub use crate::export::export;
use crate::findings::Findings;
use crate::traces::Traces;

/// What the terminal should show of a report.
#[derive(Clone, Debug)]
pub struct Report {
    /// Who won, by how much and how surely, in a paragraph for each family.
    pub verdict: Vec<String>,
    /// An aligned table with a row for each solver, and the notes that qualify it.
    pub headline: String,
    /// Failed runs, summed up with their error text, and missing runs.
    pub problems: Vec<String>,
    /// Claims (an optimum, a lower bound, no solution) that a valid solution refutes, and disputed stated optima.
    pub contradictions: Vec<String>,
}

/// Reads the results folder `dir` and writes `summary.csv`, `traces.csv`, `tables/`, `plots/` and `report.html` into it.
///
/// Board by board, every solver is set `against` one, by default the one that proved most.
pub fn write_report(dir: &Path, against: Option<&str>) -> Result<Report> {
    let mut traces = Traces::new(dir);
    let data = &Dataset::read_all(dir, |run| traces.add(run))?;
    traces.finish()?;
    let findings = Findings::of(data, against)?;
    let [table_dir, plot_dir] = ["tables", "plots"].map(|name| dir.join(name));
    for dir in [&table_dir, &plot_dir] {
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    }

    let remarks = [problems::mixed_environments(data), problems::pooled_variants(data)];
    let (mut headline, mut paired) = (tables::shown::headline(&findings), tables::shown::pairs(&findings));
    headline.table.notes.extend(remarks.iter().flatten().cloned().chain(problems::sources(&findings)));
    paired.table.notes.extend(remarks.into_iter().flatten());
    write(&dir.join("summary.csv"), tables::summary(&findings).to_csv()?)?;
    write(&table_dir.join("headline.md"), headline.table.to_markdown())?;
    write(&table_dir.join("headline.tex"), headline.table.to_latex())?;
    write(&table_dir.join("pairs.csv"), tables::pairs(&findings).to_csv()?)?;
    write(&table_dir.join("ranks.csv"), tables::ranks(&findings).to_csv()?)?;

    let report = Report {
        verdict: verdict::paragraphs(&findings),
        headline: headline.table.to_text(),
        problems: problems::failures(data),
        contradictions: problems::contradictions(data),
    };
    let mut sections = vec![headline, paired];
    for (name, section) in
        [("records.csv", tables::records(&findings)), ("rule-cost.csv", tables::rule_costs(&findings))]
    {
        let path = table_dir.join(name);
        match section {
            Some(section) => {
                write(&path, section.table.to_csv()?)?;
                sections.push(section);
            }
            None => remove(&path)?,
        }
    }
    let figures = chart::save_all(plots::all(&findings), &plot_dir)?;
    write(&dir.join("report.html"), page::render(data, &report, &sections, &figures))?;
    Ok(report)
}

/// Draws the plot `name` of some runs in the results folder `dir`, and returns the contents of its file.
pub fn plot(dir: &Path, name: &str, selection: &Selection, width: Width, format: Format) -> Result<Vec<u8>> {
    let data = &Dataset::read(dir, selection)?;
    plots::named(&Findings::of(data, None)?, name)?.print(width, format)
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// For a file that an earlier report may have left, and that would show other data.
fn remove(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
    } else {
        Ok(())
    }
}
