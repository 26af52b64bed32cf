//! Weighted rendezvous hashing: each node scores `−weight / ln(u)` for a key, with `u` a hash of
//! the two that is uniform in (0, 1). The highest score wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Description, check_weight, chosen_hash};
use crate::engine::keys::mix::{mix, mix_end, mix_middle, mix_start, salted};
use crate::engine::placement::rule::Rule;
use crate::engine::{Cluster, Feature, NodeId, Position, Route, WhenDown};

/// The scores that a trace lists, unless the replicas reach further down than this.
const LISTED_SCORES: usize = 5;

/// How many draws of a group clear its first bar, on average.
const OVER_THE_BAR: u64 = 3;
const TOP_BITS: u64 = !0 << 33;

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
    first_bar: u64,
    /// Each node's salt, which has been through `mix_start`.
    nodes: Vec<(u64, NodeId)>,
}

impl Group {
    /// The highest draw for a key, which is `mix(key ^ salt)`. A draw that cannot be the highest is
    /// dropped on its top bits alone. Starting from a bar that only a few draws clear makes nearly
    /// all of them so, and the processor then guesses the branch right.
    #[inline]
    fn best(&self, key: u64) -> (u64, NodeId) {
        let mut bar = self.first_bar;
        loop {
            let mut best = None;
            for &(salt, id) in &self.nodes {
                let nearly = mix_middle(key ^ salt);
                if nearly >= bar {
                    bar = nearly & TOP_BITS;
                    best = best.max(Some((mix_end(nearly), id)));
                }
            }
            match best {
                Some(best) => return best,
                None => bar = 0,
            }
        }
    }
}

impl Rendezvous {
    fn new(cluster: &Cluster) -> Self {
        let mut groups: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for (id, node) in cluster.up() {
            let salt = mix_start(salted(&node.name, cluster.settings().seed, 0));
            groups.entry(node.weight).or_default().push((salt, id));
        }
        let group = |(weight, nodes): (u32, Vec<_>)| {
            let first_bar =
                !(u64::MAX / nodes.len() as u64).saturating_mul(OVER_THE_BAR) & TOP_BITS;
            Group { weight, first_bar, nodes }
        };
        Self(groups.into_iter().map(group).collect())
    }

    /// The `count` best nodes with their scores, best first.
    fn ranking(&self, position: Position, count: usize) -> Vec<(NodeId, f64)> {
        let key = mix_start(mix(position.0.into()));
        let mut scores = vec![];
        for group in &self.0 {
            let mut draws: Vec<_> = group
                .nodes
                .iter()
                .map(|&(salt, id)| (mix_end(mix_middle(key ^ salt)), id))
                .collect();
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
        let key = mix_start(mix(position.0.into()));
        if let [only] = &self.0[..] {
            return Some(only.best(key).1);
        }
        let winners = self.0.iter().map(|group| (group.weight, group.best(key)));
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
