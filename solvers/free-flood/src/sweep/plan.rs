//! Turns the tree of a group and its cores into moves.
//!
//! The cores may overlap, and a move for one may take in regions that another counts on. So the tree is mended as it is
//! played, which never adds a move. Throughout, the regions that a step and those below it own are connected, and each
//! has the color of its owner.

use std::iter::successors;

use super::Set;
use super::atlas::Atlas;
use crate::Move;

/// A tree of steps. Once its children are done, a step is one region, and a move gives it its parent's color.
#[derive(Default)]
pub struct Plan<const N: usize> {
    steps: Vec<Step<N>>,
}

struct Step<const N: usize> {
    parent: Option<usize>,
    color: u8,
    own: Set<N>,
}

impl<const N: usize> Plan<N> {
    /// Adds a step, and returns its number. The first is the root.
    pub fn add(&mut self, parent: Option<usize>, color: u8, own: Set<N>) -> usize {
        self.steps.push(Step { parent, color, own });
        self.steps.len() - 1
    }

    /// At most one for each step but the root.
    pub fn moves(mut self, atlas: &Atlas<N>) -> Vec<Move> {
        let (mut colored, mut moves) = (atlas.colored.clone(), Vec::new());
        while let Some(leaf) = self.leaf() {
            let Step { color, own, .. } = self.steps[leaf];
            let spread = |set: &Set<N>| {
                Some(atlas.around(*set).intersection(&colored[usize::from(color)])).filter(|wider| wider != set)
            };
            let region = successors(Some(own), spread).last().unwrap_or(own);
            while let Some(rival) = self.rival(leaf, region) {
                // The leaf's branch touches the rival, so it can as well take the rival's color, and go on as its part.
                let apart = self.lineage(leaf).take_while(|&step| self.lineage(rival).all(|other| other != step));
                let branch = apart.last().expect("a leaf is nobody's ancestor");
                self.steps[branch].parent = Some(rival);
            }
            self.steps.iter_mut().for_each(|step| step.own = step.own.without(&region));
            let parent = self.steps[leaf].parent.take().expect("the leaf is not the root");
            let Step { color: new, own, .. } = &mut self.steps[parent];
            *own = own.union(&region);
            colored[usize::from(color)] = colored[usize::from(color)].without(&region);
            colored[usize::from(*new)] = colored[usize::from(*new)].union(&region);
            moves.extend(region.regions().next().filter(|_| *new != color).map(|first| (first as u32, *new)));
        }
        moves
    }

    /// A step that is not done, and whose children are.
    fn leaf(&self) -> Option<usize> {
        let waiting = (0..self.steps.len()).filter(|&step| self.steps[step].parent.is_some());
        waiting.max_by_key(|&step| self.lineage(step).count())
    }

    /// A step that owns some of `region`, and is neither `leaf` nor above it.
    fn rival(&self, leaf: usize, region: Set<N>) -> Option<usize> {
        let owners = (0..self.steps.len()).filter(|&step| !self.steps[step].own.intersection(&region).is_empty());
        owners.into_iter().find(|&owner| self.lineage(leaf).all(|step| step != owner))
    }

    /// A step, its parent, and so on up to the root.
    fn lineage(&self, step: usize) -> impl Iterator<Item = usize> {
        successors(Some(step), |&step| self.steps[step].parent)
    }
}
