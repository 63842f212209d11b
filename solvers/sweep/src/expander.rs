//! Expands up to 512 states at once: the move, the eliminations, the bound and the score.

use fearless_simd::Simd;
use floodlab_core::{Budget, Limit};

use crate::columns::{Columns, Remaining};
use crate::lanes::{Block, LANES, LaneSet, Lanes, compiled_once, transpose, word};
use crate::layer::{Layer, Link, header, words_of};
use crate::sums::Sums;
use crate::wiring::Wiring;

/// The most blind moves that are played from a state. Farther ahead they cost much and tell little.
pub const HORIZON: usize = 64;

/// What to make of a layer.
#[derive(Clone, Copy)]
pub struct Step {
    /// Whether to play each color, or to pass the states on as they are.
    pub play: bool,
    /// The paid moves that may follow. A state that as many blind moves do not finish is dropped.
    pub moves_left: usize,
    pub scored: bool,
}

/// The columns that the states go through.
pub struct Expander<'w, S: Simd> {
    simd: S,
    wiring: &'w Wiring,
    parent: Columns<'w, S>,
    child: Columns<'w, S>,
    ahead: [Columns<'w, S>; 2],
    parent_remaining: Remaining<S>,
    remaining: Remaining<S>,
    /// For each color, the lanes that play it.
    playing: Vec<Lanes<S>>,
}

impl<'w, S: Simd> Expander<'w, S> {
    pub fn bytes(wiring: &Wiring) -> usize {
        4 * Columns::<S>::bytes(wiring)
    }

    #[inline(always)]
    pub fn new(simd: S, wiring: &'w Wiring, budget: &Budget) -> Result<Self, Limit> {
        // On a huge board, the time goes to clearing this memory.
        let check_time = || if wiring.regions > 1 << 16 { budget.check_time() } else { Ok(()) };
        let columns = || check_time().map(|()| Columns::new(simd, wiring));
        let remaining = Remaining::new(simd, wiring.colors.len());
        Ok(Self {
            simd,
            wiring,
            parent: columns()?,
            child: columns()?,
            ahead: [columns()?, columns()?],
            parent_remaining: remaining.clone(),
            remaining,
            playing: vec![Lanes::none(simd); wiring.colors.len()],
        })
    }

    /// Closes the one state of `layer` under eliminations, and appends it to `closed`. Returns the blind moves that
    /// finish it, or as many as were played in the time that `budget` had.
    #[inline(always)]
    pub fn start(&mut self, layer: &Layer, closed: &mut Layer, budget: &Budget) -> usize {
        self.store_closed(layer, &layer.words, closed);
        let [mut now, mut next] = self.ahead.each_mut();
        now.copy_from(&self.child);
        let mut moves = 0;
        while !now.is_finished() && (moves < HORIZON || budget.check_time().is_ok()) {
            next.spread(now, now);
            next.eliminate(&mut self.remaining);
            (now, next, moves) = (next, now, moves + 1);
        }
        moves
    }

    /// Takes `step` from the [`LANES`] rows of `layer` that start at `first`, and appends the results to `children`.
    /// If one is solved, stops and returns the link to it.
    #[inline(always)]
    pub fn expand(&mut self, layer: &Layer, first: usize, step: Step, children: &mut Layer) -> Option<Link> {
        let (simd, colors, count) = (self.simd, self.wiring.colors.len(), LANES.min(layer.len() - first));
        let rows = &layer.words[first * layer.stride()..][..count * layer.stride()];
        // Few rows are repeated across the lanes, and each copy plays another color.
        let period = count.next_multiple_of(8);
        let copies = LANES / period;
        self.parent.load(layer, rows, period);
        self.parent_remaining.find(&self.parent);
        let first_copy = Lanes::below(simd, count);
        // The copy that each eight lanes belong to, which spares a division for each child.
        let mut copy_at = [0_u8; LANES / 8];
        for (index, copy) in copy_at.chunks_mut(period / 8).enumerate() {
            copy.fill(index as u8);
        }

        for first_color in (0..if step.play { colors } else { 1 }).step_by(copies) {
            self.remaining.copy_from(&self.parent_remaining);
            let mut alive = first_copy;
            if step.play {
                self.playing.fill(Lanes::none(simd));
                for (copy, lanes) in self.playing[first_color..].iter_mut().take(copies).enumerate() {
                    // A shift by one bit moves a set up by eight lanes.
                    *lanes = first_copy << (copy * period / 8) as u32;
                }
                self.ahead[0].select(&self.parent, &self.playing);
                alive = self.child.spread(&self.parent, &self.ahead[0]);
                if !alive.any() {
                    continue;
                }
                self.child.eliminate(&mut self.remaining);
            } else {
                self.child.copy_from(&self.parent);
            }
            let link = |lane: usize| {
                let copy = usize::from(copy_at[lane / 8 % 64]);
                let (parent, color) = (first + lane - copy * period, first_color + copy);
                (parent * colors + color) as Link
            };
            if let Some(lane) = self.remaining.finished(alive).lanes().next() {
                return Some(link(lane));
            }

            if step.scored {
                let mut sums = Sums::new(simd);
                let hidden_at_most = self.look_ahead(step.moves_left, &mut alive, Some(&mut sums));
                let exposed = sums.finish();
                let score = |lane| hidden_at_most.wrapping_sub(word(exposed, lane)) as u32;
                self.store(alive, |lane| header(score(lane), link(lane)), children);
            } else {
                if step.moves_left <= HORIZON {
                    self.look_ahead(step.moves_left, &mut alive, None);
                }
                self.store(alive, |lane| header(0, link(lane)), children);
            }
        }
        None
    }

    /// Makes up to [`LANES`] `rows`, laid out as those of `layer`, the children, and plays their eliminations.
    #[inline(always)]
    fn close(&mut self, layer: &Layer, rows: &[u64]) -> Lanes<S> {
        let count = rows.len() / layer.stride();
        self.child.load(layer, rows, count.next_multiple_of(8));
        self.remaining.reset(self.simd);
        self.child.eliminate(&mut self.remaining);
        Lanes::below(self.simd, count)
    }

    /// Appends `rows` to `closed` after their eliminations, and says whether one is then solved.
    #[inline(always)]
    pub fn store_closed(&mut self, layer: &Layer, rows: &[u64], closed: &mut Layer) -> bool {
        let alive = self.close(layer, rows);
        self.store(alive, |_| 0, closed);
        self.remaining.finished(alive).any()
    }

    /// Appends the score of each of `rows` to `scores`.
    #[inline(always)]
    pub fn score(&mut self, layer: &Layer, rows: &[u64], scores: &mut Vec<u32>) {
        let (mut alive, mut sums) = (self.close(layer, rows), Sums::new(self.simd));
        let hidden_at_most = self.look_ahead(HORIZON, &mut alive, Some(&mut sums));
        let exposed = sums.finish();
        scores.extend(
            (0..rows.len() / layer.stride()).map(|lane| hidden_at_most.wrapping_sub(word(exposed, lane)) as u32),
        );
    }

    /// What `rows` expose after some blind `moves`.
    #[inline(always)]
    pub fn future(&mut self, layer: &Layer, rows: &[u64], moves: usize) -> &Columns<'w, S> {
        self.close(layer, rows);
        for _ in 0..moves {
            self.ahead[0].spread(&self.child, &self.child);
            std::mem::swap(&mut self.child, &mut self.ahead[0]);
            self.child.eliminate(&mut self.remaining);
        }
        &self.child
    }

    /// Plays blind moves from the children, and takes those that cannot finish in time out of `alive`.
    ///
    /// The score of a child is the sum, over the blind moves t = 1, 2, ..., of t times the regions hidden before
    /// move t. It is the number returned, less the child's lane of `sums`.
    fn look_ahead(&mut self, moves_left: usize, alive: &mut Lanes<S>, mut sums: Option<&mut Sums<S>>) -> u64 {
        compiled_once!(self.simd, {
            let mut hidden_at_most = 0;
            let [even, odd] = &mut self.ahead;
            for moves in 0..moves_left.min(HORIZON) {
                let (now, next) = match moves {
                    0 => (&self.child, &mut *odd),
                    _ if moves % 2 == 1 => (&*odd, &mut *even),
                    _ => (&*even, &mut *odd),
                };
                if now.is_finished() {
                    break;
                }
                if let Some(sums) = &mut sums {
                    let ((behind, front), weight) = (now.groups(), moves as u64 + 1);
                    sums.add(front, weight);
                    hidden_at_most += weight * (self.wiring.regions - behind) as u64;
                }
                next.spread(now, now);
                next.eliminate(&mut self.remaining);
            }
            if moves_left <= HORIZON {
                *alive = self.remaining.finished(*alive);
            }
            hidden_at_most
        })
    }

    /// Appends a row for each child that is `alive`.
    #[inline(always)]
    fn store(&self, alive: Lanes<S>, header: impl Fn(usize) -> u64, layer: &mut Layer) {
        let (mut lanes, mut count) = ([0_u16; LANES], 0);
        for lane in alive.lanes() {
            lanes[count % LANES] = lane as u16;
            count += 1;
        }
        if count == 0 {
            return;
        }
        layer.widen_front(&self.child.front());
        let (stride, front, start) = (layer.stride(), words_of(&self.child.front()), layer.words.len());
        layer.words.resize(start + count * stride, 0);
        let out = &mut layer.words[start..];
        for (row, &lane) in out.chunks_exact_mut(stride).zip(&lanes) {
            row[0] = header(usize::from(lane));
        }
        for (offset, index) in (1..).zip(layer.stored.start..front.end) {
            if index < front.start {
                out.chunks_exact_mut(stride).for_each(|row| row[offset] = !0);
                continue;
            }
            let mut block: Block<S> = *self.child.block(index);
            transpose(&mut block);
            for (row, &lane) in out.chunks_exact_mut(stride).zip(&lanes) {
                row[offset] = word(&block, usize::from(lane));
            }
        }
    }
}
