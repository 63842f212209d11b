//! Describes an experiment in the types of the results folder.

use floodlab_core::Fingerprint;
use floodlab_game::{About, Instance};
use floodlab_results::{
    BoardRow, Environment, FORMAT, Machine, Manifest, PuzzleDetails, RunLimits, Shard, SolverDetails, SourceCopy,
};

use crate::boards::Boards;
use crate::config::PlannedSolver;
use crate::{Experiment, os};

pub fn manifest(experiment: &Experiment, environment: Environment, memory: usize, shard: Option<Shard>) -> Manifest {
    let details = |solver: &PlannedSolver| SolverDetails {
        name: solver.name.clone(),
        parameters: solver.parameters.clone(),
        label: None,
        repetitions: 1,
        fingerprint: experiment.fingerprint(solver),
        command: solver.program.iter().flat_map(|program| program.words.clone()).collect(),
        sources: sources(solver).map(|(source, _)| source).collect(),
        installed: solver.program.as_ref().and_then(|program| program.installed()),
        startup_seconds: solver.program.as_ref().map(|program| program.startup.as_secs_f64()),
    };
    let solver_details: Vec<_> = experiment.solvers.iter().map(details).collect();
    let parts =
        experiment.boards.iter().map(|board| board.fingerprint().and(&board.id).and_numbers(board.stated_optimum));
    let parts = parts.chain(solver_details.iter().map(|solver| solver.fingerprint));
    let (limits, &About { name, move_noun, has_fixed_colors, liftable_rule, .. }) =
        (experiment.limits, experiment.boards.get(0).board.about());
    let (name, move_noun, liftable_rule) = (name.into(), move_noun.into(), liftable_rule.map(String::from));
    Manifest {
        format: FORMAT,
        name: experiment.name.clone(),
        environment,
        limits: RunLimits { time_seconds: limits.time.as_secs_f64(), memory_bytes: memory, nodes: limits.nodes },
        puzzles: vec![PuzzleDetails { name, move_noun, has_fixed_colors, liftable_rule }],
        families: Vec::new(),
        solvers: experiment.solvers.iter().map(|solver| solver.spec.clone()).collect(),
        planned_runs: experiment.plan().runs(),
        has_stated_optima: experiment.boards.iter().any(|board| board.stated_optimum.is_some()),
        plan_fingerprint: parts.fold(Fingerprint::of("plan"), Fingerprint::join),
        solver_details,
        shards: shard.map(|shard| shard.count),
        other_environments: Vec::new(),
    }
}

pub fn this_machine(vector_path: &str) -> Machine {
    let (os, vector_path) = (std::env::consts::OS.into(), vector_path.into());
    Machine { cpu: os::cpu_name(), cores: os::cores(), memory_bytes: os::memory(), os, vector_path }
}

/// Each of a solver's files, with its content.
pub fn sources(solver: &PlannedSolver) -> impl Iterator<Item = (SourceCopy, &[u8])> {
    let files = solver.program.iter().flat_map(|program| &program.sources);
    files.map(|(path, content)| (SourceCopy::of(path, content), content.as_slice()))
}

/// A hash of what `boards.csv` says beyond the boards' fingerprints. For random boards the config decides that.
pub fn boards_key(experiment: &Experiment) -> Fingerprint {
    let config = Fingerprint::of(&experiment.text);
    let Boards::Listed(boards) = &experiment.boards else { return config };
    boards.iter().fold(config, |key, board| key.and(format!("{:?}", board_row(board))))
}

pub fn board_row(board: &Instance) -> BoardRow {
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
        palette: board.palette.to_string(),
        fingerprint: board.fingerprint(),
        ..BoardRow::default()
    }
}
