//! twemproxy: ketama's points or a remainder, with its own key hash and its own order of servers.

use std::sync::Arc;

use super::modulo::Modulo;
use super::{Description, check_weight, ketama};
use crate::engine::{Cluster, Feature, KeyHash, NodeId, PoolHash};

pub static TWEMPROXY: Description = Description {
    features: &[Feature::Weights, Feature::Eject, Feature::Pool],
    key_hash: |settings| match (settings.pool_hash, settings.hash_tag) {
        (PoolHash::Fnv1a64, None) => KeyHash::Twemproxy,
        (hash, tag) => KeyHash::Pool(hash, tag),
    },
    check: check_weight,
    when_down: ketama::when_down,
    label: ketama::label,
    build: |inputs| {
        let members = members(inputs.cluster);
        Ok(if inputs.cluster.settings().modula {
            Arc::new(Modulo::over(inputs.cluster, members))
        } else {
            ketama::walk(inputs, members)
        })
    },
};

/// Shortest stem first, and then bytewise, whatever the order of the list.
fn members(cluster: &Cluster) -> Vec<NodeId> {
    let mut members = ketama::members(cluster);
    members.sort_by_cached_key(|&id| {
        let stem = ketama::stem(&cluster[id], cluster.scheme());
        (stem.len(), stem)
    });
    members
}
