//! What a change does to the copies of each key.

use std::collections::HashMap;

use crate::engine::placement::replicas::IndexSet;
use crate::engine::{
    Cluster, Error, Feature, HashedKeys, NodeId, Placement, Point, Position, Progress, Result, Ring,
};

/// The state of the copies just after a change, before any has been rebuilt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Copies {
    /// Keys whose owner is gone, but which have a copy on a node that is up.
    pub served_by_copy: u64,
    /// Copies that must be made from a surviving one, so that each key is on all its new nodes.
    pub to_rebuild: u64,
    /// Keys all of whose copies were on nodes that are gone.
    pub lost: u64,
}

impl Copies {
    /// Compares where each key's copies were with where they belong now. `keys` are hashed for
    /// `after`.
    pub fn between(
        before: &Placement,
        after: &Placement,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<Self> {
        let (old, new) = (before.cluster(), after.cluster());
        if keys.hash() != new.key_hash() {
            return Err(Error::WrongKeys);
        }
        let up: HashMap<&str, NodeId> = new.up().map(|(id, node)| (&*node.name, id)).collect();
        let survivors: Vec<_> = old.nodes().map(|(_, node)| up.get(&*node.name).copied()).collect();
        let mut copies = Self::default();
        let mut count = |were: &[NodeId], are: &[NodeId], keys: usize| {
            let left = || were.iter().filter_map(|id| survivors[id.index()]);
            let Some(owner) = were.first() else { return };
            if left().next().is_none() {
                copies.lost += keys as u64;
                return;
            }
            if survivors[owner.index()].is_none() {
                copies.served_by_copy += keys as u64;
            }
            let holds = IndexSet::of(left());
            copies.to_rebuild +=
                (are.iter().filter(|id| !holds.contains(id.index())).count() * keys) as u64;
        };

        let replicated = |cluster: &Cluster| cluster.scheme().supports(Feature::Replicas);
        match (before.ring(), after.ring()) {
            (Some(old_ring), Some(new_ring))
                if replicated(old) && replicated(new) && old.key_hash() == new.key_hash() =>
            {
                let mut were = Backwards::new(before, old_ring);
                let mut are = Backwards::new(after, new_ring);
                let mut last = Some(u32::MAX);
                while let Some(at) = last {
                    progress.report((u32::MAX - at) as usize, u32::MAX as usize)?;
                    last = were.retreat(Position(at)).max(are.retreat(Position(at)));
                    let first = Position(last.map_or(0, |below| below + 1));
                    count(&were.nodes, &are.nodes, keys.between(first, Position(at)).len());
                }
            }
            _ => keys.keys().for_each(progress, |key| {
                let were = before.holders(key, keys.keys().position(key, old.key_hash()));
                count(&were, &after.holders(key, keys.position(key)), 1);
            })?,
        }
        Ok(copies)
    }
}

/// Goes round a ring anticlockwise, keeping the nodes that hold the copies. Passing a point only
/// puts its node ahead of those, so no arc needs a walk of its own.
struct Backwards<'a> {
    placement: &'a Placement,
    ring: &'a Ring,
    ahead: usize,
    nodes: Vec<NodeId>,
}

impl<'a> Backwards<'a> {
    fn new(placement: &'a Placement, ring: &'a Ring) -> Self {
        Self { placement, ring, ahead: ring.len(), nodes: placement.holders(b"", Position(0)) }
    }

    /// Steps back to `position`, and returns the position of the nearest point before it.
    fn retreat(&mut self, position: Position) -> Option<u32> {
        loop {
            let Point { position: at, node, .. } = self.ring.point(self.ahead.checked_sub(1)?);
            if at < position {
                return Some(at.0);
            }
            self.ahead -= 1;
            let preference = std::iter::once(node).chain(self.nodes.iter().copied());
            self.nodes = self.placement.chooser.choose(preference);
        }
    }
}
