//! The order in which nodes crash and leave, which decides what becomes of their copies.

use std::collections::HashMap;

use crate::engine::{Cluster, Node};

/// A run of edits during which no copy is rebuilt.
///
/// A node that goes down loses its copies, and is empty if it comes back. A node that leaves the
/// list while it is up hands its copies over first.
///
/// ```
/// use ringlab::engine::{Cluster, Outage, Settings};
///
/// let mut cluster = Cluster::lettered(5, Settings { replicas: 2, ..Settings::default() })?;
/// let mut outage = Outage::new(&cluster);
/// cluster.kill("A")?;
/// outage.then(&cluster);
/// cluster.revive("A")?;
/// outage.then(&cluster);
/// assert_eq!(outage.start(), outage.end());
/// assert!(outage.crashed().eq(["A"]));
/// # Ok::<(), ringlab::engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outage {
    start: Cluster,
    pub(super) exits: Vec<Exit>,
    end: Cluster,
}

/// Some nodes crash together, or leave together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Exit {
    pub nodes: Vec<String>,
    /// The cluster that takes their copies. There is none if they crashed.
    pub heirs: Option<Cluster>,
}

impl Outage {
    /// Nothing has happened yet to this cluster, on which every key has all its copies.
    pub fn new(start: &Cluster) -> Self {
        Self { start: start.clone(), exits: vec![], end: start.clone() }
    }

    /// One cluster becomes another by plan, so that even a node that goes down hands its copies over.
    pub fn planned(start: &Cluster, end: &Cluster) -> Self {
        let Departures { mut left, crashed } = Departures::between(start, end);
        left.extend(crashed);
        let mut outage = Self { end: end.clone(), ..Self::new(start) };
        if !left.is_empty() {
            outage.exits.push(Exit { nodes: left, heirs: Some(end.clone()) });
        }
        outage
    }

    /// Records the cluster as one more edit has left it. Nodes that leave one after another leave
    /// together, and if no node is up to take their copies they wait for one.
    pub fn then(&mut self, next: &Cluster) {
        let Departures { left, crashed } = Departures::between(&self.end, next);
        self.crash(crashed);
        if let Some(Exit { nodes, heirs: Some(heirs) }) = self.exits.last_mut()
            && (heirs.up().next().is_none() || *heirs == self.end && !left.is_empty())
        {
            nodes.extend(left);
            *heirs = next.clone();
        } else if !left.is_empty() {
            self.exits.push(Exit { nodes: left, heirs: Some(next.clone()) });
        }
        self.end = next.clone();
    }

    /// Goes straight on to an outage that starts where this one ends.
    pub fn extend(&mut self, later: &Self) {
        for exit in &later.exits {
            match exit.heirs {
                None => self.crash(exit.nodes.clone()),
                Some(_) => self.exits.push(exit.clone()),
            }
        }
        self.end = later.end.clone();
    }

    /// The cluster on which every key last had all its copies.
    pub fn start(&self) -> &Cluster {
        &self.start
    }

    /// The cluster after the last edit.
    pub fn end(&self) -> &Cluster {
        &self.end
    }

    /// The nodes that went down, whatever became of them afterwards.
    pub fn crashed(&self) -> impl Iterator<Item = &str> {
        let crashes = self.exits.iter().filter(|exit| exit.heirs.is_none());
        crashes.flat_map(|exit| &exit.nodes).map(String::as_str)
    }

    /// The nodes that crashed or left, and so hold nothing of what they held.
    pub fn emptied(&self) -> impl Iterator<Item = &str> {
        self.exits.iter().flat_map(|exit| &exit.nodes).map(String::as_str)
    }

    /// Whether any node went down.
    pub fn has_crash(&self) -> bool {
        self.crashed().next().is_some()
    }

    /// False if no key can have been lost, whatever the keys are.
    pub fn may_lose_keys(&self) -> bool {
        let copies_on =
            |cluster: &Cluster| cluster.up().take(cluster.settings().replicas as usize).count();
        let heirs = self.exits.iter().filter_map(|exit| exit.heirs.as_ref());
        let fewest_copies = heirs.map(copies_on).fold(copies_on(&self.start), usize::min);
        !self.exits.is_empty() && self.crashed().count() >= fewest_copies
    }

    pub(super) fn crash(&mut self, crashed: Vec<String>) {
        if crashed.is_empty() {
            return;
        }
        match self.exits.last_mut() {
            Some(Exit { nodes, heirs: None }) => nodes.extend(crashed),
            _ => self.exits.push(Exit { nodes: crashed, heirs: None }),
        }
    }
}

/// The nodes that are up in one cluster, and not in the next.
#[derive(Default)]
struct Departures {
    left: Vec<String>,
    crashed: Vec<String>,
}

impl Departures {
    fn between(before: &Cluster, after: &Cluster) -> Self {
        let [old, new] = before.unshared(after);
        let new: HashMap<&str, &Node> = new.into_iter().map(|node| (&*node.name, node)).collect();
        let mut departures = Self::default();
        for node in old.into_iter().filter(|node| node.up) {
            match new.get(&*node.name) {
                None => departures.left.push(node.name.clone()),
                Some(now) if !now.up => departures.crashed.push(node.name.clone()),
                Some(_) => {}
            }
        }
        departures
    }
}
