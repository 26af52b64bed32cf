//! Weighted rendezvous hashing: each node scores `−weight / ln(u)` for a key, with `u` a hash of
//! the two that is uniform in (0, 1). The highest score wins.

use std::collections::BTreeMap;

use crate::engine::keys::hash::{mix, salted};
use crate::engine::{Cluster, NodeId, Position};

/// Nodes are grouped by weight: within a group the highest hash wins, which needs no logarithm.
#[derive(Debug)]
pub struct Rendezvous(Vec<Group>);

#[derive(Debug)]
struct Group {
    weight: u32,
    nodes: Vec<(u64, NodeId)>,
}

impl Rendezvous {
    pub fn new(cluster: &Cluster) -> Self {
        let mut groups: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for (id, node) in cluster.up() {
            let salt = salted(&node.name, cluster.settings().seed, 0);
            groups.entry(node.weight).or_default().push((salt, id));
        }
        Self(groups.into_iter().map(|(weight, nodes)| Group { weight, nodes }).collect())
    }

    pub fn owner(&self, position: Position) -> Option<NodeId> {
        let key = mix(position.0.into());
        let winners = self.0.iter().map(|group| {
            let mut best = (0, group.nodes[0].1);
            for &(salt, id) in &group.nodes {
                let draw = mix(key ^ salt);
                if draw > best.0 {
                    // A new best is rare, and a branch that is seldom taken is the faster way.
                    std::hint::cold_path();
                    best = (draw, id);
                }
            }
            (group.weight, best)
        });
        let best = winners.map(|(weight, (draw, id))| (score(weight, draw), draw, id));
        best.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(.., id)| id)
    }

    /// The `count` best nodes with their scores, best first.
    pub fn ranking(&self, position: Position, count: usize) -> Vec<(NodeId, f64)> {
        let key = mix(position.0.into());
        let mut scores = vec![];
        for group in &self.0 {
            let mut draws: Vec<_> =
                group.nodes.iter().map(|&(salt, id)| (mix(key ^ salt), id)).collect();
            if count < draws.len() {
                draws.select_nth_unstable_by(count, |a, b| b.cmp(a));
                draws.truncate(count);
            }
            scores
                .extend(draws.into_iter().map(|(draw, id)| (score(group.weight, draw), draw, id)));
        }
        scores.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        scores.into_iter().take(count).map(|(score, _, id)| (id, score)).collect()
    }
}

fn score(weight: u32, draw: u64) -> f64 {
    let uniform = ((draw >> 12) as f64 + 0.5) / (1u64 << 52) as f64;
    -f64::from(weight) / uniform.ln()
}
