//! Every scheme on the same cluster, keys and change.

use std::collections::HashSet;
use std::panic::RefUnwindSafe;

use crate::engine::{
    Balance, Census, Cluster, HashedKeys, KeyHash, KeySource, Keys, Progress, Result, Ring, Scheme,
    Settings,
};

/// How one scheme fares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Keys that went from one owner to another.
    pub moved: u64,
    pub(crate) needless: u64,
    /// See [`Migration::same_rule`](crate::engine::Migration::same_rule).
    pub same_rule: bool,
    /// Keys left with no owner.
    pub unowned: u64,
    /// See [`Census::unavailable`].
    pub unavailable: u64,
    /// The balance afterwards.
    pub balance: Option<Balance>,
    /// See [`Placement::table_size`](crate::engine::Placement::table_size).
    pub table_size: usize,
    /// The mean number of points that a node has, if the scheme has points.
    pub points_each: Option<usize>,
    /// See [`Placement::lookup_steps`](crate::engine::Placement::lookup_steps).
    pub lookup_steps: u32,
    /// See [`Migration::disturbed`](crate::engine::Migration::disturbed).
    pub disturbed: u64,
}

impl Score {
    /// The needless moves, unless the change is one that has no such figure.
    pub fn needless_moves(&self) -> Option<u64> {
        self.same_rule.then_some(self.needless)
    }
}

type Edits<'a> = Box<dyn Fn(&mut Cluster) -> Result<()> + Send + Sync + RefUnwindSafe + 'a>;

/// Scores one scheme after another, with one copy of each key. The keys are hashed again only when
/// the key hash changes. Clustered keys are picked anew for each hash.
pub struct Comparison<'a> {
    before: &'a Cluster,
    change: Edits<'a>,
    keys: &'a Keys,
    hashed: Option<HashedKeys>,
}

impl<'a> Comparison<'a> {
    /// A comparison on the change from `before` to `after`.
    pub fn new(before: &'a Cluster, after: &'a Cluster, keys: &'a Keys) -> Self {
        Self::replaying(before, keys, move |cluster| {
            let scheme = cluster.scheme();
            if scheme == after.scheme() && scheme == before.scheme() {
                cluster.clone_from(after);
            } else {
                cluster.set_nodes(after.nodes().map(|(_, node)| node.clone()))?;
            }
            cluster.configure(Settings { scheme, replicas: 1, ..after.settings() })
        })
    }

    /// A comparison on whatever `change` does to `before` under each scheme. Use this where the
    /// order of the edits is known, since Redis Cluster's slots depend on it.
    pub fn replaying(
        before: &'a Cluster,
        keys: &'a Keys,
        change: impl Fn(&mut Cluster) -> Result<()> + Send + Sync + RefUnwindSafe + 'a,
    ) -> Self {
        Self { before, change: Box::new(change), keys, hashed: None }
    }

    /// The score of a scheme.
    ///
    /// # Errors
    ///
    /// Why the scheme cannot run this cluster or make this change, or
    /// [`Error::Cancelled`](crate::engine::Error::Cancelled).
    pub fn score(&mut self, scheme: Scheme, progress: &Progress) -> Result<Score> {
        let mut before = self.before.clone();
        before.configure(Settings { scheme, replicas: 1, ..before.settings() })?;
        let mut after = before.clone();
        (self.change)(&mut after)?;

        let keys = match self.keys.source() {
            KeySource::Clustered(count, _) => Keys::clustered(*count as u64, after.key_hash())?,
            _ => self.keys.clone(),
        };
        let old = Census::new(&before, self.hashed(&keys, before.key_hash(), progress)?, progress)?;
        let (census, migration) =
            old.migrate(&after, self.hashed(&keys, after.key_hash(), progress)?, progress)?;
        Ok(Score {
            moved: migration.moved,
            needless: migration.needless,
            same_rule: migration.same_rule,
            unowned: census.unowned(),
            unavailable: census.unavailable(),
            balance: census.balance(),
            table_size: census.placement().table_size(),
            points_each: census.placement().ring().map(points_each),
            lookup_steps: census.placement().lookup_steps(),
            disturbed: migration.disturbed(&census),
        })
    }

    fn hashed(&mut self, keys: &Keys, hash: KeyHash, progress: &Progress) -> Result<&HashedKeys> {
        self.hashed.take_if(|known| known.hash() != hash || known.keys() != keys);
        let hashed = match self.hashed.take() {
            Some(known) => known,
            None => keys.hashed(hash, progress)?,
        };
        Ok(self.hashed.insert(hashed))
    }
}

fn points_each(ring: &Ring) -> usize {
    let nodes = HashSet::<_>::from_iter(ring.points().map(|point| point.node)).len();
    (ring.len() + nodes / 2) / nodes.max(1)
}

impl std::fmt::Debug for Comparison<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Comparison").field("before", self.before).finish_non_exhaustive()
    }
}
