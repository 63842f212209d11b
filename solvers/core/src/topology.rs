//! Which cells of a board touch. Every puzzle gets its adjacency from here.

use std::sync::Arc;

use crate::{Grid, GridError, MAX_CELLS};

/// The most edges that a graph may have.
pub const MAX_EDGES: usize = 1 << 26;

/// Some pairs of cells that touch: `first + i` and `second + i`, for each `i` below `count`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the type says it")]
pub struct Strip {
    pub first: usize,
    pub second: usize,
    pub count: usize,
}

/// Any undirected graph. Its vertices are cells, numbered from 0.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    /// Where each vertex's neighbors begin in `adjacent`, and lastly where they all end.
    first_adjacent: Vec<u32>,
    adjacent: Vec<u32>,
}

impl Graph {
    /// The graph with these `edges`, each in either direction, in time linear in their number.
    pub fn new(vertices: usize, edges: &[[u32; 2]]) -> Result<Self, GridError> {
        if !(1..=MAX_CELLS).contains(&vertices) || edges.len() > MAX_EDGES {
            return Err(GridError::GraphSize);
        }
        let mut first_adjacent = vec![0_u32; vertices + 1];
        for &vertex in edges.as_flattened() {
            *first_adjacent[..vertices].get_mut(vertex as usize).ok_or(GridError::Edge(vertex))? += 1;
        }
        (0..vertices).for_each(|vertex| first_adjacent[vertex + 1] += first_adjacent[vertex]);
        let mut adjacent = vec![0; 2 * edges.len()];
        for &[a, b] in edges {
            for (vertex, other) in [(a, b), (b, a)] {
                first_adjacent[vertex as usize] -= 1;
                adjacent[first_adjacent[vertex as usize] as usize] = other;
            }
        }
        Ok(Self { first_adjacent, adjacent })
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.first_adjacent.len() - 1
    }

    /// The number of edges, with any repeats.
    pub fn edges(&self) -> usize {
        self.adjacent.len() / 2
    }

    /// The other end of each of a vertex's edges.
    #[inline]
    pub fn neighbors(&self, vertex: usize) -> &[u32] {
        &self.adjacent[self.first_adjacent[vertex] as usize..self.first_adjacent[vertex + 1] as usize]
    }
}

/// The shape of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Rows and columns.
    Grid(Grid),
    /// Any graph, which counts as one row.
    Graph(Arc<Graph>),
}

impl From<Grid> for Topology {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl Topology {
    /// A graph that is the same whatever the order, the directions, the repeats and the loops of its `edges`.
    pub fn graph(vertices: usize, edges: &[[u32; 2]]) -> Result<Self, GridError> {
        let edges = Self::Graph(Graph::new(vertices, edges)?.into()).edges();
        Ok(Self::Graph(Graph::new(vertices, &edges)?.into()))
    }

    /// The grid, unless this is a graph.
    pub fn grid(&self) -> Option<Grid> {
        if let Self::Grid(grid) = self { Some(*grid) } else { None }
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.area(),
            Self::Graph(graph) => graph.vertices(),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.area() / self.height()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid().map_or(1, |grid| grid.height())
    }

    /// No more pairs than this are in its [`strips`](Self::strips).
    pub fn most_pairs(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.area() * grid.neighbors() as usize / 2,
            Self::Graph(graph) => graph.edges(),
        }
    }

    /// Calls `visit` with each cell that touches `cell`.
    #[inline]
    pub fn around(&self, cell: usize, mut visit: impl FnMut(usize)) {
        match self {
            Self::Grid(grid) => grid.around(cell, visit),
            Self::Graph(graph) => graph.neighbors(cell).iter().for_each(|&other| visit(other as usize)),
        }
    }

    /// Calls `visit` with each pair of cells that touch.
    #[inline]
    pub fn strips(&self, mut visit: impl FnMut(Strip)) {
        let Self::Graph(graph) = self else { return self.grid().into_iter().for_each(|grid| grid.strips(&mut visit)) };
        for second in 0..graph.vertices() {
            let earlier = graph.neighbors(second).iter().map(|&first| first as usize).filter(|&first| first < second);
            earlier.for_each(|first| visit(Strip { first, second, count: 1 }));
        }
    }

    /// The [`edges`](Self::edges) whose ends are both open.
    pub fn edges_among(&self, is_open: impl Fn(usize) -> bool) -> Vec<[u32; 2]> {
        self.edges().into_iter().filter(|edge| edge.iter().all(|&cell| is_open(cell as usize))).collect()
    }

    /// Each pair of different cells that touch, once and in order.
    pub fn edges(&self) -> Vec<[u32; 2]> {
        let (mut edges, mut later) = (Vec::with_capacity(self.most_pairs()), Vec::new());
        for cell in 0..self.area() {
            self.around(cell, |other| later.extend((other > cell).then_some([cell as u32, other as u32])));
            later.sort_unstable();
            later.dedup();
            edges.append(&mut later);
        }
        edges
    }
}
