//! Find a key's node, its replicas, and the way to them.
//!
//! A [`Placement`] is a cluster that is ready for look-ups, under its [`Scheme`].
//!
//! ```
//! use ringlab::engine::{Cluster, Placement, Settings};
//!
//! let cluster = Cluster::lettered(5, Settings { replicas: 3, ..Settings::default() })?;
//! let placement = Placement::new(&cluster)?;
//!
//! let nodes = placement.replicas("user:42");
//! assert_eq!((nodes.len(), Some(nodes[0])), (3, placement.node("user:42")));
//! # Ok::<(), ringlab::engine::Error>(())
//! ```
//!
//! To draw or explain one, there are its [`Ring`] of [`Point`]s, the [`Arcs`] that each node owns,
//! and the [`Trace`] of one key, with the [`Route`] that it took.

pub(super) mod arcs;
pub(super) mod replicas;
pub(super) mod ring;
pub(super) mod rule;
pub(super) mod schemes;
pub(super) mod trace;
mod walk;

pub use arcs::{Arcs, Span};
pub use ring::{Point, Ring};
pub use schemes::jump::jumps;
pub use schemes::{Feature, Scheme, WhenDown};
pub use trace::{Route, Stop, Trace};

use std::sync::Arc;

use crate::engine::{
    Cluster, Error, HashFn, HashedKeys, KeyHash, Node, NodeId, Position, Progress, Result,
};
use replicas::Chooser;
use rule::Rule;
use schemes::Inputs;

/// A cluster made ready for look-ups, whatever its scheme. A clone shares the ring or table.
#[derive(Clone, Debug)]
pub struct Placement {
    cluster: Cluster,
    /// The cluster's nodes again, in one flat list, which saves each look-up a pointer.
    nodes: Arc<[Arc<Node>]>,
    pub(crate) rule: Arc<dyn Rule>,
    /// The key hash and the arcs, if they alone decide the owner of a key that is not empty.
    shortcut: Option<(HashFn, Arc<Arcs>)>,
    pub(crate) chooser: Arc<Chooser>,
}

impl Placement {
    /// Builds the cluster's ring or table.
    ///
    /// # Errors
    ///
    /// [`Error::NeedsKeys`] under `bounded`, which needs [`for_keys`](Self::for_keys).
    pub fn new(cluster: &Cluster) -> Result<Self> {
        Self::build(cluster, None, None)
    }

    /// As [`new`](Self::new), for any scheme.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeys`] if `keys` were hashed for another cluster, and [`Error::Cancelled`].
    pub fn for_keys(cluster: &Cluster, keys: &HashedKeys, progress: &Progress) -> Result<Self> {
        Self::build(cluster, Some((keys, progress)), None)
    }

    /// Shares the points of an `earlier` placement if nodes have only gone down or come up since.
    pub(crate) fn build(
        cluster: &Cluster,
        keys: Option<(&HashedKeys, &Progress)>,
        earlier: Option<&Self>,
    ) -> Result<Self> {
        if keys.is_some_and(|(keys, _)| keys.hash() != cluster.key_hash()) {
            return Err(Error::WrongKeys);
        }
        let same_points = earlier
            .filter(|earlier| earlier.cluster.differs_only_in_health(cluster))
            .and_then(|earlier| earlier.rule.ring());
        let rule = (cluster.scheme().description().build)(&Inputs { cluster, keys, same_points })?;
        let exact = rule.exceptions().is_none_or(|keys| keys.is_empty());
        let shortcut = match (cluster.key_hash(), rule.arcs()) {
            (KeyHash::Plain(hash), Some(arcs)) if exact => Some((hash, arcs.clone())),
            _ => None,
        };
        Ok(Self {
            cluster: cluster.clone(),
            nodes: cluster.flat_nodes(),
            rule,
            shortcut,
            chooser: Arc::new(Chooser::new(cluster)),
        })
    }

    /// The node that owns a key, if any does.
    #[inline(always)]
    pub fn node(&self, key: impl AsRef<[u8]>) -> Option<&Node> {
        self.owner(key).map(|id| &*self.nodes[id.index()])
    }

    /// The nodes that hold a key's copies, owner first. There are fewer than the cluster's
    /// `replicas` when fewer nodes are up, and none when the key has no owner.
    pub fn replicas(&self, key: impl AsRef<[u8]>) -> Vec<&Node> {
        let key = key.as_ref();
        let ids = self.holders(key, self.cluster.key_hash().position(key));
        ids.into_iter().map(|id| &self.cluster[id]).collect()
    }

    /// As [`node`](Self::node), but gives the node's place in the list.
    #[inline(always)]
    pub fn owner(&self, key: impl AsRef<[u8]>) -> Option<NodeId> {
        let key = key.as_ref();
        // The two look-ups that other programs make most, with nothing else in their way.
        let (arcs, position) = match &self.shortcut {
            Some((HashFn::Xxh3, arcs)) => (arcs, HashFn::Xxh3.position(key)),
            Some((HashFn::Crc32, arcs)) if !key.is_empty() => (arcs, HashFn::Crc32.position(key)),
            _ => return self.any_owner(key),
        };
        arcs.owner(position)
    }

    #[inline(never)]
    fn any_owner(&self, key: &[u8]) -> Option<NodeId> {
        self.locate(key, self.cluster.key_hash().position(key))
    }

    /// As [`owner`](Self::owner), for a key whose position is already known.
    #[inline]
    pub fn locate(&self, key: &[u8], position: Position) -> Option<NodeId> {
        self.rule.owner(key, position)
    }

    /// As [`replicas`](Self::replicas), for a key whose position is already known.
    pub fn holders(&self, key: &[u8], position: Position) -> Vec<NodeId> {
        match self.chooser.copies {
            0 | 1 => Vec::from_iter(self.locate(key, position)),
            copies => self.chooser.choose(self.rule.preference(position, copies)),
        }
    }

    /// Who owns the keys at a position.
    #[inline]
    pub fn owner_at(&self, position: Position) -> Option<NodeId> {
        self.rule.owner_at(position)
    }

    /// Whether a key whose position has no owner may still have one, because the scheme hashes the
    /// key again.
    pub fn hashes_again(&self) -> bool {
        self.rule.reads_keys()
    }

    /// Follows a key, whose position is given, to its owner and replicas.
    pub fn trace(&self, key: &[u8], position: Position) -> Trace {
        let nodes = self.holders(key, position);
        let route = match self.chooser.copies {
            0 => Route::Nowhere,
            _ => self.rule.route(&self.cluster, key, position, &nodes),
        };
        Trace { position, nodes, route }
    }

    /// The cluster that was placed.
    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    /// The points, if the scheme has any.
    pub fn ring(&self) -> Option<&Ring> {
        self.rule.ring().map(Arc::as_ref)
    }

    /// The arcs, if the scheme gives whole stretches of the circle to one owner.
    pub fn arcs(&self) -> Option<&Arcs> {
        self.rule.arcs().map(Arc::as_ref)
    }

    /// What a client must store: points, slots, table entries or one entry a node. Jump needs none.
    pub fn table_size(&self) -> usize {
        self.rule.table_size()
    }

    /// What a look-up costs once the key is hashed: the comparisons of a binary search among the
    /// points, the mean number of jumps, a score for each node, or one read of a table.
    pub fn lookup_steps(&self) -> u32 {
        self.rule.steps()
    }

    /// The text whose hash gave a point of this ring. A point that was placed by hand has none, and
    /// nor do nginx's, each of which is made from the one before.
    pub fn label(&self, point: Point) -> Option<String> {
        (self.cluster.scheme().description().label)(&self.cluster, point)
    }

    /// Whether the cluster serves no request at all: no node is up, or the scheme
    /// [stops](WhenDown::ClusterFails) because a part of the circle has no owner.
    pub fn is_stopped(&self) -> bool {
        self.chooser.copies == 0 && !self.cluster.settings().falls_back()
            || self.cluster.settings().when_down() == WhenDown::ClusterFails
                && self.cluster.is_down_as_a_whole()
    }

    /// The counted keys whose owner is not that of their position, with their true owners.
    pub(crate) fn exceptions(&self) -> impl Iterator<Item = (&[u8], Option<NodeId>)> {
        self.rule.exceptions().into_iter().flatten().map(|(key, &owner)| (&key[..], owner))
    }
}
