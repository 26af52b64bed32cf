use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::app::node_spec::{degrees_of, position_of};
use crate::app::{CommandError, Edit, NodeSpec, Setup};
use crate::engine::{
    self, Cluster, Factor, Feature, HashFn, KeySource, Keys, KeysBuilder, Scheme, Settings,
};

/// A cluster and its keys, as a lesson file writes them. What is left out has its usual default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    scheme: Option<Scheme>,
    hash: Option<HashFn>,
    vnodes: Option<u32>,
    seed: Option<u64>,
    replicas: Option<u32>,
    factor: Option<f64>,
    table_size: Option<u32>,
    pub eject: Option<bool>,
    clustered: Option<bool>,
    nodes: Option<Nodes>,
    keys: Option<KeySpec>,
    /// Files in the lesson's own folder.
    pub nodes_file: Option<String>,
    pub keys_file: Option<String>,
}

/// What the files that a start names hold.
#[derive(Default)]
pub struct SideFiles {
    pub nodes: Option<Vec<NodeSpec>>,
    pub keys: Option<Keys>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[serde(
    expecting = "nodes is a count, or a list of names or of tables of name, weight, down and at"
)]
enum Nodes {
    Count(usize),
    List(Vec<NodeSpec>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[serde(expecting = "keys is a count, a list of keys, or a table of keys and their angles")]
enum KeySpec {
    Count(u64),
    List(Vec<Listed>),
    Placed(BTreeMap<String, f64>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Listed {
    Once(String),
    Repeated(String, u32),
}

impl KeySpec {
    fn keys(&self) -> engine::Result<Keys> {
        match self {
            Self::Count(count) => Keys::generated(*count),
            Self::Placed(keys) => Ok(Keys::placed(
                keys.iter().map(|(key, &degrees)| (key.clone(), position_of(degrees))),
            )),
            Self::List(keys) => {
                let mut list = KeysBuilder::default();
                keys.iter().try_for_each(|key| match key {
                    Listed::Once(key) => list.push(key.as_bytes(), 1),
                    Listed::Repeated(key, requests) => list.push(key.as_bytes(), *requests),
                })?;
                list.finish()
            }
        }
    }
}

impl Start {
    pub fn setup(&self, files: SideFiles) -> Result<Setup, CommandError> {
        let settings = self.settings()?;
        let listed = |nodes: &[NodeSpec]| Cluster::new(nodes.iter().map(NodeSpec::node), settings);
        let cluster = match (&self.nodes_file, &self.nodes) {
            (Some(_), _) => listed(&files.nodes.ok_or(CommandError::LateFile)?)?,
            (_, Some(Nodes::List(nodes))) => listed(nodes)?,
            (_, Some(Nodes::Count(count))) => Cluster::lettered(*count, settings)?,
            (None, None) => Cluster::lettered(Setup::NODES, settings)?,
        };
        let keys = match (&self.keys_file, &self.keys) {
            (Some(_), _) => files.keys.ok_or(CommandError::LateFile)?,
            (_, Some(keys)) => keys.keys()?,
            (None, None) => Keys::generated(Setup::KEYS)?,
        };
        let mut setup = Setup { cluster, keys };
        if self.clustered == Some(true) {
            setup.edit(&[Edit::Clustered(true)]).map_err(|(_, error)| error)?;
        }
        Ok(setup)
    }

    fn settings(&self) -> engine::Result<Settings> {
        let usual = Settings::default();
        let scheme = self.scheme.unwrap_or(usual.scheme);
        for (given, feature) in [
            (self.vnodes.is_some(), Feature::Vnodes),
            (self.hash.is_some(), Feature::Hash),
            (self.factor.is_some(), Feature::Factor),
            (self.table_size.is_some(), Feature::TableSize),
        ] {
            if given {
                scheme.require(feature)?;
            }
        }
        Ok(Settings {
            scheme,
            hash: self.hash.unwrap_or(usual.hash),
            vnodes: self.vnodes.unwrap_or(usual.vnodes),
            seed: self.seed.unwrap_or(usual.seed),
            replicas: self.replicas.unwrap_or(usual.replicas),
            factor: self.factor.map_or(Ok(usual.factor), Factor::new)?,
            table_size: self.table_size.unwrap_or(usual.table_size),
            eject: self.eject.unwrap_or(usual.eject),
        })
    }

    /// Describes a setup exactly. The nodes, and listed keys, are left to the files that are named.
    pub fn of(setup: &Setup, nodes_file: Option<String>, keys_file: Option<String>) -> Self {
        let settings = setup.cluster.settings();
        let has = |feature| settings.scheme.supports(feature);
        let keys = match setup.keys.source() {
            KeySource::Generated(count) | KeySource::Clustered(count, _) => {
                Some(KeySpec::Count(*count as u64))
            }
            KeySource::Placed(keys) => Some(KeySpec::Placed(
                keys.iter().map(|(key, at)| (key.clone(), degrees_of(*at))).collect(),
            )),
            KeySource::Listed(list) => keys_file.is_none().then(|| {
                let listed = list.iter().map(|(key, requests)| {
                    match (String::from_utf8_lossy(key), requests) {
                        (key, 1) => Listed::Once(key.into()),
                        (key, _) => Listed::Repeated(key.into(), requests),
                    }
                });
                KeySpec::List(listed.collect())
            }),
        };
        Self {
            scheme: Some(settings.scheme),
            hash: has(Feature::Hash).then_some(settings.hash),
            vnodes: has(Feature::Vnodes).then_some(settings.vnodes),
            seed: Some(settings.seed),
            replicas: has(Feature::Replicas).then_some(settings.replicas),
            factor: has(Feature::Factor).then_some(settings.factor.get()),
            table_size: has(Feature::TableSize).then_some(settings.table_size),
            clustered: setup.is_clustered().then_some(true),
            eject: settings.eject.then_some(true),
            nodes: nodes_file.is_none().then(|| Nodes::List(NodeSpec::list(&setup.cluster))),
            nodes_file,
            keys,
            keys_file,
        }
    }
}
