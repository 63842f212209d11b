//! Options that several commands share.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command};
use floodlab_catalog::CATALOG;
use floodlab_game::{BuiltIn, Key, Options, Scope};
use floodlab_runner::{Batch, units};

#[derive(clap::Args)]
pub struct Jobs {
    /// The most cores to use [default: all]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn given(&self) -> Option<usize> {
        self.jobs.map(usize::from)
    }

    pub fn count(&self) -> usize {
        self.given().unwrap_or_else(floodlab_runner::cores)
    }
}

/// The options that the puzzle declares for `RANDOM` boards, or else for those of a file.
pub struct BoardOptions<const RANDOM: bool>(pub Options);

impl<const RANDOM: bool> BoardOptions<RANDOM> {
    fn keys() -> impl Iterator<Item = &'static Key> {
        CATALOG.default_game().about.keys.iter().filter(|key| (key.scope == Scope::Random) == RANDOM)
    }
}

impl<const RANDOM: bool> clap::Args for BoardOptions<RANDOM> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::keys().map(|key| {
            let option = Arg::new(key.name).long(key.name.replace('_', "-")).help(key.help);
            match key.value {
                "" => option.action(ArgAction::Set).num_args(0).default_missing_value("true"),
                value => option.value_name(value).allow_hyphen_values(true),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const RANDOM: bool> clap::FromArgMatches for BoardOptions<RANDOM> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: &Key| Some((key.name, matches.get_one::<String>(key.name)?.clone()));
        Ok(Self(Options(Self::keys().filter_map(given).collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}

/// What a solver may use.
#[derive(clap::Args)]
pub struct Resources {
    #[command(flatten)]
    jobs: Jobs,
    /// The time for each board, such as 10s [default: none]
    #[arg(long, value_name = "TIME", value_parser = units::time)]
    time_limit: Option<Duration>,
    /// The memory for each board, such as 2GiB [default: half of the machine's, shared by the jobs]
    #[arg(long, value_name = "SIZE", value_parser = units::memory)]
    memory_limit: Option<usize>,
}

impl Resources {
    pub fn batch(&self, solver: BuiltIn) -> Batch {
        Batch { solver, jobs: self.jobs.count(), time: self.time_limit, memory: self.memory_limit }
    }
}
