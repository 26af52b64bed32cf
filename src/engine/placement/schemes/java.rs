//! The Jedis-style Java sample: points are named after the node's place in the list.

use std::sync::Arc;

use super::Description;
use crate::engine::keys::label::Label;
use crate::engine::placement::walk::Walk;
use crate::engine::{Cluster, KeyHash, Ring, WhenDown};

const POINTS: usize = 160;

pub static JAVA_FNV: Description = Description {
    features: &[],
    key_hash: |_| KeyHash::Java,
    check: |_| Ok(()),
    when_down: |_| WhenDown::KeysMove,
    build: |inputs| Ok(Arc::new(Walk::unlimited(inputs.ring(ring), inputs.cluster))),
};

fn ring(cluster: &Cluster) -> Ring {
    // The sample fills a map, so the later server overwrites a shared point.
    let order = cluster.nodes().rev().map(|(id, _)| id);
    Ring::build(cluster, cluster.len() * POINTS, order, |id, points| {
        let mut label = Label::new(&format!("SHARD-{}-NODE-", id.index()), 0);
        points.extend((0..POINTS).map(|_| label.next(|text| KeyHash::Java.position(text).0)));
    })
}
