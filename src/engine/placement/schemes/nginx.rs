//! nginx's `hash … consistent`. A server that is down keeps its points.

use std::sync::Arc;

use super::nginx_plain::PlainHash;
use super::{Description, check_weight};
use crate::engine::keys::crc32::{checksum, effect};
use crate::engine::placement::walk::Walk;
use crate::engine::{Cluster, Feature, HashFn, KeyHash, Limit, Ring, WhenDown};

pub static NGINX: Description = Description {
    features: &[Feature::Weights, Feature::PlainHash],
    key_hash: |_| KeyHash::Plain(HashFn::Crc32),
    check: |cluster| {
        if cluster.settings().plain_hash {
            check_weight(cluster)
        } else {
            Limit::Points.check(cluster.listed_weight() * POINTS)
        }
    },
    when_down: |_| WhenDown::KeysMoveOrRoundRobin,
    label: |_, _| None,
    build: |inputs| {
        if inputs.cluster.settings().plain_hash {
            return Ok(Arc::new(PlainHash::new(inputs.cluster)));
        }
        let walk = Walk::within(REACH, inputs.ring(ring), inputs.cluster);
        // A request with an empty key goes to round robin.
        Ok(Arc::new(Walk { places_empty_key: false, ..walk }))
    },
};

/// For each unit of weight.
const POINTS: u64 = 160;
/// The points that a look-up examines before it gives up and uses round robin.
const REACH: usize = 21;

fn ring(cluster: &Cluster) -> Ring {
    let expected = (cluster.listed_weight() * POINTS) as usize;
    Ring::build(cluster, expected, cluster.nodes().map(|(id, _)| id), |id, points| {
        let (host, port) = match cluster[id].name.split_at_checked(5) {
            Some((prefix, path)) if prefix.eq_ignore_ascii_case("unix:") => (path, ""),
            _ => cluster[id].host_and_port(),
        };
        // Each point is the checksum of the host, a zero, the port and the point before it.
        let first = checksum(format!("{host}\0{port}\0\0\0\0").as_bytes());
        let next = |point: u32| first ^ effect(point, 0);
        let mut four = [first, next(first), next(next(first)), next(next(next(first)))];
        // A CRC is linear, so a point also follows from the one four places before it, in one step.
        // That turns one long chain into four, which the processor can follow side by side.
        let fourth = four[3];
        // Every line that lists a server makes the same points.
        let weight = cluster[id].lines().iter().map(|line| line.weight).max().unwrap_or(0);
        for _ in 0..40 * weight {
            points.extend(four);
            four.iter_mut().for_each(|point| *point = fourth ^ effect(*point, 12));
        }
    })
    .without_collisions()
}
