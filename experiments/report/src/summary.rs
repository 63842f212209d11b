//! The statistics of one solver on some boards.

use polars::prelude::*;

use crate::dataset::{Class, Dataset};
use crate::frame::{Group, Numbers};
use crate::optima::Interval;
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

/// Ordered by class, then by solver.
pub fn by_class(data: &Dataset) -> Vec<Summary<'_>> {
    let summarize = |runs: Group| {
        let is_exact = runs.gap("percent").and_then(Interval::exact).is_some();
        let low = confidence_interval(&runs.means("percent_low"));
        let high = if is_exact { low } else { confidence_interval(&runs.means("percent_high")) };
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
    let mut summaries = Vec::from_iter(data.run_frame.groups(["class", "solver"]).into_iter().map(summarize));
    summaries.sort_by_key(|summary| (summary.class, summary.solver));
    summaries
}

/// Statistics of one solver's runs. The board is their unit: its repetitions are averaged first.
impl Group {
    /// The boards whose runs all have the `flag`, out of all.
    pub fn share(&self, flag: &str) -> Share {
        Share { part: self.boards_with(flag), whole: self.boards() }
    }

    /// The boards whose runs all have a solution, out of those not proved unsolvable.
    pub fn solved(&self) -> Share {
        Share { part: self.boards_with("solved"), whole: self.boards_with("solvable") }
    }

    /// Whether each run finished or was stopped with a solution, as those of an anytime solver are.
    pub fn always_answers(&self) -> bool {
        self.count("answered") == self.len()
    }

    /// The share of runs with a solution, on the same boards.
    pub fn coverage(&self) -> Option<f64> {
        self.share_of_solvable(&self.flags("solved"))
    }

    /// The share of the same runs whose solution is known to be optimal, if any optimum is known.
    pub fn optimal(&self) -> Option<f64> {
        self.share_of_solvable(&self.numbers("moves_high").equal(0.0)).filter(|_| self.count("has_optimum") > 0)
    }

    fn share_of_solvable(&self, passes: &BooleanChunked) -> Option<f64> {
        let value = |(solvable, passes): (Option<bool>, _)| solvable?.then_some(f64::from(passes == Some(true)));
        self.per_board(self.flags("solvable").iter().zip(passes.iter()).map(value).collect()).mean()
    }

    /// The mean of a column on each board, over the repetitions that have a value.
    pub fn means(&self, name: &str) -> Numbers {
        self.per_board(self.numbers(name))
    }

    pub fn mean(&self, name: &str) -> Option<f64> {
        self.means(name).mean()
    }

    /// A total that left boards out would flatter, so there is none unless all are solved.
    pub fn total_moves(&self) -> Option<f64> {
        let solved = self.solved();
        self.means("length").sum().filter(|_| solved.part > 0 && solved.is_all())
    }

    /// The standard deviation of length between the repetitions on a board, pooled over the boards.
    pub fn spread(&self) -> Option<f64> {
        if !self.has_repetitions() {
            return None;
        }
        let variance = |[count, sum, squares]: [f64; 3]| {
            (count > 1.0).then(|| (squares - sum * sum / count).max(0.0) / (count - 1.0))
        };
        Numbers::from_iter(self.moments(self.numbers("length").iter()).into_iter().map(variance)).mean().map(f64::sqrt)
    }

    /// The mean gap in `moves` or `percent`, over the solved boards.
    pub fn gap(&self, unit: &str) -> Option<Interval> {
        Some(Interval { low: self.mean(&format!("{unit}_low"))?, high: self.mean(&format!("{unit}_high"))? })
    }

    /// A value for each board, in which one with an unfinished run ranks above all others.
    pub fn cost(&self, name: &str) -> Numbers {
        self.per_board(self.only("finished", name, Some(f64::INFINITY)))
    }

    /// The mean time, with an unfinished run counted as twice the time limit.
    pub fn par2_seconds(&self, limit: f64) -> Option<f64> {
        self.per_board(self.only("finished", "wall_seconds", Some(2.0 * limit))).mean()
    }
}
