//! The Jedis-style Java sample: points are named after the node's place in the list.

use std::sync::Arc;

use super::Description;
use crate::engine::keys::label::Label;
use crate::engine::placement::walk::Walk;
use crate::engine::{Cluster, Feature, KeyHash, NodeId, Ring, WhenDown};

const POINTS: usize = 160;

pub static JAVA_FNV: Description = Description {
    features: &[Feature::Labels],
    key_hash: |_| KeyHash::Java,
    check: |_| Ok(()),
    when_down: |_| WhenDown::KeysMove,
    label: |cluster, point| Some(format!("{}{}", prefix(cluster, point.node), point.number - 1)),
    build: |inputs| Ok(Arc::new(Walk::unlimited(inputs.ring(ring), inputs.cluster))),
};

fn ring(cluster: &Cluster) -> Ring {
    // The sample fills a map, so the later server overwrites a shared point.
    let order = cluster.nodes().rev().map(|(id, _)| id);
    Ring::build(cluster, cluster.len() * POINTS, order, |id, points| {
        let mut label = Label::new(prefix(cluster, id), 0);
        points.extend((0..POINTS).map(|_| label.next(|text| KeyHash::Java.position(text).0)));
    })
}

fn prefix(cluster: &Cluster, id: NodeId) -> String {
    if cluster.settings().named_labels {
        format!("SHARD-{}-NODE-", cluster[id].name)
    } else {
        format!("SHARD-{}-NODE-", id.index())
    }
}
