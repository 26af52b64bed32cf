//! The `ring` scheme: `vnodes × weight` points a node, at the hashes of `NAME#1`, `NAME#2`, …

use std::sync::Arc;

use super::{Description, chosen_hash};
use crate::engine::keys::label::Label;
use crate::engine::placement::walk::Walk;
use crate::engine::{Cluster, Feature, Limit, NodeId, Point, Result, Ring, WhenDown};

pub static RING: Description = Description {
    features: &[
        Feature::Vnodes,
        Feature::Positions,
        Feature::Weights,
        Feature::Replicas,
        Feature::Hash,
        Feature::Seed,
        Feature::Circle,
    ],
    key_hash: chosen_hash,
    check,
    when_down: |_| WhenDown::KeysMove,
    label,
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
        let mut label = Label::new(prefix(cluster, id), placed as u32 + 1);
        let start = points.len();
        points.extend((placed..count).map(|_| label.next(|text| settings.hash.position(text).0)));
        if let Some(size) = settings.circle {
            for point in &mut points[start..] {
                *point = (u64::from(*point) % size) as u32;
            }
        }
    })
}

pub fn label(cluster: &Cluster, Point { node, number, .. }: Point) -> Option<String> {
    let is_hashed = number as usize > cluster[node].placed.len();
    is_hashed.then(|| format!("{}{number}", prefix(cluster, node)))
}

fn prefix(cluster: &Cluster, id: NodeId) -> String {
    match cluster.settings().seed {
        0 => format!("{}#", cluster[id].name),
        seed => format!("{seed}/{}#", cluster[id].name),
    }
}
