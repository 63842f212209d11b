//! Seeded boards. Results refer to boards by their seed, so this rule never changes.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Uniform, independent colors, row by row. They depend on the arguments and on nothing else.
///
/// The ChaCha20 key is `seed` (8 bytes), `width` (4), `height` (4), `colors` (8) and `index` (8), each little
/// endian. The nonce and the first counter are 0. Each byte of the key stream below `256 - 256 % colors` gives
/// the next cell the color `byte % colors`. The other bytes are skipped, since they would favor the low colors.
///
/// # Panics
/// If `colors` is not from 1 to 256.
pub fn random_cells(seed: u64, width: usize, height: usize, colors: usize, index: u64) -> Vec<u8> {
    assert!((1..=256).contains(&colors), "a color must fit a byte");
    let mut stream = key_stream(seed, width, height, colors, index);
    let bytes = std::iter::repeat_with(|| stream.next_u32().to_le_bytes()).flatten().map(usize::from);
    bytes.filter(|&byte| byte < 256 - 256 % colors).map(|byte| (byte % colors) as u8).take(width * height).collect()
}

pub(crate) fn key_stream(seed: u64, width: usize, height: usize, colors: usize, index: u64) -> ChaCha20Rng {
    let words = [seed, width as u64 | (height as u64) << 32, colors as u64, index].map(u64::to_le_bytes);
    ChaCha20Rng::from_seed(std::array::from_fn(|byte| words[byte / 8][byte % 8]))
}

/// Random choices, each from 8 bytes of a key stream. A library's ranges would not do: they may change with its version.
pub(crate) struct Draws(ChaCha20Rng);

impl Draws {
    pub fn new(mut stream: ChaCha20Rng, nonce: u64) -> Self {
        stream.set_stream(nonce);
        Self(stream)
    }

    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// Removes one of the `cells`, and puts the last in its place.
    pub fn take(&mut self, cells: &mut Vec<u32>) -> usize {
        cells.swap_remove(self.below(cells.len() as u64) as usize) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values come from the documented rule and OpenSSL's ChaCha20, not from this code.
    #[test]
    fn a_seed_gives_the_same_cells_for_ever() {
        assert_eq!(random_cells(1, 4, 3, 6, 0), [5, 4, 3, 3, 3, 5, 1, 2, 1, 3, 0, 0]);
        assert_eq!(random_cells(u64::MAX, 5, 2, 43, 7), [39, 25, 42, 8, 22, 3, 38, 3, 23, 23]);
        let large = random_cells(42, 100, 100, 6, 999);
        assert_eq!(large[9992..], [4, 3, 1, 5, 0, 4, 0, 3]);
        assert_eq!(large.iter().map(|&color| u32::from(color)).sum::<u32>(), 24884);
    }
}
