use super::Command;
use crate::engine::{self, Cluster, Factor, Feature, KeySource, Keys, Settings};
use crate::text::Lang;

/// What undo restores: the cluster and its keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub cluster: Cluster,
    pub keys: Keys,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq)]
pub enum CommandError {
    Engine(engine::Error),
    NothingToUndo,
    NothingToRedo,
    NoNodes,
    NoneUp,
    NoneDown,
    OwnKeys,
    /// A key file can be read only as a lesson opens.
    LateKeyFile,
    OutOfRange {
        least: u32,
        most: u32,
    },
}

impl From<engine::Error> for CommandError {
    fn from(error: engine::Error) -> Self {
        Self::Engine(error)
    }
}

impl CommandError {
    pub fn words(&self, lang: Lang) -> String {
        match self {
            Self::Engine(error) => lang.engine_error(error),
            Self::NothingToUndo => lang.nothing_to_undo(),
            Self::NothingToRedo => lang.nothing_to_redo(),
            Self::NoNodes => lang.no_nodes_left(),
            Self::NoneUp => lang.none_up(),
            Self::NoneDown => lang.none_down(),
            Self::OwnKeys => lang.own_keys(),
            Self::LateKeyFile => lang.late_key_file(),
            Self::OutOfRange { least, most } => lang.out_of_range(least, most),
        }
    }
}

impl Setup {
    /// The default cluster and keys.
    pub const NODES: usize = 5;
    pub const KEYS: u64 = 10_000;

    /// Carries out a command that edits the cluster or the keys, and ignores any other.
    pub fn edit(&mut self, command: &Command) -> Result<(), CommandError> {
        let now = self.cluster.settings();
        let mut set = |feature: Feature, settings: Settings| {
            now.scheme.require(feature)?;
            self.cluster.configure(settings)
        };
        match *command {
            Command::Vnodes(vnodes) => set(Feature::Vnodes, Settings { vnodes, ..now })?,
            Command::Hash(hash) => set(Feature::Hash, Settings { hash, ..now })?,
            Command::Factor(factor) => {
                set(Feature::Factor, Settings { factor: Factor::new(factor)?, ..now })?;
            }
            Command::Replicas(replicas) => self.cluster.configure(Settings { replicas, ..now })?,
            Command::Seed(seed) => self.cluster.configure(Settings { seed, ..now })?,
            Command::Scheme(scheme) => self.cluster.configure(Settings { scheme, ..now })?,
            Command::Add(ref node) => self.cluster.add(node.node())?,
            Command::Kill(ref name) => self.cluster.kill(name)?,
            Command::Revive(ref name) => self.cluster.revive(name)?,
            Command::Remove(ref name) => self.cluster.remove(name)?,
            Command::Weight(ref name, weight) => self.cluster.set_weight(name, weight)?,
            Command::Keys(count) => return self.generate(count, self.is_clustered()),
            Command::Clustered(clustered) => {
                return self.generate(self.keys.len() as u64, clustered);
            }
            _ => {}
        }
        // Keys cluster under one hash only, so another hash needs other keys.
        if self.is_clustered() { self.generate(self.keys.len() as u64, true) } else { Ok(()) }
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
