//! Describe a cluster, and change it.
//!
//! A [`Cluster`] is a list of [`Node`]s and the [`Settings`] that place keys on them. It is always
//! valid: an edit that would break a rule is refused, and changes nothing.
//!
//! ```
//! use ringlab::engine::{Cluster, Node, Settings};
//!
//! let nodes = [Node::new("small"), Node::new("large").weighted(3)];
//! let mut cluster = Cluster::new(nodes, Settings { vnodes: 160, ..Settings::default() })?;
//! cluster.add(Node::new("spare").in_zone("east"))?;
//! cluster.kill("small")?;
//!
//! assert_eq!(cluster.up_weight(), 4);
//! assert!(cluster.add(Node::new("large")).is_err());
//! # Ok::<(), ringlab::engine::Error>(())
//! ```
//!
//! A running Redis Cluster is more than its list, so it also takes a [`SlotTable`].

mod edits;
mod failover;
mod list;
pub(super) mod node;
pub(super) mod settings;
pub(super) mod slots;

pub use node::{Listed, Node, NodeId, letter_name};
pub use settings::{Factor, Settings};
pub use slots::{SLOTS, SlotTable, Standby};

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::engine::{Error, KeyHash, Limit, Result, Scheme};
use list::NodeList;
use slots::SlotMap;

/// A list of nodes and the settings that place keys on them.
///
/// A cluster is always valid: an edit that would break a rule is refused and changes nothing. It
/// holds no points, and a clone shares its nodes, so a long history of clusters is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    nodes: NodeList,
    settings: Settings,
    key_hash: KeyHash,
    /// Redis Cluster alone depends on its history as well as its list.
    slots: Option<Arc<SlotMap>>,
    /// There is a list, though it may be empty, only if the slots are those of a running cluster.
    standbys: Option<Arc<Vec<Standby>>>,
    /// See [`SlotTable::suspected`](crate::engine::SlotTable::suspected).
    suspected: Arc<[String]>,
}

impl Cluster {
    /// A cluster of these nodes, in this order.
    ///
    /// # Errors
    ///
    /// If a name is empty or repeated, a weight or count is 0, a [`Limit`] is passed, or the scheme
    /// cannot run these nodes.
    pub fn new(nodes: impl IntoIterator<Item = Node>, settings: Settings) -> Result<Self> {
        let mut nodes: Vec<Node> =
            nodes.into_iter().take(Limit::Nodes.max() as usize + 1).collect();
        let mut names = HashSet::new();
        if let Some(twin) = nodes.iter().find(|node| !names.insert(node.name.clone())) {
            return Err(Error::DuplicateName(twin.name.clone()));
        }
        let mut free_tags = (0..).map(letter_name).filter(|tag| !names.contains(tag));
        for (seat, node) in nodes.iter_mut().enumerate() {
            node.check()?;
            node.seat = seat;
            node.tag = own_tag(node, settings).or_else(|| free_tags.next()).unwrap_or_default();
        }
        spell_zones_alike([], &mut nodes);
        let nodes = NodeList::from_iter(nodes);
        let mut cluster = Self {
            nodes,
            settings,
            key_hash: settings.key_hash(),
            slots: None,
            standbys: None,
            suspected: Arc::default(),
        };
        cluster.configure(settings)?;
        Ok(cluster)
    }

    /// `count` equal nodes called A…Z, AA, AB, …
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn lettered(count: usize, settings: Settings) -> Result<Self> {
        Limit::Nodes.check(count as u64)?;
        Self::new((0..count).map(|index| Node::new(letter_name(index))), settings)
    }

    /// The nodes, up or down, in list order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &Node)> + DoubleEndedIterator {
        (0..self.len()).map(|index| (NodeId::new(index), self.nodes.get(index)))
    }

    /// The nodes that are up, in list order.
    pub fn up(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> {
        self.nodes().filter(|(_, node)| node.up)
    }

    /// The total weight of the nodes that are up.
    pub fn up_weight(&self) -> u64 {
        self.up().map(|(_, node)| u64::from(node.weight)).sum()
    }

    /// The total weight of the nodes, up or down.
    pub fn listed_weight(&self) -> u64 {
        self.nodes.iter().map(|node| u64::from(node.weight)).sum()
    }

    /// How many nodes are listed, up or down.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether every node has been removed.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The node with this name.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownNode`].
    pub fn find(&self, name: &str) -> Result<NodeId> {
        self.nodes.find(name).map(NodeId::new).ok_or_else(|| Error::UnknownNode(name.into()))
    }

    /// The settings.
    #[inline]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The scheme.
    #[inline]
    pub fn scheme(&self) -> Scheme {
        self.settings.scheme
    }

    /// How this cluster hashes keys.
    pub fn key_hash(&self) -> KeyHash {
        self.key_hash
    }

    /// The same nodes under `hash % N`, with the same key hash: the baseline of every comparison.
    #[must_use]
    pub fn as_modulo(&self) -> Self {
        let settings = Settings { scheme: Scheme::Modulo, replicas: 1, ..self.settings };
        Self { settings, slots: None, standbys: None, suspected: Arc::default(), ..self.clone() }
    }

    /// Whether this cluster is its own baseline.
    pub fn is_modulo(&self) -> bool {
        self.settings == self.as_modulo().settings
    }

    pub(crate) fn flat_nodes(&self) -> Arc<[Arc<Node>]> {
        self.nodes.flat()
    }

    pub(crate) fn slots(&self) -> Option<&SlotMap> {
        self.slots.as_deref()
    }

    /// This list and another, without the nodes that they share at their start and at their end.
    /// After one edit that is nearly all of them.
    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> [Vec<&'a Node>; 2] {
        self.nodes.unshared(&other.nodes)
    }

    pub(crate) fn differs_only_in_health(&self, other: &Self) -> bool {
        let alike =
            |(a, b): (&Node, &Node)| std::ptr::eq(a, b) || Node { up: b.up, ..a.clone() } == *b;
        self.settings == other.settings
            && self.len() == other.len()
            && self.nodes.iter().zip(other.nodes.iter()).all(alike)
    }
}

impl std::ops::Index<NodeId> for Cluster {
    type Output = Node;

    /// # Panics
    ///
    /// If the id is from a longer list.
    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        self.nodes.get(id.index())
    }
}

/// `East` and `east` are one zone, which keeps its first spelling.
fn spell_zones_alike<'a>(listed: impl IntoIterator<Item = &'a Node>, newcomers: &mut [Node]) {
    if newcomers.iter().all(|node| node.zone.is_none()) {
        return;
    }
    let listed_zones = listed.into_iter().filter_map(|node| node.zone.as_deref());
    let mut spellings: HashMap<String, String> = HashSet::<&str>::from_iter(listed_zones)
        .into_iter()
        .map(|zone| (zone.to_lowercase(), zone.to_owned()))
        .collect();
    for zone in newcomers.iter_mut().filter_map(|node| node.zone.as_mut()) {
        let first = spellings.entry(zone.to_lowercase()).or_insert_with(|| zone.clone());
        zone.clone_from(first);
    }
}

/// A name of up to three letters is its own tag. One with digits is not, because `n11` could then be
/// point 11 of `n` or point 1 of `n1`. A small circle labels points by position, so there a number
/// is a tag too.
fn own_tag(node: &Node, settings: Settings) -> Option<String> {
    let is_number =
        settings.circle.is_some() && crate::engine::is_whole_number(node.name.as_bytes());
    let short =
        node.name.len() <= 3 && (is_number || node.name.bytes().all(|b| b.is_ascii_alphabetic()));
    short.then(|| node.name.clone())
}
