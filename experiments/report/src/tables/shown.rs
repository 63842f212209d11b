//! The tables that people read. A column with nothing to say is left out, and so is its part of the caption.

use super::Section;
use crate::comparison::{Comparison, Pair};
use crate::findings::Findings;
use crate::frame::Group;
use crate::optima::Interval;
use crate::statistics::{Share, quantile};
use crate::table::{Column, Table};
use crate::units::{self, moves, p_value, seconds, significant};

const NOTHING: &str = "-";

/// A column's name, whether it is shown, what it means, and its cells.
type Explained<'a, T> = (&'a str, bool, &'a str, &'a dyn Fn(&T) -> Option<String>);

/// The first of the `columns` is the family, and the second the solver.
fn section<T>(title: String, rows: &[T], columns: &[Explained<T>]) -> Section {
    let more_names = usize::from(columns[0].1);
    let columns = Vec::from_iter(columns.iter().filter(|(_, is_shown, ..)| *is_shown));
    let cells = columns.iter().map(|(.., cell)| |row: &T| cell(row).unwrap_or(NOTHING.into()).into());
    let cells = Vec::from_iter(cells);
    let plain: Vec<Column<T>> = columns.iter().zip(&cells).map(|(&&(name, ..), cell)| (name, cell as _)).collect();
    let mut table = Table::new(rows, &plain);
    table.more_names = more_names;
    let meanings = columns.iter().map(|&&(_, _, meaning, _)| meaning).filter(|meaning| !meaning.is_empty());
    Section { title, table, caption: Vec::from_iter(meanings).join(" ") }
}

/// A row for each solver on each family.
pub fn headline(Findings { data, comparisons, by_solver, .. }: &Findings) -> Section {
    let rows: Vec<(&Comparison, &Group)> =
        comparisons.iter().flat_map(|family| family.by_solver.iter().map(move |runs| (family, runs))).collect();
    let limit = data.manifest.limits.time_seconds;
    let any = |test: &dyn Fn(&Group) -> bool| by_solver.iter().any(test);
    let share = |share: Share| Some(format!("{}/{}", share.part, share.whole));
    let has_gaps = any(&|runs| runs.gap("percent").is_some_and(|gap| gap.low > 0.0 || gap.high.is_finite()));
    let is_uneven =
        |family: &Comparison, runs: &Group| runs.count("solved") > 0 && runs.solved().part != family.shared.boards;
    let shared = |(family, runs): &(&Comparison, &Group)| {
        Some(format!("{} (n={})", gap(family.shared.gaps[runs.key("solver")]?), family.shared.boards))
    };
    let median = |(_, runs): &(_, &Group)| match quantile(&runs.cost("wall_seconds"), 0.5)? {
        f64::INFINITY => runs.always_answers().then(|| "at limit".into()),
        time => Some(seconds(time)),
    };
    section(
        "Solvers".into(),
        &rows,
        &[
            ("family", comparisons.len() > 1, "", &|(family, _)| Some(family.name.clone())),
            ("solver", true, "", &|(_, runs)| Some(data.solvers[runs.key("solver")].clone())),
            (
                "solved",
                true,
                "Solved: boards with a valid solution in every run, out of those not proved unsolvable.",
                &|(_, runs)| share(runs.solved()),
            ),
            (
                "proved",
                any(&|runs| runs.count("proved") > 0),
                "Proved: boards on which the solver itself proved the optimum, or that there is no solution.",
                &|(_, runs)| share(runs.share("proved")),
            ),
            ("moves", true, "Moves: the mean over the boards that it solved.", &|(_, runs)| {
                runs.mean("length").map(moves)
            }),
            (
                "spread",
                any(&Group::has_repetitions),
                "Spread: the standard deviation of moves between the repetitions on a board. All else averages those first.",
                &|(_, runs)| runs.spread().map(moves),
            ),
            (
                "gap",
                has_gaps,
                "Gap: mean excess over the optimum on the boards that it solved; a range where an optimum is not proved.",
                &|(_, runs)| runs.gap("percent").map(gap),
            ),
            (
                "shared gap",
                has_gaps && rows.iter().any(|(family, runs)| is_uneven(family, runs)),
                "Shared gap: the same on the n boards solved by every solver that solved any.",
                &shared,
            ),
            (
                "primal integral",
                data.progress.is_anytime,
                "Primal integral: 1 - best length / length, summed over time up to the limit; it is small if good solutions come early.",
                &|(_, runs)| runs.mean("primal_integral").map(seconds),
            ),
            (
                "median",
                true,
                "Median: wall-clock time, given only if more than half of the boards were finished; “at limit” if instead the solver was \
                stopped with a solution.",
                &median,
            ),
            (
                &format!("PAR2 ({} limit)", seconds(limit)),
                any(&|runs| !runs.always_answers()),
                "PAR2: mean time, with an unfinished run counted as twice the time limit.",
                &|(_, runs)| {
                    let is_anytime = runs.always_answers() && runs.count("finished") == 0;
                    runs.par2_seconds(limit).filter(|_| !is_anytime).map(seconds)
                },
            ),
        ],
    )
}

fn gap(percent: Interval) -> String {
    let number = units::percent;
    match percent {
        Interval { low, high } if low == high => format!("{}%", number(low)),
        Interval { low, high: f64::INFINITY } => format!("{}% or more", number(low)),
        Interval { low, high } => format!("{} to {}%", number(low), number(high)),
    }
}

/// Each solver against the reference.
pub fn pairs(Findings { data, comparisons, reference, .. }: &Findings) -> Section {
    let rows = comparisons.iter().flat_map(|family| family.pairs.iter().map(move |pair| (family, pair)));
    let rows: Vec<(&Comparison, &Pair)> = rows.filter(|(_, pair)| pair.against == *reference).collect();
    let within = |mean: Option<f64>, interval: Option<Interval>, show: fn(f64) -> String| {
        let interval = interval.map(|Interval { low, high }| format!(" ({} to {})", show(low), show(high)));
        Some(show(mean?) + &interval.unwrap_or_default())
    };
    let ratio = |(_, Pair { log_time_ratio: logs, .. }): &(_, &Pair)| {
        let ratio = within(logs.mean, logs.confidence, |log| significant(log.exp(), 3))?;
        Some(format!("{ratio}, n={}", logs.size))
    };
    section(
        format!("Against {}, board by board", data.solvers.get(*reference).map_or("", String::as_str)),
        &rows,
        &[
            ("family", comparisons.len() > 1, "", &|(family, _)| Some(family.name.clone())),
            ("solver", true, "", &|(_, pair)| Some(data.solvers[pair.solver].clone())),
            (
                "wins / ties / losses",
                true,
                "A win is a board that both solved, and on which this solver needed fewer moves.",
                &|(_, pair)| Some(pair.score().map(|boards| boards.to_string()).join(" / ")),
            ),
            (
                "extra moves",
                true,
                "Extra moves: the mean difference on those boards, with its 95% confidence interval.",
                &|(_, pair)| within(pair.extra_moves.mean, pair.extra_moves.confidence, moves),
            ),
            (
                "p",
                true,
                "p: Wilcoxon's signed-rank test of that difference, with Holm's correction for all the pairs in \
                tables/pairs.csv on the same boards. Below 0.05, chance is an unlikely cause.",
                &|(_, pair)| pair.p_holm.map(p_value),
            ),
            (
                "time ratio",
                rows.iter().any(|(_, pair)| pair.log_time_ratio.size > 0),
                "Time ratio: the geometric mean of its time over the other's, on the n boards that both finished, which \
                flatters a solver that finished few.",
                &ratio,
            ),
        ],
    )
}
