//! Weighted rendezvous hashing: each node scores `−weight / ln(u)` for a key, with `u` a hash of
//! the two that is uniform in (0, 1). The highest score wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Description, check_weight, chosen_hash};
use crate::engine::keys::hash::{mix, salted};
use crate::engine::placement::rule::Rule;
use crate::engine::{Cluster, Feature, NodeId, Position, Route, WhenDown};

/// The scores that a trace lists, unless the replicas reach further down than this.
const LISTED_SCORES: usize = 5;

pub static RENDEZVOUS: Description = Description {
    features: &[Feature::Weights, Feature::Replicas, Feature::Hash, Feature::Seed],
    key_hash: chosen_hash,
    check: check_weight,
    when_down: |_| WhenDown::KeysMove,
    label: |_, _| None,
    build: |inputs| Ok(Arc::new(Rendezvous::new(inputs.cluster))),
};

/// Nodes are grouped by weight: within a group the highest hash wins, which needs no logarithm.
#[derive(Debug)]
struct Rendezvous(Vec<Group>);

#[derive(Debug)]
struct Group {
    weight: u32,
    nodes: Vec<(u64, NodeId)>,
}

impl Rendezvous {
    fn new(cluster: &Cluster) -> Self {
        let mut groups: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for (id, node) in cluster.up() {
            let salt = salted(&node.name, cluster.settings().seed, 0);
            groups.entry(node.weight).or_default().push((salt, id));
        }
        Self(groups.into_iter().map(|(weight, nodes)| Group { weight, nodes }).collect())
    }

    /// The `count` best nodes with their scores, best first.
    fn ranking(&self, position: Position, count: usize) -> Vec<(NodeId, f64)> {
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

impl Rule for Rendezvous {
    fn owner_at(&self, position: Position) -> Option<NodeId> {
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

    fn preference(
        &self,
        position: Position,
        wanted: usize,
    ) -> Box<dyn Iterator<Item = NodeId> + '_> {
        // Ranking every node takes a logarithm for each, so that waits until it is needed.
        let rest = std::iter::once_with(move || self.ranking(position, usize::MAX)).flatten();
        let ranking = self.ranking(position, wanted).into_iter().chain(rest.skip(wanted));
        Box::new(ranking.map(|(id, _)| id))
    }

    fn keeps_preferences(&self) -> bool {
        true
    }

    fn route(&self, _: &Cluster, _: &[u8], position: Position, nodes: &[NodeId]) -> Route {
        let mut scores = self.ranking(position, usize::MAX);
        let last = scores.iter().rposition(|(id, _)| nodes.contains(id)).unwrap_or(0);
        scores.truncate(LISTED_SCORES.max(last + 1));
        Route::Scores(scores)
    }

    fn steps(&self) -> u32 {
        self.table_size() as u32
    }

    fn table_size(&self) -> usize {
        self.0.iter().map(|group| group.nodes.len()).sum()
    }
}

fn score(weight: u32, draw: u64) -> f64 {
    let uniform = ((draw >> 12) as f64 + 0.5) / (1u64 << 52) as f64;
    -f64::from(weight) / uniform.ln()
}
