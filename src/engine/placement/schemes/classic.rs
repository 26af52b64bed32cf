//! The `ring` scheme: `vnodes × weight` points a node, at the hashes of `NAME#1`, `NAME#2`, …

use std::sync::Arc;

use super::{Description, chosen_hash};
use crate::engine::keys::label::Label;
use crate::engine::placement::walk::Walk;
use crate::engine::{Cluster, Feature, Limit, Result, Ring, WhenDown};

pub static RING: Description = Description {
    features: &[
        Feature::Vnodes,
        Feature::Positions,
        Feature::Weights,
        Feature::Replicas,
        Feature::Hash,
        Feature::Seed,
    ],
    key_hash: chosen_hash,
    check,
    when_down: |_| WhenDown::KeysMove,
    build: |inputs| Ok(Arc::new(Walk::unlimited(inputs.ring(ring), inputs.cluster))),
};

fn points(cluster: &Cluster) -> u64 {
    cluster
        .nodes()
        .map(|(_, node)| node.points(cluster.settings().vnodes))
        .fold(0, u64::saturating_add)
}

pub fn check(cluster: &Cluster) -> Result<()> {
    Limit::Points.check(points(cluster)).and(super::check_weight(cluster))
}

pub fn ring(cluster: &Cluster) -> Ring {
    let settings = cluster.settings();
    Ring::build(cluster, points(cluster) as usize, super::by_name(cluster), |id, points| {
        let node = &cluster[id];
        let count = node.points(settings.vnodes) as usize;
        let placed = node.placed.len().min(count);
        points.extend(node.placed[..placed].iter().map(|position| position.0));
        let prefix = match settings.seed {
            0 => format!("{}#", node.name),
            seed => format!("{seed}/{}#", node.name),
        };
        let mut label = Label::new(&prefix, placed as u32 + 1);
        points.extend((placed..count).map(|_| label.next(|text| settings.hash.position(text).0)));
    })
}
