//! libmemcached's weighted ketama, whose points twemproxy shares.

use std::sync::Arc;

use super::{Description, Inputs, check_weight};
use crate::engine::keys::hash::md5_words;
use crate::engine::keys::label::Label;
use crate::engine::placement::rule::Rule;
use crate::engine::placement::walk::Walk;
use crate::engine::{
    Cluster, Feature, HashFn, KeyHash, Node, NodeId, Point, Ring, Scheme, Settings, WhenDown,
};

pub static KETAMA: Description = Description {
    features: &[Feature::Weights, Feature::Eject],
    key_hash: |_| KeyHash::Plain(HashFn::Md5),
    check: check_weight,
    when_down,
    label,
    build: |inputs| Ok(walk(inputs, members(inputs.cluster))),
};

pub fn when_down(settings: &Settings) -> WhenDown {
    if settings.eject { WhenDown::KeysMove } else { WhenDown::KeysFail }
}

/// The servers that have points. The counts are worked out as if an ejected one were not listed.
pub fn members(cluster: &Cluster) -> Vec<NodeId> {
    let keeps_all = !cluster.settings().eject;
    cluster.nodes().filter(|(_, node)| node.up || keeps_all).map(|(id, _)| id).collect()
}

/// Earlier `members` win a shared point. A look-up takes the first point, whoever's it is.
pub fn walk(inputs: &Inputs, members: Vec<NodeId>) -> Arc<dyn Rule> {
    let eject = inputs.cluster.settings().eject;
    let ring = if eject {
        Arc::new(ring(inputs.cluster, members))
    } else {
        inputs.ring(|cluster| ring(cluster, members))
    };
    Arc::new(Walk { keeps_preferences: !eject, ..Walk::within(1, ring, inputs.cluster) })
}

fn ring(cluster: &Cluster, members: Vec<NodeId>) -> Ring {
    let servers = members.len();
    let total_weight = members.iter().map(|&id| u64::from(cluster[id].weight)).sum();
    Ring::build(cluster, servers * 160, members, |id, points| {
        let mut label = Label::new(format!("{}-", stem(&cluster[id], cluster.scheme())), 0);
        for _ in 0..labels(cluster[id].weight, total_weight, servers) {
            points.extend(label.next(md5_words));
        }
    })
}

/// One label gives four points.
pub fn label(cluster: &Cluster, point: Point) -> Option<String> {
    Some(format!("{}-{}", stem(&cluster[point.node], cluster.scheme()), (point.number - 1) / 4))
}

/// Single precision on purpose: its rounding is why 25 equal servers get 39 labels and not 40.
fn labels(weight: u32, total_weight: u64, servers: usize) -> u32 {
    let share = weight as f32 / total_weight as f32;
    (share * 160.0 / 4.0 * servers as f32).floor() as u32
}

/// What a server's labels begin with.
pub fn stem(node: &Node, scheme: Scheme) -> String {
    if node.address.is_some() {
        return node.name.clone();
    }
    let is_twemproxy = scheme.supports(Feature::Pool);
    let (host, port) = node.host_and_port();
    // To libmemcached a Unix socket has port 0. To twemproxy it has an empty one.
    if node.name.starts_with('/') {
        return if is_twemproxy { format!("{}:", node.name) } else { format!("{host}:0") };
    }
    match port.parse::<u32>() {
        Ok(11211) => host.into(),
        Ok(0) if !is_twemproxy => host.into(),
        Ok(port) => format!("{host}:{port}"),
        Err(_) => node.name.clone(),
    }
}
