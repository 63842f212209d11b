//! What `solve` and `tricolor solve` share: progress, output and totals.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use floodlab_core::text::{counted, grouped};
use floodlab_core::{Budget, Status};
use floodlab_game::{BuiltIn, Instance, Opening};
use floodlab_results::Run;
use floodlab_runner::{Agreement, Batch, FirstMove};

use super::options::Resources;
use super::picture::{PictureFile, instructions, picture_of, small_picture_of};
use crate::interrupt;
use crate::terminal::{Outbox, Progress, is_colorful, say};

#[derive(clap::Args)]
pub struct BatchOptions {
    #[command(flatten)]
    resources: Resources,
    /// The seed of a randomized solver
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_SEED)]
    seed: u32,
    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Text, ignore_case = true)]
    output: Output,
    /// Draw the one board and its solution: FILE.svg, FILE.png, or an animated FILE.gif
    #[arg(long, value_name = "FILE", value_parser = PictureFile::parse)]
    picture: Option<PictureFile>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    /// A line for each board, with its status and moves
    Text,
    /// The columns of runs.csv
    Csv,
    /// Only the moves, a line for each board
    Moves,
}

impl BatchOptions {
    /// Solves `boards` and prints their results. Text shows a single board, or with `draw_all` each.
    pub fn solve(&self, solver: BuiltIn, boards: &[Instance], draw_all: bool) -> Result<ExitCode> {
        self.print_rows(solver, boards, &[], boards.len() == 1 || draw_all)
    }

    /// Prints a result for each legal first move on each of `boards`.
    pub fn solve_openings(&self, solver: BuiltIn, boards: &[Instance]) -> Result<ExitCode> {
        let (mut positions, mut first_moves) = (Vec::new(), Vec::new());
        for board in boards {
            let openings = board.openings().with_context(|| format!("--all-moves, on {}", board.id))?;
            if openings.is_empty() {
                say(format!("{} has no move left to play.", board.id));
            }
            for Opening { first_move, position } in openings {
                positions.push(position);
                first_moves.push(FirstMove { first_move });
            }
        }
        if positions.is_empty() {
            Ok(ExitCode::SUCCESS)
        } else {
            self.print_rows(solver, &positions, &first_moves, false)
        }
    }

    /// `first_moves` is empty, or has the move that led to each of `boards`.
    fn print_rows(
        &self,
        solver: BuiltIn,
        boards: &[Instance],
        first_moves: &[FirstMove],
        is_shown: bool,
    ) -> Result<ExitCode> {
        self.picture.iter().try_for_each(|picture| picture.check(boards))?;
        let batch = Batch { seed: self.seed, ..self.resources.batch(solver) };
        let (progress, started) = (Progress::of_boards(boards.len()), Instant::now());
        let outbox = &Outbox::new();
        let (mut out, mut csv, mut totals, mut agreement) =
            (outbox, csv::Writer::from_writer(outbox), Totals::default(), Agreement::default());
        let mut print = |board: &Instance, row: &Run, first: Option<&FirstMove>| -> Result<()> {
            match self.output {
                Output::Text => {
                    let drawing = if is_shown { small_picture_of(board, row)? } else { None }
                        .map(|picture| picture.to_terminal(is_colorful()));
                    let steps = if is_shown { instructions(board, row) } else { String::new() };
                    let moves = if row.moves.is_empty() { String::new() } else { format!(": {}", row.moves) };
                    let first = first.map_or_default(|first| format!(", first move {}", first.first_move));
                    let text = format!(
                        "{}{first}: {}{moves}\n{steps}{}",
                        row.board,
                        verdict(board, row),
                        drawing.unwrap_or_default()
                    );
                    out.write_all(text.as_bytes())?;
                }
                Output::Moves => out.write_all(format!("{}\n", row.moves).as_bytes())?,
                Output::Csv => {
                    match first {
                        Some(first) => csv.serialize((row, first))?,
                        None => csv.serialize(row)?,
                    }
                    csv.flush().map_err(csv::Error::from)?;
                }
            }
            if row.failed() {
                say(format!("{}: {}: {}", row.board, row.status, row.error));
            }
            if let Some(picture) = &self.picture {
                match picture_of(board, row)? {
                    Some(drawing) => picture.write(&drawing, &verdict(board, row))?,
                    None => say("There is no solution to draw."),
                }
            }
            Ok(())
        };
        let mut first_moves = first_moves.iter();
        batch.solve(
            boards,
            |running| {
                // What cannot be sent stays, and fails again below.
                _ = outbox.send();
                progress.show(running);
            },
            |board, row| {
                let first = first_moves.next();
                let row = if let Some(first) = first { first.before(row) } else { row };
                totals.add(&row);
                agreement.add(board, row.length, row.lower_bound);
                progress.finish_one(|| print(board, &row, first))
            },
        )?;
        drop(progress);
        outbox.send()?;
        say(format!("{} by {} in {:.2?}", totals.summary(), batch.solver.spec, started.elapsed()));
        agreement.lines().iter().for_each(say);
        Ok(interrupt::ending().unwrap_or(ExitCode::SUCCESS))
    }
}

fn verdict(board: &Instance, row: &Run) -> String {
    let Run { status, lower_bound, .. } = row;
    let noun = board.board.about().move_noun;
    let length = row.length.map_or("no solution".into(), |length| counted(length, noun));
    match *status == Status::Optimal || *lower_bound == 0 {
        true => format!("{length} ({status})"),
        false => format!("{length} ({status}, lower bound {lower_bound})"),
    }
}

#[derive(Default)]
struct Totals {
    moves: usize,
    without_solution: usize,
    statuses: BTreeMap<Status, usize>,
}

impl Totals {
    fn add(&mut self, row: &Run) {
        self.moves += row.length.unwrap_or(0);
        self.without_solution += usize::from(row.length.is_none());
        *self.statuses.entry(row.status).or_default() += 1;
    }

    fn summary(&self) -> String {
        let statuses: Vec<_> =
            self.statuses.iter().map(|(status, &count)| format!("{} {status}", grouped(count))).collect();
        let left_out = match self.without_solution {
            0 => String::new(),
            boards => format!(", not counting {} without a solution", counted(boards, "board")),
        };
        format!("Total: {}{left_out} ({})", counted(self.moves, "move"), statuses.join(", "))
    }
}
