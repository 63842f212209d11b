//! The plots of a report, one file for each kind.

mod cactus;
mod convergence;
mod factor;
mod heat;
mod measure;
mod metric;
mod optimum;
mod profile;
mod ranks;
mod scatter;
mod share;
mod steps;
mod tradeoff;
mod trends;

use anyhow::{Context, Result};
use floodlab_core::text::grouped;

use crate::chart::{Figure, Series, Style};
use crate::comparison::Comparison;
use crate::dataset::Dataset;
use crate::findings::Findings;
use crate::problems;

pub fn all(findings: &Findings) -> Vec<Figure> {
    let (data, rows) = (findings.data, &Vec::from_iter(&findings.by_class));
    let (gap, runtime) = (measure::gap(findings), measure::runtime(findings));
    let by_size = |measure| trends::by_size(data, rows, measure);
    let (nodes, memory) = (measure::nodes(findings), measure::memory(findings));
    let mut figures = vec![ranks::diagram(findings), convergence::gap_over_time(findings, &runtime)];
    for share in share::Share::all(&data.classes) {
        figures.extend([&gap, &runtime].map(|measure| trends::by_share(data, rows, measure, &share)));
    }
    for measure in [&gap, &runtime] {
        figures.push(by_size(measure));
        if rows.iter().all(|row| !row.class.has_fixed_colors) {
            figures.push(trends::by_colors(data, rows, measure));
        }
    }
    figures.extend([cactus::proved(findings, &runtime), tradeoff::gap_and_runtime(findings, &gap, &runtime)]);
    figures.extend(profile::both(findings));
    figures.extend(metric::all(findings));
    figures.extend(heat::maps(findings, &gap, &runtime));
    figures.extend([by_size(&nodes), by_size(&memory)]);
    figures.extend(scatter::board_by_board(findings, &runtime));
    figures.push(optimum::by_size(&findings.difficulties));
    let (mixed, pooled) = (problems::mixed_environments(data), problems::pooled_variants(data));
    for Figure { traits, chart, .. } in &mut figures {
        let Ok(chart) = chart else { continue };
        if mixed.is_some() && traits.shows_time {
            chart.notes.push("Times come from different machines or builds.".into());
        }
        chart.notes.extend(pooled.clone().filter(|_| traits.pools_variants));
    }
    if rows.is_empty() {
        figures.iter_mut().for_each(|figure| figure.chart = Err("there are no runs".into()));
    }
    figures
}

pub fn named(findings: &Findings, name: &str) -> Result<Figure> {
    let figures = all(findings);
    let drawn = Vec::from_iter(figures.iter().filter(|figure| figure.chart.is_ok()).map(|figure| &figure.name[..]));
    let known = if drawn.is_empty() { "none".to_owned() } else { drawn.join(", ") };
    let figure = figures.into_iter().find(|figure| figure.name == name);
    figure.with_context(|| format!("there is no plot `{name}` (these runs have {known})"))
}

/// How many `boards` the panel of each family rests on.
fn boards_note(findings: &Findings, boards: impl Fn(&Comparison) -> Option<usize>) -> String {
    let mut counts = Vec::from_iter(findings.families().iter().filter_map(boards).map(grouped));
    if counts.iter().all(|count| *count == counts[0]) {
        counts.truncate(1);
    }
    format!("boards{}: {}", if findings.families().len() > 1 { " per panel" } else { "" }, counts.join("; "))
}

fn solver_series(data: &Dataset) -> Vec<Series> {
    let names = Vec::from_iter((0..data.solvers.len()).map(|solver| data.algorithm(solver)));
    let styled = data.solvers.iter().zip(Style::of_solvers(&names));
    styled.map(|(name, style)| Series { name: name.clone(), style }).collect()
}
