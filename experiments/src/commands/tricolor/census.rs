//! `floodlab tricolor census`

use std::io::Write;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use floodlab_core::text::{counted, grouped};
use floodlab_generator::Size;
use floodlab_restricted_click::{Board, Census, Distances};
use floodlab_runner::memory_share;
use floodlab_runner::units;

use super::Rules;
use crate::commands::options::Jobs;
use crate::terminal::{Stdout, progress, say};

/// Count the boards at each distance from a goal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab tricolor census --size 4x4 --goal R")]
pub struct TakeCensus {
    /// Width x height
    #[arg(long)]
    size: Size,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    jobs: Jobs,
    /// A census that needs more is refused [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = units::memory)]
    memory_limit: Option<usize>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Text, ignore_case = true)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// A table, and some of the hardest boards
    Text,
    /// clicks,states; the rest goes to standard error
    Csv,
}

impl TakeCensus {
    pub fn execute(self) -> Result<()> {
        let (goal, options) = (self.rules.goal.as_goal(self.size.width, self.size.height)?, self.rules.options());
        options.check()?;
        let needed = ByteSize(Census::bytes(&goal, options));
        let limit = ByteSize(self.memory_limit.unwrap_or_else(|| memory_share(1)) as u64);
        ensure!(needed <= limit, "a census of {} needs {needed} of memory, and --memory-limit is {limit}", self.size);
        let boards = 3_usize.pow(goal.cells().len() as u32);
        let variant = Board::new(&goal, &goal, options)?.variant();
        say(format!("{} of {}, {variant}, in {needed}", counted(boards, "board"), self.size));

        let bar = progress(100, "% of this step");
        let show = |clicks, share: f64| {
            if bar.position() != (100.0 * share) as u64 {
                bar.set_position((100.0 * share) as u64);
                bar.set_message(format!("boards that need {}", counted(clicks, "click")));
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.count()).build()?;
        let Distances { boards, unsolvable, hardest } = pool.install(|| Census::new(&goal, options).take(&goal, show));
        bar.finish_and_clear();

        let hardest: Vec<_> = hardest.iter().map(ToString::to_string).collect();
        let (unsolvable, most) = (grouped(unsolvable as usize), counted(boards.len() - 1, "click"));
        let notes =
            format!("Cannot reach the goal: {unsolvable}\nAmong the hardest, at {most}:\n{}", hardest.join("\n"));
        if self.output == Output::Csv {
            writeln!(Stdout, "clicks,states")?;
            boards.iter().enumerate().try_for_each(|(clicks, count)| writeln!(Stdout, "{clicks},{count}"))?;
            say(notes);
        } else {
            writeln!(Stdout, "clicks {:>14}", "boards")?;
            for (clicks, &count) in boards.iter().enumerate() {
                writeln!(Stdout, "{clicks:6} {:>14}", grouped(count as usize))?;
            }
            writeln!(Stdout, "\n{notes}")?;
        }
        Ok(())
    }
}
