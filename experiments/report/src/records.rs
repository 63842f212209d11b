//! Solutions that are shorter than the best known.

use crate::dataset::Dataset;

pub struct Record {
    pub board: usize,
    pub solver: usize,
    pub length: usize,
    pub best_known: usize,
}

pub fn all(data: &Dataset) -> Vec<Record> {
    let known = &data.board_frame["known_length"];
    let record = |(board, best): (usize, Option<(usize, usize)>)| {
        let ((length, solver), best_known) = (best?, known.get(board)? as usize);
        (length < best_known).then_some(Record { board, solver, length, best_known })
    };
    finders(data).into_iter().enumerate().filter_map(record).collect()
}

/// For each board, the length of its shortest solution, and the first solver of the config that found one so short.
pub fn finders(data: &Dataset) -> Vec<Option<(usize, usize)>> {
    let mut finders = vec![None; data.boards.len()];
    for (run, length) in data.runs.iter().zip(data.run_frame["length"].iter()) {
        let found = length.map(|length| (length as usize, run.solver));
        finders[run.board] = finders[run.board].into_iter().chain(found).min();
    }
    finders
}
