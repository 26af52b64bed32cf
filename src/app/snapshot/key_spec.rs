//! Keys as a lesson file writes them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::node_spec::{degrees_of, on_circle, position_of, widened};
use crate::app::Setup;
use crate::engine::{self, KeyList, KeySource, Keys, KeysBuilder};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[serde(expecting = "keys is a count, a list of keys, or a table of keys and their angles")]
pub enum KeySpec {
    Count(u64),
    List(Vec<ListedKey>),
    Placed(BTreeMap<String, f64>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ListedKey {
    Once(String),
    Number(u64),
    Repeated(String, u32),
}

impl KeySpec {
    /// There is none for the numbered keys of a small circle.
    pub fn of(Setup { cluster, keys }: &Setup) -> Option<Self> {
        let place = |key: &str, at| match cluster.settings().circle {
            Some(_) => keys.position(key.as_bytes(), cluster.key_hash()).0.into(),
            None => degrees_of(at),
        };
        Some(match keys.source() {
            KeySource::Numbered(_) => return None,
            KeySource::Generated(count) | KeySource::Clustered(count, _) => {
                Self::Count(*count as u64)
            }
            KeySource::Placed(keys) => {
                Self::Placed(keys.iter().map(|(key, at)| (key.clone(), place(key, *at))).collect())
            }
            KeySource::Listed(list) => {
                let listed = list.iter().map(|(key, requests)| {
                    match (String::from_utf8_lossy(key), requests) {
                        (key, 1) => ListedKey::Once(key.into()),
                        (key, _) => ListedKey::Repeated(key.into(), requests),
                    }
                });
                Self::List(listed.collect())
            }
        })
    }

    pub fn keys(&self, circle: Option<u64>) -> engine::Result<Keys> {
        let place = |at: f64| match circle {
            Some(size) => on_circle(at, size).map(|at| widened(engine::Position(at), size)),
            None => Ok(position_of(at)),
        };
        match self {
            Self::Count(count) => Keys::generated(*count),
            Self::Placed(keys) => Ok(Keys::placed(
                keys.iter()
                    .map(|(key, &at)| Ok((key.clone(), place(at)?)))
                    .collect::<engine::Result<Vec<_>>>()?,
            )),
            Self::List(keys) => {
                let mut list = KeysBuilder::default();
                keys.iter().try_for_each(|key| match key {
                    ListedKey::Once(key) => list.push(key.as_bytes(), 1),
                    ListedKey::Number(key) => list.push(key.to_string().as_bytes(), 1),
                    ListedKey::Repeated(key, requests) => list.push(key.as_bytes(), *requests),
                })?;
                list.finish()
            }
        }
    }
}

/// Tells one list of keys from another, in a link or beside a lesson.
pub fn checksum(list: &KeyList) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for (key, requests) in list.iter() {
        hasher.update(&(key.len() as u64).to_le_bytes());
        hasher.update(key);
        hasher.update(&requests.to_le_bytes());
    }
    format!("{:08x}", hasher.digest() as u32)
}
