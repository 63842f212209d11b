//! The tables that a report writes as CSV. They name a solver as `runs.csv` does.

pub mod shown;

use polars::prelude::ChunkAgg;

use crate::comparison::{Comparison, Pair};
use crate::dataset::metric_column;
use crate::findings::Findings;
use crate::optima::Interval;
use crate::statistics::{SHIFT_SECONDS, quantile, shifted_geometric_mean};
use crate::summary::Summary;
use crate::table::{Column, Table, Value};

/// A table with the words around it.
pub struct Section {
    pub title: String,
    pub table: Table,
    pub caption: String,
}

fn low(interval: Option<Interval>) -> Value {
    interval.map(|interval| interval.low).into()
}

fn high(interval: Option<Interval>) -> Value {
    interval.map(|interval| interval.high).into()
}

/// A row for each class of boards and each solver.
pub fn summary<'a>(Findings { data, by_class, .. }: &Findings<'a>) -> Table {
    let limit = data.manifest.limits.time_seconds;
    let geometric_mean = format!("wall_seconds_geomean_shift_{}ms", SHIFT_SECONDS * 1e3);
    let columns: [Column<Summary<'a>>; _] = [
        ("solver", &|row| data.specs[row.solver].clone().into()),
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
        ("coverage", &|row| row.runs.coverage().into()),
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
        ("family", &|row| row.class.family.name.clone().into()),
        ("label", &|row| data.solvers[row.solver].clone().into()),
        ("boards", &|row| row.runs.boards().into()),
        ("mean_moves", &|row| row.runs.mean("length").into()),
        ("total_moves", &|row| row.runs.total_moves().into()),
        ("moves_spread", &|row| row.runs.spread().into()),
        ("primal_integral", &|row| row.runs.mean("primal_integral").into()),
    ];
    let names = Vec::from_iter(data.metrics.iter().map(|name| metric_column(name)));
    let means = Vec::from_iter(names.iter().map(|name| |row: &Summary<'a>| row.runs.mean(name).into()));
    let metrics = names.iter().zip(&means).map(|(name, mean)| (name.as_str(), mean as &dyn Fn(&Summary<'a>) -> Value));
    Table::new(by_class, &Vec::from_iter(columns.into_iter().chain(metrics)))
}

pub fn pairs(Findings { data, comparisons, .. }: &Findings) -> Table {
    let rows: Vec<(&Comparison, &Pair)> =
        comparisons.iter().flat_map(|family| family.pairs.iter().map(move |pair| (family, pair))).collect();
    Table::new(
        &rows,
        &[
            ("solver", &|(_, row)| data.specs[row.solver].clone().into()),
            ("against", &|(_, row)| data.specs[row.against].clone().into()),
            ("both_solved", &|(_, row)| row.extra_moves.size.into()),
            ("shorter", &|(_, row)| row.extra_moves.negative.into()),
            ("longer", &|(_, row)| row.extra_moves.positive.into()),
            ("extra_moves", &|(_, row)| row.extra_moves.mean.into()),
            ("moves_low", &|(_, row)| low(row.extra_moves.confidence)),
            ("moves_high", &|(_, row)| high(row.extra_moves.confidence)),
            ("both_finished", &|(_, row)| row.log_time_ratio.size.into()),
            ("time_ratio", &|(_, row)| row.log_time_ratio.mean.map(f64::exp).into()),
            ("ratio_low", &|(_, row)| row.log_time_ratio.confidence.map(|log| log.low.exp()).into()),
            ("ratio_high", &|(_, row)| row.log_time_ratio.confidence.map(|log| log.high.exp()).into()),
            ("family", &|(family, _)| family.name.clone().into()),
            ("wins", &|(_, row)| row.score()[0].into()),
            ("ties", &|(_, row)| row.score()[1].into()),
            ("losses", &|(_, row)| row.score()[2].into()),
            ("p_value", &|(_, row)| row.p_value.into()),
            ("p_holm", &|(_, row)| row.p_holm.into()),
        ],
    )
}

pub fn ranks(Findings { data, comparisons, .. }: &Findings) -> Table {
    let rankings = comparisons.iter().filter_map(|family| Some((family, family.ranking.as_ref()?)));
    let rows =
        rankings.flat_map(|(family, ranking)| ranking.mean_ranks.iter().map(move |rank| (family, ranking, rank)));
    Table::new(
        &Vec::from_iter(rows),
        &[
            ("solver", &|(.., (solver, _))| data.specs[*solver].clone().into()),
            ("family", &|(family, ..)| family.name.clone().into()),
            ("boards", &|(_, ranking, _)| ranking.boards.into()),
            ("mean_rank", &|(.., (_, rank))| (*rank).into()),
            ("friedman_p", &|(_, ranking, _)| ranking.friedman_p.into()),
            ("critical_difference", &|(_, ranking, _)| ranking.critical_difference.into()),
        ],
    )
}

/// `None` if no solver beat a best known length.
pub fn records(Findings { data, records, .. }: &Findings) -> Option<Section> {
    let mut table = Table::new(
        records,
        &[
            ("family", &|row| data.class_of(row.board).family.name.clone().into()),
            ("board", &|row| data.boards[row.board].id.clone().into()),
            ("solver", &|row| data.specs[row.solver].clone().into()),
            ("length", &|row| row.length.into()),
            ("best_known", &|row| row.best_known.into()),
        ],
    );
    table.more_names = 2;
    (!table.is_empty()).then(|| Section {
        title: "Shorter than the best known".into(),
        table,
        caption: "The shortest solution of each solver that beat it. runs.csv has the moves, and tables/records.csv these rows."
            .into(),
    })
}

/// What lifting a rule does to the optima, if the puzzle has such a rule.
pub fn rule_costs(Findings { data, difficulties, .. }: &Findings) -> Option<Section> {
    let (puzzle, rule) = data.manifest.puzzles.iter().find_map(|it| Some((it, it.liftable_rule.as_ref()?)))?;
    let rows = difficulties.iter().filter(|row| row.class.puzzle == puzzle.name && row.rule_cost.size > 0);
    let table = Table::new(
        &Vec::from_iter(rows),
        &[
            ("family", &|row| row.class.family.name.clone().into()),
            ("variant", &|row| row.class.variant.clone().into()),
            ("size", &|row| row.class.size.to_string().into()),
            ("colors", &|row| row.class.colors.into()),
            ("boards", &|row| row.rule_cost.size.into()),
            ("longer", &|row| row.rule_cost.positive.into()),
            (&format!("extra_{}s", puzzle.move_noun), &|row| row.rule_cost.mean.into()),
            ("ci_low", &|row| low(row.rule_cost.confidence)),
            ("ci_high", &|row| high(row.rule_cost.confidence)),
        ],
    );
    Some(Section {
        title: format!("What {rule} costs"),
        table: table.keeping(|name| match name {
            "family" => data.families.len() > 1,
            "variant" => data.classes.iter().any(|class| !class.variant.is_empty()),
            "colors" => !puzzle.has_fixed_colors,
            _ => true,
        }),
        caption: format!(
            "The optimum with {rule}, less the optimum of the same board without it, over the boards for which both are \
            proved. The interval is a 95% confidence interval over boards."
        ),
    })
}
