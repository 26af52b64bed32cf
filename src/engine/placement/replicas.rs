//! Which nodes hold a key's copies.

use std::collections::HashMap;

use crate::engine::{Cluster, Limit, NodeId};

/// A set of node indices that costs no allocation.
#[derive(Clone)]
pub(crate) struct IndexSet([u64; WORDS]);

const WORDS: usize = Limit::Nodes.max() as usize / 64;

impl IndexSet {
    pub fn new() -> Self {
        Self([0; WORDS])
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
    /// For each node that is up, the index of the first node of its zone.
    zones: Vec<Option<usize>>,
    /// The replica count, or the nodes that are up if they are fewer.
    pub copies: usize,
    /// How many of those can each have a zone to itself.
    apart: usize,
}

impl Chooser {
    pub fn new(cluster: &Cluster) -> Self {
        let mut zones = vec![None; cluster.len()];
        let mut firsts = HashMap::new();
        let mut count = 0;
        for (id, node) in cluster.up() {
            let first = node.zone.as_ref().map_or(id, |zone| *firsts.entry(zone).or_insert(id));
            zones[id.index()] = Some(first.index());
            count += usize::from(first == id);
        }
        let copies = cluster.up().count().min(cluster.settings().replicas as usize);
        Self { zones, copies, apart: copies.min(count) }
    }

    /// Whether there are more copies than zones.
    pub fn repeats_zones(&self) -> bool {
        self.apart < self.copies
    }

    /// Of the distinct nodes that are up, the first of each zone; and then, if those are too few,
    /// the ones that were skipped.
    pub fn choose(&self, preference: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let mut seen = IndexSet::new();
        let mut zones = IndexSet::new();
        let mut firsts = Vec::with_capacity(self.copies);
        let mut skipped = vec![];
        for id in preference {
            let Some(zone) = self.zones[id.index()] else { continue };
            if !seen.insert(id.index()) {
                continue;
            }
            if zones.insert(zone) {
                firsts.push(id);
            } else if self.apart + skipped.len() < self.copies {
                skipped.push(id);
            }
            if firsts.len() + skipped.len() == self.copies {
                break;
            }
        }
        firsts.append(&mut skipped);
        firsts
    }
}
