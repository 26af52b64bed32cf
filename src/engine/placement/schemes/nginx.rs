//! nginx's `hash … consistent`. A server that is down keeps its points.

use crate::engine::keys::crc32::{checksum, effect};
use crate::engine::{Cluster, Ring};

/// The points that a look-up examines before it gives up and uses round robin.
pub const REACH: usize = 21;

pub fn ring(cluster: &Cluster) -> Ring {
    Ring::build(cluster, cluster.nodes().map(|(id, _)| id), |id, points| {
        let (host, port) = super::host_and_port(&cluster[id].name);
        // Each point is the checksum of the host, a zero, the port and the point before it.
        let first = checksum(format!("{host}\0{port}\0\0\0\0").as_bytes());
        let next = |point: u32| first ^ effect(point, 0);
        let mut four = [first, next(first), next(next(first)), next(next(next(first)))];
        // By linearity, four steps are the fourth point XORed with one longer step. That makes four
        // chains which the processor can follow at once.
        let fourth = four[3];
        for _ in 0..40 * cluster[id].weight {
            points.extend(four);
            four.iter_mut().for_each(|point| *point = fourth ^ effect(*point, 12));
        }
    })
    .without_collisions()
}
