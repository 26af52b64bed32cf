//! Every scheme on the same cluster, keys and change.

use std::collections::HashSet;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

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

/// The latest hashings of the keys. The schemes have six hashes among them, and a million keys are
/// kept under all six.
#[derive(Debug, Default)]
pub(crate) struct Hashings(Vec<Arc<HashedKeys>>);

impl Hashings {
    const MOST_POSITIONS: usize = 8_000_000;

    #[cfg(feature = "screen")]
    pub fn add(&mut self, hashed: Arc<HashedKeys>) {
        if self.find(hashed.keys(), hashed.hash()).is_none() {
            self.make_room(hashed.keys());
            self.0.push(hashed);
        }
    }

    fn find(&self, keys: &Keys, hash: KeyHash) -> Option<Arc<HashedKeys>> {
        self.0.iter().find(|known| known.hash() == hash && known.keys() == keys).cloned()
    }

    fn make_room(&mut self, keys: &Keys) {
        self.0.retain(|known| known.keys() == keys);
        let kept = (Self::MOST_POSITIONS / keys.len().max(1)).saturating_sub(1);
        self.0.drain(..self.0.len().saturating_sub(kept));
    }

    fn of(&mut self, keys: &Keys, hash: KeyHash, progress: &Progress) -> Result<Arc<HashedKeys>> {
        if let Some(known) = self.find(keys, hash) {
            return Ok(known);
        }
        self.make_room(keys);
        let hashed = Arc::new(keys.hashed(hash, progress)?);
        self.0.push(hashed.clone());
        Ok(hashed)
    }
}

/// Scores one scheme after another, with one copy of each key. Clustered keys are picked anew for
/// each hash.
pub struct Comparison<'a> {
    before: &'a Cluster,
    change: Edits<'a>,
    keys: &'a Keys,
    hashings: Hashings,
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
        Self { before, change: Box::new(change), keys, hashings: Hashings::default() }
    }

    /// The score of a scheme.
    ///
    /// # Errors
    ///
    /// Why the scheme cannot run this cluster or make this change, or
    /// [`Error::Cancelled`](crate::engine::Error::Cancelled).
    pub fn score(&mut self, scheme: Scheme, progress: &Progress) -> Result<Score> {
        let mut hashings = std::mem::take(&mut self.hashings);
        let score = self.score_with(&mut hashings, scheme, progress);
        self.hashings = hashings;
        score
    }

    /// For a caller that compares one change after another on the same keys.
    pub(crate) fn score_with(
        &self,
        hashings: &mut Hashings,
        scheme: Scheme,
        progress: &Progress,
    ) -> Result<Score> {
        let mut before = self.before.clone();
        before.configure(Settings { scheme, replicas: 1, ..before.settings() })?;
        let mut after = before.clone();
        (self.change)(&mut after)?;

        let keys = match self.keys.source() {
            KeySource::Clustered(count, _) => Keys::clustered(*count as u64, after.key_hash())?,
            _ => self.keys.clone(),
        };
        let old =
            Census::new(&before, &*hashings.of(&keys, before.key_hash(), progress)?, progress)?;
        let (census, migration) =
            old.migrate(&after, &*hashings.of(&keys, after.key_hash(), progress)?, progress)?;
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
