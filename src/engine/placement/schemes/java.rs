//! The Jedis-style Java sample: points are named after the node's place in the list.

use crate::engine::keys::label::Label;
use crate::engine::{Cluster, KeyHash, Ring};

pub fn ring(cluster: &Cluster) -> Ring {
    // The sample fills a map, so the later server overwrites a shared point.
    let order = cluster.nodes().rev().map(|(id, _)| id);
    Ring::build(cluster, order, |id, points| {
        let mut label = Label::new(&format!("SHARD-{}-NODE-", id.index()), 0);
        points.extend((0..160).map(|_| label.next(|text| KeyHash::Java.position(text).0)));
    })
}
