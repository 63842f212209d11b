//! A folder's plan, as its manifest and `boards.csv` give it, and which run of it a row is.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use floodlab_core::Fingerprint;

use crate::folder::for_each_board;
use crate::{MANIFEST, MAX_RUNS, Manifest, Plan, Run, Seeds, Task};

pub struct Roster {
    pub plan: Plan,
    boards: HashMap<Fingerprint, Listing>,
    solvers: HashMap<Fingerprint, usize>,
    /// For each board that an earlier family has too, its number there.
    twins: HashMap<usize, usize>,
}

/// Where a board first comes in the plan.
struct Listing {
    number: usize,
    name: Fingerprint,
    seeds: Seeds,
}

fn name(id: &str, variant: &str, family: &str) -> Fingerprint {
    Fingerprint::of(id).and(variant).and(family)
}

impl Roster {
    pub fn read(folder: &Path, manifest: &Manifest) -> Result<Self> {
        let (mut boards, mut twins, mut number) = (HashMap::new(), HashMap::new(), 0);
        for_each_board(folder, |row, _| {
            let (name, seeds) = (name(&row.board, &row.variant, &row.family), Seeds::new(manifest.seed, &row.board));
            let first = boards.entry(row.fingerprint).or_insert(Listing { number, name, seeds }).number;
            twins.extend((first < number).then_some((number, first)));
            number += 1;
            Ok(())
        })?;
        let solvers = manifest.solver_details.iter().map(|solver| solver.fingerprint).zip(0..).collect();
        let plan = Plan::new(number, manifest.solver_details.iter().map(|solver| solver.repetitions));
        ensure!(plan.runs() <= MAX_RUNS, "{} plans more runs than floodlab can", folder.join(MANIFEST).display());
        Ok(Self { plan, boards, solvers, twins })
    }

    /// A row's run in the plan, and whether it calls its board and family as the plan does.
    pub fn find(&self, row: &Run) -> Option<(usize, bool)> {
        let (board, &solver) = (self.boards.get(&row.board_fingerprint?)?, self.solvers.get(&row.solver_fingerprint?)?);
        let run = self.plan.run(Task { board: board.number, solver, repetition: row.repetition })?;
        // A row without a seed was made before solvers got one, and so depends on none.
        let has_its_seed = row.seed.is_none_or(|seed| seed == board.seeds.of(row.repetition));
        has_its_seed.then(|| (run, board.name == name(&row.board, &row.variant, &row.family)))
    }

    pub fn has_twins(&self) -> bool {
        !self.twins.is_empty()
    }

    /// The run that gives `run` its row: itself, unless an earlier family has the same board.
    pub fn original(&self, run: usize) -> usize {
        if !self.has_twins() {
            return run;
        }
        let task = self.plan.task(run);
        self.twins.get(&task.board).and_then(|&board| self.plan.run(Task { board, ..task })).unwrap_or(run)
    }
}
