//! From a key to its nodes.

pub(super) mod arcs;
mod radix;
pub(super) mod ring;
pub(super) mod schemes;
pub(super) mod trace;

use std::sync::Arc;

use crate::engine::{
    Arcs, Cluster, Error, HashFn, HashedKeys, KeyHash, NodeId, Position, Progress, Result, Ring,
    Scheme, jumps,
};
use schemes::bounded::{self, Exceptions};
use schemes::modulo::Modulo;
use schemes::rendezvous::Rendezvous;
use schemes::{classic, java, ketama, maglev, nginx, redis};

/// A cluster made ready for look-ups, whatever its scheme.
#[derive(Debug)]
pub struct Placement {
    cluster: Cluster,
    ring: Option<Arc<Ring>>,
    pub(crate) rule: Rule,
    pub(crate) exceptions: Exceptions,
    /// The key hash, if that and the arcs alone decide a key's owner.
    shortcut: Option<HashFn>,
    pub(crate) nodes_up: usize,
    pub(crate) up_weight: u64,
}

#[derive(Debug)]
pub(crate) enum Rule {
    Arcs(Arcs),
    Modulo(Modulo),
    Jump(Vec<NodeId>),
    Rendezvous(Rendezvous),
    Table(Vec<Option<NodeId>>),
}

impl Placement {
    /// Builds the cluster's ring or table. The `bounded` scheme depends on the keys as well, and
    /// needs [`for_keys`](Self::for_keys).
    pub fn new(cluster: &Cluster) -> Result<Self> {
        Self::build(cluster, None, None)
    }

    /// As [`new`](Self::new), for any scheme.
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
        let scheme = cluster.scheme();
        let reuse = |build: fn(&Cluster) -> Ring| {
            let same = earlier.filter(|earlier| same_points(&earlier.cluster, cluster));
            same.and_then(|same| same.ring.clone()).or_else(|| Some(Arc::new(build(cluster))))
        };
        let ring = match scheme {
            Scheme::Ring | Scheme::Bounded => reuse(classic::ring),
            Scheme::JavaFnv => reuse(java::ring),
            Scheme::Nginx => reuse(nginx::ring),
            Scheme::Ketama | Scheme::Twemproxy => Some(Arc::new(ketama::ring(cluster))),
            _ => None,
        };
        let mut exceptions = Exceptions::new();
        let rule = match (scheme, &ring, cluster.slots()) {
            (Scheme::Bounded, Some(ring), _) => {
                let (keys, progress) = keys.ok_or(Error::NeedsKeys)?;
                let arcs;
                (arcs, exceptions) = bounded::place(cluster, ring, keys, progress)?;
                Rule::Arcs(arcs)
            }
            (_, Some(ring), _) => Rule::Arcs(ring.arcs(cluster, reach(scheme))),
            (_, _, Some(slots)) => Rule::Arcs(slots.arcs(cluster)),
            (Scheme::Jump, ..) => Rule::Jump(cluster.up().map(|(id, _)| id).collect()),
            (Scheme::Rendezvous, ..) => Rule::Rendezvous(Rendezvous::new(cluster)),
            (Scheme::Maglev, ..) => Rule::Table(maglev::table(cluster)),
            _ => Rule::Modulo(Modulo::new(cluster)),
        };
        let shortcut = match cluster.key_hash() {
            KeyHash::Plain(hash) if exceptions.is_empty() => Some(hash),
            _ => None,
        };
        Ok(Self {
            cluster: cluster.clone(),
            ring,
            rule,
            exceptions,
            shortcut,
            nodes_up: cluster.up().count(),
            up_weight: cluster.up_weight(),
        })
    }

    /// The cluster that was placed.
    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    /// The points, if the scheme has any.
    pub fn ring(&self) -> Option<&Ring> {
        self.ring.as_deref()
    }

    /// The arcs, if the scheme gives whole stretches of the circle to one owner.
    pub fn arcs(&self) -> Option<&Arcs> {
        match &self.rule {
            Rule::Arcs(arcs) => Some(arcs),
            _ => None,
        }
    }

    /// What a client must store: points, slots, table entries or one entry a node. Jump needs none.
    pub fn table_size(&self) -> usize {
        match (&self.ring, &self.rule) {
            (Some(ring), _) => ring.len(),
            (_, Rule::Arcs(_)) => redis::SLOTS,
            (_, Rule::Table(table)) => table.len(),
            (_, Rule::Modulo(modulo)) => modulo.divisor as usize,
            (_, Rule::Rendezvous(_)) => self.nodes_up,
            (_, Rule::Jump(_)) => 0,
        }
    }

    /// Who owns a key, if anyone does.
    #[inline(always)]
    pub fn owner(&self, key: impl AsRef<[u8]>) -> Option<NodeId> {
        let key = key.as_ref();
        // The two look-ups that other programs make most, with nothing else in their way.
        let (arcs, position) = match (&self.rule, self.shortcut) {
            (Rule::Arcs(arcs), Some(HashFn::Xxh3)) => (arcs, HashFn::Xxh3.position(key)),
            (Rule::Arcs(arcs), Some(HashFn::Crc32)) if !key.is_empty() => {
                (arcs, HashFn::Crc32.position(key))
            }
            _ => return self.any_owner(key),
        };
        arcs.owner(position)
    }

    #[inline(never)]
    fn any_owner(&self, key: &[u8]) -> Option<NodeId> {
        self.locate(key, self.cluster.key_hash().position(key))
    }

    /// As [`owner`](Self::owner), for a key whose position is already known.
    #[inline(always)]
    pub fn locate(&self, key: &[u8], position: Position) -> Option<NodeId> {
        if (key.is_empty() || !self.exceptions.is_empty())
            && let Some(owner) = self.exception(key)
        {
            return owner;
        }
        self.owner_at(position)
    }

    /// Who owns the keys at a position.
    #[inline(always)]
    pub fn owner_at(&self, position: Position) -> Option<NodeId> {
        match &self.rule {
            Rule::Arcs(arcs) => arcs.owner(position),
            _ => self.scattered_owner(position),
        }
    }

    /// `owner_at` for many positions, with the choice of scheme kept out of the loop.
    pub(crate) fn owners_at(&self, positions: &[u32], owners: &mut Vec<Option<NodeId>>) {
        owners.clear();
        let positions = positions.iter().map(|&position| Position(position));
        match &self.rule {
            Rule::Modulo(modulo) => owners.extend(positions.map(|at| modulo.owner(at))),
            _ => owners.extend(positions.map(|at| self.owner_at(at))),
        }
    }

    #[inline(never)]
    fn scattered_owner(&self, position: Position) -> Option<NodeId> {
        match &self.rule {
            Rule::Arcs(arcs) => arcs.owner(position),
            Rule::Modulo(modulo) => modulo.owner(position),
            Rule::Jump(nodes) => {
                jumps(position.0.into(), nodes.len() as u32).last().map(|b| nodes[b as usize])
            }
            Rule::Rendezvous(rendezvous) => rendezvous.owner(position),
            Rule::Table(table) => table[(position.0 % table.len() as u32) as usize],
        }
    }

    #[cold]
    fn exception(&self, key: &[u8]) -> Option<Option<NodeId>> {
        // nginx sends a request with an empty key to round robin.
        let round_robin = key.is_empty() && self.cluster.scheme() == Scheme::Nginx;
        if round_robin { Some(None) } else { self.exceptions.get(key).copied() }
    }
}

/// How many points a look-up examines before it gives up.
pub(crate) fn reach(scheme: Scheme) -> usize {
    if scheme == Scheme::Nginx { nginx::REACH } else { usize::MAX }
}

fn same_points(a: &Cluster, b: &Cluster) -> bool {
    a.settings() == b.settings()
        && a.len() == b.len()
        && a.nodes().zip(b.nodes()).all(|((_, a), (_, b))| {
            (&a.name, a.weight, &a.placed) == (&b.name, b.weight, &b.placed)
        })
}
