use super::{CommandError, Edit};
use crate::engine::{self, Cluster, Factor, Feature, KeySource, Keys, Settings};

/// What undo restores: the cluster and its keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub cluster: Cluster,
    pub keys: Keys,
}

impl Setup {
    /// The default cluster and keys.
    pub const NODES: usize = 5;
    pub const KEYS: u64 = 10_000;

    /// Carries out edits in order. An error comes with the index of the edit that was refused.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<(), (usize, CommandError)> {
        for (index, edit) in edits.iter().enumerate() {
            self.edit_once(edit).map_err(|error| (index, error))?;
        }
        Ok(())
    }

    fn edit_once(&mut self, edit: &Edit) -> Result<(), CommandError> {
        edit.apply(&mut self.cluster)?;
        let count = self.keys.len() as u64;
        if let Edit::Keys(count) = *edit {
            self.generate(count, self.is_clustered())
        } else if let Edit::Clustered(clustered) = *edit {
            self.generate(count, clustered)
        } else if self.is_clustered() {
            // Keys cluster under one hash only, so another hash needs other keys.
            self.generate(count, true)
        } else {
            Ok(())
        }
    }

    pub fn is_clustered(&self) -> bool {
        matches!(self.keys.source(), KeySource::Clustered(..))
    }

    pub fn has_own_keys(&self) -> bool {
        matches!(self.keys.source(), KeySource::Listed(_))
    }

    /// Whether any point or key stands where a lesson put it, and not where it hashes.
    pub fn is_placed(&self) -> bool {
        let points = self.cluster.scheme().supports(Feature::Vnodes)
            && self.cluster.nodes().any(|(_, node)| !node.placed.is_empty());
        points || matches!(self.keys.source(), KeySource::Placed(_))
    }

    fn generate(&mut self, count: u64, clustered: bool) -> Result<(), CommandError> {
        if self.has_own_keys() {
            return Err(CommandError::OwnKeys);
        }
        self.keys = match clustered {
            true => Keys::clustered(count, self.cluster.key_hash())?,
            false => Keys::generated(count)?,
        };
        Ok(())
    }
}

impl Edit {
    /// Carries out the part of the edit that concerns the cluster.
    pub fn apply(&self, cluster: &mut Cluster) -> engine::Result<()> {
        let now = cluster.settings();
        let mut set = |feature: Feature, settings: Settings| {
            now.scheme.require(feature)?;
            cluster.configure(settings)
        };
        match *self {
            Self::Vnodes(vnodes) => set(Feature::Vnodes, Settings { vnodes, ..now }),
            Self::Hash(hash) => set(Feature::Hash, Settings { hash, ..now }),
            Self::Factor(factor) => {
                set(Feature::Factor, Settings { factor: Factor::new(factor)?, ..now })
            }
            Self::Eject(eject) => set(Feature::Eject, Settings { eject, ..now }),
            Self::Replicas(replicas) => cluster.configure(Settings { replicas, ..now }),
            Self::Seed(seed) => cluster.configure(Settings { seed, ..now }),
            Self::Scheme(scheme) => cluster.configure(Settings { scheme, ..now }),
            Self::Add(ref node) => cluster.add(node.node()),
            Self::Kill(ref name) => cluster.kill(name),
            Self::Revive(ref name) => cluster.revive(name),
            Self::Remove(ref name) => cluster.remove(name),
            Self::Weight(ref name, weight) => cluster.set_weight(name, weight),
            Self::Keys(_) | Self::Clustered(_) => Ok(()),
        }
    }

    /// The node that the edit leaves selected.
    pub fn subject(&self) -> Option<&str> {
        match self {
            Self::Add(node) => Some(node.name()),
            Self::Kill(name) | Self::Revive(name) | Self::Weight(name, _) => Some(name),
            Self::Remove(_)
            | Self::Vnodes(_)
            | Self::Seed(_)
            | Self::Hash(_)
            | Self::Scheme(_)
            | Self::Replicas(_)
            | Self::Factor(_)
            | Self::Eject(_)
            | Self::Keys(_)
            | Self::Clustered(_) => None,
        }
    }

    /// The nodes that these edits crash, even if a later edit removes or revives them.
    pub fn crashes(edits: &[Self]) -> Vec<String> {
        let killed =
            |edit: &Self| if let Self::Kill(name) = edit { Some(name.clone()) } else { None };
        edits.iter().filter_map(killed).collect()
    }
}
