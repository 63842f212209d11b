//! Everything that is worked out from a folder's runs, before any of it is shown.

use anyhow::{Context, Result};

use crate::dataset::Dataset;
use crate::difficulty::{self, Difficulty};
use crate::frame::Group;
use crate::optima::Optima;
use crate::pairs::{self, Pair};
use crate::summary::{self, Summary};

pub struct Findings<'a> {
    pub data: &'a Dataset,
    pub optima: Optima,
    pub by_solver: Vec<Group>,
    pub by_class: Vec<Summary<'a>>,
    pub difficulties: Vec<Difficulty<'a>>,
    /// The solver that the others are set against.
    pub reference: usize,
    pub pairs: Vec<Pair>,
}

impl<'a> Findings<'a> {
    /// Without a solver to compare `against`, the reference is the one that proved most, solved most, and came last.
    pub fn of(data: &'a Dataset, against: Option<&str>) -> Result<Self> {
        let optima = Optima::of(data)?;
        let by_solver = summary::by_solver(&optima)?;
        let reference = match against {
            Some(name) => data.solvers.iter().position(|solver| solver == name).with_context(|| {
                format!("there is no solver `{name}` to compare against (the folder has {})", data.solvers.join("; "))
            })?,
            None => by_solver
                .iter()
                .max_by_key(|runs| (runs.count("proved"), runs.count("solved")))
                .map_or(0, |runs| runs.key("solver")),
        };
        Ok(Self {
            data,
            by_class: summary::by_class(data, &optima)?,
            difficulties: difficulty::by_class(data, &optima)?,
            pairs: pairs::all(data, &optima, reference)?,
            optima,
            by_solver,
            reference,
        })
    }
}
