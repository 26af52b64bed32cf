//! What several changes in a row have moved in all.

use crate::app::Setup;
use crate::engine::{Census, Cluster, HashedKeys, Progress, Result};

/// Changes of one kind, such as three joins. They leave the keys and the settings as they were.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub changes: usize,
    pub before: Cluster,
    pub after: Setup,
    /// Whether to count them under `hash % N` too, which takes a pass over the keys.
    pub has_rival: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Total {
    pub changes: usize,
    /// The keys whose owner is not the one that they had before the first change.
    pub moved: u64,
    pub under_modulo: Option<u64>,
}

impl Row {
    /// A link must keep every change of a row, so only the last so many count.
    pub const LONGEST: usize = 12;

    pub(super) fn total(&self, keys: &HashedKeys, progress: &Progress) -> Result<Total> {
        let moved = |before: &Cluster, after: &Cluster| -> Result<u64> {
            let (_, migration) =
                Census::new(before, keys, progress)?.migrate(after, keys, progress)?;
            Ok(migration.moved)
        };
        let modulo = || moved(&self.before.as_modulo(), &self.after.cluster.as_modulo());
        Ok(Total {
            changes: self.changes,
            moved: moved(&self.before, &self.after.cluster)?,
            under_modulo: self.has_rival.then(modulo).transpose()?,
        })
    }
}
