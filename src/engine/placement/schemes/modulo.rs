//! `hash % N` over the nodes that are up, each listed `weight` times.

use std::sync::Arc;

use super::{Description, check_weight, chosen_hash};
use crate::engine::placement::rule::Rule;
use crate::engine::{Cluster, Feature, NodeId, Position, Route, WhenDown};

pub static MODULO: Description = Description {
    features: &[Feature::Weights, Feature::Hash, Feature::Circle],
    key_hash: chosen_hash,
    check: check_weight,
    when_down: |_| WhenDown::KeysMove,
    label: |_, _| None,
    build: |inputs| {
        Ok(Arc::new(Modulo::over(inputs.cluster, inputs.cluster.up().map(|(id, _)| id))))
    },
};

/// Up to this total weight a look-up is one read of a table, and past it a search.
const MOST_LISTED: u32 = 1 << 16;

#[derive(Debug)]
pub struct Modulo {
    /// One for each remainder or, if those are too many, for each of `ends`.
    nodes: Vec<Option<NodeId>>,
    /// The running total of the weights.
    ends: Vec<u32>,
    divisor: u32,
    /// ⌈2^64 / divisor⌉, which turns the remainder into two multiplications.
    inverse: u64,
}

impl Modulo {
    /// Lays `members` out in order. The places of one that is down have no owner.
    pub fn over(cluster: &Cluster, members: impl IntoIterator<Item = NodeId>) -> Self {
        Self::weighted(cluster, members.into_iter().map(|id| (id, cluster[id].weight)))
    }

    /// The same, where a node may stand in several places and has a weight for each.
    pub fn weighted(cluster: &Cluster, members: impl IntoIterator<Item = (NodeId, u32)>) -> Self {
        let mut divisor = 0;
        let place = |(id, weight): (NodeId, u32)| {
            divisor += weight;
            (cluster[id].up.then_some(id), divisor)
        };
        let (mut nodes, ends): (Vec<_>, Vec<u32>) = members.into_iter().map(place).unzip();
        if divisor <= MOST_LISTED {
            for (node, &end) in std::mem::take(&mut nodes).into_iter().zip(&ends) {
                nodes.resize(end as usize, node);
            }
        }
        Self {
            nodes,
            ends,
            divisor,
            inverse: (u64::MAX / u64::from(divisor.max(1))).wrapping_add(1),
        }
    }

    #[inline]
    fn remainder(&self, position: Position) -> u32 {
        let fraction = self.inverse.wrapping_mul(position.0.into());
        ((u128::from(fraction) * u128::from(self.divisor)) >> 64) as u32
    }
}

impl Rule for Modulo {
    fn route(&self, _: &Cluster, _: &[u8], position: Position, _: &[NodeId]) -> Route {
        Route::Remainder { divisor: self.divisor, remainder: self.remainder(position) }
    }

    fn table_size(&self) -> usize {
        self.divisor as usize
    }

    #[inline]
    fn owner_at(&self, position: Position) -> Option<NodeId> {
        let remainder = self.remainder(position);
        let is_listed_in_full = self.divisor as usize == self.nodes.len();
        let index = if is_listed_in_full {
            remainder as usize
        } else {
            self.ends.partition_point(|&end| end <= remainder)
        };
        *self.nodes.get(index)?
    }
}
