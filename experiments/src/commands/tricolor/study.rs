//! `floodlab tricolor study`

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use bytesize::ByteSize;
use floodlab_core::Neighbors;
use floodlab_core::text::grouped;
use floodlab_restricted_click::{Census, Clicks, Layout, Options, hardest_goals_on_4x2};

use crate::terminal::Stdout;

/// What the study reports for each of [`Clicks::ALL`]. Our copy of it is cut off after the 10.
const THEIR_RANGES: [&str; 3] = ["7 to 10", "from 10", "14 to 16"];

/// What the study reports for boards of 4 columns and so many rows, in Java on a PC of 1999.
const THEIR_COSTS: [(usize, &str); 3] = [
    (2, "0.2 MB; 200 ms a start, 11 min for all"),
    (3, "26 MB; out of memory past 6 clicks"),
    (4, "3,483 MB; not attempted"),
];

/// Repeat the original study (gottfriedville.net/puzzles/tricolor), and set our figures beside its own
#[derive(clap::Args)]
pub struct Study {
    /// The study does not say which it used. Only 8 fits its figures
    #[arg(long, value_name = "4|8", default_value = "8")]
    neighbors: Neighbors,
}

impl Study {
    pub fn execute(self) -> Result<()> {
        let options = Options { neighbors: self.neighbors, ..Options::default() };
        options.check()?;
        rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
            all_starts(options)?;
            costs(options)
        })
    }
}

fn all_starts(options: Options) -> Result<()> {
    writeln!(Stdout, "The most clicks that a reachable goal needs, from each 4x2 start (mirror images count once)\n")?;
    writeln!(Stdout, "{:14}{:11}{:>6}{:>9}  clicks: starts", "clicks", "the study", "starts", "time")?;
    for (clicks, theirs) in Clicks::ALL.into_iter().zip(THEIR_RANGES) {
        let started = Instant::now();
        let found = hardest_goals_on_4x2(Options { clicks, ..options });
        let (time, starts) = (format!("{:.0?}", started.elapsed()), grouped(found.values().sum()));
        let counts: Vec<_> = found.iter().map(|(clicks, &starts)| format!("{clicks}: {}", grouped(starts))).collect();
        writeln!(Stdout, "{:14}{theirs:11}{starts:>6}{time:>9}  {}", clicks.to_string(), counts.join(", "))?;
    }
    Ok(())
}

fn costs(options: Options) -> Result<()> {
    writeln!(Stdout, "\nEvery board to all red, on one core\n")?;
    writeln!(Stdout, "{:5}{:>11}{:>13}{:>10}{:>9}  the study", "size", "boards", "most clicks", "memory", "time")?;
    for (height, theirs) in THEIR_COSTS {
        let (goal, started) = (Layout::new(4, height, vec![0; 4 * height])?, Instant::now());
        let found = Census::new(&goal, options).take(&goal, |_, _| {});
        let (time, most) = (format!("{:.1?}", started.elapsed()), found.boards.len() - 1);
        let boards = grouped((found.boards.iter().sum::<u64>() + found.unsolvable) as usize);
        let memory = ByteSize(Census::bytes(&goal, options)).display().si().to_string();
        writeln!(Stdout, "4x{height}  {boards:>11}{most:>13}{memory:>10}{time:>9}  {theirs}")?;
    }
    Ok(())
}
