//! The states that one number of paid moves reaches, as rows of words.

use std::ops::Range;

use floodlab_core::{Budget, Limit};

/// How a state was reached: its parent's index in the layer before, times the number of colors, plus the color.
pub type Link = u32;

/// Each row is a header, with a score above a [`Link`], followed by the words of an exposed set.
#[derive(Clone)]
pub struct Layer {
    pub words: Vec<u64>,
    /// The words of a set that a row holds. Those before are full, and those after are empty.
    pub stored: Range<usize>,
    /// The regions before the front are exposed in every row, and those after it in none.
    pub front: Range<usize>,
}

/// The words that some regions lie in.
#[inline(always)]
pub fn words_of(regions: &Range<usize>) -> Range<usize> {
    regions.start / 64..regions.end.div_ceil(64)
}

/// The header of a row.
#[inline(always)]
pub fn header(score: u32, link: Link) -> u64 {
    u64::from(score) << 32 | u64::from(link)
}

impl Layer {
    /// An empty layer for sets that differ only in `regions`.
    pub fn new(regions: Range<usize>) -> Self {
        Self::within(regions, Vec::new())
    }

    /// The same, in some `room` that is no longer needed. Reusing it spares page faults, which threads cannot share.
    pub fn within(regions: Range<usize>, mut room: Vec<u64>) -> Self {
        room.clear();
        Self { words: room, stored: words_of(&regions), front: regions.end..regions.start }
    }

    /// The words in a row.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        1 + self.stored.len()
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.stride()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.capacity()
    }

    #[inline(always)]
    pub fn widen_front(&mut self, front: &Range<usize>) {
        self.front = self.front.start.min(front.start)..self.front.end.max(front.end);
    }

    /// Adds some rows, if `budget` allows that beside the bytes `held` elsewhere.
    pub fn append(&mut self, rows: &[u64], budget: &Budget, held: usize) -> Result<(), Limit> {
        let needed = self.words.len() + rows.len();
        if needed > self.words.capacity() {
            // Doubling would waste much of a memory limit.
            let capacity = needed + needed / 8;
            budget.check_memory(held + 8 * capacity)?;
            self.words.reserve_exact(capacity - self.words.len());
        }
        self.words.extend_from_slice(rows);
        Ok(())
    }

    /// The words of a row.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride()..][..self.stride()]
    }

    /// The first row with the lowest score, and that score.
    pub fn best(&self) -> Option<(usize, u32)> {
        self.words
            .iter()
            .step_by(self.stride())
            .map(|header| (header >> 32) as u32)
            .enumerate()
            .min_by_key(|&(_, score)| score)
    }

    pub fn links(&self) -> Vec<Link> {
        self.words.chunks_exact(self.stride()).map(|row| row[0] as Link).collect()
    }

    /// Keeps the `width` rows with the lowest scores, in their order, and says whether that dropped any.
    pub fn narrow(&mut self, width: usize) -> bool {
        if self.len() <= width {
            return false;
        }
        // Scores wrap on huge boards, but those of one layer are close, so their differences are right.
        let origin = header((self.words[0] >> 32) as u32, 0);
        let rank = |header: u64| header.wrapping_sub(origin) as i64;
        let mut ranks: Vec<i64> = self.words.chunks_exact(self.stride()).map(|row| rank(row[0])).collect();
        let first_dropped = *ranks.select_nth_unstable(width).1;
        let stride = self.stride();
        let kept = compact(&mut self.words, stride, |_, row| rank(row[0]) < first_dropped);
        self.words.truncate(kept);
        true
    }
}

/// Moves the rows that `keep` accepts to the front, and returns how many words they take.
#[inline(always)]
pub fn compact(words: &mut [u64], stride: usize, mut keep: impl FnMut(usize, &[u64]) -> bool) -> usize {
    let mut end = 0;
    for index in 0..words.len() / stride {
        let start = index * stride;
        let kept = keep(index, &words[start..start + stride]);
        // Copying every row is cheaper than a branch that cannot be predicted.
        match stride {
            // With a constant length this is a few instructions, and otherwise a call.
            2 => words.copy_within(start..start + 2, end),
            3 => words.copy_within(start..start + 3, end),
            4 => words.copy_within(start..start + 4, end),
            5 => words.copy_within(start..start + 5, end),
            6 => words.copy_within(start..start + 6, end),
            _ => words.copy_within(start..start + stride, end),
        }
        end += stride * usize::from(kept);
    }
    end
}
