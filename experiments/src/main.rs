//! The `floodlab` command.

mod commands;
mod interrupt;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use commands::{config, export, generate, new_solver, plot, report, reproduce, run, solve, tricolor, verify};
use floodlab_runner::{CountingAllocator, WORKER_COMMAND};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Compares search algorithms on Flood-It, Free-Flood-It and Tricolor.
///
/// Start with `floodlab run quick`.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if every board got its row, 1 if a check failed, 2 for bad input or usage, 130 after Ctrl-C."
)]
enum Command {
    Run(run::Run),
    Report(report::Report),
    Plot(plot::Plot),
    Reproduce(reproduce::Reproduce),
    Export(export::Export),
    Config(config::Config),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Generate(generate::Generate),
    #[command(subcommand)]
    Tricolor(tricolor::Tricolor),
    /// List the built-in solvers and their parameters
    Solvers,
    NewSolver(new_solver::NewSolver),
    /// Print a script that completes commands and options in your shell
    #[command(after_help = "Example, in ~/.bashrc:\n  source <(floodlab completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker,
}

fn main() -> ExitCode {
    let success = |()| ExitCode::SUCCESS;
    let result = match Command::parse() {
        Command::Run(command) => command.execute(),
        Command::Report(command) => command.execute(),
        Command::Plot(command) => command.execute().map(success),
        Command::Reproduce(command) => command.execute(),
        Command::NewSolver(command) => command.execute().map(success),
        Command::Export(command) => command.execute().map(success),
        Command::Config(command) => command.execute().map(success),
        Command::Solve(command) => command.execute(),
        Command::Verify(command) => command.execute(),
        Command::Generate(command) => command.execute().map(success),
        Command::Tricolor(command) => command.execute(),
        Command::Solvers => commands::solvers::execute().map(success),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Command::command(), "floodlab", &mut terminal::Stdout);
            Ok(ExitCode::SUCCESS)
        }
        Command::Worker => floodlab_runner::serve(&floodlab_catalog::CATALOG).map(success),
    };
    result.unwrap_or_else(|error| {
        terminal::say(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}
