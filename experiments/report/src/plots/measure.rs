//! What is plotted for each solver on each class of boards.

use floodlab_core::text::grouped;

use crate::chart::{Axis, Estimate, Key, Scale, Traits};
use crate::dataset::Dataset;
use crate::findings::Findings;
use crate::frame::Group;
use crate::optima::Interval;
use crate::summary::Summary;
use crate::units::{bytes, number, seconds};

pub struct Measure {
    pub name: &'static str,
    pub traits: Traits,
    pub title: String,
    pub caption: &'static str,
    pub axis: Axis,
    pub key: Key,
    /// A level to draw across every panel, and what it is.
    pub rule: Option<(f64, String)>,
    pub estimate: Box<dyn Fn(&Summary) -> Estimate>,
    /// Solvers whose value goes without saying, and would crowd the others.
    pub skipped: Vec<usize>,
    /// Why there is nothing to plot.
    pub obstacle: Option<&'static str>,
}

/// For a mean over the boards that have a solution.
pub const MEAN_KEY: Key = Key {
    spread: "95% confidence interval",
    spread_columns: ["ci_low", "ci_high"],
    counted: "solved",
    hollow: "mean of the solved boards only",
    may_flatter: true,
};

const MEDIAN_KEY: Key = Key {
    spread: "quartiles",
    spread_columns: ["q1", "q3"],
    counted: "finished",
    hollow: "some runs hit a limit or gave no answer",
    may_flatter: false,
};

pub fn gap(findings: &Findings) -> Measure {
    let is_exact = |runs: &&Group| runs.count("solved") > 0 && !(runs.flags("solved") & !runs.flags("proved")).any();
    let exact = Vec::from_iter(findings.by_solver.iter().filter(is_exact).map(|runs| runs.key("solver")));
    let gaps: Vec<Interval> = findings.by_class.iter().filter_map(|row| row.runs.gap("percent")).collect();
    let obstacle = if gaps.is_empty() {
        Some("no solver found a solution")
    } else if gaps.iter().all(|gap| gap.low == 0.0 && gap.high.is_infinite()) {
        Some("no solver proved an optimum or a lower bound to measure against; add an exact solver")
    } else {
        None
    };
    Measure {
        name: "gap",
        traits: Traits::default(),
        title: "Optimality gap".into(),
        caption: "Mean of (length − optimum) / optimum over the boards that each solver solved, with a 95% confidence \
            interval over boards. A hollow marker leaves out boards that the solver did not solve, so it may flatter. \
            Where an optimum is not proved, the marker is the gap to the best solution of any solver, and a box rises \
            to the gap to the best lower bound. A box that starts at 0 has no marker.",
        axis: Axis { beyond: "no bound", ..Axis::new("Mean optimality gap (%)", "gap_percent", Scale::Linear) },
        key: MEAN_KEY,
        rule: None,
        estimate: Box::new(|row| {
            let gap = row.runs.gap("percent");
            let at_most = gap.filter(|gap| gap.exact().is_none()).map(|gap| gap.high);
            Estimate { value: gap.map(|gap| gap.low), at_most, spread: row.gap_confidence, counted: row.runs.solved() }
        }),
        skipped: if exact.len() < findings.by_solver.len() { exact } else { Vec::new() },
        obstacle,
    }
}

pub fn skipped_note(data: &Dataset, skipped: &[usize]) -> Option<String> {
    let names = Vec::from_iter(skipped.iter().map(|&solver| &data.solvers[solver][..]));
    (!names.is_empty()).then(|| format!("not drawn, with every solution proved optimal: {}", names.join("; ")))
}

pub fn runtime(findings: &Findings) -> Measure {
    let limit = findings.data.manifest.limits.time_seconds;
    Measure {
        name: "runtime",
        traits: Traits { shows_time: true, ..Traits::default() },
        title: "Runtime".into(),
        caption: "Median wall-clock time of a run, with quartiles, on a log axis. A run that hit a limit, gave up or \
            failed ranks as slower than every finished run. A median or quartile that falls among such runs is \
            censored: it has no value and is drawn in the gray row at the top, where a line ends if it stays there.",
        axis: Axis {
            is_count: false,
            label: "Median wall-clock time".into(),
            column: "wall_seconds_median",
            scale: Scale::Log { floor: 1e-6 },
            format: seconds,
            beyond: censored(findings),
        },
        key: MEDIAN_KEY,
        rule: Some((limit, format!("time limit, {}", seconds(limit)))),
        estimate: Box::new(|row| median(Some(row.wall_seconds), row)),
        skipped: Vec::new(),
        obstacle: None,
    }
}

pub fn nodes(findings: &Findings) -> Measure {
    Measure {
        name: "nodes",
        traits: Traits { is_detail: true, ..Traits::default() },
        title: "Nodes".into(),
        caption: "Median number of expanded states, with quartiles, on a log axis that starts at 1. Unfinished runs are \
            censored as for runtime. A node costs far more in some solvers than in others.",
        axis: Axis {
            is_count: false,
            label: "Median nodes expanded".into(),
            column: "nodes_median",
            scale: Scale::Log { floor: 1.0 },
            format: |nodes| {
                if nodes < 1e6 { grouped(nodes.round() as usize) } else { format!("{} M", number(nodes / 1e6)) }
            },
            beyond: censored(findings),
        },
        key: MEDIAN_KEY,
        rule: None,
        estimate: Box::new(|row| median(row.nodes, row)),
        skipped: Vec::new(),
        obstacle: findings.by_class.iter().all(|row| row.nodes.is_none()).then_some("no solver counted its nodes"),
    }
}

pub fn memory(findings: &Findings) -> Measure {
    Measure {
        name: "memory",
        traits: Traits { is_detail: true, ..Traits::default() },
        title: "Peak memory".into(),
        caption: "Median of a run's peak memory, with quartiles, on a log axis: the heap of a built-in solver, and all \
            resident memory of an outside program. Unfinished runs are censored as for runtime.",
        axis: Axis {
            is_count: false,
            label: "Median peak memory".into(),
            column: "peak_bytes_median",
            scale: Scale::Log { floor: 100.0 },
            format: bytes,
            beyond: censored(findings),
        },
        key: MEDIAN_KEY,
        rule: None,
        estimate: Box::new(|row| median(row.peak_bytes, row)),
        skipped: Vec::new(),
        obstacle: None,
    }
}

/// An anytime solver is meant to run until it is stopped.
fn censored(findings: &Findings) -> &'static str {
    if findings.by_solver.iter().all(Group::always_answers) { "at limit" } else { "unfinished" }
}

fn median(quartiles: Option<[f64; 3]>, row: &Summary) -> Estimate {
    let (value, spread) = quartiles.map(|[low, median, high]| (median, Interval { low, high })).unzip();
    Estimate { value, at_most: None, spread, counted: row.runs.share("finished") }
}
