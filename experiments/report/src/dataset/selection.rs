//! Which runs to look at.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::{Dataset, RunLabel};

type Cell = fn(&Dataset, &RunLabel) -> String;

const COLUMNS: &[(&str, Cell)] = &[
    ("family", |data, run| data.class_of(run.board).family.name.clone()),
    ("puzzle", |data, run| data.class_of(run.board).puzzle.clone()),
    ("variant", |data, run| data.class_of(run.board).variant.clone()),
    ("size", |data, run| data.class_of(run.board).size.to_string()),
    ("width", |data, run| data.class_of(run.board).size.width.to_string()),
    ("height", |data, run| data.class_of(run.board).size.height.to_string()),
    ("colors", |data, run| data.class_of(run.board).colors.to_string()),
    ("board", |data, run| data.boards[run.board].id.clone()),
    ("repetition", |_, run| run.repetition.to_string()),
];

/// An error lists at most this many of a column's values.
const EXAMPLES: usize = 12;

/// Some of a folder's runs. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Solvers, each by its spec, its label, or its bare name for all its parameters. None means all.
    pub only: Vec<String>,
    /// Columns and values. A run must have one of the given values in each of the given columns.
    pub conditions: Vec<(String, String)>,
}

impl Selection {
    pub(super) fn is_everything(&self) -> bool {
        self.only.is_empty() && self.conditions.is_empty()
    }

    /// For each run, whether it is selected.
    pub(super) fn runs(&self, data: &Dataset) -> Result<Vec<bool>> {
        let mut solvers = BTreeSet::new();
        for name in &self.only {
            solvers.extend(data.solvers_called(name)?.into_iter().map(|(solver, _)| solver));
        }
        let mut selected =
            Vec::from_iter(data.runs.iter().map(|run| solvers.is_empty() || solvers.contains(&run.solver)));

        for column in BTreeSet::from_iter(self.conditions.iter().map(|(column, _)| column)) {
            let (_, cell) = COLUMNS.iter().find(|(name, _)| name == column).with_context(|| {
                let names = Vec::from_iter(COLUMNS.iter().map(|&(name, _)| name));
                format!("runs cannot be chosen by `{column}`; the columns are {}", names.join(", "))
            })?;
            let spelled = |value: &String| match column == "size" && !value.contains('x') {
                true => format!("{value}x{value}"),
                false => value.clone(),
            };
            let wanted = Vec::from_iter(self.conditions.iter().filter(|it| it.0 == *column).map(|it| spelled(&it.1)));
            let mut present = BTreeSet::new();
            for (run, is_selected) in data.runs.iter().zip(&mut selected) {
                let value = cell(data, run);
                *is_selected &= wanted.contains(&value);
                present.insert(value);
            }
            for value in wanted {
                let examples =
                    Vec::from_iter(present.iter().take(EXAMPLES).map(|value| format!("`{value}`"))).join(", ");
                let more = if present.len() > EXAMPLES { " and more" } else { "" };
                ensure!(
                    present.contains(&value),
                    "no run has the {column} `{value}` (the folder has {examples}{more})"
                );
            }
        }
        ensure!(selected.contains(&true), "no run meets all of the conditions");
        Ok(selected)
    }
}
