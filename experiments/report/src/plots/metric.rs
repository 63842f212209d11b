//! A plot for each number that solvers report about their own runs.

use std::collections::BTreeSet;

use super::Figure;
use super::measure::{MEAN_KEY, Measure};
use super::trends;
use crate::chart::{Axis, Estimate, Key, Scale, Traits};
use crate::dataset::metric_column;
use crate::findings::Findings;
use crate::statistics::{Sample, Share};
use crate::summary::Summary;

/// The characters of a metric's name that go into a file's name.
const MOST_CHARACTERS: usize = 50;
/// The square of a larger number, which its interval needs, might overflow.
const LARGEST: f64 = 1e100;

pub fn all(findings: &Findings) -> Vec<Figure> {
    let mut taken = BTreeSet::new();
    let figure = |metric: &String| {
        let stem = format!("metric-{}", safe(metric));
        let names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        // Some file systems ignore case.
        let name = names.into_iter().find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        let has_it = |row: &&Summary| row.runs.mean(&metric_column(metric)).is_some_and(|mean| mean.abs() < LARGEST);
        let rows = Vec::from_iter(findings.by_class.iter().filter(has_it));
        let measure = Measure { obstacle: rows.is_empty().then_some("its values are too large"), ..measure(metric) };
        Figure { name, ..trends::by_size(findings.data, &rows, &measure) }
    };
    findings.data.metrics.iter().map(figure).collect()
}

/// `name` with `_` for all but letters, digits and `-`.
fn safe(name: &str) -> String {
    let keep = |character: char| if character.is_alphanumeric() || character == '-' { character } else { '_' };
    name.chars().take(MOST_CHARACTERS).map(keep).collect()
}

fn measure(metric: &str) -> Measure {
    let column = metric_column(metric);
    Measure {
        name: "metric",
        traits: Traits::default(),
        title: format!("Metric “{metric}”"),
        caption: "The mean of a number that solvers report about their own runs, with a 95% confidence interval over \
            boards. It is not checked.",
        axis: Axis::new(format!("Mean {metric}"), "mean", Scale::Linear),
        key: Key { counted: "reported", hollow: "not reported on every board", ..MEAN_KEY },
        rule: None,
        estimate: Box::new(move |row| {
            let sample = Sample::of(&row.runs.means(&column));
            let spread = sample.confidence.filter(|spread| spread.high < LARGEST);
            Estimate {
                value: sample.mean,
                at_most: None,
                spread,
                counted: Share { part: sample.size, whole: row.runs.boards() },
            }
        }),
        skipped: Vec::new(),
        obstacle: None,
    }
}
