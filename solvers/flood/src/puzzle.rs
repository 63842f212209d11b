//! Flood-It as a [`Puzzle`]. `docs/sweep.md` argues why its state, its choice of moves and its blind bound are right.

use std::cell::OnceCell;

use floodlab_core::{Budget, Outcome, Problem, Puzzle, Search, Walk, ones};

use crate::blind::BlindFlood;
use crate::region_set::{RegionSet, Words};
use crate::walk::FloodWalk;
use crate::{Board, Bound, MAX_COLORS, Move, RegionGraph};

/// A count that stops early is still a bound. On a huge board, only the start is worth the whole count.
const MOST_BLIND_MOVES: usize = 500;
/// This many forced moves in a row are played in place, as a state for each would take memory quadratic in the board.
const LONG_OPENING: usize = 1000;

impl Problem for Board {
    type Move = Move;

    fn search(&self, algorithm: &impl Search, budget: &Budget) -> Outcome<Move> {
        search(self, Bound::Blind, algorithm, budget)
    }
}

/// Runs `algorithm` on `board`, with `bound` and the smallest state that fits it.
pub fn search(board: &Board, bound: Bound, algorithm: &impl Search, budget: &Budget) -> Outcome<Move> {
    RegionGraph::solve(board, budget, |graph| match graph.regions().div_ceil(64) {
        1 => algorithm.search(&Flood::<[u64; 1]>::new(graph, bound), budget),
        2 => algorithm.search(&Flood::<[u64; 2]>::new(graph, bound), budget),
        3 => algorithm.search(&Flood::<[u64; 3]>::new(graph, bound), budget),
        4 => algorithm.search(&Flood::<[u64; 4]>::new(graph, bound), budget),
        5..=6 => algorithm.search(&Flood::<[u64; 6]>::new(graph, bound), budget),
        7..=12 => algorithm.search(&Flood::<[u64; 12]>::new(graph, bound), budget),
        _ => search_large(Flood::new(graph, bound), algorithm, budget),
    })
}

fn search_large(mut puzzle: Flood<Box<[u64]>>, algorithm: &impl Search, budget: &Budget) -> Outcome<Move> {
    puzzle.skip_long_opening();
    let opening = &puzzle.opening;
    let Outcome { status, moves, lower_bound } = match budget.spend(opening.len() as u64) {
        _ if opening.is_empty() => algorithm.search(&puzzle, budget),
        Ok(()) => budget.aside(|| algorithm.search(&puzzle, budget)),
        Err(limit) => Outcome::stopped(limit, None, puzzle.lower_bound(&puzzle.start)),
    };
    let moves = moves.map(|rest| [&opening[..], &rest].concat());
    Outcome { status, moves, lower_bound: opening.len() + lower_bound }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State<W: Words> {
    /// The flooded regions and their neighbors. Which of them are flooded makes no difference to the moves ahead.
    exposed: RegionSet<W>,
    /// A bit for each color that has a region left to flood.
    remaining: u64,
}

struct Flood<'g, W: Words> {
    graph: &'g RegionGraph,
    bound: Bound,
    /// The moves that lead to `start`.
    opening: Vec<Move>,
    start: State<W>,
    start_bound: OnceCell<usize>,
    /// The number of regions of each color, once a bound needs it.
    census: OnceCell<[u32; MAX_COLORS]>,
    /// The regions of each color, apart from the start.
    members: Vec<RegionSet<W>>,
    /// For each four regions, the neighbors of each subset of them. Huge boards do without, as its size is quadratic.
    neighbors: Vec<[RegionSet<W>; 16]>,
}

impl<'g, W: Words> Flood<'g, W> {
    fn new(graph: &'g RegionGraph, bound: Bound) -> Self {
        let regions = graph.regions();
        let mut members = vec![RegionSet::new(regions, []); graph.colors()];
        (1..regions).for_each(|region| members[usize::from(graph.color(region))].insert(region as u32));
        let beside = |region| {
            RegionSet::new(regions, if region < regions { graph.neighbors(region) } else { &[] }.iter().copied())
        };
        let subsets = |first: usize| {
            let four: [_; 4] = std::array::from_fn(|bit| beside(first + bit));
            std::array::from_fn(|subset| ones(subset as u64).fold(beside(regions), |all, bit| all.union(&four[bit])))
        };
        let tabled = if W::BOXED { 0 } else { regions.next_multiple_of(64) };
        let neighbors = (0..tabled).step_by(4).map(subsets).collect();
        let exposed = RegionSet::new(regions, graph.neighbors(0).iter().copied().chain([0]));
        let start = State { remaining: colors_of(&members, |set| !set.is_empty()), exposed };
        let (start_bound, census) = Default::default();
        Self { graph, bound, opening: Vec::new(), start, start_bound, census, members, neighbors }
    }

    fn skip_long_opening(&mut self) {
        let (graph, regions) = (self.graph, self.graph.regions());
        let color = |&region: &u32| graph.color(region as usize);
        if graph.neighbors(0).windows(2).any(|pair| color(&pair[0]) != color(&pair[1])) {
            return;
        }
        let (walk, opening) = FloodWalk::forced_opening(graph);
        if opening.len() >= LONG_OPENING {
            let flooded = RegionSet::new(regions, walk.flooded());
            let remaining = colors_of(&self.members, |set| !set.is_subset(&flooded));
            (self.start, self.opening) =
                (State { exposed: RegionSet::new(regions, walk.exposed()), remaining }, opening);
        }
    }

    /// `exposed` after flooding `flooded`, a part of it.
    #[inline(always)]
    fn flood(&self, mut exposed: RegionSet<W>, flooded: &RegionSet<W>) -> RegionSet<W> {
        if W::BOXED {
            flooded
                .regions()
                .flat_map(|region| self.graph.neighbors(region))
                .for_each(|&region| exposed.insert(region));
        }
        for (&word, tables) in flooded.words().iter().zip(self.neighbors.as_chunks::<16>().0) {
            if word != 0 {
                for (index, table) in tables.iter().enumerate() {
                    exposed = exposed.union(&table[(word >> (4 * index)) as usize % 16]);
                }
            }
        }
        exposed
    }

    /// Those of `colors` whose regions are all exposed, so that one move finishes each.
    fn finishable(&self, exposed: &RegionSet<W>, colors: u64) -> u64 {
        ones(colors).fold(0, |found, color| found | u64::from(self.members[color].is_subset(exposed)) << color)
    }

    /// The moves that flood everything if a move may play all colors at once. With `finishing`, a color that can be
    /// finished must be, in a move of its own.
    fn blind_moves(&self, state: &State<W>, finishing: bool) -> usize {
        if W::BOXED {
            return self.listed_blind_moves(state, finishing);
        }
        let State { mut exposed, mut remaining } = state.clone();
        let (mut waiting, mut moves) = (exposed.clone(), 0);
        while remaining != 0 {
            let finished = self.finishable(&exposed, remaining);
            remaining &= !finished;
            let mut flooded = waiting.clone();
            if finishing && finished != 0 {
                let others = ones(finished).fold(waiting.clone(), |others, color| others.without(&self.members[color]));
                flooded = flooded.without(&others);
                moves += finished.count_ones() as usize;
            } else {
                moves += 1;
            }
            let after = self.flood(exposed.clone(), &flooded);
            waiting = waiting.without(&flooded).union(&after.clone().without(&exposed));
            exposed = after;
        }
        moves
    }

    fn listed_blind_moves(&self, state: &State<W>, finishing: bool) -> usize {
        let census = self.census.get_or_init(|| {
            let mut census = [0; MAX_COLORS];
            (0..self.graph.regions()).for_each(|region| census[usize::from(self.graph.color(region))] += 1);
            census
        });
        let count =
            |most| BlindFlood::new(self.graph, state.exposed.clone(), *census).moves(state.remaining, finishing, most);
        if *state == self.start { *self.start_bound.get_or_init(|| count(usize::MAX)) } else { count(MOST_BLIND_MOVES) }
    }
}

/// A bit for each color whose `members` pass the `test`.
fn colors_of<W>(members: &[RegionSet<W>], test: impl Fn(&RegionSet<W>) -> bool) -> u64 {
    (0..).zip(members).map(|(color, set)| u64::from(test(set)) << color).sum()
}

impl<W: Words> Puzzle for Flood<'_, W> {
    type State = State<W>;
    type Move = Move;

    fn start(&self) -> State<W> {
        self.start.clone()
    }

    fn is_goal(&self, state: &State<W>) -> bool {
        state.remaining == 0
    }

    fn successors(&self, state: &State<W>) -> impl Iterator<Item = (Move, State<W>)> {
        // Finishing a color at once is never worse, and otherwise a move must expose something.
        let finished = ones(self.finishable(&state.exposed, state.remaining)).next().map_or(0, |color| 1 << color);
        ones(if finished == 0 { state.remaining } else { finished }).filter_map(move |color| {
            let exposed = self.flood(state.exposed.clone(), &self.members[color].clone().intersection(&state.exposed));
            let child = State { exposed, remaining: state.remaining & !finished };
            (child != *state).then_some((color as Move, child))
        })
    }

    fn lower_bound(&self, state: &State<W>) -> usize {
        match self.bound {
            Bound::Colors => state.remaining.count_ones() as usize,
            Bound::Distance => self.blind_moves(state, false),
            Bound::Blind => self.blind_moves(state, true),
        }
    }

    fn state_bytes(&self) -> usize {
        size_of::<State<W>>() + if W::BOXED { 16 + size_of_val(self.members[0].words()) } else { 0 }
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + size_of_val(self.neighbors.as_slice()) + self.members.len() * self.state_bytes()
    }

    fn walk(&self) -> impl Walk<Move = Move> {
        let mut walk = FloodWalk::new(self.graph);
        self.opening.iter().for_each(|&step| walk.play(step));
        walk
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{brute_force, scrambled_board, small_boards};

    const BOUNDS: [Bound; 3] = [Bound::Colors, Bound::Distance, Bound::Blind];

    #[test]
    fn no_bound_passes_the_optimum_and_the_blind_one_is_strongest() {
        for board in small_boards() {
            let graph = RegionGraph::new(&board);
            let puzzles = BOUNDS.map(|bound| Flood::<[u64; 1]>::new(&graph, bound));
            let [colors, distance, blind] = puzzles.map(|puzzle| puzzle.lower_bound(&puzzle.start()));
            assert!(colors.max(distance) <= blind && blind <= brute_force(&board), "{board:?}");
        }
    }

    #[test]
    fn arrays_and_boxes_play_alike() {
        fn line_of_play(puzzle: impl Puzzle<Move = Move>) -> Vec<(Move, usize)> {
            let (mut state, mut line) = (puzzle.start(), Vec::new());
            while let Some((step, child)) = puzzle.successors(&state.clone()).last() {
                line.push((step, puzzle.lower_bound(&child)));
                state = child;
            }
            assert!(puzzle.is_goal(&state));
            line
        }
        let graph = RegionGraph::new(&scrambled_board(20, 17, 6, 1));
        for bound in BOUNDS {
            let (array, boxed) = (Flood::<[u64; 6]>::new(&graph, bound), Flood::<Box<[u64]>>::new(&graph, bound));
            assert_eq!(line_of_play(array), line_of_play(boxed));
        }
    }
}
