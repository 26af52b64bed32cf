//! The settings that the scheme does not use. They count again under a scheme that does.

use serde::{Deserialize, Serialize};

use super::hash_tag::HashTag;
use crate::app::Distribution;
use crate::engine::{self, Factor, Feature, HashFn, PoolHash, Settings};

/// Only those that are not at their default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dormant {
    hash: Option<HashFn>,
    vnodes: Option<u32>,
    factor: Option<f64>,
    table_size: Option<u32>,
    pool_hash: Option<PoolHash>,
    hash_tag: Option<HashTag>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    distributions: Vec<Distribution>,
}

impl Dormant {
    pub fn of(now: Settings) -> Option<Self> {
        let Settings {
            scheme,
            hash,
            circle,
            vnodes,
            factor,
            table_size,
            pool_hash,
            hash_tag,
            modula,
            plain_hash,
            named_labels,
            // A start has these under any scheme.
            seed: _,
            replicas: _,
            eject: _,
            backups: _,
        } = now;
        let usual = Settings::on_circle(circle);
        let is_unused = |feature| !scheme.supports(feature);
        let distributions = [
            (is_unused(Feature::Pool) && modula).then_some(Distribution::Modula),
            (is_unused(Feature::PlainHash) && plain_hash).then_some(Distribution::Plain),
            (is_unused(Feature::Labels) && named_labels).then_some(Distribution::Named),
        ];
        let dormant = Self {
            hash: unusual(is_unused(Feature::Hash), hash, usual.hash),
            vnodes: unusual(is_unused(Feature::Vnodes), vnodes, usual.vnodes),
            factor: unusual(is_unused(Feature::Factor), factor, usual.factor).map(Factor::get),
            table_size: unusual(is_unused(Feature::TableSize), table_size, usual.table_size),
            pool_hash: unusual(is_unused(Feature::Pool), pool_hash, usual.pool_hash),
            hash_tag: unusual(is_unused(Feature::Pool), hash_tag, usual.hash_tag).map(HashTag),
            distributions: distributions.into_iter().flatten().collect(),
        };
        (dormant != Self::default()).then_some(dormant)
    }

    pub fn applied(&self, mut settings: Settings) -> engine::Result<Settings> {
        for distribution in &self.distributions {
            settings = distribution.applied(settings);
        }
        Ok(Settings {
            hash: self.hash.unwrap_or(settings.hash),
            vnodes: self.vnodes.unwrap_or(settings.vnodes),
            factor: self.factor.map_or(Ok(settings.factor), Factor::new)?,
            table_size: self.table_size.unwrap_or(settings.table_size),
            pool_hash: self.pool_hash.unwrap_or(settings.pool_hash),
            hash_tag: self.hash_tag.map_or(settings.hash_tag, |HashTag(tag)| tag),
            ..settings
        })
    }
}

fn unusual<T: PartialEq>(is_dormant: bool, value: T, usual: T) -> Option<T> {
    (is_dormant && value != usual).then_some(value)
}
