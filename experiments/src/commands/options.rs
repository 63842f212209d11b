//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command};
use floodlab_catalog::CATALOG;
use floodlab_core::Budget;
use floodlab_game::{AnyGame, BuiltIn, FilesRead, Input, Instance, Key, Options, Scope, files_of};
use floodlab_runner::{Batch, units};

use crate::interrupt;
use crate::terminal::say;

#[derive(clap::Args)]
pub struct Jobs {
    /// The most cores to use [default: all]
    #[arg(short, long, value_name = "N", value_parser = units::jobs)]
    jobs: Option<usize>,
}

impl Jobs {
    pub fn given(&self) -> Option<usize> {
        self.jobs
    }

    pub fn count(&self) -> usize {
        self.given().unwrap_or_else(floodlab_runner::cores)
    }
}

/// A puzzle, and how its files are read or its `RANDOM` boards are made.
#[derive(clap::Args)]
pub struct PuzzleOptions<const RANDOM: bool = false> {
    #[arg(long, value_name = "NAME", default_value = CATALOG.default_game().about.name,
        help = format!("The puzzle: {}", Vec::from_iter(CATALOG.0.iter().map(|game| game.about.name)).join(", ")))]
    puzzle: String,
    #[command(flatten)]
    pub options: BoardOptions<RANDOM>,
}

impl<const RANDOM: bool> PuzzleOptions<RANDOM> {
    /// The puzzle, which must have all the options that were given.
    pub fn game(&self) -> Result<&'static AnyGame> {
        let game = CATALOG.game(&self.puzzle)?;
        self.options.0.0.iter().try_for_each(|(name, _)| game.about.key(name).map(drop))?;
        Ok(game)
    }

    /// Reads the files that `names` stand for, and says what they hold. Each is then given to `keep`.
    pub fn read(&self, names: &[PathBuf], mut keep: impl FnMut(Input)) -> Result<Vec<Instance>> {
        let (game, here) = (self.game()?, Path::new(""));
        let (mut boards, mut read) = (Vec::new(), FilesRead::default());
        let files = names.iter().map(|name| files_of(here, name)).collect::<Result<Vec<_>>>()?.concat();
        for file in &files {
            let input = Input::read(here, file)?;
            let reading = (game.read)(&input, &self.options.0)?;
            read.0.push((input.label.clone(), reading.description));
            boards.extend(reading.boards.into_iter().map(Instance::without_variant_in_id));
            keep(input);
        }
        match &read.0[..] {
            [(_, description)] if files == names => say(format!("Read {description}")),
            _ => read.lines().iter().for_each(say),
        }
        Ok(boards)
    }
}

/// A key's name on the command line.
pub fn flag(key: &str) -> String {
    key.replace('_', "-")
}

/// The options that any puzzle declares for `RANDOM` boards, or else for those of a file.
pub struct BoardOptions<const RANDOM: bool>(pub Options);

impl<const RANDOM: bool> BoardOptions<RANDOM> {
    /// Each key once, with the help of all the puzzles that have it.
    fn keys() -> impl Iterator<Item = (&'static Key, String)> {
        let mut keys: Vec<(&Key, String)> = Vec::new();
        for (index, game) in CATALOG.0.iter().enumerate() {
            for key in game.about.keys.iter().filter(|key| (key.scope == Scope::Random) == RANDOM) {
                let help = if index == 0 { key.help.into() } else { format!("For {}: {}", game.about.name, key.help) };
                match keys.iter_mut().find(|(known, _)| known.name == key.name) {
                    Some((known, _)) if known.help == key.help => {}
                    Some((_, known)) => *known += &format!(". {help}"),
                    None => keys.push((key, help)),
                }
            }
        }
        keys.into_iter()
    }
}

impl<const RANDOM: bool> clap::Args for BoardOptions<RANDOM> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::keys().map(|(key, help)| {
            let option = Arg::new(key.name).long(flag(key.name)).help(help);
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
        let given = |(key, _): (&Key, _)| Some((key.name, matches.get_one::<String>(key.name)?.clone()));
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
        Batch {
            solver,
            jobs: self.jobs.count(),
            time: self.time_limit,
            memory: self.memory_limit,
            seed: Budget::DEFAULT_SEED,
            stop: interrupt::catch(),
        }
    }
}
