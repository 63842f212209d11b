//! The tables of a report.

use floodlab_results::PuzzleDetails;
use polars::prelude::ChunkAgg;

use crate::dataset::Dataset;
use crate::difficulty::Difficulty;
use crate::frame::Group;
use crate::optima::Interval;
use crate::pairs::Pair;
use crate::statistics::{SHIFT_SECONDS, Share, quantile, shifted_geometric_mean};
use crate::summary::Summary;
use crate::table::{Table, Value};
use crate::units::{self, seconds};

/// Explains the columns of [`headline`].
pub const HEADLINE_CAPTION: &str = "Solved: boards with a valid solution, out of those not proved unsolvable. Proved: \
    boards on which the solver itself proved the optimum, or that there is no solution. Gap: mean excess over the \
    optimum on the boards that the solver solved; a range where an optimum is not proved. Shared gap: the same on the \
    n boards solved by every solver that solved any. Median: wall-clock time, given only if more than half of the runs \
    finished. PAR2: mean time, with an unfinished run counted as twice the time limit.";

/// A row for each solver, over all boards.
pub fn headline(data: &Dataset, rows: &[Group]) -> Table {
    let limit = data.manifest.limits.time_seconds;
    let shared = format!("shared gap (n={})", rows.iter().map(|row| row.count("shared")).max().unwrap_or(0));
    let par2 = format!("PAR2 ({} limit)", seconds(limit));
    let share = |share: Share| Value::Text(format!("{}/{}", share.part, share.whole));
    let time = |time: Option<f64>| Value::Text(time.filter(|time| time.is_finite()).map_or("-".to_owned(), seconds));
    Table::new(
        rows,
        &[
            ("solver", &|row| data.solvers[row.key("solver")].clone().into()),
            ("solved", &|row| share(row.solved())),
            ("proved", &|row| share(row.share("proved"))),
            ("gap", &|row| gap(row.gap("percent")).into()),
            (&shared, &|row| gap(row.gap_where("shared", "percent")).into()),
            ("median", &|row| time(quantile(&row.cost("wall_seconds"), 0.5))),
            (&par2, &|row| time(row.par2_seconds(limit))),
        ],
    )
}

fn gap(percent: Option<Interval>) -> String {
    let number = units::percent;
    match percent {
        None => "-".to_owned(),
        Some(Interval { low, high }) if low == high => format!("{}%", number(low)),
        Some(Interval { low, high: f64::INFINITY }) => format!("{}% or more", number(low)),
        Some(Interval { low, high }) => format!("{} to {}%", number(low), number(high)),
    }
}

fn low(interval: Option<Interval>) -> Value {
    interval.map(|interval| interval.low).into()
}

fn high(interval: Option<Interval>) -> Value {
    interval.map(|interval| interval.high).into()
}

/// Explains the columns of [`pairs`].
pub const PAIRS_CAPTION: &str = "Each solver against another, on the same boards. Extra moves: the mean of its length \
    less the other's, over the boards that both solved; shorter and longer count those boards. Time ratio: the \
    geometric mean of its time over the other's, on the boards that both finished, which flatters a solver that \
    finished few. Intervals are 95% confidence intervals over starts, with no correction for the number of pairs.";

pub fn pairs(data: &Dataset, rows: &[&Pair]) -> Table {
    let ratio =
        |row: &Pair| row.log_time_ratio.confidence.map(|log| Interval { low: log.low.exp(), high: log.high.exp() });
    Table::new(
        rows,
        &[
            ("solver", &|row| data.solvers[row.solver].clone().into()),
            ("against", &|row| data.solvers[row.against].clone().into()),
            ("both_solved", &|row| row.extra_moves.size.into()),
            ("shorter", &|row| row.extra_moves.negative.into()),
            ("longer", &|row| row.extra_moves.positive.into()),
            ("extra_moves", &|row| row.extra_moves.mean.into()),
            ("moves_low", &|row| low(row.extra_moves.confidence)),
            ("moves_high", &|row| high(row.extra_moves.confidence)),
            ("both_finished", &|row| row.log_time_ratio.size.into()),
            ("time_ratio", &|row| row.log_time_ratio.mean.map(f64::exp).into()),
            ("ratio_low", &|row| low(ratio(row))),
            ("ratio_high", &|row| high(ratio(row))),
        ],
    )
}

/// Explains the columns of [`rule_costs`].
pub fn rule_costs_caption(rule: &str) -> String {
    format!(
        "The optimum with {rule}, less the optimum of the same start without it, over the starts for which both are \
        proved. The interval is a 95% confidence interval over starts."
    )
}

/// What lifting a rule of `puzzle` does to its optima.
pub fn rule_costs(puzzle: &PuzzleDetails, rows: &[Difficulty]) -> Table {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.class.puzzle == puzzle.name && row.rule_cost.size > 0));
    Table::new(
        &rows,
        &[
            ("variant", &|row| row.class.variant.clone().into()),
            ("size", &|row| row.class.size.to_string().into()),
            ("boards", &|row| row.rule_cost.size.into()),
            ("longer", &|row| row.rule_cost.positive.into()),
            (&format!("extra_{}s", puzzle.move_noun), &|row| row.rule_cost.mean.into()),
            ("ci_low", &|row| low(row.rule_cost.confidence)),
            ("ci_high", &|row| high(row.rule_cost.confidence)),
        ],
    )
}

/// A row for each class of boards and each solver.
pub fn summary(data: &Dataset, rows: &[Summary]) -> Table {
    let limit = data.manifest.limits.time_seconds;
    let geometric_mean = format!("wall_seconds_geomean_shift_{}ms", SHIFT_SECONDS * 1e3);
    Table::new(
        rows,
        &[
            ("solver", &|row| data.solvers[row.solver].clone().into()),
            ("puzzle", &|row| row.class.puzzle.clone().into()),
            ("variant", &|row| row.class.variant.clone().into()),
            ("width", &|row| row.class.size.width.into()),
            ("height", &|row| row.class.size.height.into()),
            ("colors", &|row| row.class.colors.into()),
            ("runs", &|row| row.runs.len().into()),
            ("unsolvable", &|row| (row.runs.len() - row.runs.count("solvable")).into()),
            ("solved", &|row| row.runs.count("solved").into()),
            ("finished", &|row| row.runs.count("finished").into()),
            ("proved", &|row| row.runs.count("proved").into()),
            ("coverage", &|row| row.runs.solved().fraction().into()),
            ("share_optimal", &|row| row.runs.optimal().into()),
            ("gap_percent", &|row| row.runs.gap("percent").and_then(Interval::exact).into()),
            ("gap_percent_min", &|row| low(row.runs.gap("percent"))),
            ("gap_percent_max", &|row| high(row.runs.gap("percent"))),
            ("gap_percent_ci_low", &|row| low(row.gap_confidence)),
            ("gap_percent_ci_high", &|row| high(row.gap_confidence)),
            ("gap_moves", &|row| row.runs.gap("moves").and_then(Interval::exact).into()),
            ("gap_moves_min", &|row| low(row.runs.gap("moves"))),
            ("gap_moves_max", &|row| high(row.runs.gap("moves"))),
            ("wall_seconds_q1", &|row| row.wall_seconds[0].into()),
            ("wall_seconds_median", &|row| row.wall_seconds[1].into()),
            ("wall_seconds_q3", &|row| row.wall_seconds[2].into()),
            (&geometric_mean, &|row| shifted_geometric_mean(&row.runs.cost("wall_seconds")).into()),
            ("par2_seconds", &|row| row.runs.par2_seconds(limit).into()),
            ("time_limit_seconds", &|_| limit.into()),
            ("cpu_seconds_median", &|row| quantile(&row.runs.cost("cpu_seconds"), 0.5).into()),
            ("nodes_median", &|row| row.nodes.map(|[_, median, _]| median).into()),
            ("peak_bytes_median", &|row| row.peak_bytes.map(|[_, median, _]| median).into()),
            ("peak_bytes_max", &|row| row.runs.numbers("peak_bytes").max().into()),
        ],
    )
}
