//! Solutions that are shorter than the best known.

use crate::dataset::Dataset;

/// A solver's shortest solution of a board.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub board: usize,
    pub solver: usize,
    pub length: usize,
    pub best_known: usize,
}

/// By board, and the shortest first.
pub fn all(data: &Dataset) -> Vec<Record> {
    let (known, mut records) = (&data.board_frame["known_length"], Vec::new());
    for (run, length) in data.runs.iter().zip(data.run_frame["length"].iter()) {
        if let Some((length, known)) = length.zip(known.get(run.board)).filter(|(length, known)| length < known) {
            records.push(Record {
                board: run.board,
                solver: run.solver,
                length: length as usize,
                best_known: known as usize,
            });
        }
    }
    records.sort();
    records.dedup_by_key(|record| (record.board, record.solver));
    records.sort_by_key(|record| (record.board, record.length));
    records
}
