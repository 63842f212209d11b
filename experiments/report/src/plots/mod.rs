//! The plots of a report, one file for each kind.

mod cactus;
mod factor;
mod heat;
mod measure;
mod optimum;
mod scatter;
mod share;
mod tradeoff;
mod trends;

use anyhow::{Context, Result};

use self::factor::Factor;
use crate::chart::{Figure, Series, Style};
use crate::dataset::Dataset;
use crate::findings::Findings;
use crate::problems;

pub fn all(findings: &Findings) -> Vec<Figure> {
    let (data, rows) = (findings.data, &findings.by_class[..]);
    let (gap, runtime) = (measure::gap(rows), measure::runtime(data));
    let by_size = |measure| trends::by_factor(data, rows, measure, Factor::Size, Factor::Colors);
    let (nodes, memory) = (measure::nodes(rows), measure::memory());
    let mut figures = Vec::new();
    for share in share::Share::all(&data.classes) {
        figures.extend([&gap, &runtime].map(|measure| trends::by_share(data, rows, measure, &share)));
    }
    for measure in [&gap, &runtime] {
        figures.push(by_size(measure));
        if rows.iter().all(|row| !row.class.has_fixed_colors) {
            let mut figure = trends::by_factor(data, rows, measure, Factor::Colors, Factor::Size);
            if let Ok(chart) = &mut figure.chart {
                chart.dullness = (chart.x.names().len() == 1).then_some("all boards have one number of colors");
            }
            figures.push(figure);
        }
    }
    figures.extend([cactus::proved(findings), tradeoff::gap_and_runtime(findings, &gap, &runtime)]);
    figures.extend(heat::maps(findings, &gap, &runtime));
    figures.extend([by_size(&nodes), by_size(&memory)]);
    figures.extend(scatter::board_by_board(findings, &runtime));
    figures.push(optimum::by_size(&findings.difficulties));
    let (mixed, pooled) = (problems::mixed_environments(data), problems::pooled_variants(data));
    for Figure { name, chart, .. } in &mut figures {
        let Ok(chart) = chart else { continue };
        if mixed.is_some() && (name == "cactus" || name.contains("runtime")) {
            chart.notes.push("Times come from different machines or builds.".into());
        }
        chart.notes.extend(pooled.clone().filter(|_| name == "cactus" || name.starts_with("scatter")));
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

fn solver_series(data: &Dataset) -> Vec<Series> {
    let names = Vec::from_iter((0..data.solvers.len()).map(|solver| data.family(solver)));
    let styled = data.solvers.iter().zip(Style::of_solvers(&names));
    styled.map(|(name, style)| Series { name: name.clone(), style }).collect()
}
