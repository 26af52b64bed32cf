//! The `ring` scheme: `vnodes × weight` points a node, at the hashes of `NAME#1`, `NAME#2`, …

use crate::engine::keys::label::Label;
use crate::engine::{Cluster, Ring};

pub fn ring(cluster: &Cluster) -> Ring {
    let settings = cluster.settings();
    Ring::build(cluster, super::by_name(cluster), |id, points| {
        let node = &cluster[id];
        let count = settings.vnodes as usize * node.weight as usize;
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
