//! The search over connected sets: level k holds the largest sets that k moves can make one region.

use std::cmp::min_by_key;
use std::ops::Range;

use floodlab_core::{Budget, Limit};
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::Set;
use super::atlas::Atlas;
use super::cores::{Core, Cores, Wanted};
use super::maximal::Supersets;
use super::plan::Plan;
use crate::Move;
use crate::piece::Piece;

/// The most regions of a piece that the levels take on.
pub const MAX_REGIONS: usize = 512;

/// What one pass looks for.
#[derive(Clone, Copy)]
pub struct Pass {
    /// The most moves.
    pub allowance: usize,
    /// The most groups in a level.
    pub width: usize,
    /// Whether it goes on with the most promising groups of a level that is too wide.
    pub may_narrow: bool,
}

/// What one pass found.
pub struct Findings {
    /// One for each color in which the first level that floods the piece does so.
    pub solutions: Vec<Vec<Move>>,
    /// Whether nothing was dropped for lack of width, so that there are no shorter solutions and no other such colors.
    pub is_complete: bool,
}

impl Pass {
    pub fn run(self, piece: &Piece, budget: &Budget) -> Result<Findings, Limit> {
        match piece.regions() {
            0..=64 => Levels::<1>::new(piece, self, budget).climb(),
            65..=128 => Levels::<2>::new(piece, self, budget).climb(),
            129..=256 => Levels::<4>::new(piece, self, budget).climb(),
            _ => Levels::<{ MAX_REGIONS / 64 }>::new(piece, self, budget).climb(),
        }
    }
}

/// A connected set in one color: some cores, each an earlier group given this color, and the regions that they join.
#[derive(Clone, Copy)]
struct Group<const N: usize> {
    set: Set<N>,
    /// The cores, and all that touches them.
    near: Set<N>,
    color: u8,
    cores: u8,
    /// The last core. A region of the board has none.
    core: Option<u32>,
    /// The group of the other cores.
    rest: Option<u32>,
}

struct Level<const N: usize> {
    groups: Range<usize>,
    cores: Cores<N>,
}

struct Levels<'a, const N: usize> {
    piece: &'a Piece,
    pass: Pass,
    budget: &'a Budget,
    atlas: Atlas<N>,
    groups: Vec<Group<N>>,
    levels: Vec<Level<N>>,
    is_complete: bool,
}

/// The distinct groups that may enter a level.
struct Candidates<'a, const N: usize> {
    atlas: &'a Atlas<N>,
    /// Those that are left after the level.
    moves: usize,
    /// Each with its outlook.
    list: Vec<(u32, Group<N>)>,
    places: HashMap<(Set<N>, u8), usize>,
    beyond: Vec<Set<N>>,
}

impl<'a, const N: usize> Candidates<'a, N> {
    fn new(atlas: &'a Atlas<N>, moves: usize) -> Self {
        Self { atlas, moves, list: Vec::new(), places: HashMap::new(), beyond: Vec::new() }
    }

    fn offer(&mut self, group: Group<N>) {
        if self.atlas.other_colors(group.set, group.color).count() > self.moves {
            return;
        }
        match self.places.entry((group.set, group.color)) {
            Entry::Occupied(place) => {
                let (_, known) = &mut self.list[*place.get()];
                *known = min_by_key(*known, group, |group| group.cores);
            }
            Entry::Vacant(place) => {
                if let Some(outlook) = self.atlas.outlook(group.set, self.moves, &mut self.beyond) {
                    place.insert(self.list.len());
                    self.list.push((outlook, group));
                }
            }
        }
    }
}

impl<'a, const N: usize> Levels<'a, N> {
    fn new(piece: &'a Piece, pass: Pass, budget: &'a Budget) -> Self {
        Self { piece, pass, budget, atlas: Atlas::new(piece), groups: vec![], levels: vec![], is_complete: true }
    }

    fn climb(mut self) -> Result<Findings, Limit> {
        let alone = |(region, &color)| {
            let set = Set::new(64 * N, [region]);
            (0, Group { set, near: Set::EMPTY, color, cores: 0, core: None, rest: None })
        };
        self.add_level((0..).zip(&self.piece.colors).map(alone).collect(), usize::MAX)?;
        let mut solutions = Vec::new();
        while solutions.is_empty()
            && self.levels.len() <= self.pass.allowance
            && (self.is_complete || self.pass.may_narrow)
        {
            let mut candidates = self.candidates()?.list;
            let whole = candidates.iter().filter(|(_, group)| group.set == self.atlas.all);
            solutions.extend(whole.map(|(_, group)| self.moves(group)));
            if solutions.is_empty() {
                candidates.sort_by_key(|(outlook, group)| (*outlook, group.cores));
                self.add_level(candidates, self.pass.width)?;
            }
        }
        Ok(Findings { solutions, is_complete: self.is_complete })
    }

    /// Each distinct group of the next level that passes the bound.
    fn candidates(&self) -> Result<Candidates<'_, N>, Limit> {
        let (cost, atlas) = (self.levels.len(), &self.atlas);
        let mut candidates = Candidates::new(atlas, self.pass.allowance - cost);
        let spend = |candidates: &Candidates<N>| {
            // Lists and tables may double, and the indexes and the sort need their share.
            self.budget.check_memory(5 * size_of::<Group<N>>() * (self.groups.len() + candidates.list.len()))?;
            self.budget.spend(1)
        };
        for core in &self.levels[cost - 1].cores.all {
            spend(&candidates)?;
            for (color, colored) in (0..).zip(&atlas.colored) {
                let set = core.set.union(&core.near.intersection(colored));
                if set != core.set {
                    candidates.offer(Group {
                        set,
                        near: core.near,
                        color,
                        cores: 1,
                        core: Some(core.group),
                        rest: None,
                    });
                }
            }
        }
        // A group can be put together from its costliest core on, so the last core takes at most half the moves.
        let mut left = Vec::new();
        for moves in 1..=cost / 2 {
            for rest in self.levels[cost - moves].groups.clone() {
                spend(&candidates)?;
                let Group { set, near, color, cores, .. } = self.groups[rest];
                let colored = atlas.colored[usize::from(color)];
                left.clear();
                left.extend(atlas.other_colors(set, color));
                left.sort_by_key(Set::count);
                let wanted = Wanted {
                    avoided: near,
                    touched: set.intersection(&colored),
                    covered: &left,
                    spared: candidates.moves,
                };
                self.levels[moves - 1].cores.each(&wanted, |core| {
                    let set = set.union(&core.set).union(&core.near.intersection(&colored));
                    let (near, cores) = (near.union(&core.near), cores + 1);
                    candidates.offer(Group {
                        set,
                        near,
                        color,
                        cores,
                        core: Some(core.group),
                        rest: Some(rest as u32),
                    });
                });
            }
        }
        Ok(candidates)
    }

    /// Keeps the first `width` of the `candidates` that no earlier one makes needless.
    fn add_level(&mut self, candidates: Vec<(u32, Group<N>)>, width: usize) -> Result<(), Limit> {
        let mut of_color = Vec::from_iter(self.atlas.colored.iter().map(|_| Supersets::new()));
        let (first, mut of_any_color, mut cores) = (self.groups.len(), Supersets::new(), Vec::new());
        for (index, (_, group)) in candidates.into_iter().enumerate() {
            if index % 256 == 255 {
                self.budget.check_time()?;
            }
            if !of_color[usize::from(group.color)].insert_if_maximal(group.set, group.cores) {
                continue;
            }
            if self.groups.len() - first == width {
                self.is_complete = false;
                break;
            }
            if of_any_color.insert_if_maximal(group.set, 0) {
                cores.push(Core {
                    group: self.groups.len() as u32,
                    set: group.set,
                    near: self.atlas.around(group.set),
                });
            }
            self.groups.push(group);
        }
        self.levels.push(Level { groups: first..self.groups.len(), cores: Cores::new(cores, self.piece.regions()) });
        Ok(())
    }

    fn moves(&self, whole: &Group<N>) -> Vec<Move> {
        let (mut plan, mut waiting) = (Plan::default(), vec![(whole, None)]);
        while let Some((group, parent)) = waiting.pop() {
            let own = group.set.intersection(&self.atlas.colored[usize::from(group.color)]);
            let step = plan.add(parent, group.color, own);
            let parts = std::iter::successors(Some(group), |part| Some(&self.groups[part.rest? as usize]));
            waiting.extend(parts.filter_map(|part| Some((&self.groups[part.core? as usize], Some(step)))));
        }
        plan.moves(&self.atlas)
    }
}
