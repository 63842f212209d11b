//! The original study's experiment: how hard can a 4x2 board be?

use std::collections::BTreeMap;

use floodlab_core::ones;

use crate::census::number_of;
use crate::{Census, Layout, Options};

/// For each number of clicks, the 4x2 starts whose hardest reachable goal needs so many.
///
/// A start and its left-right mirror image count as one, which leaves 3,321.
pub fn hardest_goals_on_4x2(options: Options) -> BTreeMap<usize, usize> {
    const BOARDS: usize = 3_usize.pow(8);
    let mut census = Census::new(&Layout::new(4, 2, vec![0; 8]).expect("a valid size"), options);
    let mirror = |number| {
        let layout = census.layout(number);
        number_of(&layout.cells().chunks(4).flat_map(|row| row.iter().rev().copied()).collect::<Vec<_>>())
    };
    let mirrors = Vec::from_fn(BOARDS, mirror);
    let unique = || (0..BOARDS).filter(|&number| number <= mirrors[number]);

    // For each number of clicks, the starts that are exactly so far from some goal, by the first board of their word.
    let mut starts_at: Vec<Vec<u32>> = Vec::new();
    for goal in unique() {
        census.clear();
        census.search(
            goal,
            |_, _| {},
            |census, clicks, _| {
                starts_at.resize_with(starts_at.len().max(clicks + 1), || vec![0; BOARDS]);
                census.newest().for_each(|(first, word)| starts_at[clicks][first] |= word);
            },
        );
    }
    let mut hardest = vec![0; BOARDS];
    for (clicks, words) in starts_at.iter().enumerate() {
        for (first, &word) in words.iter().enumerate() {
            ones(word.into()).for_each(|bit| hardest[first + bit] = clicks);
        }
    }
    // A start is as far from a goal that was left out as its mirror image is from one that was not.
    let mut starts = BTreeMap::new();
    unique().for_each(|start| *starts.entry(hardest[start].max(hardest[mirrors[start]])).or_default() += 1);
    starts
}
