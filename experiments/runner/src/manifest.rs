//! Describes an experiment in the types of the results folder.

use floodlab_core::Fingerprint;
use floodlab_game::{About, Instance};
use floodlab_results::{
    BoardRow, Environment, FORMAT, Machine, Manifest, PuzzleDetails, RunLimits, Shard, SolverDetails, SourceCopy,
};

use crate::boards::{Boards, Family};
use crate::config::PlannedSolver;
use crate::{Experiment, os};

pub fn manifest(experiment: &Experiment, environment: Environment, memory: usize, shard: Option<Shard>) -> Manifest {
    let details = |solver: &PlannedSolver| SolverDetails {
        name: solver.name.clone(),
        parameters: solver.parameters.clone(),
        params: solver.params.clone(),
        label: solver.label.clone(),
        repetitions: solver.repetitions,
        fingerprint: experiment.fingerprint(solver),
        command: solver.program.iter().flat_map(|program| program.words.clone()).collect(),
        sources: sources(solver).map(|(source, _)| source).collect(),
        installed: solver.program.as_ref().and_then(|program| program.installed()),
        startup_seconds: solver.program.as_ref().map(|program| program.startup.as_secs_f64()),
    };
    let solver_details: Vec<_> = experiment.solvers.iter().map(details).collect();
    let families = &experiment.boards.0;
    let (limits, &About { name, move_noun, fixed_colors, liftable_rule, rule_keeper, .. }) =
        (experiment.limits, experiment.boards.get(0).1.board.about());
    let (name, move_noun, has_fixed_colors) = (name.into(), move_noun.into(), fixed_colors.is_some());
    let [liftable_rule, rule_keeper] = [liftable_rule, rule_keeper].map(|name| name.map(String::from));
    Manifest {
        format: FORMAT,
        name: experiment.name.clone(),
        environment,
        seed: experiment.seed,
        limits: RunLimits { time_seconds: limits.time.as_secs_f64(), memory_bytes: memory, nodes: limits.nodes },
        puzzles: vec![PuzzleDetails { name, move_noun, has_fixed_colors, liftable_rule, rule_keeper }],
        families: families.iter().map(|family| family.name.clone()).filter(|name| !name.is_empty()).collect(),
        solvers: experiment.solvers.iter().map(|solver| solver.spec.clone()).collect(),
        planned_runs: experiment.plan().runs(),
        has_stated_optima: families.iter().any(|family| {
            !family.known.is_empty() || family.boards.samples().any(|board| board.stated_optimum.is_some())
        }),
        plan_fingerprint: plan_fingerprint(experiment),
        solver_details,
        shards: shard.map(|shard| shard.count),
        other_environments: Vec::new(),
    }
}

fn plan_fingerprint(experiment: &Experiment) -> Fingerprint {
    let families = experiment.boards.0.iter().map(|family| {
        let boards =
            family.boards.iter().map(|board| board.fingerprint().and(&board.id).and_numbers(board.stated_optimum));
        boards.fold(Fingerprint::of(&family.name).and(format!("{:?}", family.known)), Fingerprint::join)
    });
    let solvers = experiment.solvers.iter().map(|solver| {
        experiment.fingerprint(solver).and(solver.label.as_deref().unwrap_or("")).and_number(solver.repetitions.into())
    });
    families.chain(solvers).fold(Fingerprint::of("plan").and_number(experiment.seed), Fingerprint::join)
}

pub fn this_machine(vector_path: &str) -> Machine {
    let (os, vector_path) = (std::env::consts::OS.into(), vector_path.into());
    Machine { cpu: os::cpu_name(), cores: os::cores(), memory_bytes: os::memory(), os, vector_path }
}

/// Each of a solver's files, with its content.
pub fn sources(solver: &PlannedSolver) -> impl Iterator<Item = (SourceCopy, &[u8])> {
    let files = solver.program.iter().flat_map(|program| program.sources.iter());
    files.map(|(path, content)| (SourceCopy::of(path, content), content.as_slice()))
}

/// A hash of what `boards.csv` says beyond the boards' fingerprints. For random boards the config decides that.
pub fn boards_key(experiment: &Experiment) -> Fingerprint {
    let listed = experiment.boards.0.iter().filter(|family| matches!(family.boards, Boards::Listed(_)));
    let rows = listed.flat_map(|family| family.boards.iter().map(|board| board_row(family, &board)));
    rows.fold(Fingerprint::of(&experiment.text), |key, row| key.and(format!("{row:?}")))
}

pub fn board_row(family: &Family, board: &Instance) -> BoardRow {
    let known = family.known.get(&board.id).copied().unwrap_or_default();
    let (grid, colors, _) = board.board.outline();
    BoardRow {
        board: board.id.clone(),
        puzzle: board.board.about().name.into(),
        variant: board.variant.clone(),
        width: grid.width(),
        height: grid.height(),
        colors,
        origin: board.origin.clone(),
        relaxes: board.board.relaxes(&board.origin),
        stated_optimum: board.stated_optimum,
        family: family.name.clone(),
        best_known: known.length,
        known_lower_bound: known.lower_bound,
        palette: board.palette.to_string(),
        fingerprint: board.fingerprint(),
    }
}
