//! Sets of regions, as bits.

use std::hash::{Hash, Hasher};

use floodlab_core::ones;

/// The words of a set: an array on usual boards, so that a state needs no allocation, and a box on huge ones.
pub trait Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Eq + Hash {
    /// Whether the words are on the heap.
    const BOXED: bool;

    /// At least `count` words, all 0.
    fn zeros(count: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    const BOXED: bool = false;

    fn zeros(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Box<[u64]> {
    const BOXED: bool = true;

    fn zeros(count: usize) -> Self {
        vec![0; count].into()
    }
}

/// A set of regions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RegionSet<W>(W);

impl<const N: usize> RegionSet<[u64; N]> {
    /// The set of no regions.
    pub const EMPTY: Self = Self([0; N]);
}

impl<W: Words> Hash for RegionSet<W> {
    /// Word by word is faster than as bytes.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words().iter().for_each(|&word| hasher.write_u64(word));
    }
}

#[allow(missing_docs, reason = "these are the usual operations on sets")]
impl<W: Words> RegionSet<W> {
    /// The set of `members`, with room for `regions`.
    pub fn new(regions: usize, members: impl IntoIterator<Item = u32>) -> Self {
        let mut set = Self(W::zeros(regions.div_ceil(64)));
        members.into_iter().for_each(|region| set.insert(region));
        set
    }

    pub fn words(&self) -> &[u64] {
        self.0.as_ref()
    }

    pub fn insert(&mut self, region: u32) {
        self.0.as_mut()[region as usize / 64] |= 1 << (region % 64);
    }

    /// Inserts `region`, and says whether it was missing.
    pub fn insert_new(&mut self, region: u32) -> bool {
        let is_new = !self.contains(region as usize);
        self.insert(region);
        is_new
    }

    pub fn contains(&self, region: usize) -> bool {
        self.words()[region / 64] >> (region % 64) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn regions(&self) -> impl Iterator<Item = usize> {
        self.words().iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }

    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |extra, (mine, theirs)| extra | mine & !theirs) == 0
    }

    pub fn union(self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    pub fn intersection(self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    pub fn without(self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    fn combine(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        self.0.as_mut().iter_mut().zip(other.words()).for_each(|(mine, &theirs)| *mine = operation(*mine, theirs));
        self
    }
}
