//! libmemcached's and twemproxy's ring. A killed server is ejected: it has no points, and the
//! others' counts are worked out again without it.

use crate::engine::keys::hash::md5_words;
use crate::engine::keys::label::Label;
use crate::engine::{Cluster, NodeId, Ring, Scheme};

pub fn ring(cluster: &Cluster) -> Ring {
    let mut order: Vec<NodeId> = cluster.up().map(|(id, _)| id).collect();
    if cluster.scheme() == Scheme::Twemproxy {
        order.sort_by_cached_key(|&id| {
            let stem = stem(&cluster[id].name);
            (stem.len(), stem)
        });
    }
    let (servers, total_weight) = (order.len(), cluster.up_weight());
    Ring::build(cluster, order, |id, points| {
        let mut label = Label::new(&format!("{}-", stem(&cluster[id].name)), 0);
        for _ in 0..labels(cluster[id].weight, total_weight, servers) {
            points.extend(label.next(md5_words));
        }
    })
}

/// Single precision on purpose: its rounding is why 25 equal servers get 39 labels and not 40.
fn labels(weight: u32, total_weight: u64, servers: usize) -> u32 {
    let share = weight as f32 / total_weight as f32;
    (share * 160.0 / 4.0 * servers as f32).floor() as u32
}

fn stem(name: &str) -> String {
    let (host, port) = super::host_and_port(name);
    match port.parse::<u32>() {
        Ok(11211) => host.into(),
        Ok(port) => format!("{host}:{port}"),
        Err(_) => name.into(),
    }
}
