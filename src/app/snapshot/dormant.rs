//! The settings that the scheme does not use. They count again under a scheme that does.

use serde::{Deserialize, Serialize};

use super::start::HashTag;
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
        let usual = Settings::on_circle(now.circle);
        let rests = |feature| !now.scheme.supports(feature);
        let distributions = [
            (rests(Feature::Pool) && now.modula).then_some(Distribution::Modula),
            (rests(Feature::PlainHash) && now.plain_hash).then_some(Distribution::Plain),
            (rests(Feature::Labels) && now.named_labels).then_some(Distribution::Named),
        ];
        let dormant = Self {
            hash: unusual(rests(Feature::Hash), now.hash, usual.hash),
            vnodes: unusual(rests(Feature::Vnodes), now.vnodes, usual.vnodes),
            factor: unusual(rests(Feature::Factor), now.factor, usual.factor).map(Factor::get),
            table_size: unusual(rests(Feature::TableSize), now.table_size, usual.table_size),
            pool_hash: unusual(rests(Feature::Pool), now.pool_hash, usual.pool_hash),
            hash_tag: unusual(rests(Feature::Pool), now.hash_tag, usual.hash_tag).map(HashTag),
            distributions: distributions.into_iter().flatten().collect(),
        };
        (dormant != Self::default()).then_some(dormant)
    }

    pub fn applied(&self, mut rest: Settings) -> engine::Result<Settings> {
        for distribution in &self.distributions {
            rest = distribution.applied(rest);
        }
        Ok(Settings {
            hash: self.hash.unwrap_or(rest.hash),
            vnodes: self.vnodes.unwrap_or(rest.vnodes),
            factor: self.factor.map_or(Ok(rest.factor), Factor::new)?,
            table_size: self.table_size.unwrap_or(rest.table_size),
            pool_hash: self.pool_hash.unwrap_or(rest.pool_hash),
            hash_tag: self.hash_tag.map_or(rest.hash_tag, |HashTag(tag)| tag),
            ..rest
        })
    }
}

fn unusual<T: PartialEq>(is_dormant: bool, value: T, usual: T) -> Option<T> {
    (is_dormant && value != usual).then_some(value)
}
