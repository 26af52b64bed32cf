//! Which nodes hold a key's copies.

use crate::engine::{Cluster, Limit, NodeId};

/// A set of node indices that costs no allocation.
#[derive(Clone)]
pub(crate) struct IndexSet([u64; Limit::Nodes.max() as usize / 64]);

impl IndexSet {
    pub fn new() -> Self {
        Self([0; _])
    }

    pub fn of(nodes: impl IntoIterator<Item = NodeId>) -> Self {
        let mut set = Self::new();
        for id in nodes {
            set.insert(id.index());
        }
        set
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Returns whether the index is new.
    pub fn insert(&mut self, index: usize) -> bool {
        let new = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        new
    }
}

/// The one rule for replicas, whatever order the scheme prefers the nodes in.
#[derive(Debug)]
pub(crate) struct Chooser {
    up: Vec<bool>,
    /// The replica count, or the nodes that are up if they are fewer.
    pub copies: usize,
}

impl Chooser {
    pub fn new(cluster: &Cluster) -> Self {
        Self {
            up: cluster.nodes().map(|(_, node)| node.up).collect(),
            copies: cluster.up().count().min(cluster.settings().replicas as usize),
        }
    }

    /// The first distinct nodes that are up.
    pub fn choose(&self, preference: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let mut seen = IndexSet::new();
        preference
            .filter(|id| self.up[id.index()] && seen.insert(id.index()))
            .take(self.copies)
            .collect()
    }
}
