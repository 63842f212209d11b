//! The built-in solvers' side of the protocol.

use std::io::{BufRead, Write, stdin};

use anyhow::Result;
use floodlab_game::Catalog;

use crate::meter::{Scope, measure};
use crate::os;
use crate::protocol::{Answer, Request, line};

/// The argument with which the supervisor starts this program as a worker. The program must then call [`serve`].
pub const WORKER_COMMAND: &str = "worker";

/// Answers requests until standard input ends. A panic ends the process, and the supervisor keeps its text.
pub fn serve(catalog: &Catalog) -> Result<()> {
    let mut answers = os::take_stdout()?;
    for request in stdin().lock().lines() {
        let text = request?;
        let request: Request = serde_json::from_str(&text)?;
        let board = (catalog.game(&request.puzzle)?.from_json)(&text)?;
        let solver = catalog.build(&request.solver, &request.puzzle)?;
        let budget = request.budget().recording();
        let (answer, cost) = measure(&solver, &*board, &budget, Scope::Process);
        answers.write_all(&line(&Answer { cost: Some(cost), reports: budget.take_reports(), ..answer })?)?;
    }
    Ok(())
}
