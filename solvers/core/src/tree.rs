//! The states that a search has met, and the best known way to each.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Budget, Limit, Puzzle};

/// A state's place in a [`SearchTree`]. States are numbered from [`ROOT`] in the order they were met.
pub type NodeId = u32;

/// The start state.
pub const ROOT: NodeId = 0;

struct Node<P: Puzzle> {
    state: P::State,
    parent: NodeId,
    step: Option<P::Move>,
    depth: u32,
}

/// A visited set with parent links.
pub struct SearchTree<'p, P: Puzzle> {
    puzzle: &'p P,
    nodes: Vec<Node<P>>,
    ids: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
}

impl<'p, P: Puzzle> SearchTree<'p, P> {
    /// A tree with only the start state.
    pub fn new(puzzle: &'p P) -> Self {
        let mut tree = Self { puzzle, nodes: Vec::new(), ids: HashTable::new(), hasher: DefaultHashBuilder::default() };
        tree.node_of(puzzle.start());
        tree.nodes[ROOT as usize].depth = 0;
        tree
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.nodes.len()
    }

    /// The state of a node.
    pub fn state(&self, id: NodeId) -> &P::State {
        &self.nodes[id as usize].state
    }

    /// The length of the best known way to a node, or `u32::MAX` if none is known.
    pub fn depth(&self, id: NodeId) -> u32 {
        self.nodes[id as usize].depth
    }

    /// The node of `state`, which is added if it is new.
    #[inline]
    pub fn node_of(&mut self, state: P::State) -> NodeId {
        let Self { nodes, ids, hasher, .. } = self;
        let state_of = |id: &NodeId| &nodes[*id as usize].state;
        let (hash, new) = (hasher.hash_one(&state), nodes.len() as NodeId);
        if let Some(&known) = ids.find(hash, |id| *state_of(id) == state) {
            return known;
        }
        ids.insert_unique(hash, new, |id| hasher.hash_one(state_of(id)));
        // Doubling would waste much of a memory limit.
        if nodes.len() == nodes.capacity() {
            nodes.reserve_exact(64 + nodes.len() / 4);
        }
        nodes.push(Node { state, parent: ROOT, step: None, depth: u32::MAX });
        new
    }

    /// Makes `step` from `parent` the best known way to `child`.
    #[inline]
    pub fn link(&mut self, parent: NodeId, step: P::Move, child: NodeId) {
        let depth = self.depth(parent) + 1;
        let node = &mut self.nodes[child as usize];
        (node.parent, node.step, node.depth) = (parent, Some(step), depth);
    }

    /// The moves of the best known way to a node.
    pub fn moves_to(&self, id: NodeId) -> Vec<P::Move> {
        let way = std::iter::successors(self.nodes.get(id as usize), |node| self.nodes.get(node.parent as usize));
        let mut moves = Vec::from_iter(way.map_while(|node| node.step));
        moves.reverse();
        moves
    }

    /// Asks `budget` for one more expansion, by a search that holds `other_bytes` beside the tree.
    #[inline]
    pub fn pay_for_expansion(&self, budget: &Budget, other_bytes: usize) -> Result<(), Limit> {
        self.check_memory(budget, other_bytes)?;
        budget.spend(1)
    }

    /// Asks `budget` for one more successor. Only a [wide](Puzzle::IS_WIDE) puzzle's are not paid for with the expansion.
    #[inline]
    pub fn pay_for_successor(&self, budget: &Budget, other_bytes: usize) -> Result<(), Limit> {
        if P::IS_WIDE { self.check_memory(budget, other_bytes).and(budget.check_time()) } else { Ok(()) }
    }

    fn check_memory(&self, budget: &Budget, other_bytes: usize) -> Result<(), Limit> {
        // While the table grows it holds its old and new buckets: 5 bytes each, and up to 3.5 for a state.
        const TABLE_BYTES: usize = 18;
        const MOST_CHILDREN: usize = 64;
        let states = self.states() + MOST_CHILDREN;
        if states > NodeId::MAX as usize {
            return Err(Limit::Memory);
        }
        let owned = self.puzzle.state_bytes() - size_of::<P::State>();
        let each = size_of::<Node<P>>() * 5 / 4 + owned + TABLE_BYTES;
        budget.check_memory(self.puzzle.bytes() + other_bytes + states * each)
    }
}
