//! `report.html`: one file that works offline. The template escapes every value.

use bytesize::ByteSize;
use maud::{DOCTYPE, Html, html};

use crate::Report;
use crate::chart::SavedFigure;
use crate::dataset::Dataset;
use crate::tables::Section;
use crate::units::seconds;
use floodlab_core::text::counted;

pub fn render(data: &Dataset, report: &Report, sections: &[Section], figures: &[SavedFigure]) -> String {
    let name = &data.manifest.name;
    let drawn = figures.iter().filter(|saved| saved.svg.is_ok());
    let (details, main): (Vec<_>, Vec<_>) = drawn.partition(|saved| saved.figure.traits.is_detail);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (name) " · floodlab" }
                style { (Html::from_already_escaped_const(include_str!("page.css"))) }
            }
            body {
                h1 { (name) }
                p {
                    (counted(data.runs.len(), "run")) " of " (counted(data.solvers.len(), "solver"))
                    " on " (counted(data.boards.len(), "board")) "."
                }
                (warnings("Contradictions", &report.contradictions))
                section.verdict { @for paragraph in &report.verdict { p { (paragraph) } } }
                (warnings("Failed and missing runs", &report.problems))
                @for section in sections.iter().filter(|section| !section.table.is_empty()) {
                    h2 { (section.title) }
                    div.scroll { (section.table.to_html()) }
                    p.caption { (section.caption) }
                }
                @for saved in main { (figure(saved)) }
                @if !details.is_empty() {
                    details {
                        summary { (counted(details.len(), "more plot")) }
                        @for saved in details { (figure(saved)) }
                    }
                }
                (left_out(figures))
                (setup(data))
            }
        }
    };
    page.into_string()
}

fn warnings(title: &str, lines: &[String]) -> Html {
    html! {
        @if !lines.is_empty() {
            section.warning { h2 { (title) } ul { @for line in lines { li { (line) } } } }
        }
    }
}

fn figure(SavedFigure { figure, svg }: &SavedFigure) -> Html {
    html! {
        @if let Ok(svg) = svg {
            h2 { (figure.title) }
            figure {
                // Plotters has escaped the text in it.
                div.scroll role="img" aria-label=(figure.title) { (Html::from_already_escaped(svg.clone())) }
                figcaption.caption {
                    (figure.caption) " Files: " code { "plots/" (figure.name) } " (SVG, PNG and CSV)."
                }
            }
        }
    }
}

fn left_out(figures: &[SavedFigure]) -> Html {
    let reasons = Vec::from_iter(figures.iter().filter_map(|it| Some((&it.figure.title, it.svg.as_ref().err()?))));
    html! {
        @if !reasons.is_empty() {
            details {
                summary { (counted(reasons.len(), "plot")) " left out" }
                ul { @for (title, reason) in reasons { li { (title) ": " (reason) "." } } }
            }
        }
    }
}

fn setup(data: &Dataset) -> Html {
    let (environment, limits) = (&data.manifest.environment, &data.manifest.limits);
    let machine = &environment.machine;
    let limits = [
        Some(seconds(limits.time_seconds)),
        Some(ByteSize(limits.memory_bytes as u64).to_string()),
        limits.nodes.map(|nodes| format!("{nodes} nodes")),
    ];
    html! {
        h2 { "Machine" }
        dl {
            dt { "Processor" } dd { (machine.cpu) ", " (counted(machine.cores, "core")) }
            dt { "Vector path" } dd { (machine.vector_path) }
            dt { "Memory" } dd { (ByteSize(machine.memory_bytes as u64)) }
            dt { "System" } dd { (machine.os) }
            dt { "Build" } dd { "floodlab " (environment.build.version) }
            dt { "Jobs" } dd { (environment.jobs) }
            dt { "Limits of a run" } dd { (limits.into_iter().flatten().collect::<Vec<_>>().join(", ")) }
        }
        h2 { "Config" }
        pre { (data.config) }
        h2 { "Reproduce" }
        p { "With " code { "DIR" } " as the folder that holds this page:" }
        pre { "floodlab reproduce DIR" }
    }
}
