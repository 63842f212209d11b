//! A critical-difference diagram (Demšar, 2006) for each family.
//!
//! The best rank is at the right, so that no two lines cross on their way to the names at the left. The x of a rank is
//! therefore its negative.

use std::ops::Range;

use floodlab_core::text::counted;

use super::factor::title;
use super::{Figure, solver_series};
use crate::chart::{Axis, Chart, Dot, Line, Panel, Scale, Traits};
use crate::comparison::Ranking;
use crate::findings::Findings;
use crate::significance::LEVEL;
use crate::table::Table;
use crate::units::{number, p_clause};

/// The bars that fit in the height of a row.
const BARS_IN_A_ROW: usize = 3;

pub fn diagram(findings: &Findings) -> Figure {
    Figure {
        name: "ranks".into(),
        traits: Traits { pools_variants: true, ..Traits::default() },
        title: "Mean ranks by length".into(),
        caption: "On each board, the shortest solution has rank 1 and a solver without one ranks last. A thick bar joins \
            solvers whose mean ranks differ by less than the critical difference (CD) of Nemenyi's test at the 5% \
            level. One bar joins them all if Friedman's test finds no difference.",
        chart: chart(findings).ok_or("no two solvers ran on a board that one of them solved".into()),
    }
}

fn chart(findings: &Findings) -> Option<Chart> {
    let data = findings.data;
    let rankings = Vec::from_iter(findings.families().iter().filter_map(|it| Some((&it.name, it.ranking.as_ref()?))));
    let solvers = rankings.iter().map(|(_, ranking)| ranking.mean_ranks.len()).max()?;
    let bars = rankings.iter().map(|(_, ranking)| alike(ranking).len()).max()?;
    let bar_rows = bars.div_ceil(BARS_IN_A_ROW);
    let rows = solvers + bar_rows;

    let panel = |&(family, ranking): &(&String, &Ranking)| {
        let boards = counted(ranking.boards, "board");
        let tests = [format!("CD {:.2}", ranking.critical_difference), p_clause(ranking.friedman_p)];
        let [difference, p] = tests.map(|test| test.replace(' ', "\u{a0}"));
        let title = title([family, &boards, &difference, &p]);
        let mut panel = Panel { title, rows: vec![String::new(); rows], ..Panel::default() };
        for (&(solver, rank), row) in ranking.mean_ranks.iter().zip((0..rows).rev()) {
            panel.rows[row] = format!("{} ({rank:.2})", data.solvers[solver]);
            let at = (-rank, row as f64);
            panel.lines.push(Line { series: Some(solver), through: vec![(f64::NEG_INFINITY, at.1), at, (at.0, -0.5)] });
            panel.dots.push(Dot { series: solver, at, is_faint: false });
        }
        // A bar reaches a little past its solvers, so that it also shows between equal ranks.
        let overhang = 0.015 * solvers as f64;
        for (index, group) in alike(ranking).into_iter().enumerate() {
            let y = bar_rows as f64 * (bars - index) as f64 / (bars + 1) as f64 - 0.5;
            let [best, worst] = [group.start, group.end - 1].map(|place| ranking.mean_ranks[place].1);
            panel.bars.push([(overhang - best, y), (-overhang - worst, y)]);
        }
        panel
    };
    let ranks = Scale::Levels { values: (1..=solvers).rev().map(|rank| -(rank as f64)).collect(), is_log: false };
    let x = Axis { format: |x| number(-x), ..Axis::new("Mean rank (1 is best)", "mean_rank", ranks) };
    let y = Axis::new("", "solver", Scale::Categories(vec![String::new(); rows]));
    let numbers =
        rankings.iter().flat_map(|&(family, ranking)| ranking.mean_ranks.iter().map(move |it| (family, ranking, *it)));
    Some(Chart {
        bar: (bars > 0).then(|| "no significant difference".into()),
        notes: vec!["CD: critical difference at 5%. p: Friedman's test.".into()],
        table: Table::new(
            &Vec::from_iter(numbers),
            &[
                ("family", &|&(family, ..)| family.clone().into()),
                ("solver", &|&(.., (solver, _))| data.solvers[solver].clone().into()),
                ("mean_rank", &|&(.., (_, rank))| rank.into()),
                ("critical_difference", &|(_, ranking, _)| ranking.critical_difference.into()),
            ],
        ),
        ..Chart::new(x, y, solver_series(data), rankings.iter().map(panel).collect())
    })
}

/// The largest groups of solvers that the tests do not tell apart, by their places in the ranking.
fn alike(ranking: &Ranking) -> Vec<Range<usize>> {
    let ranks = &ranking.mean_ranks;
    let reach = if ranking.friedman_p < LEVEL { ranking.critical_difference } else { f64::INFINITY };
    let group = |first: usize| first..ranks.partition_point(|&(_, rank)| rank - ranks[first].1 < reach);
    let mut groups = Vec::from_iter((0..ranks.len()).map(group));
    groups.dedup_by_key(|group| group.end);
    groups.retain(|group| group.len() > 1);
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_join_the_largest_groups_within_the_critical_difference() {
        let mean_ranks = Vec::from_iter([1.0, 1.5, 1.9, 2.6, 5.0].into_iter().enumerate());
        let ranking = Ranking { boards: 9, mean_ranks, friedman_p: 0.01, critical_difference: 1.0 };
        assert_eq!(alike(&ranking), [0..3, 2..4]);
        assert_eq!(alike(&Ranking { friedman_p: 0.2, ..ranking }).first(), Some(&(0..5)));
    }
}
