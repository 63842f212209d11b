//! Everything that is worked out from a folder's runs, before any of it is shown.

use anyhow::{Context, Result};

use crate::comparison::{self, Comparison};
use crate::dataset::Dataset;
use crate::difficulty::{self, Difficulty};
use crate::frame::Group;
use crate::records::{self, Record};
use crate::summary::{self, Summary};

pub struct Findings<'a> {
    pub data: &'a Dataset,
    /// The runs of each solver on all families, in the order of the config.
    pub by_solver: Vec<Group>,
    pub by_class: Vec<Summary<'a>>,
    pub difficulties: Vec<Difficulty<'a>>,
    /// The solver that the others are set against.
    pub reference: usize,
    /// One for each family, and then a pooled one if there are several.
    pub comparisons: Vec<Comparison>,
    pub records: Vec<Record>,
}

impl<'a> Findings<'a> {
    /// Without a solver to compare `against`, the reference is the one that proved most, solved most, and came last.
    pub fn of(data: &'a Dataset, against: Option<&str>) -> Result<Self> {
        let by_solver = data.run_frame.groups(["solver"]);
        let reference = match against {
            Some(name) => data.solver_called(name).context("--against")?,
            None => by_solver
                .iter()
                .max_by_key(|runs| (runs.boards_with("proved"), runs.boards_with("solved")))
                .map_or(0, |runs| runs.key("solver")),
        };
        Ok(Self {
            data,
            by_class: summary::by_class(data),
            difficulties: difficulty::by_class(data)?,
            comparisons: comparison::all(data, &by_solver, reference)?,
            records: records::all(data),
            by_solver,
            reference,
        })
    }

    /// The comparisons that pool no families.
    pub fn families(&self) -> &[Comparison] {
        &self.comparisons[..self.data.families.len()]
    }
}
