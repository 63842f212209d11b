//! The solvers side by side on the boards of a family.

mod curves;
mod pairs;
mod ranking;

use anyhow::Result;
use polars::prelude::*;

pub use self::curves::Curve;
pub use self::pairs::Pair;
pub use self::ranking::Ranking;
use crate::dataset::Dataset;
use crate::frame::{Group, Numbers};
use crate::optima::Interval;

/// The name of the comparison over all families.
const POOLED: &str = "all (pooled)";
/// No clock tells shorter times apart, and a time of zero has no ratio.
const LEAST_SECONDS: f64 = 1e-7;

pub struct Comparison {
    /// Of the family.
    pub name: String,
    pub boards: usize,
    /// The runs of each solver that has any, in the order of the config.
    pub by_solver: Vec<Group>,
    pub shared: Shared,
    pub pairs: Vec<Pair>,
    /// `None` unless several solvers ran on a board that one of them solved.
    pub ranking: Option<Ranking>,
    /// Dolan and Moré's performance profiles: the share of boards on which a solver is within a factor of the best.
    pub length_profiles: Vec<Curve>,
    pub runtime_profiles: Vec<Curve>,
    /// The mean gap in percent to the best length, against seconds.
    pub convergence: Vec<Curve>,
}

/// The boards solved by every solver that solved any.
pub struct Shared {
    pub boards: usize,
    /// The mean gap of each solver on them, in percent.
    pub gaps: Vec<Option<Interval>>,
}

/// For each solver, a column with the mean of its repetitions on each board.
struct Grid {
    /// Null where a repetition has no solution, since a mean of the others would flatter.
    lengths: Vec<Numbers>,
    /// Infinite where a run is unfinished, and null where there is no run.
    seconds: Vec<Numbers>,
    percent_low: Vec<Numbers>,
    percent_high: Vec<Numbers>,
    /// Of each board, numbered from 0 in order. All variants of a start share one.
    origins: IdxCa,
}

/// One for each family, and then a pooled one if there are several.
pub fn all(data: &Dataset, by_solver: &[Group], reference: usize) -> Result<Vec<Comparison>> {
    let whole = Grid::of(data)?;
    let compare = |name: &str, grid: &Grid, by_solver: Vec<Group>| {
        let solvers = Vec::from_iter(by_solver.iter().map(|runs| runs.key("solver")));
        let ranking = Ranking::of(grid, &solvers);
        let leader = ranking.as_ref().map(|ranking| ranking.mean_ranks[0].0);
        Comparison {
            name: name.into(),
            boards: grid.origins.len(),
            shared: grid.shared(),
            pairs: pairs::all(grid, &solvers, reference, leader),
            ranking,
            length_profiles: curves::profiles(&grid.lengths, &solvers),
            runtime_profiles: curves::profiles(&grid.seconds, &solvers),
            convergence: by_solver.iter().filter_map(|runs| curves::convergence(data, runs)).collect(),
            by_solver,
        }
    };
    if data.families.len() <= 1 {
        return Ok(data.families.iter().map(|family| compare(&family.name, &whole, by_solver.to_vec())).collect());
    }
    let groups = data.run_frame.groups(["family", "solver"]);
    let mut boards = Vec::from_iter(0..data.boards.len() as IdxSize);
    let family = |&board: &IdxSize| data.class_of(board as usize).family.number;
    boards.sort_by_key(family);
    let groups = groups.chunk_by(|a, b| a.key("family") == b.key("family"));
    let mut comparisons = Vec::new();
    for ((family, groups), boards) in
        data.families.iter().zip(groups).zip(boards.chunk_by(|a, b| family(a) == family(b)))
    {
        comparisons.push(compare(&family.name, &whole.part(boards)?, groups.to_vec()));
    }
    // A board that several families hold counts once, with its runs in the first.
    let (mut seen, mut is_pooled) = (PlHashSet::default(), vec![false; boards.len()]);
    for board in boards.into_iter().map(|board| board as usize) {
        let class = data.class_of(board);
        is_pooled[board] = seen.insert((&data.boards[board].id, &class.variant, class.size, class.colors));
    }
    let pooled = Vec::from_iter((0..).zip(&is_pooled).filter(|it| *it.1).map(|it| it.0));
    let by_solver = by_solver.iter().filter_map(|runs| runs.part(|run| is_pooled[data.runs[run].board]));
    comparisons.push(compare(POOLED, &whole.part(&pooled)?, by_solver.collect()));
    Ok(comparisons)
}

impl Grid {
    fn of(data: &Dataset) -> Result<Self> {
        let runs = &data.run_frame;
        let finite = |lengths: &Numbers| lengths.apply(|length| length.filter(|length| length.is_finite()));
        let seconds = runs["needed_seconds"].apply_values(|time| time.max(LEAST_SECONDS));
        Ok(Self {
            lengths: data.pivot(&runs["length"]).iter().map(finite).collect(),
            seconds: data.pivot(&seconds),
            percent_low: data.pivot(&runs["percent_low"]),
            percent_high: data.pivot(&runs["percent_high"]),
            origins: renumbered(data.board_frame.key("origin")),
        })
    }

    fn part(&self, boards: &[IdxSize]) -> Result<Self> {
        let boards = IdxCa::from_slice("boards".into(), boards);
        let take = |columns: &[Numbers]| columns.iter().map(|column| column.take(&boards)).collect::<PolarsResult<_>>();
        Ok(Self {
            lengths: take(&self.lengths)?,
            seconds: take(&self.seconds)?,
            percent_low: take(&self.percent_low)?,
            percent_high: take(&self.percent_high)?,
            origins: renumbered(&self.origins.take(&boards)?),
        })
    }

    fn has_variants(&self) -> bool {
        self.origins.last().is_some_and(|last| last as usize + 1 < self.origins.len())
    }

    /// Turns a value for some boards into their mean on each start, since its variants are not independent.
    fn per_start(&self, values: impl Iterator<Item = Option<f64>>) -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); self.origins.len()];
        for (origin, value) in self.origins.into_no_null_iter().zip(values) {
            let (sum, count) = &mut sums[origin as usize];
            value.inspect(|value| (*sum, *count) = (*sum + value, *count + 1.0));
        }
        sums.into_iter().filter(|&(_, count)| count > 0.0).map(|(sum, count)| rounded(sum / count)).collect()
    }

    fn shared(&self) -> Shared {
        let solving = self.lengths.iter().filter(|lengths| lengths.null_count() < lengths.len());
        let Some(left_out) = solving.map(Numbers::is_null).reduce(|a, b| a | b) else {
            return Shared { boards: 0, gaps: vec![None; self.lengths.len()] };
        };
        let mean = |percent: &Numbers| percent.set(&left_out, None).expect("the columns have one length").mean();
        let gap = |(low, high)| Some(Interval { low: mean(low).filter(|low| low.is_finite())?, high: mean(high)? });
        Shared {
            boards: left_out.num_falses(),
            gaps: self.percent_low.iter().zip(&self.percent_high).map(gap).collect(),
        }
    }
}

fn renumbered(keys: &IdxCa) -> IdxCa {
    let mut seen = PlIndexSet::default();
    IdxCa::from_iter_values("origin".into(), keys.into_no_null_iter().map(|key| seen.insert_full(key).0 as IdxSize))
}

/// Means that are equal must tie, though their last bits may differ.
fn rounded(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}
