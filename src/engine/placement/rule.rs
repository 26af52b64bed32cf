//! What a scheme builds from a cluster.

use std::collections::BTreeMap;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::engine::{Arcs, Cluster, NodeId, Position, Ring, Route};

/// Keys of the counted set whose owner is not that of their position.
pub(crate) type Exceptions = BTreeMap<Vec<u8>, Option<NodeId>>;

pub(crate) trait Rule: std::fmt::Debug + Send + Sync + RefUnwindSafe {
    /// Who owns the keys at a position.
    fn owner_at(&self, position: Position) -> Option<NodeId>;

    /// How the key reached `nodes`, which are its owner and replicas. At least one node is up.
    fn route(&self, cluster: &Cluster, key: &[u8], position: Position, nodes: &[NodeId]) -> Route;

    /// The entries that a client must store.
    fn table_size(&self) -> usize;

    /// What one look-up costs after the hash: the steps of a binary search, or one read.
    fn steps(&self) -> u32 {
        self.ring().map_or(1, |ring| ring.len().max(1).ilog2() + 1)
    }

    /// Who owns one key, where that can differ from the owner of its position.
    fn owner(&self, _key: &[u8], position: Position) -> Option<NodeId> {
        self.owner_at(position)
    }

    /// `owner_at` for many positions, with the dynamic dispatch kept out of the loop.
    fn owners_at(&self, positions: &[u32]) -> Vec<Option<NodeId>> {
        positions.iter().map(|&position| self.owner_at(Position(position))).collect()
    }

    /// The nodes in the order in which a key prefers them, of which about `wanted` will be read.
    /// It may repeat a node, or hold one that is down. Only schemes with replicas need more than
    /// the owner.
    fn preference(
        &self,
        position: Position,
        _wanted: usize,
    ) -> Box<dyn Iterator<Item = NodeId> + '_> {
        Box::new(self.owner_at(position).into_iter())
    }

    /// Whether `owner` may differ from `owner_at` for any key at all, so that counting must go
    /// through the keys themselves.
    fn reads_keys(&self) -> bool {
        false
    }

    /// Whether a kill would only strike a node from each key's `preference`.
    fn keeps_preferences(&self) -> bool {
        false
    }

    fn arcs(&self) -> Option<&Arc<Arcs>> {
        None
    }

    fn ring(&self) -> Option<&Arc<Ring>> {
        None
    }

    fn exceptions(&self) -> Option<&Exceptions> {
        None
    }
}
