//! The statistics of one solver on some boards.

use anyhow::Result;
use polars::prelude::*;

use crate::dataset::{Class, Dataset};
use crate::frame::{Group, Numbers};
use crate::optima::{Interval, Optima};
use crate::statistics::{Share, confidence_interval, quartiles};

/// A solver on a class of boards, with the statistics that are slow to work out and shown more than once. Any
/// other is worked out from `runs` where it is shown.
pub struct Summary<'a> {
    pub class: &'a Class,
    pub solver: usize,
    pub runs: Group,
    /// Allows both for the sample of boards and for unproved optima. A solver that proves every board has no gap.
    pub gap_confidence: Option<Interval>,
    /// The lower quartile, the median and the upper quartile, as are `nodes` and `peak_bytes`.
    pub wall_seconds: [f64; 3],
    pub nodes: Option<[f64; 3]>,
    pub peak_bytes: Option<[f64; 3]>,
}

/// The runs of each solver, in the order of the config.
pub fn by_solver(optima: &Optima) -> Result<Vec<Group>> {
    let mut groups = optima.runs.groups(&["solver"])?;
    groups.sort_by_cached_key(|runs| runs.key("solver"));
    Ok(groups)
}

/// Ordered by class, then by solver.
pub fn by_class<'a>(data: &'a Dataset, optima: &Optima) -> Result<Vec<Summary<'a>>> {
    let summarize = |runs: Group| {
        let is_exact = runs.gap("percent").and_then(Interval::exact).is_some();
        let low = confidence_interval(&runs.numbers("percent_low"));
        let high = if is_exact { low } else { confidence_interval(&runs.numbers("percent_high")) };
        let sampled = high.map(|high| Interval { low: low.map_or(0.0, |low| low.low.max(0.0)), ..high });
        Summary {
            class: &data.classes[runs.key("class")],
            solver: runs.key("solver"),
            gap_confidence: if runs.share("proved").is_all() { runs.gap("percent") } else { sampled },
            wall_seconds: quartiles(&runs.cost("wall_seconds")).unwrap_or([f64::INFINITY; 3]),
            nodes: quartiles(&runs.cost("nodes")),
            peak_bytes: quartiles(&runs.cost("peak_bytes")),
            runs,
        }
    };
    let mut summaries = Vec::from_iter(optima.runs.groups(&["class", "solver"])?.into_iter().map(summarize));
    summaries.sort_by_key(|summary| (summary.class, summary.solver));
    Ok(summaries)
}

/// Statistics of a group of [`Optima::runs`].
impl Group {
    /// The runs with the `flag`, out of all.
    pub fn share(&self, flag: &str) -> Share {
        Share { part: self.count(flag), whole: self.len() }
    }

    /// Runs with a solution, out of those on boards not proved unsolvable.
    pub fn solved(&self) -> Share {
        Share { part: self.count("solved"), whole: self.count("solvable") }
    }

    /// The share of the same whose solution is known to be optimal, if any optimum is known.
    pub fn optimal(&self) -> Option<f64> {
        let share = Share { part: self.numbers("moves_high").equal(0.0).num_trues(), whole: self.count("solvable") };
        share.fraction().filter(|_| self.count("has_optimum") > 0)
    }

    /// The mean gap in `moves` or `percent`, over the solved boards.
    pub fn gap(&self, unit: &str) -> Option<Interval> {
        self.gap_where("solved", unit)
    }

    pub fn gap_where(&self, flag: &str, unit: &str) -> Option<Interval> {
        let mean = |end| self.only(flag, &format!("{unit}_{end}"), None).mean();
        Some(Interval { low: mean("low")?, high: mean("high")? })
    }

    /// A column in which an unfinished run ranks above all others.
    pub fn cost(&self, name: &str) -> Numbers {
        self.only("finished", name, Some(f64::INFINITY))
    }

    /// The mean time, with an unfinished run counted as twice the time limit.
    pub fn par2_seconds(&self, limit: f64) -> Option<f64> {
        self.only("finished", "wall_seconds", Some(2.0 * limit)).mean()
    }
}
