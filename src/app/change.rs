use std::collections::{HashMap, HashSet};

use super::Setup;
use crate::engine::{Cluster, Node, Outage};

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
        let up: HashSet<&str> = after.cluster.up().map(|(_, node)| &*node.name).collect();
        let restarted = outage.emptied().filter(|name| up.contains(name) && shown.insert(name));
        let restarted = Self::Restarted(restarted.map(String::from).collect());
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
        let new = after.cluster.settings();
        // Everything moves with the circle, and there is no more to say.
        if old.circle != new.circle {
            return Self::Circle;
        }
        let options = |it: crate::engine::Settings| {
            (it.pool_hash, it.hash_tag, it.modula, it.plain_hash, it.named_labels)
        };
        let rehashed = before.cluster.key_hash() != after.cluster.key_hash();
        let settings = [
            (old.vnodes != new.vnodes, Self::Vnodes),
            (old.seed != new.seed, Self::Seed),
            (old.hash != new.hash, Self::Hash),
            (old.scheme != new.scheme, Self::Scheme),
            (old.replicas != new.replicas, Self::Replicas),
            (old.factor != new.factor, Self::Factor),
            (old.eject != new.eject, Self::Eject),
            (options(old) != options(new) && old.scheme == new.scheme, Self::Options),
            (before.keys != after.keys && !rehashed, Self::Keys),
        ];
        let mut changes = Self::of_nodes(&before.cluster, &after.cluster);
        changes.extend(
            settings.into_iter().filter_map(|(happened, change)| happened.then_some(change)),
        );
        Self::of_parts(changes)
    }

    fn of_parts(parts: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(Self::Several, |[only]| only)
    }

    fn of_nodes(before: &Cluster, after: &Cluster) -> Vec<Self> {
        let [old_nodes, new_nodes] = before.unshared(after);
        let [old, new] = [&old_nodes, &new_nodes].map(|nodes| {
            HashMap::<&str, &Node>::from_iter(nodes.iter().map(|&node| (&*node.name, node)))
        });
        let promoted = before
            .standbys()
            .iter()
            .filter(|it| it.up && new.get(&*it.name).is_some_and(|node| node.up));
        let failovers: HashMap<&str, &str> = promoted.map(|it| (&*it.name, &*it.master)).collect();
        let is_standby = |name: &str| after.standbys().iter().any(|standby| standby.name == name);

        let [mut killed, mut revived, mut added, mut moved, mut readdressed, mut renamed] =
            [const { vec![] }; 6];
        let unlisted = old_nodes.iter().filter(|node| !new.contains_key(&*node.name));
        let unlisted: HashSet<&str> = unlisted.map(|node| node.machine()).collect();
        let mut kept_machines = HashSet::new();
        let mut changes = vec![];
        for node in new_nodes {
            let name = || node.name.clone();
            let Some(was) = old.get(&*node.name) else {
                match failovers.get(&*node.name) {
                    Some(&from) => changes.push(Self::Failover { from: from.into(), to: name() }),
                    None if before.standbys().iter().any(|it| it.name == node.name) && !node.up => {
                        killed.push(name())
                    }
                    None if unlisted.contains(node.machine()) => {
                        kept_machines.insert(node.machine());
                        renamed.push(name())
                    }
                    None => added.push(name()),
                }
                continue;
            };
            killed.extend(
                (was.up && !node.up && !failovers.values().any(|&from| from == node.name))
                    .then(name),
            );
            revived.extend((!was.up && node.up).then(name));
            moved.extend((was.placed != node.placed).then(name));
            readdressed.extend((was.machine() != node.machine()).then(name));
            if was.weight != node.weight {
                changes.push(Self::Weight { name: name(), from: was.weight, to: node.weight });
            }
        }
        let gone = old_nodes.iter().filter(|node| {
            !new.contains_key(&*node.name)
                && !is_standby(&node.name)
                && !kept_machines.contains(node.machine())
        });
        let groups = [
            Self::Killed(killed),
            Self::Revived(revived),
            Self::Removed(gone.map(|node| node.name.clone()).collect()),
            Self::Added(added),
            Self::Moved(moved),
            Self::Readdressed(readdressed),
            Self::Renamed(renamed),
        ];
        changes.splice(0..0, groups.into_iter().filter(|group| !group.subjects().is_empty()));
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
