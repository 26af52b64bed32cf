//! nginx's `hash … consistent`. A server that is down keeps its points.

use crate::engine::hash::CRC32;
use crate::engine::ring::Collisions;
use crate::engine::{Cluster, Ring};

/// The points that a look-up examines before it gives up and uses round robin.
pub const REACH: usize = 21;

pub fn ring(cluster: &Cluster) -> Ring {
    Ring::build(cluster, cluster.nodes().map(|(id, _)| id), Collisions::KeepFirst, |id, points| {
        let (host, port) = super::host_and_port(&cluster[id].name);
        let mut address = CRC32.digest();
        for part in [host, "\0", port] {
            address.update(part.as_bytes());
        }
        let mut point = 0u32;
        points.extend((0..160 * cluster[id].weight).map(|_| {
            let mut digest = address.clone();
            digest.update(&point.to_le_bytes());
            point = digest.finalize();
            point
        }));
    })
}
