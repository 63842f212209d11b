//! Finds, among up to 512 sets, the supersets or subsets of a query, by the method of four Russians.

use fearless_simd::Simd;

use crate::lanes::{Block, LaneSet, Lanes, compiled_once, set_words, transpose};

/// The relation that an index answers.
#[derive(Clone, Copy)]
pub enum Find {
    Supersets,
    Subsets,
}

/// The answers for sixteen regions: for each four of them, the rows that match each subset of the four.
struct Table<S: Simd> {
    rows: [[Lanes<S>; 16]; 4],
}

/// Where in a row the sixteen regions of a table are.
#[derive(Clone, Copy)]
struct Place {
    word: u32,
    shift: u32,
}

/// Some rows, indexed by the regions in which they differ.
pub struct Index<S: Simd> {
    simd: S,
    tables: Vec<Table<S>>,
    places: Vec<Place>,
}

impl<S: Simd> Index<S> {
    /// The most memory that an index takes, for sets of this many words.
    pub fn bytes(words: usize) -> usize {
        4 * words * size_of::<Table<S>>()
    }

    pub fn new(simd: S) -> Self {
        Self { simd, tables: Vec::new(), places: Vec::new() }
    }

    /// Indexes `rows`, and returns their lanes.
    pub fn build(&mut self, rows: &[u64], stride: usize, find: Find) -> Lanes<S> {
        compiled_once!(self.simd, {
            self.places.clear();
            let mut block: Block<S> = [Lanes::none(self.simd); 64];
            for word in (1..stride).rev() {
                let words = || rows.chunks_exact(stride).map(|row| row[word]);
                let mut differing = 0;
                set_words(&mut block, words().inspect(|bits| differing |= bits ^ rows[word]));
                if differing == 0 {
                    continue;
                }
                transpose(&mut block);
                for shift in [48, 32, 16, 0].into_iter().filter(|shift| (differing >> shift) as u16 != 0) {
                    if self.tables.len() == self.places.len() {
                        self.tables.push(Table { rows: [[Lanes::none(self.simd); 16]; 4] });
                    }
                    let table = &mut self.tables[self.places.len()];
                    for (answers, columns) in table.rows.iter_mut().zip(block[shift..].as_chunks::<4>().0) {
                        fill(self.simd, answers, columns, find);
                    }
                    self.places.push(Place { word: word as u32, shift: shift as u32 });
                }
            }
            Lanes::below(self.simd, rows.len() / stride)
        })
    }

    /// Those of `among` that match the set in `row`. The regions that all indexed rows agree on may go unchecked.
    #[inline(always)]
    pub fn matches(&self, row: &[u64], mut among: Lanes<S>) -> Lanes<S> {
        for (table, place) in self.tables.iter().zip(&self.places) {
            let bits = (row[place.word as usize] >> place.shift) as usize;
            let [a, b, c, d] = &table.rows;
            among &= a[bits & 15] & b[bits >> 4 & 15] & c[bits >> 8 & 15] & d[bits >> 12 & 15];
        }
        among
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, answers: &mut [Lanes<S>; 16], &[a, b, c, d]: &[Lanes<S>; 4], find: Find) {
    let all = Lanes::all(simd);
    let (low, high) = match find {
        Find::Supersets => ([all, a, b, a & b], [all, c, d, c & d]),
        Find::Subsets => ([!(a | b), !b, !a, all], [!(c | d), !d, !c, all]),
    };
    for (query, answer) in answers.iter_mut().enumerate() {
        *answer = low[query % 4] & high[query / 4];
    }
}
