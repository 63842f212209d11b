//! Columns in a polars data frame, and groups of its rows.
//!
//! Boards, solvers and classes are numbered from 0, so a join on one of them is a `take` of rows by that key. That
//! needs no hashing, and spares the build the `polars-ops` crate.

use std::ops::Index;

use anyhow::Result;
use polars::prelude::*;

/// A null is a number that does not apply.
pub type Numbers = Float64Chunked;

/// Columns are named by the code and never by a user, so a wrong name is a bug, and panics.
#[derive(Clone)]
pub struct Frame(DataFrame);

/// The rows of a frame that have the same keys.
pub struct Group {
    frame: Frame,
    rows: IdxCa,
}

impl Frame {
    pub fn new(columns: Vec<Column>) -> Result<Self> {
        Ok(Self(DataFrame::new_infer_height(columns)?))
    }

    pub fn add<const N: usize>(&mut self, columns: [(&str, impl IntoColumn); N]) -> Result<()> {
        self.0.hstack_mut(&columns.map(|(name, column)| column.into_column().with_name(name.into())))?;
        Ok(())
    }

    pub fn flags(&self, name: &str) -> &BooleanChunked {
        self.0[name].bool().expect("a column of flags")
    }

    pub fn key(&self, name: &str) -> &IdxCa {
        self.0[name].idx().expect("a key column")
    }

    /// In the order of their first rows.
    pub fn group_by(&self, keys: &[&str]) -> Result<GroupBy<'_>> {
        Ok(self.0.group_by_stable(keys.iter().copied())?)
    }

    pub fn groups(&self, keys: &[&str]) -> Result<Vec<Group>> {
        let rows = |group| match group {
            GroupsIndicator::Idx((_, rows)) => rows.to_vec(),
            GroupsIndicator::Slice([start, length]) => (start..start + length).collect(),
        };
        let group = |rows| Group { frame: self.clone(), rows: IdxCa::from_vec("rows".into(), rows) };
        Ok(self.group_by(keys)?.get_groups().iter().map(rows).map(group).collect())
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
}

/// One number for each of the `groups` of some frame, out of `numbers` with a value for each of its rows.
pub fn aggregate(groups: &GroupBy, numbers: &Numbers, how: fn(&GroupBy) -> PolarsResult<DataFrame>) -> Result<Numbers> {
    let frame = numbers.clone().into_series().into_frame();
    Ok(how(&GroupBy::new(&frame, Vec::new(), groups.get_groups().clone(), None))?[0].f64()?.rechunk().into_owned())
}
