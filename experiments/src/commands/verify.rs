//! `floodlab verify`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use floodlab_core::Status;
use floodlab_core::text::{counted, grouped};
use floodlab_game::{AnyGame, Input, Options, Valid, Verdict, verify};
use floodlab_results::Run;
use floodlab_runner::Agreement;

use super::options::{PuzzleOptions, Resources, flag};
use crate::interrupt;
use crate::terminal::{Progress, say};
use floodlab_catalog::CATALOG;

/// Check anyone's solutions
///
/// Exits with 1 if a solution does not solve its board. A move that floods nothing is allowed, and counts.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab verify boards.txt solutions.txt --gap")]
pub struct Verify {
    /// A file or folder of boards, or - for standard input
    boards: PathBuf,
    /// One solution on each line, without the start color; or - for standard input
    solutions: PathBuf,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Also find each board's optimum, and say how far its solution is from it
    #[arg(long)]
    gap: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Verify {
    pub fn execute(self) -> Result<ExitCode> {
        ensure!(
            [&self.boards, &self.solutions] != [Path::new("-"); 2],
            "only one of the two files can be standard input"
        );
        let (game, mut inputs) = (self.puzzle.game()?, Vec::new());
        let boards = self.puzzle.read(std::slice::from_ref(&self.boards), |input| inputs.push(input))?;
        let file = Input::read(Path::new(""), &self.solutions)?;
        let (label, (solutions, checks)) = (&file.label, verify(&boards, &file)?);
        if solutions.title_lines > 0 {
            say(format!("Skipped {} of {label}", counted(solutions.title_lines, "title line")));
        }

        // A closed pipe must not hide a failure's exit status.
        let print = |line: String| _ = writeln!(std::io::stdout(), "{line}");
        let (mut agreement, mut next, mut gaps) = (Agreement::default(), 0, Vec::new());
        let mut report = |best: Option<&Run>| {
            let (board, check) = (&boards[next], &checks[next]);
            next += 1;
            agreement.add(board, check.valid().map(|valid| valid.length), 0);
            best.inspect(|row| agreement.add(board, row.length, row.lower_bound));
            gaps.extend(best.zip(check.valid()).map(|(row, valid)| gap(valid, row)));
            print(format!("{}: {}", board.id, describe(check, best)));
        };
        if self.gap {
            let (batch, progress) = (
                self.resources.batch(CATALOG.build(game.about.default_solver, game.about.name)?),
                Progress::of_boards(boards.len()),
            );
            let finish = |_: &_, row| {
                progress.finish_one(|| report(Some(&row)));
                Ok(())
            };
            batch.solve(&boards, |running| progress.show(running), finish)?;
            if let Some(status) = interrupt::ending() {
                return Ok(status);
            }
        } else {
            boards.iter().for_each(|_| report(None));
        }

        let failures = checks.iter().filter(|check| check.fails()).count();
        let (valid, moves) = checks
            .iter()
            .filter_map(Verdict::valid)
            .fold((0, 0), |(count, moves), valid| (count + 1, moves + valid.length));
        print(format!(
            "Valid: {} of {}, with {} in all",
            grouped(valid),
            counted(valid + failures, "solution"),
            counted(moves, "move")
        ));
        if self.gap {
            let (least, most) = gaps.iter().fold((0, 0), |sum, gap| (sum.0 + gap.0, sum.1 + gap.1));
            print(format!("Gap: {} in all", moves_between(least, most)));
        }
        if failures > 0 {
            let failed: Vec<_> =
                (1..).zip(&checks).filter(|(_, check)| check.fails()).map(|(number, _)| number.to_string()).collect();
            print(format!("Failed: {} (board {})", grouped(failed.len()), failed.join(", ")));
        }
        if let Some(stated) = solutions.stated_total.filter(|&stated| stated != solutions.moves) {
            say(format!(
                "{label} states a total of {}, but its lines have {}",
                grouped(stated),
                counted(solutions.moves, "move")
            ));
        }
        if valid == 0 && failures > 0 {
            other_convention(game, &self.puzzle.options.0, &inputs, &file).iter().for_each(say);
        }
        agreement.lines().iter().for_each(say);
        Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// The advice for solutions that were all made under the puzzle's other convention.
fn other_convention(game: &AnyGame, given: &Options, inputs: &[Input], solutions: &Input) -> Option<String> {
    let (key, value) = game.about.other_convention?;
    let options = Options([&[(key, value.into())], &given.0[..]].concat());
    let read = |input| Some((game.read)(input, &options).ok()?.boards);
    let (_, verdicts) = verify(&inputs.iter().map(read).collect::<Option<Vec<_>>>()?.concat(), solutions).ok()?;
    let passes = !verdicts.iter().any(Verdict::fails);
    passes.then(|| format!("Every solution fails, and every one passes with `--{} {value}`.", flag(key)))
}

/// The least and the most moves by which a solution can exceed the optimum.
fn gap(valid: &Valid, best: &Run) -> (usize, usize) {
    (best.length.map_or(0, |length| valid.length.saturating_sub(length)), valid.length.saturating_sub(best.lower_bound))
}

fn moves_between(least: usize, most: usize) -> String {
    if least == most { counted(most, "move") } else { format!("{} to {}", grouped(least), counted(most, "move")) }
}

fn describe(check: &Verdict, best: Option<&Run>) -> String {
    let valid = match check {
        Verdict::Valid(valid) => valid,
        Verdict::Unsolvable => return "unsolvable, and no solution is claimed".into(),
        Verdict::Fails(cause) => return format!("FAILS: {cause}"),
    };
    let wasted = if valid.wasted > 0 { format!(", {} of them wasted", valid.wasted) } else { String::new() };
    let gap = best.map(|best| match gap(valid, best) {
        (0, 0) => "; optimal".into(),
        (moves, _) if best.status == Status::Optimal => {
            let percent = if best.lower_bound > 0 {
                format!(" ({:.1}%)", 100.0 * moves as f64 / best.lower_bound as f64)
            } else {
                String::new()
            };
            format!("; {}{percent} over the optimum of {}", counted(moves, "move"), best.lower_bound)
        }
        (least, most) => format!("; {} over an optimum that is not proved", moves_between(least, most)),
    });
    format!("valid, {}{wasted}{}", counted(valid.length, "move"), gap.unwrap_or_default())
}
