use std::num::NonZeroU16;

use crate::engine::{Error, Feature, Limit, Position, Result};

/// A node's place in the list of one [`Cluster`](crate::engine::Cluster). Between clusters, nodes
/// are matched by [machine](Node::machine).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU16);

impl NodeId {
    /// The id of the node at this index of the list.
    ///
    /// # Panics
    ///
    /// If the index is 65,535 or more, which is far past the [`Limit`] on nodes.
    #[inline]
    pub fn new(index: usize) -> Self {
        assert!(index < u16::MAX.into(), "no cluster has so many nodes");
        Self(NonZeroU16::MIN.saturating_add(index as u16))
    }

    #[inline]
    pub(crate) fn pack(id: Option<Self>) -> u16 {
        id.map_or(0, |id| id.0.get())
    }

    #[inline]
    pub(crate) fn unpack(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    /// The index in the list, from 0.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

/// A physical machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Node {
    /// What the node is called. Most schemes hash it.
    pub name: String,
    /// Its share of the keys relative to the others, from 1 up.
    pub weight: u32,
    /// False once it is killed.
    pub up: bool,
    /// Hand-picked positions for its first points under `ring` and `bounded`; the rest are hashed.
    #[cfg_attr(feature = "serde", serde(default))]
    pub placed: Vec<Position>,
    /// Whether `placed` are all its points, whatever its weight and the count of virtual nodes.
    #[cfg_attr(feature = "serde", serde(default))]
    pub placed_only: bool,
    /// The nodes of a zone can fail together, so a key's copies are spread over the zones. A node
    /// with no zone is a zone of its own. Letter case does not count, and a cluster keeps the first
    /// spelling.
    pub zone: Option<String>,
    /// The machine that the name stands for, if the name is one of twemproxy's aliases. An alias is
    /// hashed as it is written.
    pub address: Option<String>,
    /// Where nginx's plain hash has a server in its list more than once: each time that this one is
    /// there. Their weights add up to its own. A node with none comes after those that have some.
    #[cfg_attr(feature = "serde", serde(default))]
    pub listings: Vec<Listed>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) tag: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) seat: usize,
}

/// One of the lines on which a server is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Listed {
    /// A lower rank is earlier in the list.
    pub rank: u32,
    /// The weight on that line.
    pub weight: u32,
}

impl Node {
    /// A node that is up, with weight 1.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            weight: 1,
            up: true,
            placed: vec![],
            placed_only: false,
            zone: None,
            address: None,
            listings: vec![],
            tag: String::new(),
            seat: 0,
        }
    }

    /// The same node with another weight.
    #[must_use]
    pub fn weighted(self, weight: u32) -> Self {
        Self { weight, ..self }
    }

    /// The same node with hand-picked positions for its first points.
    #[must_use]
    pub fn at(self, positions: impl IntoIterator<Item = u32>) -> Self {
        Self { placed: positions.into_iter().map(Position).collect(), placed_only: false, ..self }
    }

    /// The same node with exactly these points.
    #[must_use]
    pub fn only_at(self, positions: impl IntoIterator<Item = u32>) -> Self {
        let node = self.at(positions);
        Self { placed_only: !node.placed.is_empty(), ..node }
    }

    /// The same node in a zone.
    #[must_use]
    pub fn in_zone(self, zone: impl Into<String>) -> Self {
        Self { zone: Some(zone.into()), ..self }
    }

    /// The machine that it is: its address if it has one, whatever its alias, and without
    /// memcached's default port, which may be written or not.
    pub fn machine(&self) -> &str {
        let address = self.address.as_ref().unwrap_or(&self.name);
        address.strip_suffix(":11211").unwrap_or(address)
    }

    /// Whether it is in this zone, in any letter case.
    pub fn is_in(&self, zone: &str) -> bool {
        self.zone.as_ref().is_some_and(|own| own.to_lowercase() == zone.to_lowercase())
    }

    /// The lines that list it. They count only while they add up to its weight, and otherwise it is
    /// listed once.
    pub(crate) fn lines(&self) -> Vec<Listed> {
        let total: u64 = self.listings.iter().map(|line| u64::from(line.weight)).sum();
        if total == u64::from(self.weight) {
            return self.listings.clone();
        }
        let rank = self.listings.first().map_or(u32::MAX, |line| line.rank);
        vec![Listed { rank, weight: self.weight }]
    }

    /// How many points it has under `ring` and `bounded`.
    pub fn points(&self, vnodes: u32) -> u64 {
        if self.placed_only {
            self.placed.len() as u64
        } else {
            u64::from(self.weight) * u64::from(vnodes)
        }
    }

    /// Refuses a name or weight that no cluster would take.
    ///
    /// # Errors
    ///
    /// If the name is empty, `-` or too long, or the weight is 0.
    pub fn check(&self) -> Result<()> {
        if matches!(self.name.trim(), "" | "-") {
            return Err(Error::NoName);
        }
        if self.weight == 0 {
            return Err(Error::Zero(Feature::Weights));
        }
        let mut texts = [&self.name].into_iter().chain(&self.zone).chain(&self.address);
        texts.try_for_each(|text| Limit::NameBytes.check(text.len() as u64))
    }

    /// The name's host and port text. A name that does not end in `:digits` is all host.
    pub(crate) fn host_and_port(&self) -> (&str, &str) {
        match self.name.rsplit_once(':') {
            Some((host, port)) if port.bytes().all(|b| b.is_ascii_digit()) => (host, port),
            _ => (&self.name, ""),
        }
    }

    /// One to three letters, unique in its cluster and kept for life: the name itself if that is
    /// short enough.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// The smallest number that was free when the node joined, kept for life. A front end can pick
    /// a colour by it.
    #[doc(hidden)]
    pub fn seat(&self) -> usize {
        self.seat
    }
}

/// The name of the node at `index` in a counted cluster: A…Z, AA, AB, …
pub fn letter_name(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => last.into(),
        rest => format!("{}{last}", letter_name(rest - 1)),
    }
}
