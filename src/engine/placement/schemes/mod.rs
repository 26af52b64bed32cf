//! One file a scheme. `docs/schemes.md` says what each matches.

pub(crate) mod bounded;
pub(crate) mod classic;
pub(crate) mod java;
pub(crate) mod jump;
pub(crate) mod ketama;
pub(crate) mod maglev;
pub(crate) mod modulo;
pub(crate) mod nginx;
pub(crate) mod redis;
pub(crate) mod rendezvous;

use crate::engine::{Cluster, NodeId};

/// A name's host and port text. A name that does not end in `:digits` is all host.
fn host_and_port(name: &str) -> (&str, &str) {
    match name.rsplit_once(':') {
        Some((host, port)) if port.bytes().all(|b| b.is_ascii_digit()) => (host, port),
        _ => (name, ""),
    }
}

/// Every node, bytewise smallest name first: an order that does not depend on the list's.
fn by_name(cluster: &Cluster) -> Vec<NodeId> {
    let mut ids: Vec<NodeId> = cluster.nodes().map(|(id, _)| id).collect();
    ids.sort_unstable_by_key(|&id| &cluster[id].name);
    ids
}
