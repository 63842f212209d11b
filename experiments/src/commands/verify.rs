//! `floodlab verify`

use std::any::Any;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use floodlab_core::Status;
use floodlab_core::text::{counted, grouped};
use floodlab_flood::{Board, Move, replay};
use floodlab_game::{Game, Input, Instance, Reading};
use floodlab_generator::read_solutions;
use floodlab_results::Run;
use floodlab_runner::Agreement;

use super::batch::interrupted;
use super::options::{BoardOptions, Resources};
use crate::terminal::{Progress, say};
use floodlab_catalog::CATALOG;

/// Check anyone's Flood-It solutions
///
/// Exits with 1 if a solution does not flood its board. A move that floods nothing is allowed, and counts.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodlab verify boards.txt solutions.txt --gap")]
pub struct Verify {
    /// A file of boards, or - for standard input
    boards: PathBuf,
    /// One solution on each line, without the start color; or - for standard input
    solutions: PathBuf,
    #[command(flatten)]
    options: BoardOptions<false>,
    /// Also find each board's optimum, and say how far its solution is from it
    #[arg(long)]
    gap: bool,
    #[command(flatten)]
    resources: Resources,
}

/// A solution that floods its board.
struct Valid {
    length: usize,
    wasted: usize,
}

impl Verify {
    pub fn execute(self) -> Result<ExitCode> {
        ensure!(
            [&self.boards, &self.solutions] != [Path::new("-"); 2],
            "only one of the two files can be standard input"
        );
        let input = Input::read(Path::new(""), &self.boards)?;
        let Reading { boards, description } = Board::read(&input, &self.options.0)?;
        say(format!("Read {description}"));
        let boards = Vec::from_iter(boards.into_iter().map(Instance::without_variant_in_id));
        let Input { label, bytes } = Input::read(Path::new(""), &self.solutions)?;
        let solutions = read_solutions(&label, &bytes, &Vec::from_iter(boards.iter().map(|board| &board.palette)))?;
        if solutions.title_lines > 0 {
            say(format!("Skipped {} of {label}", counted(solutions.title_lines, "title line")));
        }
        let given: usize = solutions.solutions.iter().flatten().map(Vec::len).sum();
        let checks: Vec<_> = solutions
            .solutions
            .into_iter()
            .zip(&boards)
            .map(|(moves, entry)| {
                check((&*entry.board as &dyn Any).downcast_ref().expect("it was read as one"), &moves?)
            })
            .collect();

        // A closed pipe must not hide a failure's exit status.
        let print = |line: String| _ = writeln!(std::io::stdout(), "{line}");
        let (mut agreement, mut next, mut gaps) = (Agreement::default(), 0, Vec::new());
        let mut report = |best: Option<&Run>| {
            let (board, check) = (&boards[next], &checks[next]);
            next += 1;
            agreement.add(board, check.as_ref().ok().map(|valid| valid.length), 0);
            best.inspect(|row| agreement.add(board, row.length, row.lower_bound));
            gaps.extend(best.zip(check.as_ref().ok()).map(|(row, valid)| gap(valid, row)));
            print(format!("{}: {}", board.id, describe(check, best)));
        };
        if self.gap {
            let (batch, progress) = (
                self.resources.batch(CATALOG.build(Board::ABOUT.default_solver, Board::ABOUT.name)?),
                Progress::of_boards(boards.len()),
            );
            let finish = |_: &_, row| {
                progress.finish_one(|| report(Some(&row)));
                Ok(())
            };
            if !batch.solve(&boards, |running| progress.show(running), finish)? {
                return Ok(interrupted());
            }
        } else {
            boards.iter().for_each(|_| report(None));
        }

        let (valid, moves) =
            checks.iter().flatten().fold((0, 0), |(count, moves), valid| (count + 1, moves + valid.length));
        print(format!(
            "Valid: {} of {}, with {} in all",
            grouped(valid),
            counted(checks.len(), "solution"),
            counted(moves, "move")
        ));
        if self.gap {
            let (least, most) = gaps.iter().fold((0, 0), |sum, gap| (sum.0 + gap.0, sum.1 + gap.1));
            print(format!("Gap: {} in all", moves_between(least, most)));
        }
        if valid < checks.len() {
            let failed: Vec<_> =
                (1..).zip(&checks).filter(|(_, check)| check.is_err()).map(|(number, _)| number.to_string()).collect();
            print(format!("Failed: {} (board {})", grouped(failed.len()), failed.join(", ")));
        }
        if let Some(stated) = solutions.stated_total.filter(|&stated| stated != given) {
            say(format!(
                "{label} states a total of {}, but its lines have {}",
                grouped(stated),
                counted(given, "move")
            ));
        }
        agreement.lines().iter().for_each(say);
        Ok(if valid == checks.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn check(board: &Board, moves: &[Option<Move>]) -> Result<Valid, String> {
    let played: Vec<Move> = moves.iter().flatten().copied().collect();
    let flooded_by = replay(board, &played).map_err(|cause| format!("{}; {cause}", counted(moves.len(), "move")))?;
    let useful: HashSet<u32> = flooded_by.into_iter().filter(|&number| number > 0).collect();
    Ok(Valid { length: moves.len(), wasted: moves.len() - useful.len() })
}

/// The least and the most moves by which a solution can exceed the optimum.
fn gap(valid: &Valid, best: &Run) -> (usize, usize) {
    (best.length.map_or(0, |length| valid.length.saturating_sub(length)), valid.length.saturating_sub(best.lower_bound))
}

fn moves_between(least: usize, most: usize) -> String {
    if least == most { counted(most, "move") } else { format!("{} to {}", grouped(least), counted(most, "move")) }
}

fn describe(check: &Result<Valid, String>, best: Option<&Run>) -> String {
    let valid = match check {
        Ok(valid) => valid,
        Err(cause) => return format!("FAILS: {cause}"),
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
