use std::collections::HashMap;

use super::Setup;
use crate::engine::Node;

/// The difference between two setups, in the terms that the sentence on screen uses.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Killed(Vec<String>),
    Revived(Vec<String>),
    Added(Vec<String>),
    Removed(Vec<String>),
    Weight { name: String, from: u32, to: u32 },
    Vnodes,
    Seed,
    Hash,
    Scheme,
    Replicas,
    Factor,
    Eject,
    Keys,
    Several,
}

impl Change {
    pub fn between(before: &Setup, after: &Setup) -> Self {
        let (old, new) = (before.cluster.settings(), after.cluster.settings());
        let mut gone: HashMap<&str, &Node> =
            before.cluster.nodes().map(|(_, node)| (&*node.name, node)).collect();
        let (mut killed, mut revived, mut added, mut changes) = (vec![], vec![], vec![], vec![]);
        for (_, node) in after.cluster.nodes() {
            let name = || node.name.clone();
            match gone.remove(&*node.name) {
                None => added.push(name()),
                Some(was) => {
                    match (was.up, node.up) {
                        (true, false) => killed.push(name()),
                        (false, true) => revived.push(name()),
                        _ => {}
                    }
                    if was.weight != node.weight {
                        changes.push(Self::Weight {
                            name: name(),
                            from: was.weight,
                            to: node.weight,
                        });
                    }
                }
            }
        }
        let removed = before.cluster.nodes().filter(|(_, node)| gone.contains_key(&*node.name));
        let removed: Vec<String> = removed.map(|(_, node)| node.name.clone()).collect();
        let rehashed = before.cluster.key_hash() != after.cluster.key_hash();
        let found = [
            (!killed.is_empty(), Self::Killed(killed)),
            (!revived.is_empty(), Self::Revived(revived)),
            (!added.is_empty(), Self::Added(added)),
            (!removed.is_empty(), Self::Removed(removed)),
            (old.vnodes != new.vnodes, Self::Vnodes),
            (old.seed != new.seed, Self::Seed),
            (old.hash != new.hash, Self::Hash),
            (old.scheme != new.scheme, Self::Scheme),
            (old.replicas != new.replicas, Self::Replicas),
            (old.factor != new.factor, Self::Factor),
            (old.eject != new.eject, Self::Eject),
            (before.keys != after.keys && !rehashed, Self::Keys),
        ];
        changes
            .extend(found.into_iter().filter_map(|(happened, change)| happened.then_some(change)));
        <[Self; 1]>::try_from(changes).map_or(Self::Several, |[only]| only)
    }

    /// The nodes that the change is about.
    pub fn subjects(&self) -> &[String] {
        match self {
            Self::Killed(names)
            | Self::Revived(names)
            | Self::Added(names)
            | Self::Removed(names) => names,
            Self::Weight { name, .. } => std::slice::from_ref(name),
            _ => &[],
        }
    }

    /// Whether it is a change of the nodes alone, and not of the rule that places keys on them.
    pub fn is_of_nodes(&self) -> bool {
        !self.subjects().is_empty()
    }
}
