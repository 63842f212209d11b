//! An index that says whether it holds a superset of a set.

use super::Set;

/// A bucket of this many sets is split.
const BUCKET: usize = 24;

/// A binary tree of sets, each with a rank. Each fork tests one region.
pub struct Supersets<const N: usize> {
    nodes: Vec<Node<N>>,
    waiting: Vec<usize>,
}

struct Node<const N: usize> {
    /// Of all the sets below. A search leaves the node alone unless this covers what it looks for.
    union: Set<N>,
    content: Content<N>,
}

enum Content<const N: usize> {
    Bucket(Vec<(Set<N>, u8)>),
    /// The sets that lack `region` are below the node `without`, and the others below the next.
    Fork {
        region: usize,
        without: usize,
    },
}

impl<const N: usize> Node<N> {
    fn bucket(sets: Vec<(Set<N>, u8)>) -> Self {
        Self { union: sets.iter().fold(Set::EMPTY, |union, (set, _)| union.union(set)), content: Content::Bucket(sets) }
    }
}

impl<const N: usize> Supersets<N> {
    pub fn new() -> Self {
        Self { nodes: vec![Node::bucket(Vec::new())], waiting: Vec::new() }
    }

    /// Adds `set` unless it holds a superset of no higher rank, and says whether it did.
    pub fn insert_if_maximal(&mut self, set: Set<N>, rank: u8) -> bool {
        let is_maximal = !self.covers(set, rank);
        if is_maximal {
            self.insert(set, rank);
        }
        is_maximal
    }

    fn covers(&mut self, set: Set<N>, rank: u8) -> bool {
        self.waiting.clear();
        self.waiting.push(0);
        while let Some(node) = self.waiting.pop() {
            match &self.nodes[node].content {
                Content::Bucket(sets) if sets.iter().any(|other| set.is_subset(&other.0) && other.1 <= rank) => {
                    return true;
                }
                Content::Bucket(_) => {}
                &Content::Fork { without, .. } => {
                    let sides = without..without + 2;
                    self.waiting.extend(sides.filter(|&side| set.is_subset(&self.nodes[side].union)));
                }
            }
        }
        false
    }

    fn insert(&mut self, set: Set<N>, rank: u8) {
        let (mut place, next) = (0, self.nodes.len());
        let sets = loop {
            let node = &mut self.nodes[place];
            node.union = node.union.union(&set);
            match &mut node.content {
                &mut Content::Fork { region, without } => place = without + usize::from(set.contains(region)),
                Content::Bucket(sets) => break sets,
            }
        };
        sets.push((set, rank));
        if sets.len() >= BUCKET {
            let holders = |region| sets.iter().filter(|(set, _)| set.contains(region)).count();
            let regions = sets.iter().fold(Set::EMPTY, |union, (set, _)| union.union(set));
            let region = regions.regions().min_by_key(|&region| holders(region).abs_diff(BUCKET / 2));
            let region = region.expect("no set is empty");
            let (with, without) = sets.iter().partition(|(set, _)| set.contains(region));
            self.nodes[place].content = Content::Fork { region, without: next };
            self.nodes.extend([without, with].map(Node::bucket));
        }
    }
}
