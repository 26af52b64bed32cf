//! Weighted rendezvous hashing: each node scores `−weight / ln(u)` for a key, with `u` a hash of
//! the two that is uniform in (0, 1). The highest score wins.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Description, check_weight, chosen_hash};
use crate::engine::keys::mix::{mix, mix_end, mix_middle, mix_start, salted};
use crate::engine::placement::rule::Rule;
use crate::engine::{Cluster, Feature, NodeId, Position, Route, WhenDown};

/// The scores that a trace lists, unless the replicas reach further down than this.
const LISTED_SCORES: usize = 5;

/// How many draws of a weight class clear its first bar, on average.
const OVER_THE_BAR: u64 = 3;
/// The bits of a draw that `mix_end` leaves as they are.
const TOP_BITS: u64 = !0 << 33;

pub static RENDEZVOUS: Description = Description {
    features: &[Feature::Weights, Feature::Replicas, Feature::Hash, Feature::Seed],
    key_hash: chosen_hash,
    check: check_weight,
    when_down: |_| WhenDown::KeysMove,
    label: |_, _| None,
    build: |inputs| Ok(Arc::new(Rendezvous::new(inputs.cluster))),
};

#[derive(Debug)]
struct Rendezvous(Vec<WeightClass>);

/// The nodes of one weight. Among them the highest draw wins, which needs no logarithm.
#[derive(Debug)]
struct WeightClass {
    weight: u32,
    /// A value that only a few of the draws for any key are likely to reach.
    first_bar: u64,
    /// Each node's salt, which has been through `mix_start`.
    nodes: Vec<(u64, NodeId)>,
}

/// A node's lot for one key: `mix(key ^ salt)`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Draw {
    value: u64,
    node: NodeId,
}

/// A draw, and its score once the node's weight is allowed for.
struct Bid {
    score: f64,
    draw: Draw,
}

impl Bid {
    fn new(weight: u32, draw: Draw) -> Self {
        let uniform = ((draw.value >> 12) as f64 + 0.5) / (1u64 << 52) as f64;
        Self { score: -f64::from(weight) / uniform.ln(), draw }
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.score.total_cmp(&other.score).then(self.draw.value.cmp(&other.draw.value))
    }
}

impl WeightClass {
    /// The highest draw for a key. A draw whose top bits are under the bar cannot be the highest, and
    /// is dropped half mixed. The bar starts high, so nearly all are dropped, and the processor guesses
    /// that branch right. If none clears it, we go through them again with no bar.
    #[inline]
    fn best(&self, key: u64) -> Draw {
        let mut bar = self.first_bar;
        loop {
            let mut best = None;
            for &(salt, node) in &self.nodes {
                let half_mixed = mix_middle(key ^ salt);
                if half_mixed >= bar {
                    bar = half_mixed & TOP_BITS;
                    best = best.max(Some(Draw { value: mix_end(half_mixed), node }));
                }
            }
            match best {
                Some(best) => return best,
                None => bar = 0,
            }
        }
    }

    /// The `count` highest draws for a key, in no order.
    fn several_best(&self, key: u64, count: usize) -> Vec<Draw> {
        let draw =
            |&(salt, node): &(u64, NodeId)| Draw { value: mix_end(mix_middle(key ^ salt)), node };
        let mut draws = Vec::from_iter(self.nodes.iter().map(draw));
        if count < draws.len() {
            draws.select_nth_unstable_by(count, |a, b| b.cmp(a));
            draws.truncate(count);
        }
        draws
    }
}

impl Rendezvous {
    fn new(cluster: &Cluster) -> Self {
        let mut by_weight: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for (id, node) in cluster.up() {
            let salt = mix_start(salted(&node.name, cluster.settings().seed, 0));
            by_weight.entry(node.weight).or_default().push((salt, id));
        }
        let class = |(weight, nodes): (u32, Vec<_>)| {
            let room_at_the_top = (u64::MAX / nodes.len() as u64).saturating_mul(OVER_THE_BAR);
            WeightClass { weight, first_bar: (u64::MAX - room_at_the_top) & TOP_BITS, nodes }
        };
        Self(by_weight.into_iter().map(class).collect())
    }

    /// The `count` best nodes with their scores, best first.
    fn ranking(&self, position: Position, count: usize) -> Vec<(NodeId, f64)> {
        let key = mix_start(mix(position.0.into()));
        let mut bids = vec![];
        for class in &self.0 {
            let draws = class.several_best(key, count);
            bids.extend(draws.into_iter().map(|draw| Bid::new(class.weight, draw)));
        }
        bids.sort_unstable_by(|a, b| b.compare(a));
        bids.into_iter().take(count).map(|bid| (bid.draw.node, bid.score)).collect()
    }
}

impl Rule for Rendezvous {
    fn owner_at(&self, position: Position) -> Option<NodeId> {
        let key = mix_start(mix(position.0.into()));
        if let [only] = &self.0[..] {
            return Some(only.best(key).node);
        }
        let bids = self.0.iter().map(|class| Bid::new(class.weight, class.best(key)));
        bids.max_by(Bid::compare).map(|bid| bid.draw.node)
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
        self.0.iter().map(|class| class.nodes.len()).sum()
    }
}
