//! The rule that all rings share: a key walks clockwise to a point.

use std::sync::Arc;

use super::rule::{Exceptions, Rule};
use crate::engine::{Arcs, Cluster, NodeId, Position, Ring, Route, Stop};

/// The skipped points that a trace lists; any more are only counted.
const LISTED_SKIPS: usize = 32;

#[derive(Debug)]
pub(crate) struct Walk {
    pub ring: Arc<Ring>,
    pub arcs: Arc<Arcs>,
    /// How many points a look-up examines before it gives up.
    pub reach: usize,
    pub exceptions: Exceptions,
    pub places_empty_key: bool,
    pub keeps_preferences: bool,
}

impl Walk {
    /// A walk that goes on until it meets a node that is up.
    pub fn unlimited(ring: Arc<Ring>, cluster: &Cluster) -> Self {
        Self::within(usize::MAX, ring, cluster)
    }

    pub fn within(reach: usize, ring: Arc<Ring>, cluster: &Cluster) -> Self {
        let arcs = Arc::new(ring.arcs(cluster, reach));
        Self {
            ring,
            arcs,
            reach,
            exceptions: Exceptions::new(),
            places_empty_key: true,
            keeps_preferences: true,
        }
    }

    fn places(&self, key: &[u8]) -> bool {
        self.places_empty_key || !key.is_empty()
    }
}

impl Rule for Walk {
    fn owner_at(&self, position: Position) -> Option<NodeId> {
        self.arcs.owner(position)
    }

    fn owner(&self, key: &[u8], position: Position) -> Option<NodeId> {
        match self.exceptions.get(key) {
            Some(&owner) => owner,
            None if self.places(key) => self.arcs.owner(position),
            None => None,
        }
    }

    fn preference(&self, position: Position, _: usize) -> Box<dyn Iterator<Item = NodeId> + '_> {
        Box::new(self.ring.walk(position).take(self.reach).map(|point| point.node))
    }

    fn keeps_preferences(&self) -> bool {
        self.keeps_preferences
    }

    fn route(&self, cluster: &Cluster, key: &[u8], position: Position, nodes: &[NodeId]) -> Route {
        let mut stops = vec![];
        let mut unlisted = 0;
        let mut taken = vec![];
        let reach = if self.places(key) { self.reach } else { 0 };
        for point in self.ring.walk(position).take(reach) {
            let stop = if !cluster[point.node].up {
                Stop::Down
            } else if taken.contains(&point.node) {
                Stop::Repeat
            } else if nodes.contains(&point.node) {
                taken.push(point.node);
                Stop::Taken
            } else if taken.is_empty() {
                Stop::Full
            } else {
                Stop::SameZone
            };
            if stop == Stop::Taken || stops.len() < LISTED_SKIPS + taken.len() {
                stops.push((point, stop));
            } else {
                unlisted += 1;
            }
            if stop == Stop::Taken && taken.len() == nodes.len() {
                break;
            }
        }
        Route::Walk { stops, unlisted }
    }

    fn table_size(&self) -> usize {
        self.ring.len()
    }

    fn arcs(&self) -> Option<&Arc<Arcs>> {
        Some(&self.arcs)
    }

    fn ring(&self) -> Option<&Arc<Ring>> {
        Some(&self.ring)
    }

    fn exceptions(&self) -> Option<&Exceptions> {
        Some(&self.exceptions)
    }
}
