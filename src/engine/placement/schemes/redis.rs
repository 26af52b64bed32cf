//! Redis Cluster: a key hashes to a slot, and the cluster's slot table names its master.

use std::sync::Arc;

use super::Description;
use crate::engine::cluster::slots::SLOTS;
use crate::engine::placement::rule::Rule;
use crate::engine::{Arcs, Cluster, Feature, KeyHash, NodeId, Position, Route, WhenDown};

pub static REDIS: Description = Description {
    features: &[Feature::Slots],
    key_hash: |_| KeyHash::RedisSlot,
    check: |_| Ok(()),
    when_down: |_| WhenDown::ClusterFails,
    label: |_, _| None,
    build: |inputs| {
        let cluster = inputs.cluster;
        let runs = cluster.slots().into_iter().flat_map(|slots| slots.runs());
        let ends = runs.map(|(last, id)| (last.into(), id.filter(|&id| cluster[id].up)));
        Ok(Arc::new(Slots(Arc::new(Arcs::from_ends(ends, KeyHash::RedisSlot)))))
    },
};

#[derive(Debug)]
struct Slots(Arc<Arcs>);

impl Rule for Slots {
    fn owner_at(&self, position: Position) -> Option<NodeId> {
        self.0.owner(position)
    }

    fn route(&self, cluster: &Cluster, _: &[u8], position: Position, _: &[NodeId]) -> Route {
        let master = cluster.slots().and_then(|slots| slots.master(position.0));
        Route::Slots { range: self.0.span_at(position), master }
    }

    fn table_size(&self) -> usize {
        SLOTS
    }

    fn arcs(&self) -> Option<&Arc<Arcs>> {
        Some(&self.0)
    }
}
