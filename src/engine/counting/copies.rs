//! What a change does to the copies of each key.

use super::stretches::Stretches;
use crate::engine::{
    Error, HashedKeys, Holdings, Losses, NodeId, Outage, Placement, Progress, Result,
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
    /// though they may have been removed or revived since. [`Holdings`] follows any order of events.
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
        let mut outage = Outage::new(before.cluster());
        outage.crash(crashed.into());
        outage.then(after.cluster());
        Ok(Holdings::new(&Losses::default(), &outage, &[before, after], keys, progress)?.copies())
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
        match Stretches::new(std::slice::from_ref(self)) {
            Some(stretches) => stretches.for_each(progress, |first, last, holders| {
                add(&holders[0], keys.between(first, last).len())
            })?,
            None => keys
                .keys()
                .for_each(progress, |key| add(&self.holders(key, keys.position(key)), 1))?,
        }
        Ok(stored)
    }
}
