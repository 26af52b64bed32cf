//! `hash % N` over the nodes that are up, each listed `weight` times.

use crate::engine::{Cluster, NodeId, Position};

#[derive(Debug)]
pub struct Modulo {
    nodes: Vec<NodeId>,
    /// The running total of the weights.
    ends: Vec<u32>,
    pub divisor: u32,
    /// ⌈2^64 / divisor⌉, which turns the remainder into two multiplications.
    inverse: u64,
}

impl Modulo {
    pub fn new(cluster: &Cluster) -> Self {
        let mut divisor = 0;
        let (nodes, ends) = cluster
            .up()
            .map(|(id, node)| {
                divisor += node.weight;
                (id, divisor)
            })
            .unzip();
        Self {
            nodes,
            ends,
            divisor,
            inverse: (u64::MAX / u64::from(divisor.max(1))).wrapping_add(1),
        }
    }

    #[inline]
    pub fn remainder(&self, position: Position) -> u32 {
        let fraction = self.inverse.wrapping_mul(position.0.into());
        ((u128::from(fraction) * u128::from(self.divisor)) >> 64) as u32
    }

    #[inline]
    pub fn owner(&self, position: Position) -> Option<NodeId> {
        let remainder = self.remainder(position);
        let index = match self.divisor as usize == self.nodes.len() {
            true => remainder as usize,
            false => self.ends.partition_point(|&end| end <= remainder),
        };
        self.nodes.get(index).copied()
    }
}
