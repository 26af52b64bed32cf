//! One file a scheme. `docs/schemes.md` says what each matches.

pub(super) mod bounded;
pub(super) mod classic;
pub(super) mod java;
pub(super) mod jump;
pub(super) mod ketama;
pub(super) mod maglev;
pub(super) mod modulo;
pub(super) mod nginx;
pub(super) mod redis;
pub(super) mod rendezvous;

use super::{Cluster, NodeId};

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
