use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::app::command::{degrees_of, position_of};
use crate::app::{CommandError, NodeSpec, Setup};
use crate::engine::{
    Cluster, Factor, Feature, HashFn, KeySource, Keys, KeysBuilder, Scheme, Settings,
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
    clustered: Option<bool>,
    nodes: Option<Nodes>,
    keys: Option<KeySpec>,
    /// A file in the lesson's own folder.
    pub keys_file: Option<String>,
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

impl Start {
    /// `from_file` holds the keys of `keys_file`, if it names one.
    pub fn setup(&self, from_file: Option<Keys>) -> Result<Setup, CommandError> {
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
        let settings = Settings {
            scheme,
            hash: self.hash.unwrap_or(usual.hash),
            vnodes: self.vnodes.unwrap_or(usual.vnodes),
            seed: self.seed.unwrap_or(usual.seed),
            replicas: self.replicas.unwrap_or(usual.replicas),
            factor: self.factor.map_or(Ok(usual.factor), Factor::new)?,
            table_size: self.table_size.unwrap_or(usual.table_size),
        };
        let cluster = match self.nodes.as_ref().unwrap_or(&Nodes::Count(Setup::NODES)) {
            Nodes::Count(count) => Cluster::lettered(*count, settings)?,
            Nodes::List(nodes) => Cluster::new(nodes.iter().map(NodeSpec::node), settings)?,
        };
        let keys =
            match (&self.keys_file, self.keys.as_ref().unwrap_or(&KeySpec::Count(Setup::KEYS))) {
                (Some(_), _) => from_file.ok_or(CommandError::LateKeyFile)?,
                (_, KeySpec::Count(count)) => Keys::generated(*count)?,
                (_, KeySpec::Placed(keys)) => Keys::placed(
                    keys.iter().map(|(key, &degrees)| (key.clone(), position_of(degrees))),
                ),
                (_, KeySpec::List(keys)) => {
                    let mut list = KeysBuilder::default();
                    keys.iter().try_for_each(|key| match key {
                        Listed::Once(key) => list.push(key.as_bytes(), 1),
                        Listed::Repeated(key, requests) => list.push(key.as_bytes(), *requests),
                    })?;
                    list.finish()?
                }
            };
        let mut setup = Setup { cluster, keys };
        if self.clustered == Some(true) {
            setup.edit(&crate::app::Command::Clustered(true))?;
        }
        Ok(setup)
    }

    /// Describes a setup exactly. Listed keys are left to `keys_file` if one is named.
    pub fn of(setup: &Setup, keys_file: Option<String>) -> Self {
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
            nodes: Some(Nodes::List(setup.cluster.nodes().map(|(_, node)| node.into()).collect())),
            keys,
            keys_file,
        }
    }
}
