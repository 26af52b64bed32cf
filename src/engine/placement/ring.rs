use std::ops::Range;
use std::sync::Arc;

use crate::engine::keys::sorted::{Sorted, remove};
use crate::engine::{Arcs, Cluster, NodeId, Position};

/// A build frees its list of positions, and then makes two lists of half that size. With a little
/// spare room in the first, the allocator can put both where it was, and needs no fresh pages.
const SLACK: usize = 64;

/// A virtual node: one of a node's positions on the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// Where it is.
    pub position: Position,
    /// Whose it is.
    pub node: NodeId,
    /// Which of that node's points it is, from 1.
    pub number: u32,
}

/// Points in clockwise order, those of killed nodes included. Points that collide are in the order
/// in which the scheme prefers them.
#[derive(Debug)]
pub struct Ring {
    positions: Arc<Sorted>,
    nodes: Vec<NodeId>,
    /// For each point, how many were made before it. They are made a node at a time.
    serials: Vec<u32>,
    /// For each node, the serial of its first point, from which its points are numbered.
    firsts: Vec<u32>,
}

impl Ring {
    /// What a typical client stores for a point: a position and a node, of 32 bits each.
    pub const BYTES_PER_POINT: u64 = 8;

    /// Asks `points` to append each node's positions. Nodes earlier in `order` win collisions.
    /// Room is made at once for `expected` points.
    pub(crate) fn build(
        cluster: &Cluster,
        expected: usize,
        order: impl IntoIterator<Item = NodeId>,
        mut points: impl FnMut(NodeId, &mut Vec<u32>),
    ) -> Self {
        let mut made = Vec::with_capacity(expected + SLACK);
        let mut firsts = vec![0; cluster.len()];
        let mut runs = vec![];
        for id in order {
            firsts[id.index()] = made.len() as u32;
            points(id, &mut made);
            runs.push((made.len(), id));
        }
        let (positions, serials) = Sorted::sorting(&made, cluster.key_hash().bits());
        drop(made);
        let mut makers = Vec::with_capacity(serials.len());
        for (end, id) in runs {
            makers.resize(end, id);
        }
        let nodes = serials.iter().map(|&serial| makers[serial as usize]).collect();
        Self { positions: Arc::new(positions), nodes, serials, firsts }
    }

    /// Keeps only the first of the points that share a position.
    pub(crate) fn without_collisions(mut self) -> Self {
        let positions = self.positions.values();
        let pairs = (1..).zip(positions.windows(2));
        let repeats: Vec<usize> =
            pairs.filter(|(_, pair)| pair[0] == pair[1]).map(|(index, _)| index).collect();
        if !repeats.is_empty() {
            Arc::make_mut(&mut self.positions).remove(&repeats);
            remove(&mut self.nodes, &repeats);
            remove(&mut self.serials, &repeats);
        }
        self
    }

    /// Gives each arc to the first point clockwise whose node is up, looking at no more than
    /// `reach` points.
    pub(crate) fn arcs(&self, cluster: &Cluster, reach: usize) -> Arcs {
        let up: Vec<bool> = cluster.nodes().map(|(_, node)| node.up).collect();
        let mut owners: Vec<_> =
            self.nodes.iter().chain(self.nodes.first()).copied().map(Some).collect();
        match self.nodes.iter().position(|node| up[node.index()]) {
            None => owners = vec![None; self.len() + 1],
            Some(_) if !up.contains(&false) => {}
            Some(first_up) => {
                let mut found = self.len() + first_up;
                let mut owner = self.nodes[first_up];
                for (index, &node) in self.nodes.iter().enumerate().rev() {
                    if up[node.index()] {
                        found = index;
                        owner = node;
                    }
                    owners[index] = (found - index < reach).then_some(owner);
                }
                owners[self.len()] = owners[0];
            }
        }
        Arcs::new(self.positions.clone(), owners, cluster.key_hash())
    }

    /// How many points there are.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The cost of the points, at [`BYTES_PER_POINT`](Self::BYTES_PER_POINT).
    pub fn bytes(&self) -> u64 {
        self.len() as u64 * Self::BYTES_PER_POINT
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The point at an index, counted clockwise from 0.
    ///
    /// # Panics
    ///
    /// Unless the index is below [`len`](Self::len).
    #[inline]
    pub fn point(&self, index: usize) -> Point {
        let node = self.nodes[index];
        let number = self.serials[index] - self.firsts[node.index()] + 1;
        Point { position: Position(self.positions.values()[index]), node, number }
    }

    /// Every point, clockwise from 0.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> {
        (0..self.len()).map(|index| self.point(index))
    }

    /// One node's points, clockwise from 0.
    pub fn points_of(&self, node: NodeId) -> impl Iterator<Item = Point> {
        let own = self.nodes.iter().enumerate().filter(move |&(_, &maker)| maker == node);
        own.map(|(index, _)| self.point(index))
    }

    /// The indices of the points from `first` to `last` inclusive.
    pub fn between(&self, first: Position, last: Position) -> Range<usize> {
        self.positions.between(first.0, last.0)
    }

    /// Every point once, clockwise, from the first at or after `from`.
    pub fn walk(&self, from: Position) -> impl Iterator<Item = Point> {
        let start = self.positions.rank(from.0);
        (start..self.len()).chain(0..start).map(|index| self.point(index))
    }
}
