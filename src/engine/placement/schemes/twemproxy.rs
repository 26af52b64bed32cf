//! twemproxy: ketama's points, with its own key hash and its own order of servers.

use super::{Description, check_weight, ketama};
use crate::engine::{Cluster, Feature, KeyHash, NodeId};

pub static TWEMPROXY: Description = Description {
    features: &[Feature::Weights, Feature::Eject],
    key_hash: |_| KeyHash::Twemproxy,
    check: check_weight,
    when_down: ketama::when_down,
    build: |inputs| Ok(ketama::walk(inputs, members(inputs.cluster))),
};

/// Shortest stem first, and then bytewise, whatever the order of the list.
fn members(cluster: &Cluster) -> Vec<NodeId> {
    let mut members = ketama::members(cluster);
    members.sort_by_cached_key(|&id| {
        let stem = ketama::stem(&cluster[id]);
        (stem.len(), stem)
    });
    members
}
