use std::collections::{HashMap, HashSet};

use crate::app::Setup;
use crate::engine::{Cluster, Node, Outage, Settings, Standby};

/// The difference between two setups, in the terms that the sentence on screen uses.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Killed(Vec<String>),
    Revived(Vec<String>),
    /// They went and came back within the change, and are empty.
    Restarted(Vec<String>),
    Added(Vec<String>),
    Removed(Vec<String>),
    /// Their points were moved by hand.
    Moved(Vec<String>),
    /// The same aliases now stand for other machines.
    Readdressed(Vec<String>),
    /// The same machines now have other aliases.
    Renamed(Vec<String>),
    Weight {
        name: String,
        from: u32,
        to: u32,
    },
    /// A Redis replica took over from its master.
    Failover {
        from: String,
        to: String,
    },
    /// A Redis replica went down, came up or left, or a master came back as one.
    Standby,
    Circle,
    Vnodes,
    Seed,
    Hash,
    Scheme,
    Replicas,
    Factor,
    TableSize,
    Eject,
    /// A real program's distribution, key hash or hash tag.
    Options,
    Keys,
    /// None at all if only the order, the zones or the slots changed.
    Several(Vec<Change>),
}

impl Change {
    /// As `between`, and with what the two ends do not show: a node that crashed on the way, and
    /// then came back or left.
    pub fn with_outage(before: &Setup, after: &Setup, outage: &Outage) -> Self {
        let change = Self::between(before, after);
        let mut shown: HashSet<&str> = HashSet::new();
        for part in change.parts() {
            if let Self::Killed(_) | Self::Revived(_) | Self::Added(_) | Self::Failover { .. } =
                part
            {
                shown.extend(part.subjects());
            }
        }
        let mut restarted = vec![];
        for name in outage.emptied() {
            let is_up = || after.cluster.find(name).is_ok_and(|id| after.cluster[id].up);
            if !shown.contains(name) && is_up() {
                shown.insert(name);
                restarted.push(name.to_owned());
            }
        }
        let restarted = Self::Restarted(restarted);
        let killed = outage.crashed().filter(|name| shown.insert(name));
        let killed = Self::Killed(killed.map(String::from).collect());

        let mut parts = vec![killed, restarted];
        parts.retain(|part| !part.subjects().is_empty());
        if parts.is_empty() {
            return change;
        }
        parts.extend_from_slice(change.parts());
        Self::of_parts(parts)
    }

    pub fn between(before: &Setup, after: &Setup) -> Self {
        let old = before.cluster.settings();
        let Settings {
            scheme,
            hash,
            circle,
            vnodes,
            seed,
            replicas,
            factor,
            table_size,
            eject,
            pool_hash,
            hash_tag,
            modula,
            plain_hash,
            named_labels,
            // It only says what happens once no node is up.
            backups: _,
        } = after.cluster.settings();
        // Everything moves with the circle, and there is no more to say.
        if old.circle != circle {
            return Self::Circle;
        }
        let has_other_options = (pool_hash, hash_tag, modula, plain_hash, named_labels)
            != (old.pool_hash, old.hash_tag, old.modula, old.plain_hash, old.named_labels);
        let rehashed = before.cluster.key_hash() != after.cluster.key_hash();
        let settings = [
            (old.vnodes != vnodes, Self::Vnodes),
            (old.seed != seed, Self::Seed),
            (old.hash != hash, Self::Hash),
            (old.scheme != scheme, Self::Scheme),
            (old.replicas != replicas, Self::Replicas),
            (old.factor != factor, Self::Factor),
            (old.table_size != table_size, Self::TableSize),
            (old.eject != eject, Self::Eject),
            (has_other_options && old.scheme == scheme, Self::Options),
            (before.keys != after.keys && !rehashed, Self::Keys),
        ];
        let mut changes = Self::of_nodes(&before.cluster, &after.cluster);
        changes.extend(
            settings.into_iter().filter_map(|(happened, change)| happened.then_some(change)),
        );
        Self::of_parts(changes)
    }

    fn of_parts(parts: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => Self::Several(parts),
        }
    }

    fn of_nodes(before: &Cluster, after: &Cluster) -> Vec<Self> {
        let [old_nodes, new_nodes] = before.unshared(after);
        let old = by_name(&old_nodes);
        let new = by_name(&new_nodes);
        let unlisted =
            Vec::from_iter(old_nodes.iter().filter(|node| !new.contains_key(&*node.name)));
        let unlisted_machines: HashSet<&str> = unlisted.iter().map(|node| node.machine()).collect();
        let is_promoted = |it: &&Standby| it.up && new.get(&*it.name).is_some_and(|node| node.up);
        let promoted = Vec::from_iter(before.standbys().iter().filter(is_promoted));

        let mut found = NodeChanges::default();
        let mut renamed_machines = HashSet::new();
        for node in new_nodes.iter() {
            let name = node.name.clone();
            if let Some(was) = old.get(&*name) {
                let is_taken_over = promoted.iter().any(|standby| standby.master == name);
                found.compare(was, node, is_taken_over);
            } else if let Some(standby) = promoted.iter().find(|standby| standby.name == name) {
                found.singles.push(Self::Failover { from: standby.master.clone(), to: name });
            } else if !node.up && is_standby(before, &name) {
                found.killed.push(name);
            } else if unlisted_machines.contains(node.machine()) {
                renamed_machines.insert(node.machine());
                found.renamed.push(name);
            } else {
                found.added.push(name);
            }
        }
        for node in unlisted {
            if !is_standby(after, &node.name) && !renamed_machines.contains(node.machine()) {
                found.removed.push(node.name.clone());
            }
        }

        let mut changes = found.into_changes();
        if changes.is_empty() && before.standbys() != after.standbys() {
            changes.push(Self::Standby);
        }
        changes
    }

    /// Itself, unless it is several changes.
    pub fn parts(&self) -> &[Self] {
        if let Self::Several(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// The nodes that the change is about.
    pub fn subjects(&self) -> Vec<&str> {
        match self {
            Self::Killed(names)
            | Self::Revived(names)
            | Self::Restarted(names)
            | Self::Added(names)
            | Self::Removed(names)
            | Self::Moved(names)
            | Self::Renamed(names)
            | Self::Readdressed(names) => names.iter().map(String::as_str).collect(),
            Self::Weight { name, .. } => vec![name],
            Self::Failover { from, to } => vec![from, to],
            Self::Several(changes) => changes.iter().flat_map(Self::subjects).collect(),
            _ => vec![],
        }
    }

    /// More virtual nodes or another seed move keys, but what they are for is the balance.
    pub fn is_about_balance(&self) -> bool {
        matches!(self, Self::Vnodes | Self::Seed)
    }

    /// Whether several of its kind in a row have a total that is worth telling.
    pub fn adds_up(&self) -> bool {
        matches!(
            self,
            Self::Killed(_)
                | Self::Revived(_)
                | Self::Added(_)
                | Self::Removed(_)
                | Self::Weight { .. }
        )
    }

    /// Whether it can be asked again under other settings. Points that were moved by hand cannot.
    pub fn invites_what_if(&self) -> bool {
        let is_of_list = |part: &Self| !matches!(part, Self::Moved(_));
        self.is_of_nodes() && !self.parts().is_empty() && self.parts().iter().all(is_of_list)
    }

    /// Whether it is a change of the nodes alone, and not of the rule that places keys on them.
    pub fn is_of_nodes(&self) -> bool {
        self.parts().iter().all(|part| !part.subjects().is_empty())
    }
}

/// The names of the nodes that each thing happened to.
#[derive(Default)]
struct NodeChanges {
    killed: Vec<String>,
    revived: Vec<String>,
    removed: Vec<String>,
    added: Vec<String>,
    moved: Vec<String>,
    readdressed: Vec<String>,
    renamed: Vec<String>,
    /// Changes of weight and failovers, which are told one node at a time.
    singles: Vec<Change>,
}

impl NodeChanges {
    /// The death of a master that `is_taken_over` is told as part of its failover.
    fn compare(&mut self, was: &Node, now: &Node, is_taken_over: bool) {
        let name = || now.name.clone();
        if was.up && !now.up && !is_taken_over {
            self.killed.push(name());
        }
        if !was.up && now.up {
            self.revived.push(name());
        }
        if was.placed != now.placed {
            self.moved.push(name());
        }
        if was.machine() != now.machine() {
            self.readdressed.push(name());
        }
        if was.weight != now.weight {
            self.singles.push(Change::Weight { name: name(), from: was.weight, to: now.weight });
        }
    }

    fn into_changes(self) -> Vec<Change> {
        let mut changes = vec![
            Change::Killed(self.killed),
            Change::Revived(self.revived),
            Change::Removed(self.removed),
            Change::Added(self.added),
            Change::Moved(self.moved),
            Change::Readdressed(self.readdressed),
            Change::Renamed(self.renamed),
        ];
        changes.retain(|change| !change.subjects().is_empty());
        changes.extend(self.singles);
        changes
    }
}

fn by_name<'a>(nodes: &[&'a Node]) -> HashMap<&'a str, &'a Node> {
    nodes.iter().map(|&node| (&*node.name, node)).collect()
}

fn is_standby(cluster: &Cluster, name: &str) -> bool {
    cluster.standbys().iter().any(|standby| standby.name == name)
}
