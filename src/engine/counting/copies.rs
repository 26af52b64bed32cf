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
    /// Keys all of whose copies were on nodes that crashed.
    pub lost: u64,
}

impl Copies {
    /// Compares where each key's copies were with where they belong now. A node that went down
    /// has lost its copies, and one that left the list has handed them over.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeys`] unless `keys` are hashed for `after`, and [`Error::Cancelled`].
    pub fn between(
        before: &Placement,
        after: &Placement,
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<Self> {
        Self::with_crashes(before, after, &[], keys, progress)
    }

    /// As [`between`](Self::between), where the nodes named in `crashed` went down on the way,
    /// though they may have been removed or revived since.
    ///
    /// # Errors
    ///
    /// As for `between`.
    pub fn with_crashes(
        before: &Placement,
        after: &Placement,
        crashed: &[String],
        keys: &HashedKeys,
        progress: &Progress,
    ) -> Result<Self> {
        let (old, new) = (before.cluster(), after.cluster());
        if keys.hash() != new.key_hash() {
            return Err(Error::WrongKeys);
        }
        let mut tally = Tally { fates: fates(old, new, crashed), copies: Self::default() };
        match (Backwards::new(before), Backwards::new(after)) {
            (Some(mut were), Some(mut are)) if old.key_hash() == new.key_hash() => {
                let mut last = Some(u32::MAX);
                while let Some(at) = last {
                    progress.report((u32::MAX - at) as usize, u32::MAX as usize)?;
                    last = were.retreat(Position(at)).max(are.retreat(Position(at)));
                    let first = Position(last.map_or(0, |below| below + 1));
                    tally.add(&were.nodes, &are.nodes, keys.between(first, Position(at)).len());
                }
            }
            _ => keys.keys().for_each(progress, |key| {
                let were = before.holders(key, keys.keys().position(key, old.key_hash()));
                tally.add(&were, &after.holders(key, keys.position(key)), 1);
            })?,
        }
        Ok(tally.copies)
    }
}

impl Placement {
    /// How many keys each listed node stores, as their owner or as a replica.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeys`] unless `keys` are hashed for this cluster, and [`Error::Cancelled`].
    pub fn stored(&self, keys: &HashedKeys, progress: &Progress) -> Result<Vec<u64>> {
        if keys.hash() != self.cluster().key_hash() {
            return Err(Error::WrongKeys);
        }
        let mut stored = vec![0; self.cluster().len()];
        let mut add = |nodes: &[NodeId], keys: usize| {
            nodes.iter().for_each(|id| stored[id.index()] += keys as u64)
        };
        if let Some(mut walk) = Backwards::new(self) {
            let mut last = Some(u32::MAX);
            while let Some(at) = last {
                progress.report((u32::MAX - at) as usize, u32::MAX as usize)?;
                last = walk.retreat(Position(at));
                add(
                    &walk.nodes,
                    keys.between(Position(last.map_or(0, |below| below + 1)), Position(at)).len(),
                );
            }
        } else {
            keys.keys().for_each(progress, |key| add(&self.holders(key, keys.position(key)), 1))?;
        }
        Ok(stored)
    }
}

/// What became of a node of the old cluster, and of the copies on it.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// With its id in the new cluster.
    Stays(NodeId),
    Leaves,
    Crashes,
}

fn fates(old: &Cluster, new: &Cluster, crashed: &[String]) -> Vec<Fate> {
    let mut known: HashMap<&str, Fate> = new
        .nodes()
        .map(|(id, node)| (&*node.name, if node.up { Fate::Stays(id) } else { Fate::Crashes }))
        .collect();
    known.extend(crashed.iter().map(|name| (&**name, Fate::Crashes)));
    old.nodes().map(|(_, node)| known.get(&*node.name).copied().unwrap_or(Fate::Leaves)).collect()
}

struct Tally {
    fates: Vec<Fate>,
    copies: Copies,
}

impl Tally {
    /// Counts `keys` keys whose copies were on some old nodes and now belong on some new ones.
    fn add(&mut self, were: &[NodeId], are: &[NodeId], keys: usize) {
        let (fate, keys) = (|id: &NodeId| self.fates[id.index()], keys as u64);
        let Some(owner) = were.first() else { return };
        if were.iter().all(|id| fate(id) == Fate::Crashes) {
            self.copies.lost += keys;
            return;
        }
        let stays = |id: &NodeId| if let Fate::Stays(id) = fate(id) { Some(id) } else { None };
        if stays(owner).is_none() && were.iter().any(|id| stays(id).is_some()) {
            self.copies.served_by_copy += keys;
        }
        let held = IndexSet::of(were.iter().filter_map(stays));
        self.copies.to_rebuild +=
            keys * are.iter().filter(|id| !held.contains(id.index())).count() as u64;
    }
}

/// Goes round a ring anticlockwise, keeping the nodes that hold the copies. Passing a point only
/// puts its node ahead of those, so no arc needs a walk of its own.
struct Backwards<'a> {
    placement: &'a Placement,
    ring: &'a Ring,
    ahead: usize,
    /// In the order in which a walk meets them, which the next choice depends on.
    nodes: Vec<NodeId>,
}

impl<'a> Backwards<'a> {
    /// There is none unless the copies follow the points of a ring.
    fn new(placement: &'a Placement) -> Option<Self> {
        let ring = placement.ring()?;
        let chosen = IndexSet::of(placement.holders(b"", Position(0)));
        let (mut met, points) = (IndexSet::new(), ring.points().map(|point| point.node));
        let nodes =
            points.filter(|id| chosen.contains(id.index()) && met.insert(id.index())).collect();
        let walks = placement.cluster().scheme().supports(Feature::Replicas);
        walks.then_some(Self { placement, ring, ahead: ring.len(), nodes })
    }

    /// Steps back to `position`, and returns the position of the nearest point before it.
    fn retreat(&mut self, position: Position) -> Option<u32> {
        loop {
            let Point { position: at, node, .. } = self.ring.point(self.ahead.checked_sub(1)?);
            if at < position {
                return Some(at.0);
            }
            self.ahead -= 1;
            self.nodes.retain(|&id| id != node);
            self.nodes.insert(0, node);
            let chosen = IndexSet::of(self.placement.chooser.choose(self.nodes.iter().copied()));
            self.nodes.retain(|id| chosen.contains(id.index()));
        }
    }
}
