//! Columns in a polars data frame, and groups of its rows.
//!
//! Boards, solvers and classes are numbered from 0, so a join on one of them is a `take` of rows by that key. That
//! needs no hashing, and spares the build the `polars-ops` crate.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::OnceLock;

use anyhow::Result;
use polars::prelude::*;

/// A null is a number that does not apply.
pub type Numbers = Float64Chunked;

/// Columns are named by the code and never by a user, so a wrong name is a bug, and panics.
#[derive(Clone)]
pub struct Frame(DataFrame);

/// The rows of a frame that have the same keys.
#[derive(Clone)]
pub struct Group {
    frame: Frame,
    rows: IdxCa,
    /// For a group of runs: the place of each row's board among the group's boards, and the number of those.
    boards: OnceLock<(Vec<u32>, usize)>,
}

impl Frame {
    pub fn new(columns: Vec<Column>) -> Result<Self> {
        Ok(Self(DataFrame::new_infer_height(columns)?))
    }

    pub fn add<const N: usize>(&mut self, columns: [(&str, impl IntoColumn); N]) -> Result<()> {
        self.0.hstack_mut(&columns.map(|(name, column)| column.into_column().with_name(name.into())))?;
        Ok(())
    }

    /// Adds the columns that only `whole` has, given which of its `rows` this frame holds.
    pub fn complete_from(&mut self, whole: &Self, rows: &IdxCa) -> Result<()> {
        let missing = whole.0.columns().iter().filter(|column| self.0.column(column.name()).is_err());
        let missing: Vec<Column> = missing.map(|column| column.take(rows)).collect::<PolarsResult<_>>()?;
        self.0.hstack_mut(&missing)?;
        Ok(())
    }

    pub fn flags(&self, name: &str) -> &BooleanChunked {
        self.0[name].bool().expect("a column of flags")
    }

    pub fn key(&self, name: &str) -> &IdxCa {
        self.0[name].idx().expect("a key column")
    }

    /// In the order of their first rows.
    pub fn group_by(&self, key: &str) -> Result<GroupBy<'_>> {
        Ok(self.0.group_by_stable([key])?)
    }

    /// In the order of their keys. Polars would encode each row of several keys, which takes far longer.
    pub fn groups<const N: usize>(&self, keys: [&str; N]) -> Vec<Group> {
        let mut columns = keys.map(|name| self.key(name).into_no_null_iter());
        let mut groups: BTreeMap<_, Vec<IdxSize>> = BTreeMap::new();
        for row in 0..self.0.height() {
            groups.entry(columns.each_mut().map(Iterator::next)).or_default().push(row as IdxSize);
        }
        let group =
            |rows| Group { frame: self.clone(), rows: IdxCa::from_vec("rows".into(), rows), boards: OnceLock::new() };
        groups.into_values().map(group).collect()
    }
}

impl Index<&str> for Frame {
    type Output = Numbers;

    fn index(&self, name: &str) -> &Numbers {
        self.0[name].f64().expect("a column of numbers")
    }
}

impl Group {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn key(&self, name: &str) -> usize {
        self.rows.first().and_then(|row| self.frame.key(name).get(row as usize)).expect("a group has a row") as usize
    }

    pub fn numbers(&self, name: &str) -> Numbers {
        self.frame[name].take(&self.rows).expect("the rows are the frame's own")
    }

    pub fn flags(&self, name: &str) -> BooleanChunked {
        self.frame.flags(name).take(&self.rows).expect("the rows are the frame's own")
    }

    /// The column `name`, with `otherwise` in each row that lacks the `flag`.
    pub fn only(&self, flag: &str, name: &str, otherwise: Option<f64>) -> Numbers {
        self.numbers(name).set(&!self.flags(flag), otherwise).expect("the columns have one length")
    }

    pub fn count(&self, flag: &str) -> usize {
        self.flags(flag).num_trues()
    }

    /// The rows of the frame that it should `keep`, if there are any.
    pub fn part(&self, keep: impl Fn(usize) -> bool) -> Option<Self> {
        let rows =
            IdxCa::from_iter_values("rows".into(), self.rows.into_no_null_iter().filter(|&row| keep(row as usize)));
        (!rows.is_empty()).then(|| Self { frame: self.frame.clone(), rows, boards: OnceLock::new() })
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows.into_no_null_iter().map(|row| row as usize)
    }
}

/// For the runs of one solver, which may be repeated on a board.
impl Group {
    fn places(&self) -> &(Vec<u32>, usize) {
        self.boards.get_or_init(|| {
            let keys = self.frame.key("board").take(&self.rows).expect("the rows are the frame's own");
            let mut boards = PlIndexSet::default();
            (keys.into_no_null_iter().map(|board| boards.insert_full(board).0 as u32).collect(), boards.len())
        })
    }

    pub fn boards(&self) -> usize {
        self.places().1
    }

    pub fn has_repetitions(&self) -> bool {
        self.boards() < self.len()
    }

    /// Of `values`, one for each row: their count, sum and sum of squares on each board.
    pub fn moments(&self, values: impl Iterator<Item = Option<f64>>) -> Vec<[f64; 3]> {
        let mut moments = vec![[0.0; 3]; self.boards()];
        for (&board, value) in self.places().0.iter().zip(values) {
            let [count, sum, squares] = &mut moments[board as usize];
            value.inspect(|value| (*count, *sum, *squares) = (*count + 1.0, *sum + value, *squares + value * value));
        }
        moments
    }

    /// Turns a value for each row into the mean of those on each board.
    pub fn per_board(&self, values: Numbers) -> Numbers {
        if !self.has_repetitions() {
            return values;
        }
        self.moments(values.iter()).into_iter().map(|[count, sum, _]| (count > 0.0).then(|| sum / count)).collect()
    }

    /// The boards on which every repetition has the `flag`.
    pub fn boards_with(&self, flag: &str) -> usize {
        if !self.has_repetitions() {
            return self.count(flag);
        }
        let moments = self.moments(self.flags(flag).iter().map(|flag| flag.map(f64::from)));
        moments.into_iter().filter(|[count, sum, _]| count == sum).count()
    }

    /// For each row with a value, its weight in the mean over boards of the means of `values`.
    pub fn weights(&self, values: &Numbers) -> impl Iterator<Item = f64> {
        let moments = self.moments(values.iter());
        let boards = moments.iter().filter(|[count, ..]| *count > 0.0).count() as f64;
        self.places().0.iter().map(move |&board| 1.0 / (boards * moments[board as usize][0]))
    }
}

/// One number for each of the `groups` of some frame, out of `numbers` with a value for each of its rows.
pub fn aggregate(groups: &GroupBy, numbers: &Numbers, how: fn(&GroupBy) -> PolarsResult<DataFrame>) -> Result<Numbers> {
    let frame = numbers.clone().into_series().into_frame();
    Ok(how(&GroupBy::new(&frame, Vec::new(), groups.get_groups().clone(), None))?[0].f64()?.rechunk().into_owned())
}
